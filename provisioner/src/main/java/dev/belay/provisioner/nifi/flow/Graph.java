package dev.belay.provisioner.nifi.flow;

import static java.util.stream.Collectors.joining;

import dev.belay.provisioner.trigger.Fields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A pipeline's graph, which must be one straight path.
 *
 * @param cron the schedule of the source
 */
record Graph(@Nullable String cron, String sourceRef, List<String> mappingRefs, String sinkRef) {
  private static final int MAX_NODES = 100;
  private static final Set<String> KINDS =
      Set.of("start", "cron", "source", "mapping", "sink", "end");

  static Graph of(JsonNode data) {
    List<JsonNode> path = path(nodes(data), data.path("edges"));
    String kinds = path.stream().map(node -> Fields.require(node, "kind")).collect(joining(" "));
    if (!kinds.matches("(cron )?source (mapping )*sink")) {
      throw new IllegalArgumentException(
          "The path is '%s'. It needs one source, then any mappings, then one sink."
              .formatted(kinds));
    }
    return new Graph(
        fields(path, "cron", "cronExpression").findFirst().orElse(null),
        fields(path, "source", "sourceRef").findFirst().orElseThrow(),
        fields(path, "mapping", "mappingRef").toList(),
        fields(path, "sink", "sinkRef").findFirst().orElseThrow());
  }

  private static Map<String, JsonNode> nodes(JsonNode data) {
    int size = data.path("nodes").size();
    if (size == 0 || size > MAX_NODES) {
      throw new IllegalArgumentException(
          "The graph has " + size + " nodes. It needs 2 to " + MAX_NODES + ".");
    }
    Map<String, JsonNode> nodes = new LinkedHashMap<>();
    for (JsonNode node : data.path("nodes")) {
      String id = Fields.require(node, "id");
      if (!node.hasNonNull("kind") && node.hasNonNull("type")) {
        throw Text.unsupported("The oldest form of graph, whose nodes have 'type' and no 'kind',");
      }
      if (!KINDS.contains(Fields.require(node, "kind"))) {
        throw Text.unsupported("Node '" + id + "' of kind '" + Fields.require(node, "kind") + "'");
      }
      if (nodes.put(id, node) != null) {
        throw new IllegalArgumentException("Two nodes have the id '" + id + "'.");
      }
    }
    return nodes;
  }

  /** Start and end nodes carry nothing, so they are left out, however they are wired. */
  private static List<JsonNode> path(Map<String, JsonNode> nodes, JsonNode edges) {
    Map<String, JsonNode> left = new LinkedHashMap<>(nodes);
    left.values().removeIf(node -> Fields.require(node, "kind").matches("start|end"));
    Map<String, String> next = new HashMap<>();
    for (JsonNode edge : edges) {
      String from = Fields.require(edge, "source");
      String to = Fields.require(edge, "target");
      if (!nodes.containsKey(from) || !nodes.containsKey(to)) {
        throw new IllegalArgumentException(
            "The edge from '" + from + "' to '" + to + "' names a node that does not exist.");
      }
      if (left.containsKey(from) && left.containsKey(to) && !to.equals(next.get(from))) {
        if (next.containsKey(from) || next.containsValue(to)) {
          throw Text.unsupported("The branch or join between '" + from + "' and '" + to + "'");
        }
        next.put(from, to);
      }
    }
    List<JsonNode> path = new ArrayList<>();
    String id =
        left.keySet().stream().filter(node -> !next.containsValue(node)).findFirst().orElse(null);
    for (; id != null; id = next.get(id)) {
      path.add(left.remove(id));
    }
    if (!left.isEmpty()) {
      throw new IllegalArgumentException(
          "The nodes " + left.keySet() + " form a loop or are not connected to the others.");
    }
    return path;
  }

  private static Stream<String> fields(List<JsonNode> path, String kind, String field) {
    return path.stream()
        .filter(node -> Fields.require(node, "kind").equals(kind))
        .map(node -> Fields.require(node, field));
  }
}
