package dev.belay.internal.machine;

import dev.belay.BelayException;
import dev.belay.ExecutionPattern;
import dev.belay.ExecutionStatus;
import dev.belay.Failure;
import dev.belay.TimedOutException;
import dev.belay.internal.model.Step;
import dev.belay.internal.store.Header;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Both sides of the talk between a parent and its child: start, ask and report. */
final class Children {
  private Children() {}

  static void start(Turn turn, String step, Step.Child child, Json input) {
    State state = turn.state;
    String childId = state.deriveId("child:" + step);
    long timeoutAt = child.timeoutMs() == 0 ? Header.NEVER : turn.after(child.timeoutMs());
    Event.Started started =
        new Event.Started(
            turn.oracle.latest(child.name()),
            input,
            state.started.headers(),
            null,
            0,
            new Parent(state.id, step, child.awaited()),
            null,
            List.of());
    turn.record(new Event.ChildStarted(step, childId, child.name(), timeoutAt));
    turn.post(new Letter.Start(childId, started, List.of()));
    if (!child.awaited()) {
      Attempts.complete(turn, step, Json.string(childId));
    }
  }

  /** Completes or fails the step if its child is done. Returns when to look again. */
  static long check(Turn turn, Step step, StepState state) {
    ChildState child = Objects.requireNonNull(state.child);
    Report report = child.report;
    if (report == null && child.timeoutAt > turn.now) {
      return child.timeoutAt;
    }
    if (report == null) {
      ask(turn, state, child, Verb.COMPENSATE);
      String message = "Child '%s' did not end in time.".formatted(child.id);
      Attempts.fail(turn, step, state.id, Failures.of(state.id, new TimedOutException(message)));
    } else if (report.output() != null) {
      Attempts.complete(turn, state.id, report.output());
    } else {
      Attempts.fail(turn, step, state.id, failure(state.id, report));
    }
    return Header.NEVER;
  }

  /** Keeps the child's exception types, so that the parent's callbacks can filter by them. */
  static Failure failure(String step, Report report) {
    String message = "Child '%s' ended %s".formatted(report.childId(), report.status());
    Failure cause = report.failure();
    if (cause != null) {
      String where = cause.stepId() == null ? "" : " at its step '" + cause.stepId() + "'";
      return new Failure(
          step,
          cause.types(),
          message + where + ": " + cause.message(),
          cause.trace(),
          cause.code());
    }
    boolean tooLarge = report.output() == null && report.status().isSuccess();
    return Failures.of(
        step,
        new BelayException(message + (tooLarge ? ", with results past the limit of 4 MiB." : ".")));
  }

  /** Asks once, and returns whether the child has answered. */
  static boolean ask(Turn turn, StepState state, ChildState child, Verb verb) {
    if (child.asked != verb) {
      turn.record(new Event.ChildAsked(state.id, verb));
      turn.post(new Letter.Ask(child.id, state.id, child.asks, verb));
    }
    return !child.owesAnswer();
  }

  static void onAnswer(Turn turn, String step, Report report) {
    StepState state = turn.state.steps.get(step);
    ChildState child = state == null ? null : state.child;
    if (child != null && isNews(report, child.report)) {
      turn.record(new Event.ChildReported(step, report));
    }
  }

  static boolean isNews(Report report, @Nullable Report known) {
    return known == null
        || report.ask() > known.ask()
        || (report.ask() == known.ask() && report.sequence() > known.sequence());
  }

  static void onAsk(Turn turn, Request.Ask ask) {
    State state = turn.state;
    if (state.asked != null && state.asked.number() >= ask.number()) {
      return;
    }
    turn.record(new Event.Asked(ask.number(), ask.verb()));
    int letters = state.letters;
    if (ask.verb() != Verb.CONFIRM) {
      boolean undo = ask.verb() == Verb.COMPENSATE;
      if (undo && state.isEnded() && state.isRollingBack() && Ending.isStanding(state)) {
        Repairs.reopen(turn, false);
      } else if (Steering.whyUnstoppable(state, undo) == null) {
        Steering.stop(turn, undo, "Its parent is stopping.");
      }
    }
    if (state.isEnded() && state.letters == letters) {
      report(turn);
    }
  }

  /** If so, a run that was too far on to stop must at least not hand over to another. */
  static boolean isAskedToStop(State state) {
    return state.asked != null && state.asked.verb() != Verb.CONFIRM;
  }

  /** Whether this is a TCC that must not confirm before its parent says so. */
  static boolean awaitsParent(State state) {
    Parent parent = state.started.parent();
    return parent != null
        && parent.awaited()
        && parent.step() != null
        && state.target.pattern() == ExecutionPattern.TCC
        && (state.asked == null || state.asked.verb() != Verb.CONFIRM);
  }

  /** Tells the parent how things stand, if it wants to know. */
  static void report(Turn turn) {
    State state = turn.state;
    Parent parent = state.started.parent();
    if (parent == null || (!parent.awaited() && state.asked == null)) {
      return;
    }
    ExecutionStatus status = state.isEnded() ? state.status() : ExecutionStatus.TRYING;
    Json output = null;
    if (parent.step() != null && (status.isSuccess() || !status.isEnded())) {
      output = Json.object(state.values.results());
      if (output.text().getBytes(StandardCharsets.UTF_8).length > Json.MAX_BYTES) {
        output = null;
      }
    }
    Report report =
        new Report(
            state.id,
            state.letters + 1,
            state.asked == null ? 0 : state.asked.number(),
            status,
            Ending.isStanding(state),
            output,
            state.failure());
    turn.post(new Letter.Answer(parent.id(), parent.step(), report));
  }
}
