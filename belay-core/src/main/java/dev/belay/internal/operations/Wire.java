package dev.belay.internal.operations;

import dev.belay.InvalidInputException;
import dev.belay.internal.machine.Json;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;

/** JSON as operators send and receive it, whatever the application's own mapper is set to. */
public final class Wire {
  /** Room for the deepest payload, and for what the journal and the answers wrap around it. */
  private static final int MAX_NESTING = 2_000;

  public static final JsonMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(MAX_NESTING)
                          .maxNameLength(Json.MAX_BYTES)
                          .build())
                  .streamWriteConstraints(
                      StreamWriteConstraints.builder().maxNestingDepth(MAX_NESTING).build())
                  .build())
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();

  /** What Jackson adds for the programmer who configures it. */
  private static final Pattern ADVICE =
      Pattern.compile(
          " \\((start marker at|not recognized as one|bound as) .*|: enable `.*|, from `[^`]*`");

  private Wire() {}

  /**
   * Reads what a person or a script wrote, in any Unicode encoding. A repeated or unknown field is
   * an error.
   *
   * @param what its name in a sentence, such as {@code The body}
   */
  public static <T> @Nullable T read(byte[] json, Class<T> type, String what) {
    try {
      return MAPPER
          .readerFor(type)
          .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .readValue(json);
    } catch (UnrecognizedPropertyException e) {
      throw new InvalidInputException(
          "%s has the unknown field '%s'. It may have %s."
              .formatted(
                  what,
                  e.getPropertyName(),
                  e.getKnownPropertyIds().stream().map(String::valueOf).sorted().toList()),
          e);
    } catch (StreamConstraintsException e) {
      throw new InvalidInputException(what + " is past a limit: " + reason(e), e);
    } catch (NumberFormatException e) {
      throw new InvalidInputException(what + " has a number whose exponent is out of range.", e);
    } catch (JacksonException e) {
      TokenStreamLocation at = e.getLocation();
      String where =
          at == null || at.getLineNr() < 1
              ? ""
              : " at line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
      throw new InvalidInputException(
          what + " is not the JSON expected" + where + ": " + reason(e), e);
    }
  }

  private static String reason(JacksonException e) {
    return ADVICE.matcher(e.getOriginalMessage()).replaceAll("");
  }
}
