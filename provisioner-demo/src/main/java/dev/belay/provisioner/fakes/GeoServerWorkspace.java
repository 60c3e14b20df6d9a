package dev.belay.provisioner.fakes;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What {@link FakeGeoServer} holds for one workspace, and GeoServer's ways of writing JSON. */
final class GeoServerWorkspace {
  record StoredStyle(String mediaType, String document) {}

  final String name;
  boolean isolated;
  @Nullable ObjectNode wms;

  /** The connection parameters of each store. */
  final Map<String, Map<String, String>> stores = new TreeMap<>();

  final Map<String, StoredStyle> styles = new TreeMap<>();

  /** Style files stay behind unless they are purged, and block a new style of that name. */
  final Set<String> styleFiles = new TreeSet<>();

  final Map<String, ObjectNode> featureTypes = new TreeMap<>();
  final Map<String, ObjectNode> layers = new TreeMap<>();

  GeoServerWorkspace(String name) {
    this.name = name;
  }

  Map<String, Object> state() {
    return Map.of(
        "isolated", isolated,
        "wms", wms == null ? Map.of() : wms,
        "datastores", stores,
        "styles", styles,
        "styleFiles", styleFiles,
        "featureTypes", featureTypes,
        "layers", layers);
  }

  List<String> featureTypesIn(String store) {
    return featureTypes.keySet().stream()
        .filter(
            type ->
                found(featureTypes, type).at("/store/name").asString().equals(name + ":" + store))
        .toList();
  }

  void removeFeatureType(String type) {
    featureTypes.remove(type);
    layers.remove(type);
  }

  static <T> T found(Map<String, T> all, String name) {
    T value = all.get(name);
    if (value == null) {
      throw Reply.text(404, "No such resource: " + name).refusal();
    }
    return value;
  }

  /** The object under the body's one root name. */
  static ObjectNode body(Call call, String root) {
    if (call.json().get(root) instanceof ObjectNode object) {
      return object;
    }
    throw Reply.text(500, "Cannot read a " + root).refusal();
  }

  /** A PUT changes only the fields that it has. Empty text is as good as none. */
  static ObjectNode merged(ObjectNode stored, ObjectNode update) {
    return stored
        .deepCopy()
        .setAll(update.deepCopy().removeNulls())
        .removeIf(value -> value.isString() && value.asString().isEmpty());
  }

  /** A list of names; an empty one is written as {@code ""}. */
  static Reply list(String plural, String singular, Collection<String> names) {
    List<Map<String, String>> items = names.stream().map(item -> Map.of("name", item)).toList();
    return Reply.json(200, Map.of(plural, items.isEmpty() ? "" : Map.of(singular, items)));
  }

  /** A nested list of one is written as that item. */
  static Object oneOrMany(List<?> items) {
    return items.size() == 1 ? items.getFirst() : items;
  }

  static List<JsonNode> each(JsonNode oneOrMany) {
    return oneOrMany.isObject() ? List.of(oneOrMany) : oneOrMany.valueStream().toList();
  }
}
