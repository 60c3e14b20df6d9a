package dev.belay.bpmn;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.xml.sax.Attributes;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Collects a file's tags as it is parsed. A modeler's drawing is passed over, and takes no memory.
 */
final class TagTree extends DefaultHandler {
  static final int MAX_PARTS = 200_000;

  private final Tag document = new Tag("", "", new AttributesImpl());
  private final Deque<Tag> open = new ArrayDeque<>(List.of(document));
  private int foreignDepth;
  private int parts;

  /** What holds the root element. */
  Tag document() {
    return document;
  }

  @Override
  public void startElement(
      String namespace, String localName, String spelling, Attributes attributes) {
    String name = Tag.nameOf(namespace, localName);
    if (foreignDepth > 0 || name == null) {
      foreignDepth++;
      return;
    }
    parts += 1 + attributes.getLength();
    if (parts > MAX_PARTS) {
      throw new IllegalArgumentException(
          "it has more than the limit of " + MAX_PARTS + " XML elements and attributes.");
    }
    open.push(new Tag(name, spelling, attributes));
  }

  @Override
  public void characters(char[] characters, int start, int length) {
    if (foreignDepth == 0) {
      open.element().addText(characters, start, length);
    }
  }

  @Override
  public void endElement(String namespace, String localName, String spelling) {
    if (foreignDepth > 0) {
      foreignDepth--;
    } else {
      Tag complete = open.pop();
      open.element().add(complete);
    }
  }
}
