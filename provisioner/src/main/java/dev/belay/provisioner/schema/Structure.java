package dev.belay.provisioner.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.provisioner.trigger.Fields;
import java.net.URLDecoder;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Reads the columns out of a JSON Schema. References to other documents are never fetched. */
final class Structure {
  private static final int MAX_DEPTH = 32;
  private static final Pattern GEOJSON =
      Pattern.compile("https?://geojson\\.org/schema/(\\w+)\\.json#?");

  private final JsonNode root;
  private final Map<String, JsonNode> properties = new LinkedHashMap<>();
  private final Set<String> required = new HashSet<>();
  private final Set<String> keys = new HashSet<>();
  private final Set<JsonNode> merged = Collections.newSetFromMap(new IdentityHashMap<>());

  Structure(JsonNode root) {
    this.root = root;
    if (!root.isMissingNode() && !root.isNull()) {
      merge(tableObject(), 0);
    }
  }

  List<Column> columns() {
    return properties.entrySet().stream()
        .map(entry -> column(entry.getKey(), entry.getValue()))
        .toList();
  }

  List<String> primaryKey() {
    return columns().stream()
        .filter(column -> keys.contains(column.name()))
        .filter(column -> column.geometry() == null && !column.type().equals("jsonb"))
        .map(Column::name)
        .toList();
  }

  private JsonNode tableObject() {
    if (root.hasNonNull("properties") || root.hasNonNull("allOf") || root.hasNonNull("$ref")) {
      return root;
    }
    Map<String, JsonNode> definitions = new LinkedHashMap<>();
    for (String keyword : List.of("definitions", "$defs")) {
      root.path(keyword).forEachEntry(definitions::put);
    }
    if (definitions.size() == 1) {
      return definitions.values().iterator().next();
    }
    JsonNode titled = definitions.get(root.path("title").asString(""));
    if (titled != null) {
      return titled;
    }
    List<JsonNode> candidates =
        definitions.values().stream().filter(node -> node.hasNonNull("properties")).toList();
    if (candidates.size() != 1) {
      throw new IllegalArgumentException(
          "The data structure does not say which object is the table. Give its root properties,"
              + " or a title that names one of its definitions "
              + definitions.keySet()
              + ".");
    }
    return candidates.getFirst();
  }

  /** Parents come first, and each only once, so that a diamond costs no more than a chain. */
  private void merge(JsonNode object, int depth) {
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException(
          "The data structure inherits from itself, or through more than %s levels."
              .formatted(MAX_DEPTH));
    }
    if (merged.contains(object)) {
      return;
    }
    if (object.hasNonNull("$ref")) {
      merge(parent(object.path("$ref").asString("")), depth + 1);
    }
    object.path("allOf").forEach(parent -> merge(parent, depth + 1));
    object.path("properties").forEachEntry(this::add);
    required.addAll(Fields.texts(object, "required"));
    merged.add(object);
  }

  private void add(String name, JsonNode property) {
    // A child that only describes an inherited property leaves its type alone.
    if (property.hasNonNull("type")
        || property.hasNonNull("$ref")
        || !properties.containsKey(name)) {
      properties.put(name, property);
    }
    if (Fields.flag(property, "x-core-primaryKey", false)) {
      keys.add(name);
    }
  }

  private JsonNode parent(String reference) {
    if (reference.startsWith("#/")) {
      JsonNode parent =
          root.at(URLDecoder.decode(reference.substring(1).replace("+", "%2B"), UTF_8));
      if (parent.isObject()) {
        return parent;
      }
    }
    throw new IllegalArgumentException(
        "The data structure inherits from '" + reference + "', which it does not contain.");
  }

  private Column column(String name, JsonNode property) {
    JsonNode declared = property.path("type");
    List<String> types =
        (declared.isArray() ? declared.values() : List.of(declared))
            .stream().map(type -> type.asString("").toLowerCase(Locale.ROOT)).toList();
    boolean nullable = !required.contains(name) || types.contains("null");
    if (property.hasNonNull("$ref")) {
      return geometry(name, property)
          .map(geometry -> Column.of(name, geometry, nullable))
          .orElseGet(() -> Column.of(name, "jsonb", nullable));
    }
    List<String> values = types.stream().filter(type -> !type.equals("null")).toList();
    String type = values.size() == 1 ? values.getFirst() : "";
    return Column.of(name, sqlType(type, property.path("format").asString("")), nullable);
  }

  private static Optional<Geometry> geometry(String name, JsonNode property) {
    Matcher reference = GEOJSON.matcher(property.path("$ref").asString(""));
    if (!reference.matches()) {
      return Optional.empty();
    }
    int srid =
        Fields.has(property, "crs")
            ? Geometry.srid(name, Fields.require(property, "crs"))
            : Geometry.WGS84;
    return Geometry.type(reference.group(1)).map(type -> new Geometry(type, srid));
  }

  private static String sqlType(String type, String format) {
    return switch (type) {
      case "integer" -> "bigint";
      case "number" -> "double precision";
      case "boolean" -> "boolean";
      case "object", "array" -> "jsonb";
      case "string" ->
          switch (format) {
            case "date-time" -> "timestamp with time zone";
            case "time" -> "time without time zone";
            case "date", "uuid" -> format;
            default -> "text";
          };
      default -> "text";
    };
  }
}
