package dev.belay.provisioner.nifi;

import dev.belay.provisioner.http.Request;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** Stops or removes a process group, from wherever an earlier attempt left it. */
record Shutdown(Nifi nifi, String group) {
  private static final Logger LOG = LoggerFactory.getLogger(Shutdown.class);
  private static final String DROP_REQUESTS = "/process-groups/{}/empty-all-connections-requests";

  /** Lets queued records reach the sink first, for as long as the polling allows. */
  void remove() {
    drain();
    stop();
    dropQueued();
    delete();
  }

  /** Like {@link #remove}, but a group that still holds records stays, stopped, under this name. */
  void retire(String name) {
    drain();
    stop();
    int queued = status(entity(), "flowFilesQueued");
    if (queued == 0) {
      delete();
    } else {
      LOG.warn("Keeping {} FlowFiles that did not reach their sink in the group {}", queued, name);
      rename(name);
    }
  }

  void rename(String name) {
    nifi.send(
        Request.put("/process-groups/{}", group)
            .json(
                Map.of(
                    "revision",
                    Nifi.revision(entity()),
                    "component",
                    Map.of("id", group, "name", name))));
  }

  private void delete() {
    nifi.send(
        Request.delete("/process-groups/{}", group)
            .query("version", entity().path("revision").path("version").asLong(0))
            .query("clientId", Nifi.CLIENT_ID));
  }

  void stop() {
    nifi.scheduleProcessors(group, "STOPPED");
    nifi.await(
        "its processors to stop",
        () -> {
          JsonNode entity = entity();
          return entity.path("runningCount").asInt(0) + status(entity, "activeThreadCount") == 0;
        });
    nifi.awaitServices(group, "DISABLED");
  }

  private void drain() {
    for (JsonNode processor : Nifi.entities(nifi.processors(group))) {
      if (Nifi.state(processor).equals("RUNNING")
          && processor
              .path("component")
              .path("inputRequirement")
              .asString("")
              .equals("INPUT_FORBIDDEN")) {
        nifi.send(
            Request.put("/processors/{}/run-status", processor.path("id").asString(""))
                .json(Map.of("revision", Nifi.revision(processor), "state", "STOPPED")));
      }
    }
    nifi.reaches(
        () -> {
          JsonNode entity = entity();
          // A source that is stopping still hands on the messages that it holds.
          return entity.path("runningCount").asInt(0) == 0
              || status(entity, "flowFilesQueued") + status(entity, "activeThreadCount") == 0;
        });
  }

  private void dropQueued() {
    int queued = status(entity(), "flowFilesQueued");
    if (queued == 0) {
      return;
    }
    LOG.warn("Dropping {} FlowFiles of {} that did not reach its sink", queued, nifi.subject());
    String id =
        nifi.send(Request.post(DROP_REQUESTS, group)).json().at("/dropRequest/id").asString("");
    nifi.await(
        "its queues to be emptied",
        () ->
            nifi.send(Request.get(DROP_REQUESTS + "/{}", group, id))
                .json()
                .at("/dropRequest/finished")
                .asBoolean(false));
    nifi.send(Request.delete(DROP_REQUESTS + "/{}", group, id));
  }

  private JsonNode entity() {
    return nifi.send(Request.get("/process-groups/{}", group)).json();
  }

  private static int status(JsonNode entity, String figure) {
    return entity.path("status").path("aggregateSnapshot").path(figure).asInt(0);
  }
}
