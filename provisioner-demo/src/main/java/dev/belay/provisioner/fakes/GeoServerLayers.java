package dev.belay.provisioner.fakes;

import static dev.belay.provisioner.fakes.GeoServerWorkspace.body;
import static dev.belay.provisioner.fakes.GeoServerWorkspace.each;
import static dev.belay.provisioner.fakes.GeoServerWorkspace.found;
import static dev.belay.provisioner.fakes.GeoServerWorkspace.merged;
import static dev.belay.provisioner.fakes.GeoServerWorkspace.oneOrMany;
import static dev.belay.provisioner.fakes.Reply.require;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The feature types and layers of {@link FakeGeoServer}. Part 0 of each path is the workspace. */
final class GeoServerLayers {
  private static final Set<String> GLOBAL_STYLES = Set.of("generic", "point", "line", "polygon");

  /** The columns of the tables that every datastore sees. */
  final Map<String, List<String>> tables = new TreeMap<>();

  final Set<String> ignoredFields = new HashSet<>();
  private final Map<String, GeoServerWorkspace> workspaces;

  GeoServerLayers(Map<String, GeoServerWorkspace> workspaces) {
    this.workspaces = workspaces;
  }

  Reply listTypes(Call call) {
    GeoServerWorkspace workspace = withStore(call);
    if ("all".equals(call.query().get("list"))) {
      return Reply.json(
          200,
          Map.of(
              "list",
              tables.isEmpty() ? "" : Map.of("string", oneOrMany(List.copyOf(tables.keySet())))));
    }
    return GeoServerWorkspace.list(
        "featureTypes", "featureType", workspace.featureTypesIn(call.part(1)));
  }

  Reply postType(Call call) {
    GeoServerWorkspace workspace = withStore(call);
    ObjectNode sent = body(call, "featureType").remove(ignoredFields);
    String name = sent.path("name").asString("");
    String table = sent.path("nativeName").asString(name);
    require(
        !workspace.featureTypes.containsKey(name),
        500,
        "Resource named '" + name + "' already exists");
    if (!tables.containsKey(table)) {
      require(
          sent.has("attributes"),
          400,
          "Trying to create new feature type inside the store, but no attributes were specified");
      tables.put(table, attributes(sent));
    }
    ObjectNode type = sent.objectNode().put("nativeName", table);
    type.putObject("store")
        .put("@class", "dataStore")
        .put("name", workspace.name + ":" + call.part(1));
    workspace.featureTypes.put(name, withAttributes(merged(type, sent).put("enabled", true)));
    ObjectNode layer = sent.objectNode().put("name", name).put("type", "VECTOR");
    layer.putObject("defaultStyle").put("name", "generic");
    workspace.layers.put(name, layer);
    return Reply.empty(201);
  }

  Reply getType(Call call) {
    return Reply.json(
        200, Map.of("featureType", found(withStore(call).featureTypes, call.part(2))));
  }

  Reply putType(Call call) {
    GeoServerWorkspace workspace = withStore(call);
    ObjectNode sent = body(call, "featureType").remove(ignoredFields);
    ObjectNode type = merged(found(workspace.featureTypes, call.part(2)), sent);
    require(type.path("name").asString().equals(call.part(2)), 403, "Cannot rename a feature type");
    // The flag is a primitive in GeoServer, so leaving it out switches it off.
    type.put("enabled", sent.path("enabled").asBoolean(false));
    List<String> recalculate = List.of(call.query().getOrDefault("recalculate", "").split(",", -1));
    if (recalculate.contains("nativebbox")) {
      type.putObject("nativeBoundingBox")
          .put("minx", 0)
          .put("maxx", 1)
          .put("miny", 0)
          .put("maxy", 1);
    }
    if (recalculate.contains("latlonbbox")) {
      type.set(
          "latLonBoundingBox",
          type.withObjectProperty("nativeBoundingBox").deepCopy().put("crs", "EPSG:4326"));
    }
    if (recalculate.contains("attributes")) {
      type.remove("attributes");
    }
    workspace.featureTypes.put(call.part(2), withAttributes(type));
    return Reply.empty(200);
  }

  Reply deleteType(Call call) {
    GeoServerWorkspace workspace = withStore(call);
    found(workspace.featureTypes, call.part(2));
    require("true".equals(call.query().get("recurse")), 403, "feature type referenced by layer(s)");
    workspace.removeFeatureType(call.part(2));
    return Reply.empty(200);
  }

  Reply getLayer(Call call) {
    return Reply.json(
        200, Map.of("layer", found(found(workspaces, call.part(0)).layers, call.part(1))));
  }

  /** A style that does not exist is dropped, and the answer is 200 all the same. */
  Reply putLayer(Call call) {
    GeoServerWorkspace workspace = found(workspaces, call.part(0));
    ObjectNode layer = found(workspace.layers, call.part(1));
    ObjectNode sent = body(call, "layer");
    Predicate<String> exists =
        style ->
            GLOBAL_STYLES.contains(style)
                || workspace.styles.keySet().stream()
                    .anyMatch(own -> style.equals(workspace.name + ":" + own));
    String defaultStyle = sent.at("/defaultStyle/name").asString("");
    if (exists.test(defaultStyle)) {
      layer.putObject("defaultStyle").put("name", defaultStyle);
    }
    if (sent.has("styles")) {
      List<String> styles =
          each(sent.at("/styles/style")).stream()
              .map(style -> style.path("name").asString())
              .filter(exists)
              .toList();
      layer.remove("styles");
      if (!styles.isEmpty()) {
        layer.putObject("styles").put("@class", "linked-hash-set").set("style", named(styles));
      }
    }
    return Reply.empty(200);
  }

  /** A feature type without attributes of its own shows all columns. */
  private ObjectNode withAttributes(ObjectNode type) {
    List<String> columns = tables.getOrDefault(type.path("nativeName").asString(), List.of());
    for (JsonNode attribute : each(type.at("/attributes/attribute"))) {
      String source = attribute.path("source").asString(attribute.path("name").asString());
      require(source.matches("\\w+|\"([^\"]|\"\")+\""), 500, "Invalid CQL for source " + source);
    }
    List<String> attributes = type.has("attributes") ? attributes(type) : columns;
    require(columns.containsAll(attributes), 500, "Failed to look up the attributes " + attributes);
    type.putObject("attributes").set("attribute", named(attributes));
    return type;
  }

  private static List<String> attributes(JsonNode type) {
    return each(type.at("/attributes/attribute")).stream()
        .map(attribute -> attribute.path("name").asString())
        .toList();
  }

  private static JsonNode named(List<String> names) {
    return JsonMapper.shared()
        .valueToTree(oneOrMany(names.stream().map(name -> Map.of("name", name)).toList()));
  }

  private GeoServerWorkspace withStore(Call call) {
    GeoServerWorkspace workspace = found(workspaces, call.part(0));
    found(workspace.stores, call.part(1));
    return workspace;
  }
}
