package dev.belay.internal.runner;

import dev.belay.StoreException;
import dev.belay.TimedOutException;
import dev.belay.internal.machine.Json;
import dev.belay.internal.machine.Outcome;
import dev.belay.internal.machine.Phase;
import dev.belay.internal.machine.Request;
import dev.belay.internal.machine.StepState;
import dev.belay.internal.machine.UnfitException;
import dev.belay.internal.model.Action;
import dev.belay.internal.model.Continuation;
import dev.belay.internal.model.Step;
import dev.belay.internal.model.Task;
import dev.belay.internal.model.Times;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One run of one piece of user code, on a thread of its own. */
final class Attempt {
  private final Node node;
  private final long owner;
  private final Step step;
  private final String stepId;
  private final Phase phase;
  private final int number;
  private final StepScope scope;

  private enum Stage {
    NEW,
    RUNNING,
    OVERDUE,
    OVER
  }

  // Guarded by this, so that an interrupt reaches the user's code and nothing after it.
  private Stage stage = Stage.NEW;
  private @Nullable Thread thread;

  private @Nullable StepTransaction transaction;

  Attempt(Node node, long owner, Step step, StepState state, Phase phase, StepScope scope) {
    this.node = node;
    this.owner = owner;
    this.step = step;
    this.stepId = state.id();
    this.phase = phase;
    this.number = state.progress(phase).attempts();
    this.scope = scope.about(state).attempting(phase, number);
  }

  Phase phase() {
    return phase;
  }

  boolean is(Phase phase, int number) {
    return this.phase == phase && this.number == number;
  }

  synchronized boolean needsTransaction() {
    return phase.of(step).transactional() && stage != Stage.OVERDUE && stage != Stage.OVER;
  }

  void launch() {
    if (step.is(Step.Trait.CPU_BOUND)) {
      node.scheduler().runOnPlatform(this::run);
    } else {
      node.scheduler().run(this::run);
    }
  }

  private void run() {
    if (node.lease().node() != owner) {
      return;
    }
    if (!node.lease().isHeld()) {
      node.lease().whenHeld(this::launch);
      return;
    }
    Task task = phase.of(step);
    Outcome outcome = task.transactional() ? begin() : null;
    synchronized (this) {
      if (stage != Stage.NEW) {
        StepTransaction.rollBack(transaction);
        return;
      }
      stage = Stage.RUNNING;
      thread = Thread.currentThread();
    }
    if (outcome == null) {
      Scheduler.Alarm alarm = task.timeoutMs() == 0 ? null : setAlarm(task.timeoutMs());
      outcome = UserCode.within(scope.correlationId(), stepId, () -> call(task));
      if (alarm != null) {
        alarm.cancel();
      }
    }
    finish(outcome);
  }

  /** Returns an outcome if there is no transaction to be had. */
  private @Nullable Outcome begin() {
    try {
      transaction = new StepTransaction(node.store().transactions().orElseThrow());
      scope.join(transaction.lent());
      // Waiting for a connection may have outlasted the lease.
      return node.lease().isHeld() ? null : new Outcome.RolledBack();
    } catch (StoreException e) {
      return new Outcome.RolledBack();
    }
  }

  private Scheduler.Alarm setAlarm(long timeoutMs) {
    long now = node.scheduler().now();
    return node.scheduler()
        .at(
            now + Math.min(timeoutMs, Long.MAX_VALUE - now),
            () -> expire("its " + Times.describe(timeoutMs)));
  }

  private Outcome call(Task task) {
    Object value;
    try {
      value = probed(task).run(scope);
    } catch (UnfitException e) {
      return new Outcome.Unfit("Step '" + stepId + "': " + e.getMessage());
    } catch (Throwable e) {
      return transaction != null && StepTransaction.isOutage(e)
          ? new Outcome.RolledBack()
          : new Outcome.Threw(e);
    }
    try {
      return phase == Phase.DO ? resultOf(value) : receiptOf(value);
    } catch (RuntimeException | Error e) {
      return new Outcome.Unwritable(e);
    }
  }

  private Action probed(Task task) {
    Action code = task.code();
    for (Probe probe : node.settings().probes.reversed()) {
      Action inner = code;
      Probe.Attempted attempted =
          new Probe.Attempted(scope.definition(), step.id(), phase, task.transactional());
      code = same -> probe.attempt(attempted, same, inner);
    }
    return code;
  }

  private Outcome resultOf(@Nullable Object value) {
    if (value instanceof Continuation next) {
      return new Outcome.Continued(inputFor(scope.definition(), next.input()));
    }
    return new Outcome.Returned(
        step.child() == null ? write(value) : inputFor(step.child().name(), value));
  }

  /** An undo or confirm that returned is done, whether or not its return value can be kept. */
  private Outcome receiptOf(@Nullable Object value) {
    try {
      return new Outcome.Returned(write(value));
    } catch (RuntimeException | Error e) {
      return new Outcome.Returned(Json.string(String.valueOf(e.getMessage())));
    }
  }

  private Json inputFor(String definition, @Nullable Object value) {
    Json input = write(value);
    node.deployments().toStart(definition, null).check(input, node.payloads());
    return input;
  }

  private Json write(@Nullable Object value) {
    return node.payloads().write(value, () -> "The result of step '" + stepId + "'");
  }

  private void finish(Outcome outcome) {
    scope.seal();
    Stage was;
    synchronized (this) {
      was = stage;
      stage = Stage.OVER;
      thread = null;
      Thread.interrupted();
    }
    boolean returned = outcome instanceof Outcome.Returned || outcome instanceof Outcome.Continued;
    StepTransaction toCommit = was == Stage.RUNNING && returned ? transaction : null;
    if (toCommit == null) {
      StepTransaction.rollBack(transaction);
    }
    if (was == Stage.RUNNING) {
      node.admissionBreaker().onSuccess();
      node.postHere(scope.correlationId(), ticket(outcome, toCommit));
    } else if (was == Stage.OVERDUE) {
      boolean keep = transaction == null && (phase != Phase.DO || step.child() == null);
      Json result = keep && outcome instanceof Outcome.Returned r ? r.result() : null;
      node.postHere(scope.correlationId(), ticket(new Outcome.Late(result), null));
    }
  }

  private Ticket ticket(Outcome outcome, @Nullable StepTransaction toCommit) {
    Request request = new Request.Concluded(stepId, phase, number, outcome, scope.assigned());
    return Ticket.concluding(request, owner, toCommit);
  }

  /** Times the attempt out and interrupts it. */
  synchronized void expire(String limit) {
    if (stage == Stage.NEW) {
      stage = Stage.OVER;
      node.post(scope.correlationId(), ticket(new Outcome.RolledBack(), null));
    } else if (stage == Stage.RUNNING) {
      stage = Stage.OVERDUE;
      String message = "Attempt %d of step '%s' ran past %s.".formatted(number, stepId, limit);
      node.admissionBreaker().onFailure();
      node.post(
          scope.correlationId(),
          ticket(new Outcome.TimedOut(new TimedOutException(message)), null));
      Objects.requireNonNull(thread).interrupt();
    }
  }

  /** Interrupts the attempt, and drops whatever becomes of it. */
  synchronized void abandon() {
    stage = Stage.OVER;
    if (thread != null) {
      thread.interrupt();
    }
  }
}
