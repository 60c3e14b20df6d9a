package dev.belay.internal.runner;

import dev.belay.BelayException;
import dev.belay.Execution;
import dev.belay.ExecutionPattern;
import dev.belay.ExecutionStatus;
import dev.belay.Failure;
import dev.belay.StepRef;
import dev.belay.StepSummary;
import dev.belay.internal.codec.Payloads;
import dev.belay.internal.machine.Json;
import dev.belay.internal.machine.Parent;
import dev.belay.internal.machine.Phase;
import dev.belay.internal.machine.State;
import dev.belay.internal.machine.StepState;
import dev.belay.internal.machine.Summary;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The public view of a state that nothing changes any more. */
public final class Snapshot implements Execution {
  private static final int MAX_WAITS_NAMED = 20;

  private final Payloads payloads;
  private final State state;
  private final Summary summary;
  private final long readAt;

  public Snapshot(State state, Node node) {
    this.payloads = node.payloads();
    this.readAt = node.scheduler().now();
    this.state = state;
    this.summary = new Summary(state);
  }

  @Override
  public String correlationId() {
    return state.id();
  }

  @Override
  public String name() {
    return state.target().name();
  }

  @Override
  public String version() {
    return state.target().version();
  }

  @Override
  public ExecutionPattern pattern() {
    return state.target().pattern();
  }

  @Override
  public ExecutionStatus status() {
    return state.status();
  }

  @Override
  public Optional<String> key() {
    return Optional.ofNullable(state.started().key());
  }

  @Override
  public Map<String, String> headers() {
    return Collections.unmodifiableMap(state.started().headers());
  }

  @Override
  public Instant startedAt() {
    return Instant.ofEpochMilli(state.startedAt());
  }

  @Override
  public Instant updatedAt() {
    return Instant.ofEpochMilli(state.updatedAt());
  }

  @Override
  public <T> T input(Class<T> type) {
    return this.<T>read(state.started().input(), type, "The input")
        .orElseThrow(() -> new BelayException("Execution '" + state.id() + "' has no input."));
  }

  @Override
  public <T> T result(String stepId, Class<T> type) {
    return result(StepRef.of(stepId, type));
  }

  @Override
  public <T> T result(StepRef<T> step) {
    return findResult(step).orElseThrow(() -> noResult(step.id()));
  }

  @Override
  public <T> Optional<T> findResult(StepRef<T> step) {
    return returned(step.id(), Phase.DO, step.resultType());
  }

  @Override
  public <T> Optional<T> compensationResult(String stepId, Class<T> type) {
    return returned(stepId, Phase.UNDO, type);
  }

  private <T> Optional<T> returned(String stepId, Phase phase, Type type) {
    Json json = summary.step(stepId).map(step -> step.progress(phase).result()).orElse(null);
    return read(json, type, "The result of step '" + stepId + "'");
  }

  private BelayException noResult(String stepId) {
    List<String> reached = state.steps().stream().map(StepState::id).limit(50).toList();
    return new BelayException(
        "Step '%s' has no result in %s. The steps reached are %s."
            .formatted(stepId, this, reached));
  }

  @Override
  public <T> Optional<T> variable(String name, Class<T> type) {
    return read(state.values().variables().get(name), type, "Variable '" + name + "'");
  }

  @SuppressWarnings("unchecked") // It is bound to that type.
  private <T> Optional<T> read(@Nullable Json json, Type type, String what) {
    return json == null || json.isNull()
        ? Optional.empty()
        : Optional.ofNullable((T) payloads.read(json, type, () -> what));
  }

  @Override
  public Map<String, Object> searchAttributes() {
    Map<String, Object> attributes = new LinkedHashMap<>();
    summary
        .attributes()
        .forEach(
            (name, json) ->
                read(json, Object.class, name).ifPresent(value -> attributes.put(name, value)));
    return Collections.unmodifiableMap(attributes);
  }

  @Override
  public List<StepSummary> steps() {
    return summary.steps();
  }

  @Override
  public Optional<Failure> error() {
    return Optional.ofNullable(state.failure());
  }

  @Override
  public List<String> uncompensatedSteps() {
    return List.copyOf(summary.uncompensated());
  }

  @Override
  public List<String> waitingOn() {
    return summary.waitingOn(readAt);
  }

  @Override
  public Optional<String> blockedReason() {
    return summary.blockedReason();
  }

  @Override
  public Optional<String> continuedAs() {
    return summary.continuedAs();
  }

  @Override
  public Optional<String> parentId() {
    return Optional.ofNullable(state.started().parent())
        .filter(p -> p.step() != null)
        .map(Parent::id);
  }

  @Override
  public String toString() {
    List<String> awaited = waitingOn().stream().limit(MAX_WAITS_NAMED).toList();
    return "execution '%s' of '%s' (%s%s%s%s)"
        .formatted(
            state.id(),
            name(),
            status(),
            awaited.isEmpty() ? "" : ", waits on " + awaited,
            blockedReason().map(reason -> ", blocked: " + reason).orElse(""),
            error().map(e -> ", " + e).orElse(""));
  }
}
