package dev.belay.provisioner.nifi;

import dev.belay.provisioner.command.CommandFailure;
import dev.belay.provisioner.command.Resource;
import dev.belay.provisioner.http.Endpoint;
import dev.belay.provisioner.http.Request;
import dev.belay.provisioner.http.Response;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.JsonNode;

/** NiFi's REST API, for calls about one resource. Errors hide the {@code concealed} values. */
record Nifi(Endpoint endpoint, Polling polling, Resource subject, List<String> concealed) {
  static final String SYSTEM = "NiFi";
  static final String CLIENT_ID = "belay-provisioner";

  /** NiFi's answer while a component is between states or a cluster is reconnecting. */
  private static final int CONFLICT = 409;

  /** How long to wait for NiFi to reach a state. */
  record Polling(int tries, Duration interval) {}

  Nifi about(Resource resource) {
    return new Nifi(endpoint, polling, resource, concealed);
  }

  Nifi concealing(Collection<String> values) {
    return new Nifi(endpoint, polling, subject, List.copyOf(values));
  }

  Response send(Request request) {
    Response answer = endpoint.send(subject, request.concealing(concealed).tolerate(CONFLICT));
    if (answer.status() == CONFLICT) {
      throw answer.temporaryFailure();
    }
    return answer;
  }

  /** The groups below the root. */
  List<Group> groups() {
    Response answer = send(Request.get("/process-groups/root/process-groups"));
    if (!answer.json().path("processGroups").isArray()) {
      throw answer.unusable("the answer has no processGroups");
    }
    return answer.json().path("processGroups").valueStream().map(Group::of).toList();
  }

  Response processors(String group) {
    return send(Request.get("/process-groups/{}/processors", group));
  }

  /** The group's own services; by default NiFi adds those of the root. */
  Response services(String group) {
    return send(
        Request.get("/flow/process-groups/{}/controller-services", group)
            .query("includeAncestorGroups", false));
  }

  /** The entities of {@link #processors} or {@link #services}. */
  static List<JsonNode> entities(Response listing) {
    JsonNode json = listing.json();
    return json.path(json.has("processors") ? "processors" : "controllerServices")
        .valueStream()
        .toList();
  }

  static String state(JsonNode entity) {
    return entity.path("component").path("state").asString("");
  }

  static Map<String, Object> revision(JsonNode entity) {
    return Map.of(
        "version", entity.path("revision").path("version").asLong(0), "clientId", CLIENT_ID);
  }

  void scheduleProcessors(String group, String state) {
    send(Request.put("/flow/process-groups/{}", group).json(Map.of("id", group, "state", state)));
  }

  /** Asks again at each poll, since NiFi passes over a service that is between states. */
  void awaitServices(String group, String state) {
    await(
        "its controller services to be " + state,
        () -> {
          send(
              Request.put("/flow/process-groups/{}/controller-services", group)
                  .json(Map.of("id", group, "state", state)));
          return entities(services(group)).stream().map(Nifi::state).allMatch(state::equals);
        });
  }

  /** Polls for the condition, and fails, worth another attempt, if it does not come. */
  void await(String what, BooleanSupplier condition) {
    if (!reaches(condition)) {
      throw CommandFailure.temporary(SYSTEM, subject, "still waiting for " + what);
    }
  }

  boolean reaches(BooleanSupplier condition) {
    for (int tried = 1; !condition.getAsBoolean(); tried++) {
      if (tried >= polling.tries()) {
        return false;
      }
      try {
        Thread.sleep(polling.interval());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw CommandFailure.temporary(SYSTEM, subject, "interrupted while waiting");
      }
    }
    return true;
  }
}
