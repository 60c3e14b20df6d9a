package dev.belay.benchmarks.interfaces;

import dev.belay.ExecutionStatus;
import dev.belay.Orchestrator;
import dev.belay.benchmarks.features.Runs;
import dev.belay.benchmarks.harness.Site;
import dev.belay.benchmarks.operations.ServedNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Calls the REST API on loopback. */
class RestClient implements Client {
  final ServedNode served;

  RestClient(Site site, List<?> definitions) {
    served = new ServedNode(site.node(definitions.toArray()));
  }

  static Started started(JsonNode answer) {
    return new Started(
        answer.path("id").asString(), ExecutionStatus.valueOf(answer.path("status").asString()));
  }

  static List<String> ids(JsonNode listing) {
    return listing.path("items").valueStream().map(item -> item.path("id").asString()).toList();
  }

  @Override
  public Orchestrator node() {
    return served.node();
  }

  @Override
  public Started start(Object input, @Nullable String key) throws Exception {
    Object body = key == null ? Map.of("input", input) : Map.of("input", input, "key", key);
    return started(served.post("/definitions/" + Runs.NAME + "/start", body));
  }

  @Override
  public void signal(String id, String name, Object payload) throws Exception {
    served.post("/executions/" + id + "/signals/" + name, payload);
  }

  @Override
  public List<String> search(String attribute, String value) throws Exception {
    return ids(served.get("/executions?attribute=" + attribute + "%3D" + value));
  }

  @Override
  public void close() {
    served.close();
  }
}
