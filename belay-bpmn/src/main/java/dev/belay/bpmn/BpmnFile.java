package dev.belay.bpmn;

import dev.belay.TopologyValidationException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;

/** Parses a file within the limits. It allows no DOCTYPE, so no entity is ever read or expanded. */
final class BpmnFile {
  static final int MAX_BYTES = 4 * 1024 * 1024;
  static final int MAX_DEPTH = 64;

  private BpmnFile() {}

  /**
   * The root element.
   *
   * @param name the file in a sentence, such as {@code order.bpmn}
   */
  static Tag parse(InputStream in, String name) throws IOException {
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw refusal(name, "it is larger than the limit of 4 MiB.");
    }
    TagTree tree = new TagTree();
    try {
      parser().parse(source(bytes), tree);
    } catch (IllegalArgumentException e) {
      throw refusal(name, String.valueOf(e.getMessage()));
    } catch (SAXParseException e) {
      throw refusal(
          name,
          "line %d, column %d: %s"
              .formatted(e.getLineNumber(), e.getColumnNumber(), e.getMessage()));
    } catch (SAXException | IOException e) {
      throw refusal(
          name, "it is not XML in the encoding that it declares (" + e.getMessage() + ").");
    }
    Tag root = tree.document().child("definitions");
    if (root == null) {
      throw refusal(
          name,
          "its root is not the <definitions> of BPMN 2.0, in the namespace " + Tag.BPMN + ".");
    }
    return root;
  }

  static TopologyValidationException refusal(String name, String why) {
    return new TopologyValidationException(List.of(name + ": " + why));
  }

  /** An editor that saves with a byte order mark leaves the declared encoding as it was. */
  private static InputSource source(byte[] bytes) {
    for (Charset charset :
        List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
      byte[] mark = "\uFEFF".getBytes(charset);
      if (bytes.length >= mark.length
          && Arrays.equals(bytes, 0, mark.length, mark, 0, mark.length)) {
        InputStream rest = new ByteArrayInputStream(bytes, mark.length, bytes.length - mark.length);
        return new InputSource(new InputStreamReader(rest, charset.newDecoder()));
      }
    }
    return new InputSource(new ByteArrayInputStream(bytes));
  }

  private static SAXParser parser() {
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      SAXParser parser = factory.newSAXParser();
      parser.setProperty("jdk.xml.maxElementDepth", String.valueOf(MAX_DEPTH));
      return parser;
    } catch (ParserConfigurationException | SAXException e) {
      throw new IllegalStateException(e);
    }
  }
}
