package dev.belay.provisioner.fakes;

import static dev.belay.provisioner.fakes.Reply.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * NiFi's REST API for process groups below the root, and a token issuer. It checks revisions,
 * states and references, and moves no data.
 */
public final class FakeNifi extends FakeServer {
  private static final String ROOT = "00000000-0195-1000-8000-000000000000";
  private static final String CLIENT_ID = "provisioner";
  private static final String CLIENT_SECRET = "nifi-client-secret";
  private static final String DROP_REQUESTS = "/process-groups/{}/empty-all-connections-requests";

  private final Map<String, NifiGroup> groups = new LinkedHashMap<>();
  private String token = UUID.randomUUID().toString();
  private String invalidComponent = "";
  private int dropped;

  public FakeNifi() {
    super("");
    on("POST", "/token", this::token);
    api(
        "GET",
        "/flow/processor-types",
        call -> ok(Map.of("processorTypes", NifiTypes.listing(true))));
    api(
        "GET",
        "/flow/controller-service-types",
        call -> ok(Map.of("controllerServiceTypes", NifiTypes.listing(false))));
    api("GET", "/process-groups/root", call -> ok(Map.of("id", ROOT)));
    api(
        "GET",
        "/process-groups/root/process-groups",
        call ->
            ok(Map.of("processGroups", groups.values().stream().map(NifiGroup::entity).toList())));
    api("POST", "/process-groups/" + ROOT + "/process-groups/import", this::upload);
    api("GET", "/process-groups/{}", call -> ok(group(call).entity()));
    api("PUT", "/process-groups/{}", this::rename);
    api("DELETE", "/process-groups/{}", this::delete);
    api("GET", "/process-groups/{}/download", call -> ok(group(call).download()));
    api(
        "GET",
        "/process-groups/{}/processors",
        call -> ok(Map.of("processors", entities(group(call), group(call).processors()))));
    api("GET", "/flow/process-groups/{}/controller-services", this::listServices);
    api("PUT", "/flow/process-groups/{}/controller-services", this::scheduleServices);
    api("PUT", "/flow/process-groups/{}", this::scheduleProcessors);
    api("PUT", "/controller-services/{}", call -> update(call, false, "/component/properties"));
    api("PUT", "/processors/{}", call -> update(call, true, "/component/config/properties"));
    api("PUT", "/processors/{}/run-status", this::runStatus);
    api("POST", DROP_REQUESTS, this::requestDrop);
    api("GET", DROP_REQUESTS + "/{}", this::pollDrop);
    api("DELETE", DROP_REQUESTS + "/{}", this::forgetDrop);
  }

  /** The adapter's settings for this fake. The flows' own addresses are never called. */
  public Map<String, String> settings() {
    return Map.of(
        "nifi.url", url(),
        "nifi.oidc.token-uri", url() + "/token",
        "nifi.oidc.client-id", CLIENT_ID,
        "nifi.oidc.client-secret", CLIENT_SECRET,
        "nifi.poll.interval-ms", "0",
        "nifi.postgis.url", "jdbc:postgresql://postgis.riverton.example:5432/datasets",
        "nifi.postgis.user", "datasets",
        "nifi.postgis.password", "nifi-postgis-password",
        "nifi.frost.url", "http://frost.riverton.example:8080/FROST-Server/v1.1");
  }

  /** Makes the token that was issued last expire. */
  public synchronized void expireToken() {
    token = UUID.randomUUID().toString();
  }

  /** Makes components of this name invalid, with an error that quotes their properties. */
  public synchronized void invalidate(String componentName) {
    invalidComponent = componentName;
  }

  /** Queues FlowFiles in every group. They stay if its sink is {@code jammed}. */
  public synchronized void enqueue(int flowFiles, boolean jammed) {
    for (NifiGroup group : groups.values()) {
      group.queued = flowFiles;
      group.jammed = jammed;
    }
  }

  /** How many FlowFiles were dropped from queues. */
  public synchronized int dropped() {
    return dropped;
  }

  /** Stops every processor, as an operator can. */
  public synchronized void stopAll() {
    groups.values().stream()
        .flatMap(NifiGroup::processors)
        .forEach(processor -> processor.activate(false));
  }

  /** Makes every group look as if another tool had deployed it. */
  public synchronized void disownAll() {
    groups.values().forEach(NifiGroup::eraseComments);
  }

  @Override
  protected boolean admits(Call call) {
    return call.path().equals("/token") || call.header("Authorization").equals("Bearer " + token);
  }

  @Override
  protected Object state() {
    return groups.values().stream()
        .sorted(Comparator.comparing(group -> group.name))
        .map(NifiGroup::state)
        .toList();
  }

  private void api(String method, String path, Function<Call, Reply> action) {
    on(method, "/nifi-api" + path, action);
  }

  private Reply token(Call call) {
    Map<String, String> expected =
        Map.of(
            "grant_type",
            "client_credentials",
            "client_id",
            CLIENT_ID,
            "client_secret",
            CLIENT_SECRET);
    return call.form().entrySet().containsAll(expected.entrySet())
        ? ok(Map.of("access_token", token, "token_type", "Bearer"))
        : Reply.json(401, Map.of("error", "invalid_client"));
  }

  private Reply upload(Call call) {
    ObjectNode upload = call.json();
    String name = upload.path("groupName").asString("");
    require(!name.isBlank(), 400, "The process group name is required");
    require(
        upload.at("/positionDTO/x").isNumber() && upload.at("/positionDTO/y").isNumber(),
        400,
        "The position is required");
    require(upload.at("/revisionDTO/version").asInt(-1) == 0, 400, "The revision must be 0");
    require(upload.at("/revisionDTO/clientId").isString(), 400, "The client id is required");
    require(upload.at("/flowSnapshot/flowContents").isObject(), 400, "The flow is required");
    // Equal uploads get equal ids, unless both exist, so that runs can be compared.
    String id = name + upload.at("/flowSnapshot/flowContents/comments");
    do {
      id = UUID.nameUUIDFromBytes(id.getBytes(UTF_8)).toString();
    } while (groups.containsKey(id));
    NifiGroup group = new NifiGroup(id, name, upload.withObjectProperty("flowSnapshot"));
    groups.put(id, group);
    return Reply.json(201, group.entity());
  }

  private Reply rename(Call call) {
    NifiGroup group = group(call);
    require(call.json().at("/component/id").asString("").equals(group.id), 400, "The ids differ");
    requireRevision(call.json().at("/revision/version").asString(""), group.version);
    group.name = call.json().at("/component/name").asString(group.name);
    group.version++;
    return ok(group.entity());
  }

  private Reply delete(Call call) {
    NifiGroup group = group(call);
    requireRevision(call.query().getOrDefault("version", ""), group.version);
    require(
        group.components.stream().noneMatch(part -> part.active || part.changing),
        409,
        "A component is still active");
    require(group.queued == 0, 409, "A queue is not empty");
    groups.remove(group.id);
    return ok(group.entity());
  }

  private Reply listServices(Call call) {
    List<Object> services = new ArrayList<>(entities(group(call), group(call).services()));
    if (!"false".equals(call.query().get("includeAncestorGroups"))) {
      services.add(
          Map.of("id", ROOT, "component", Map.of("name", "Of the root", "state", "DISABLED")));
    }
    return ok(Map.of("controllerServices", services));
  }

  private Reply scheduleServices(Call call) {
    NifiGroup group = group(call);
    boolean enable = isScheduling(call, "ENABLED", "DISABLED");
    require(
        enable || group.processors().noneMatch(user -> user.active || user.changing),
        409,
        "A processor that uses the service is running");
    schedule(group, group.services(), enable);
    return ok(call.json());
  }

  private Reply scheduleProcessors(Call call) {
    schedule(group(call), group(call).processors(), isScheduling(call, "RUNNING", "STOPPED"));
    return ok(call.json());
  }

  /** As NiFi does, passes over what is invalid or between states, and does not say so. */
  private void schedule(NifiGroup group, Stream<NifiComponent> components, boolean active) {
    components
        .filter(component -> !active || (!component.changing && errors(group, component).isEmpty()))
        .forEach(component -> component.activate(active));
  }

  private static boolean isScheduling(Call call, String on, String off) {
    String state = call.json().path("state").asString("");
    require(call.json().path("id").asString("").equals(call.part(0)), 400, "The ids differ");
    require(state.equals(on) || state.equals(off), 400, "The state must be " + on + " or " + off);
    return state.equals(on);
  }

  private Reply update(Call call, boolean processor, String properties) {
    NifiComponent component = component(call, processor);
    require(
        call.json().at("/component/id").asString("").equals(component.id), 400, "The ids differ");
    component.update(call.json().at(properties));
    return ok(component.entity(List.of()));
  }

  private Reply runStatus(Call call) {
    NifiComponent processor = component(call, true);
    require(
        call.json().path("state").asString("").equals("STOPPED"),
        400,
        "The fake starts only whole groups");
    processor.activate(false);
    return ok(Map.of("id", processor.id));
  }

  private Reply requestDrop(Call call) {
    String id = UUID.randomUUID().toString();
    group(call).dropRequests.add(id);
    return Reply.json(202, Map.of("dropRequest", Map.of("id", id, "finished", false)));
  }

  private Reply pollDrop(Call call) {
    NifiGroup group = group(call);
    require(group.dropRequests.contains(call.part(1)), 404, "No such drop request");
    boolean finished = group.queued == 0;
    dropped += group.queued;
    group.queued = 0;
    return ok(Map.of("dropRequest", Map.of("id", call.part(1), "finished", finished)));
  }

  private Reply forgetDrop(Call call) {
    require(group(call).dropRequests.remove(call.part(1)), 404, "No such drop request");
    return ok(Map.of("dropRequest", Map.of("id", call.part(1))));
  }

  private List<ObjectNode> entities(NifiGroup group, Stream<NifiComponent> components) {
    return components.map(component -> component.entity(errors(group, component))).toList();
  }

  private List<String> errors(NifiGroup group, NifiComponent component) {
    return component.name().equals(invalidComponent)
        ? List.of("cannot use " + component.properties().values())
        : group.errors(component);
  }

  private NifiGroup group(Call call) {
    NifiGroup group = groups.get(call.part(0));
    if (group == null) {
      throw Reply.text(404, "No such process group").refusal();
    }
    return group;
  }

  /** The component that the call names, at the revision that it gives. */
  private NifiComponent component(Call call, boolean processor) {
    NifiComponent component =
        groups.values().stream()
            .flatMap(group -> group.components.stream())
            .filter(known -> known.id.equals(call.part(0)) && known.isProcessor() == processor)
            .findFirst()
            .orElseThrow(() -> Reply.text(404, "No such component").refusal());
    requireRevision(call.json().at("/revision/version").asString(""), component.version);
    return component;
  }

  private static void requireRevision(String given, long current) {
    require(
        given.equals(Long.toString(current)),
        400,
        "Revision '" + given + "' is not the current one");
  }

  private static Reply ok(Object body) {
    return Reply.json(200, body);
  }
}
