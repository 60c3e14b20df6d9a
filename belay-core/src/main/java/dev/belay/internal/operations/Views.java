package dev.belay.internal.operations;

import dev.belay.DeadLetter;
import dev.belay.Execution;
import dev.belay.Failure;
import dev.belay.HistoryEntry;
import dev.belay.StepSummary;
import dev.belay.internal.client.Backstage;
import dev.belay.internal.client.Found;
import dev.belay.internal.codec.Payloads;
import dev.belay.internal.machine.Json;
import dev.belay.internal.machine.Parent;
import dev.belay.internal.machine.Phase;
import dev.belay.internal.machine.State;
import dev.belay.internal.machine.StepState;
import dev.belay.internal.machine.Summary;
import dev.belay.internal.runner.Snapshot;
import dev.belay.internal.secrets.Secrets;
import dev.belay.internal.store.Header;
import dev.belay.operations.DeadLetterSummary;
import dev.belay.operations.ErrorDetail;
import dev.belay.operations.ExecutionDetail;
import dev.belay.operations.ExecutionSummary;
import dev.belay.operations.Listing;
import dev.belay.operations.StepDetail;
import dev.belay.operations.StepGraph;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the records of one execution from its state. Every payload passes {@link Secrets} here. */
final class Views {
  private static final int LIST_MESSAGE_CHARS = 500;
  private static final int LIST_WAITS = 5;
  private static final String CONTINUED_FROM = "x-belay-continued-from";

  private final Payloads payloads = new Payloads(Wire.MAPPER);
  private final Backstage backstage;
  private final Routes routes;
  private final Secrets secrets;

  Views(Backstage backstage, Routes routes, Secrets secrets) {
    this.backstage = backstage;
    this.routes = routes;
    this.secrets = secrets;
  }

  static String clip(String text, int length) {
    return text.codePointCount(0, text.length()) <= length
        ? text
        : text.substring(0, text.offsetByCodePoints(0, length)) + "…";
  }

  Execution execution(State state) {
    return new Snapshot(state, backstage.node());
  }

  ExecutionSummary summary(Execution execution) {
    return new ExecutionSummary(
        execution.correlationId(),
        execution.name(),
        execution.version(),
        execution.pattern(),
        execution.status(),
        execution.startedAt(),
        execution.updatedAt(),
        execution.error().map(this::brief).orElse(null),
        execution.waitingOn().stream().limit(LIST_WAITS).toList(),
        execution.blockedReason().map(secrets::text).orElse(null));
  }

  List<Listing.Unreadable> unreadable(Found found) {
    return found.unreadable().entrySet().stream()
        .map(
            entry ->
                new Listing.Unreadable(
                    entry.getKey(), secrets.text(String.valueOf(entry.getValue().getMessage()))))
        .toList();
  }

  ExecutionDetail detail(State state, List<HistoryEntry> history) {
    Execution execution = execution(state);
    Timeline timeline = new Timeline(history, secrets);
    StepGraph graph = routes.graph(state.target());
    Parent parent = state.started().parent();
    boolean parked = state.owner() == Header.NOBODY && state.wakeAt() != Header.NEVER;
    return new ExecutionDetail(
        state.id(),
        execution.name(),
        execution.version(),
        execution.pattern(),
        execution.status(),
        execution.startedAt(),
        execution.updatedAt(),
        execution.error().map(this::error).orElse(null),
        execution.waitingOn(),
        execution.blockedReason().map(secrets::text).orElse(null),
        execution.uncompensatedSteps(),
        deadLetter(state).orElse(null),
        parked ? Instant.ofEpochMilli(state.wakeAt()) : null,
        routes.nodeName(state.owner()),
        execution.key().orElse(null),
        execution.parentId().orElse(null),
        parent != null && parent.step() == null ? parent.id() : null,
        state.started().chain() == null ? null : execution.headers().get(CONTINUED_FROM),
        execution.continuedAs().orElse(null),
        secrets.value(plain(state.started().input())),
        secrets.fields(execution.headers()),
        secrets.fields(payloads.plain(state.values().variables())),
        secrets.fields(execution.searchAttributes()),
        execution.steps().stream()
            .map(step -> step(step, state.step(step.id()), timeline))
            .toList(),
        graph,
        Actions.applicable(state, backstage.node().oracle()),
        Actions.takesSignals(state, backstage.node().oracle())
            ? graph.steps().stream().flatMap(step -> step.signals().stream()).distinct().toList()
            : List.of(),
        routes.queries(state.target()));
  }

  private StepDetail step(StepSummary step, StepState state, Timeline timeline) {
    return new StepDetail(
        step.id(),
        step.status(),
        secrets.named(step.id(), plain(state.progress(Phase.DO).result())),
        secrets.named(step.id(), plain(state.progress(Phase.UNDO).result())),
        step.error().map(this::error).orElse(null),
        step.childId().orElse(null),
        timeline.of(step.id()));
  }

  Optional<DeadLetterSummary> deadLetter(State state) {
    Execution execution = execution(state);
    return new Summary(state)
        .deadLetter(execution)
        .map(
            letter ->
                new DeadLetterSummary(
                    letter.id(),
                    execution.name(),
                    execution.status(),
                    execution.updatedAt(),
                    secrets.text(letter.reason()),
                    cause(letter).map(this::brief).orElse(null),
                    letter.stepsLeft(),
                    letter.retries(),
                    letter.latestRetryId().orElse(null),
                    Actions.applicable(state, backstage.node().oracle())));
  }

  /** What has to be fixed: the failure of a step that is left, before the one that began it all. */
  private static Optional<Failure> cause(DeadLetter letter) {
    Set<String> left = Set.copyOf(letter.stepsLeft());
    return letter.execution().steps().stream()
        .filter(step -> left.contains(step.id()))
        .flatMap(step -> step.error().stream())
        .findFirst()
        .or(letter.execution()::error);
  }

  private ErrorDetail error(Failure failure) {
    return new ErrorDetail(
        failure.stepId(),
        failure.type(),
        secrets.text(failure.message()),
        secrets.text(failure.trace()));
  }

  private ErrorDetail brief(Failure failure) {
    return new ErrorDetail(
        failure.stepId(),
        failure.type(),
        clip(secrets.text(failure.message()), LIST_MESSAGE_CHARS),
        "");
  }

  @Nullable Object plain(@Nullable Json json) {
    return json == null ? null : payloads.read(json, Object.class, () -> "A stored payload");
  }
}
