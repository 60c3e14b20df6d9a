package dev.belay.provisioner.trigger;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * Reads the documents within a trigger that no record describes. As elsewhere in a trigger, null is
 * the same as absent and a name may be in any case. A value of the wrong kind never counts as
 * absent: it is an {@link IllegalArgumentException}, which does not quote it.
 */
public final class Fields {
  private Fields() {}

  /** The value, or a missing node. */
  public static JsonNode get(JsonNode document, String field) {
    List<JsonNode> values =
        document
            .propertyStream()
            .filter(entry -> entry.getKey().equalsIgnoreCase(field))
            .map(Map.Entry::getValue)
            .filter(value -> !value.isNull())
            .toList();
    if (values.size() > 1) {
      throw new IllegalArgumentException("'" + field + "' is given twice.");
    }
    return values.isEmpty() ? MissingNode.getInstance() : values.getFirst();
  }

  public static boolean has(JsonNode document, String field) {
    return !get(document, field).isMissingNode();
  }

  /** A single value as text, unless it is blank. The number 1.0 is {@code 1}. */
  public static Optional<String> find(JsonNode document, String field) {
    JsonNode value = get(document, field);
    if (value.isContainer()) {
      throw mustBe(field, "a single value");
    }
    String text =
        value.isNumber() && value.canConvertToInt()
            ? Integer.toString(value.intValue())
            : value.asString("");
    return Optional.of(text).filter(given -> !given.isBlank());
  }

  public static String require(JsonNode document, String field) {
    return find(document, field)
        .orElseThrow(() -> new IllegalArgumentException("'" + field + "' is missing."));
  }

  public static boolean flag(JsonNode document, String field, boolean absent) {
    return switch (find(document, field).orElse("").strip().toLowerCase(Locale.ROOT)) {
      case "" -> absent;
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw mustBe(field, "true or false");
    };
  }

  /** An object, or a missing node. */
  public static JsonNode object(JsonNode document, String field) {
    JsonNode value = get(document, field);
    if (!value.isMissingNode() && !value.isObject()) {
      throw mustBe(field, "an object");
    }
    return value;
  }

  public static Stream<JsonNode> list(JsonNode document, String field) {
    JsonNode value = get(document, field);
    if (!value.isMissingNode() && !value.isArray()) {
      throw mustBe(field, "a list");
    }
    return value.valueStream();
  }

  public static List<String> texts(JsonNode document, String field) {
    if (!list(document, field).allMatch(JsonNode::isString)) {
      throw mustBe(field, "a list of texts");
    }
    return list(document, field).map(JsonNode::asString).toList();
  }

  private static IllegalArgumentException mustBe(String field, String kind) {
    return new IllegalArgumentException("'" + field + "' must be " + kind + ".");
  }
}
