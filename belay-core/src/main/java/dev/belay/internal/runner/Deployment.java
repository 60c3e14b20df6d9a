package dev.belay.internal.runner;

import dev.belay.CompensationPolicy;
import dev.belay.InvalidInputException;
import dev.belay.internal.codec.Payloads;
import dev.belay.internal.machine.Digests;
import dev.belay.internal.machine.Event;
import dev.belay.internal.machine.Json;
import dev.belay.internal.machine.Target;
import dev.belay.internal.model.Graph;
import dev.belay.internal.model.Need;
import dev.belay.internal.model.Rules;
import dev.belay.internal.model.Step;
import dev.belay.internal.store.Catalog;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/**
 * A registered definition on one route, with the node's settings filled in.
 *
 * @param queue empty unless the definition is queued
 * @param inputs what a start's input is checked against
 * @param undoBreaker shared by all versions of the definition
 */
public record Deployment(
    Graph graph,
    Target target,
    String queue,
    String shape,
    List<Need> inputs,
    Breaker undoBreaker) {

  static Deployment of(Graph declared, String queue, Settings settings, Breaker undoBreaker) {
    Graph graph = configure(declared, settings);
    String shape = shape(graph);
    String identity = String.join("\n", graph.name(), graph.version(), queue, shape);
    long route = Digests.uuid(identity).getLeastSignificantBits();
    Target target =
        new Target(
            graph.name(),
            graph.version(),
            graph.pattern(),
            route,
            settings.events ? settings.eventTopic : null);
    return new Deployment(graph, target, queue, shape, inputs(graph), undoBreaker);
  }

  private static Graph configure(Graph graph, Settings settings) {
    Rules rules = graph.rules();
    CompensationPolicy policy =
        rules.policy() == CompensationPolicy.CONFIGURED
            ? settings.policyFor(graph.pattern())
            : rules.policy();
    long defaultTimeoutMs =
        switch (graph.pattern()) {
          case SAGA -> settings.sagaTimeoutMs;
          case TCC -> settings.tccTimeoutMs;
          case WORKFLOW, COMPOSITION -> 0;
        };
    long timeoutMs = rules.timeoutMs() == 0 ? defaultTimeoutMs : rules.timeoutMs();
    return graph.with(
        new Rules(rules.concurrency(), timeoutMs, policy, rules.queued()), graph.steps());
  }

  /** The graph as it is stored: all that a journal can depend on, and no code or tuning. */
  private static String shape(Graph graph) {
    List<Map<String, Object>> steps = new ArrayList<>();
    for (Step step : graph.steps()) {
      Map<String, Object> shape = new LinkedHashMap<>();
      shape.put("id", step.id());
      shape.put("dependsOn", new TreeSet<>(step.dependsOn()));
      shape.put("undo", step.undo() != null);
      shape.put("confirm", step.confirm() != null);
      shape.put("guard", step.guard() != null);
      shape.put("fanOut", step.fanOut() != null);
      shape.put("async", step.is(Step.Trait.ASYNC));
      if (step.await() != null) {
        shape.put("signals", new TreeSet<>(step.await().signals()));
        shape.put("timers", new TreeSet<>(step.await().timers().keySet()));
      }
      if (step.child() != null) {
        shape.put("child", step.child().name());
      }
      if (step.compensates() != null) {
        shape.put("compensates", step.compensates());
      }
      shape.values().removeIf(Boolean.FALSE::equals);
      steps.add(shape);
    }
    return JsonMapper.shared()
        .writeValueAsString(new TreeMap<>(Map.of("pattern", graph.pattern(), "steps", steps)));
  }

  private static List<Need> inputs(Graph graph) {
    Map<List<Object>, Need> distinct = new LinkedHashMap<>();
    for (Step step : graph.steps()) {
      Stream.concat(
              Stream.of(step.action(), step.undo(), step.confirm())
                  .filter(Objects::nonNull)
                  .flatMap(task -> task.needs().stream()),
              Stream.ofNullable(step.fanOut()).map(Step.FanOut::items))
          .filter(need -> need.source() == Need.Source.INPUT)
          .forEach(
              need -> {
                boolean required = need.required() && step.guard() == null;
                distinct.putIfAbsent(
                    List.of(need.name(), need.type(), required),
                    new Need(need.source(), need.name(), need.type(), required, need.reader()));
              });
    }
    return List.copyOf(distinct.values());
  }

  Catalog.Route route() {
    return new Catalog.Route(target.route(), target.name(), target.version(), queue, shape);
  }

  /**
   * Checks an input before anything is stored.
   *
   * @throws InvalidInputException naming each field that is missing or does not fit
   */
  public void check(Json json, Payloads payloads) {
    Input input = new Input(json);
    List<String> problems = new ArrayList<>();
    for (Need need : inputs) {
      try {
        StepScope.bind(need, input.get(need.name()), payloads);
      } catch (InvalidInputException e) {
        problems.add(e.getMessage());
      }
    }
    if (!problems.isEmpty()) {
      throw new InvalidInputException(
          "Cannot start '" + target.name() + "'. " + String.join(" ", problems));
    }
  }

  /** Checks that one of the steps that wait for a signal can read its payload. */
  void check(Event.Signalled signal, Payloads payloads) {
    InvalidInputException misfit = null;
    for (Step step : graph.listeners(signal.name())) {
      try {
        for (Need need : step.action().needs()) {
          if (need.signal().filter(signal.name()::equals).isPresent()) {
            StepScope.bind(need, signal.payload(), payloads.strict());
          }
        }
        return;
      } catch (InvalidInputException e) {
        misfit = e;
      }
    }
    if (misfit != null) {
      throw new InvalidInputException(
          "Cannot take signal '" + signal.name() + "'. " + misfit.getMessage());
    }
  }
}
