package dev.belay.provisioner.nifi.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.belay.provisioner.trigger.Fields;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Writes RecordPath for a mapping's rules. */
final class RecordPaths {
  private static final int MAX_DEPTH = 8;
  static final String DATE = "yyyy-MM-dd";
  static final String TIMESTAMP = "yyyy-MM-dd'T'HH:mm:ss.SSSXXX";
  private static final String UTC = "'UTC'";
  private static final String ENDS_IN_OFFSET =
      "^.*[0-9][0-9]:?[0-9][0-9][.0-9]* ?([+-][0-9][0-9](:?[0-9][0-9])?)$";
  private static final String ISO_INPUT =
      "yyyy-MM-dd[['T'][ ]HH:mm[:ss][.SSSSSSSSS][.SSSSSS][.SSS][.SS][.S][XXX]]";

  /** No mapping can make a field without a name, and a field that is missing reads as null. */
  private static final String NULL = "/''";

  private static final Pattern STEP =
      Pattern.compile("\\.([^.\\[\\]*\\s]+)|\\['([^']+)']|\\[\"([^\"]+)\"]");

  private RecordPaths() {}

  static String of(JsonNode rule) {
    return of(rule, 0);
  }

  private static String of(JsonNode rule, int depth) {
    if (depth > MAX_DEPTH) {
      throw Text.unsupported("Nesting of more than " + MAX_DEPTH + " operations");
    }
    if (rule.isString()) {
      return names(rule.asString()).stream().map(RecordPaths::field).collect(joining());
    }
    String op = Fields.require(rule, "op");
    return switch (op) {
      case "copy" -> operand(rule, Fields.has(rule, "sourcePath") ? "sourcePath" : "input", depth);
      case "const" -> constant(Fields.get(rule, "value"));
      // RecordPath has no casts. The sink converts to the column's type.
      case "toString", "toInt", "toFloat", "toUuid" -> operand(rule, "input", depth);
      case "concat" -> concat(rule, depth);
      case "geoPoint" ->
          "replaceRegex(concat('POINT(', %s, ' ', %s, ')'), '^.*null.*$', 'POINT EMPTY')"
              .formatted(operand(rule, "lon", depth), operand(rule, "lat", depth));
      case "toDate" -> reformat(operand(rule, "input", depth), pattern(rule), UTC, DATE);
      case "toDateTime" -> instant(operand(rule, "input", depth), pattern(rule), TIMESTAMP);
      case "format" -> instant(operand(rule, "input", depth), ISO_INPUT, pattern(rule));
      default -> throw Text.unsupported("The operation '" + op + "'");
    };
  }

  /** The names along a JSONPath that has nothing but names. */
  static List<String> names(String jsonPath) {
    List<String> names = new ArrayList<>();
    Matcher step = STEP.matcher(jsonPath);
    int at = 1;
    while (jsonPath.startsWith("$") && step.region(at, jsonPath.length()).lookingAt()) {
      names.add(
          IntStream.rangeClosed(1, 3)
              .mapToObj(step::group)
              .filter(Objects::nonNull)
              .findFirst()
              .orElseThrow());
      at = step.end();
    }
    if (names.isEmpty() || at < jsonPath.length()) {
      throw new IllegalArgumentException(
          "'%s' is not a path like $.a.b. Arrays, wildcards and filters are not supported."
              .formatted(jsonPath));
    }
    return names;
  }

  /**
   * Text as a value. RecordPath has no escape for a backslash, and NiFi evaluates its expression
   * language first, so all but the plainest text travels as Base64.
   */
  static String literal(String text) {
    return text.matches("[\\w .,:/+-]*")
        ? "'" + text + "'"
        : "base64Decode('" + Base64.getEncoder().encodeToString(text.getBytes(UTF_8)) + "')";
  }

  static String field(String name) {
    if (name.chars().anyMatch(c -> c == '\\' || Character.isISOControl(c))) {
      throw Text.unsupported("A backslash or control character in a field's name");
    }
    return "/'" + name.replace("'", "\\'") + "'";
  }

  private static String operand(JsonNode rule, String name, int depth) {
    if (!Fields.has(rule, name)) {
      throw new IllegalArgumentException(
          "'" + Fields.require(rule, "op") + "' needs '" + name + "'.");
    }
    return of(Fields.get(rule, name), depth + 1);
  }

  private static String constant(JsonNode value) {
    if (value.isNull() || value.isMissingNode()) {
      return NULL;
    }
    return constant(value.isString() ? value.asString() : value.toString());
  }

  /** A bare literal has no field, which some of NiFi's functions need. */
  static String constant(String text) {
    return "concat(" + literal(text) + ")";
  }

  /** NiFi would write a missing input as the word null. */
  private static String concat(JsonNode rule, int depth) {
    JsonNode inputs = Fields.get(rule, "inputs");
    if (!inputs.isArray() || inputs.isEmpty()) {
      throw new IllegalArgumentException("'concat' needs a list of 'inputs'.");
    }
    String separator = ", " + literal(Fields.get(rule, "separator").asString("")) + ", ";
    return inputs
        .valueStream()
        .map(input -> "coalesce(" + of(input, depth + 1) + ", '')")
        .collect(joining(separator, "concat(", ")"));
  }

  /**
   * NiFi reads an offset and then ignores it, so it is cut out of the text and given as the zone.
   */
  private static String instant(String input, String from, String to) {
    String letters = from.replaceAll("'[^']*'|[\\[\\]]", "");
    if (!letters.matches("[^VvzOXxZ]*[XxZ]*")) {
      throw Text.unsupported("A time zone other than an offset at the end of the pattern");
    }
    String offset =
        "replaceRegex(coalesce(%s, ''), '%s', 'GMT$1')".formatted(input, ENDS_IN_OFFSET);
    return reformat(input, from, letters.matches(".*[XxZ]") ? offset : UTC, to);
  }

  /**
   * Times stay text between operations. For a null, NiFi's date functions give no value at all,
   * which would fail the whole record; the way through JSON makes that a null again.
   */
  private static String reformat(String input, String from, String zone, String to) {
    String text =
        "format(toDate(%s, %s, %s), %s, 'UTC')".formatted(input, literal(from), zone, literal(to));
    return "unescapeJson(coalesce(escapeJson(" + text + "), 'null'))";
  }

  private static String pattern(JsonNode rule) {
    String pattern = Fields.require(rule, "pattern");
    try {
      DateTimeFormatter unused = DateTimeFormatter.ofPattern(pattern, Locale.ROOT);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "'" + pattern + "' is no date pattern: " + e.getMessage(), e);
    }
    return pattern;
  }
}
