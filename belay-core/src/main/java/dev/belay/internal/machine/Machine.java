package dev.belay.internal.machine;

import dev.belay.ExecutionPattern;
import dev.belay.Failure;
import dev.belay.TimedOutException;
import dev.belay.internal.model.Graph;
import dev.belay.internal.model.Times;
import dev.belay.internal.store.Header;
import org.jspecify.annotations.Nullable;

/**
 * Decides what one execution does next: admission, then the forward steps, then the settlement that
 * confirms or undoes them.
 *
 * <p>What it keeps between turns is only an index over the state, so that a turn costs in
 * proportion to what changed. A new machine on the same state decides the same.
 */
public final class Machine {
  private final Graph graph;
  private int epoch = -1;
  private @Nullable Forward forward;
  private @Nullable Settlement settlement;

  public Machine(Graph graph) {
    this.graph = graph;
  }

  @SuppressWarnings("ReferenceEquality") // A node holds each graph once.
  public boolean runs(Graph other) {
    return graph == other;
  }

  void decide(Turn turn) {
    State state = turn.state;
    if (state.blocked != null && state.blocked.until() <= turn.now) {
      turn.record(new Event.Unblocked());
    }
    if (state.isEnded() || state.suspended) {
      return;
    }
    if (state.blocked == null && Admission.admits(turn)) {
      boolean undecided = state.stopping == null && !state.confirming && !state.prepared;
      long deadline = undecided ? checkDeadline(turn) : Header.NEVER;
      replanIfNeeded(state);
      if (settlement == null && (state.stopping != null || state.confirming || advance(turn))) {
        replanIfNeeded(state);
        turn.wakeAt = Header.NEVER;
        turn.stay = false;
        settlement = new Settlement(graph);
      }
      if (settlement != null) {
        settlement.advance(turn);
      } else if (isByCalendar() || turn.stay || state.running > 0) {
        turn.wakeBy(deadline);
      }
    }
    if (state.isEnded() || state.blocked != null) {
      turn.wakeAt = state.blocked == null ? Header.NEVER : state.blocked.until();
      turn.stay = false;
    }
  }

  private void replanIfNeeded(State state) {
    if (epoch != state.epoch) {
      epoch = state.epoch;
      forward = null;
      settlement = null;
    }
  }

  /** Moves the steps on, and returns whether the forward phase is over. */
  private boolean advance(Turn turn) {
    if (forward == null) {
      forward = new Forward(graph, turn.state);
    }
    return forward.advance(turn) || turn.state.stopping != null;
  }

  /** A saga or TCC is charged only for the time during which a node was running it. */
  private boolean isByCalendar() {
    return graph.pattern() == ExecutionPattern.WORKFLOW
        || graph.pattern() == ExecutionPattern.COMPOSITION;
  }

  /** Stops the execution if its time is up, and otherwise returns when it will be. */
  private long checkDeadline(Turn turn) {
    State state = turn.state;
    long timeoutMs = graph.rules().timeoutMs();
    if (timeoutMs == 0) {
      return Header.NEVER;
    }
    long usedMs = 0;
    if (state.hasBegun()) {
      usedMs = isByCalendar() ? turn.now - state.beganAt : state.ownership.ownedMillis(turn.now);
    }
    if (usedMs < timeoutMs) {
      return turn.after(timeoutMs - Math.max(0, usedMs));
    }
    String message =
        "Execution '%s' did not finish within its %s."
            .formatted(state.id, Times.describe(timeoutMs));
    Failure failure = Failures.of(null, new TimedOutException(message));
    turn.record(new Event.Stopping(Event.Cause.DEADLINE, failure, null));
    return Header.NEVER;
  }
}
