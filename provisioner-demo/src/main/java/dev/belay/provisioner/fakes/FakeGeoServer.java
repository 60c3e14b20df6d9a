package dev.belay.provisioner.fakes;

import static dev.belay.provisioner.fakes.GeoServerWorkspace.body;
import static dev.belay.provisioner.fakes.GeoServerWorkspace.each;
import static dev.belay.provisioner.fakes.GeoServerWorkspace.found;
import static dev.belay.provisioner.fakes.GeoServerWorkspace.merged;
import static dev.belay.provisioner.fakes.Reply.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.provisioner.fakes.GeoServerWorkspace.StoredStyle;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * GeoServer's REST catalog. It connects to no database: every datastore sees the example triggers'
 * table {@code gauge_levels}, and those given to {@link #defineTable}.
 */
public final class FakeGeoServer extends FakeServer {
  public static final String USER = "geoserver-admin";
  public static final String PASSWORD = "geoserver-fake-password";
  public static final String POSTGIS_PASSWORD = "postgis-fake-password";

  private static final String SLD_1_0 = "application/vnd.ogc.sld+xml";
  private static final String SLD_1_1 = "application/vnd.ogc.se+xml";
  private static final String ENCRYPTED = "crypt1:";

  private final Map<String, GeoServerWorkspace> workspaces = new TreeMap<>();
  private final GeoServerLayers layers = new GeoServerLayers(workspaces);
  private boolean encryptsPasswords = true;

  /** GeoServer applies the settings for a workspace that does not exist to the whole server. */
  private @Nullable ObjectNode globalWms;

  public FakeGeoServer() {
    super("/geoserver");
    defineTable(
        "gauge_levels", List.of("gauge_id", "level_cm", "measured_at", "operator", "position"));
    String workspace = "/rest/workspaces/{}";
    on(
        "GET",
        "/rest/workspaces.json",
        call -> GeoServerWorkspace.list("workspaces", "workspace", workspaces.keySet()));
    on("POST", "/rest/workspaces", this::postWorkspace);
    on(
        "GET",
        workspace + ".json",
        call ->
            Reply.json(
                200,
                Map.of(
                    "workspace",
                    Map.of("name", call.part(0), "isolated", workspace(call).isolated))));
    on("PUT", workspace, this::putWorkspace);
    on("DELETE", workspace, this::deleteWorkspace);
    String wms = "/rest/services/wms/workspaces/{}/settings";
    on("GET", wms + ".json", call -> Reply.json(200, Map.of("wms", wms(call))));
    on("PUT", wms, this::putWms);
    on("DELETE", wms, this::deleteWms);
    String store = workspace + "/datastores/{}";
    on("POST", workspace + "/datastores", this::postStore);
    on("GET", store + ".json", this::getStore);
    on("PUT", store, this::putStore);
    on("DELETE", store, this::deleteStore);
    String style = workspace + "/styles/{}";
    on("POST", workspace + "/styles", this::postStyle);
    on("GET", style + ".json", this::describeStyle);
    on("GET", style, this::getStyle);
    on("PUT", style, this::putStyle);
    on("DELETE", style, this::deleteStyle);
    on("GET", store + "/featuretypes.json", layers::listTypes);
    on("POST", store + "/featuretypes", layers::postType);
    on("GET", store + "/featuretypes/{}.json", layers::getType);
    on("PUT", store + "/featuretypes/{}", layers::putType);
    on("DELETE", store + "/featuretypes/{}", layers::deleteType);
    on("GET", workspace + "/layers/{}.json", layers::getLayer);
    on("PUT", workspace + "/layers/{}", layers::putLayer);
  }

  /** What the adapter needs to reach this fake. */
  public Map<String, String> settings() {
    return Map.of(
        "geoserver.url",
        url(),
        "geoserver.public.url",
        "https://maps.riverton.example/geoserver",
        "geoserver.admin.user",
        USER,
        "geoserver.admin.password",
        PASSWORD,
        "geoserver.postgis.host",
        "postgis.riverton.example",
        "geoserver.postgis.database",
        "datasets",
        "geoserver.postgis.user",
        "datasets",
        "geoserver.postgis.password",
        POSTGIS_PASSWORD);
  }

  public synchronized void defineTable(String name, List<String> columns) {
    layers.tables.put(name, List.copyOf(columns));
  }

  /** Accepts and drops this field of a feature type, as a version that does not know it would. */
  public synchronized void ignoreField(String field) {
    layers.ignoredFields.add(field);
  }

  /** Gives out stores' passwords as they are, as GeoServer does with the plain-text encoder. */
  public synchronized void revealPasswords() {
    encryptsPasswords = false;
  }

  @Override
  protected boolean admits(Call call) {
    return call.hasBasic(USER, PASSWORD);
  }

  @Override
  protected Object state() {
    Map<String, Object> state = new TreeMap<>();
    workspaces.forEach((name, workspace) -> state.put(name, workspace.state()));
    if (globalWms != null) {
      state.put("global WMS", globalWms);
    }
    return state;
  }

  private GeoServerWorkspace workspace(Call call) {
    return found(workspaces, call.part(0));
  }

  private Reply postWorkspace(Call call) {
    ObjectNode sent = body(call, "workspace");
    GeoServerWorkspace workspace = new GeoServerWorkspace(sent.path("name").asString());
    workspace.isolated = sent.path("isolated").asBoolean(false);
    require(
        workspaces.putIfAbsent(workspace.name, workspace) == null,
        409,
        "Workspace '" + workspace.name + "' already exists");
    return Reply.text(201, workspace.name);
  }

  private Reply putWorkspace(Call call) {
    workspace(call).isolated = body(call, "workspace").path("isolated").asBoolean(false);
    return Reply.empty(200);
  }

  private Reply deleteWorkspace(Call call) {
    GeoServerWorkspace workspace = workspace(call);
    require(
        isSet(call, "recurse") || (workspace.stores.isEmpty() && workspace.styles.isEmpty()),
        403,
        "Workspace not empty");
    workspaces.remove(workspace.name);
    return Reply.empty(200);
  }

  private ObjectNode wms(Call call) {
    ObjectNode wms = workspace(call).wms;
    if (wms == null) {
      throw Reply.text(404, "Service for workspace " + call.part(0) + " does not exist").refusal();
    }
    return wms;
  }

  private Reply putWms(Call call) {
    if (!workspaces.containsKey(call.part(0))) {
      globalWms = body(call, "wms");
      return Reply.empty(200);
    }
    GeoServerWorkspace workspace = workspace(call);
    ObjectNode sent = body(call, "wms");
    workspace.wms = merged(workspace.wms == null ? sent : workspace.wms, sent);
    return Reply.empty(200);
  }

  private Reply deleteWms(Call call) {
    wms(call);
    workspace(call).wms = null;
    return Reply.empty(200);
  }

  private Reply postStore(Call call) {
    GeoServerWorkspace workspace = workspace(call);
    String name = body(call, "dataStore").path("name").asString();
    require(
        !workspace.stores.containsKey(name),
        500,
        "Store '" + name + "' already exists in workspace '" + workspace.name + "'");
    Map<String, String> parameters = parameters(call);
    parameters.putIfAbsent("namespace", "http://" + workspace.name);
    workspace.stores.put(name, parameters);
    return Reply.text(201, name);
  }

  private Reply getStore(Call call) {
    Map<String, String> parameters = new TreeMap<>(found(workspace(call).stores, call.part(1)));
    if (encryptsPasswords) {
      parameters.computeIfPresent("passwd", (key, password) -> ENCRYPTED + reversed(password));
    }
    List<Map<String, String>> entries =
        parameters.entrySet().stream()
            .map(entry -> Map.of("@key", entry.getKey(), "$", entry.getValue()))
            .toList();
    return Reply.json(
        200,
        Map.of(
            "dataStore",
            Map.of("name", call.part(1), "connectionParameters", Map.of("entry", entries))));
  }

  /** Replaces all connection parameters, also those that GeoServer added. */
  private Reply putStore(Call call) {
    found(workspace(call).stores, call.part(1));
    workspace(call).stores.put(call.part(1), parameters(call));
    return Reply.empty(200);
  }

  private static Map<String, String> parameters(Call call) {
    Map<String, String> parameters = new TreeMap<>();
    for (JsonNode entry : each(body(call, "dataStore").at("/connectionParameters/entry"))) {
      String value = entry.path("$").asString();
      parameters.put(
          entry.path("@key").asString(),
          value.startsWith(ENCRYPTED) ? reversed(value.substring(ENCRYPTED.length())) : value);
    }
    require(
        parameters.keySet().containsAll(List.of("dbtype", "host", "port", "database", "user")),
        500,
        "Unusable parameters " + parameters);
    return parameters;
  }

  private Reply deleteStore(Call call) {
    GeoServerWorkspace workspace = workspace(call);
    found(workspace.stores, call.part(1));
    List<String> types = workspace.featureTypesIn(call.part(1));
    require(types.isEmpty() || isSet(call, "recurse"), 403, "Unable to delete non-empty store");
    types.forEach(workspace::removeFeatureType);
    workspace.stores.remove(call.part(1));
    return Reply.empty(200);
  }

  private Reply postStyle(Call call) {
    GeoServerWorkspace workspace = workspace(call);
    String name = call.query().getOrDefault("name", "");
    StoredStyle style = sentStyle(call);
    require(!name.isEmpty(), 400, "Style must have a name.");
    require(workspace.styleFiles.add(name), 403, "Style " + name + " already exists.");
    workspace.styles.put(name, style);
    return Reply.text(201, name);
  }

  private Reply describeStyle(Call call) {
    String version =
        found(workspace(call).styles, call.part(1)).mediaType().equals(SLD_1_1) ? "1.1.0" : "1.0.0";
    return Reply.json(
        200,
        Map.of(
            "style",
            Map.of(
                "name",
                call.part(1),
                "format",
                "sld",
                "languageVersion",
                Map.of("version", version))));
  }

  private Reply getStyle(Call call) {
    StoredStyle style = found(workspace(call).styles, call.part(1));
    require(call.header("Accept").equals(style.mediaType()), 406, "The fake converts no styles");
    return Reply.bytes(200, style.mediaType(), style.document().getBytes(UTF_8));
  }

  private Reply putStyle(Call call) {
    require(workspace(call).styles.containsKey(call.part(1)), 500, "No style to write to");
    workspace(call).styles.put(call.part(1), sentStyle(call));
    return Reply.empty(200);
  }

  private static StoredStyle sentStyle(Call call) {
    String[] type = call.header("Content-Type").split("; ?charset=", 2);
    require(type[0].equals(SLD_1_0) || type[0].equals(SLD_1_1), 415, "No such style handler");
    String document =
        new String(call.bytes(), Charset.forName(type.length == 2 ? type[1] : "ISO-8859-1"));
    require(document.startsWith("<"), 500, "Content is not allowed in prolog.");
    // Unless it is told to store the document raw, GeoServer writes it anew.
    return new StoredStyle(type[0], isSet(call, "raw") ? document : document.replace("><", ">\n<"));
  }

  private Reply deleteStyle(Call call) {
    GeoServerWorkspace workspace = workspace(call);
    String name = call.part(1);
    found(workspace.styles, name);
    boolean isUsed =
        workspace.layers.values().stream()
            .anyMatch(
                layer -> layer.findValuesAsString("name").contains(workspace.name + ":" + name));
    require(!isUsed, 403, "Can't delete style referenced by existing layers.");
    workspace.styles.remove(name);
    if (isSet(call, "purge")) {
      workspace.styleFiles.remove(name);
    }
    return Reply.empty(200);
  }

  private static boolean isSet(Call call, String flag) {
    return "true".equals(call.query().get(flag));
  }

  /** Stands in for encryption. */
  private static String reversed(String text) {
    return new StringBuilder(text).reverse().toString();
  }
}
