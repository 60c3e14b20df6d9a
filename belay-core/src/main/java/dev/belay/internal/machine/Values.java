package dev.belay.internal.machine;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.belay.Failure;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What user code can read of an execution at one moment. Safe to hand to another thread: the map of
 * results only grows, and entries from after that moment are hidden by their position.
 */
@Snapshotted
public final class Values {
  private final Map<String, Result> results;
  private final int horizon;
  private final Map<String, Json> variables;
  private final Map<String, Failure> failures;

  /** A step's result. */
  record Result(int position, Json value) {}

  Values() {
    this(new ConcurrentHashMap<>(), 0, Map.of(), Map.of());
  }

  @JsonCreator
  static Values restore(
      @JsonProperty("results") Map<String, Result> results,
      @JsonProperty("horizon") int horizon,
      @JsonProperty("variables") Map<String, Json> variables,
      @JsonProperty("failures") Map<String, Failure> failures) {
    return new Values(new ConcurrentHashMap<>(results), horizon, variables, failures);
  }

  private Values(
      Map<String, Result> results,
      int horizon,
      Map<String, Json> variables,
      Map<String, Failure> failures) {
    this.failures = failures;
    this.results = results;
    this.horizon = horizon;
    this.variables = variables;
  }

  Values withResult(String step, Json value) {
    results.put(step, new Result(horizon, value));
    return new Values(results, horizon + 1, variables, failures);
  }

  Values withFailure(String step, Failure failure) {
    return new Values(
        results, horizon, variables, LayeredMap.plus(failures, Map.of(step, failure)));
  }

  Values withVariables(Map<String, Json> changes) {
    return new Values(results, horizon, merge(variables, changes), failures);
  }

  /** The entries with the changes made, where JSON null removes one. Neither map may change. */
  public static Map<String, Json> merge(Map<String, Json> entries, Map<String, Json> changes) {
    if (changes.isEmpty()) {
      return entries;
    }
    if (!changes.containsValue(Json.NULL)) {
      return LayeredMap.plus(entries, changes);
    }
    Map<String, Json> merged = new LinkedHashMap<>(entries);
    merged.putAll(changes);
    merged.values().removeIf(Json::isNull);
    return merged;
  }

  public @Nullable Json result(String step) {
    Result result = results.get(step);
    return result != null && result.position < horizon ? result.value : null;
  }

  /** Oldest first. */
  public Map<String, Failure> failures() {
    return Collections.unmodifiableMap(failures);
  }

  /** In order of completion. */
  public Map<String, Json> results() {
    Map<String, Json> ordered = new LinkedHashMap<>();
    results.entrySet().stream()
        .filter(entry -> entry.getValue().position < horizon)
        .sorted(Comparator.comparingInt(entry -> entry.getValue().position))
        .forEach(entry -> ordered.put(entry.getKey(), entry.getValue().value));
    return ordered;
  }

  public Map<String, Json> variables() {
    return variables;
  }
}
