package dev.belay.internal.runner;

import static dev.belay.internal.store.Header.NEVER;
import static dev.belay.internal.store.Header.NOBODY;

import dev.belay.BelayException;
import dev.belay.UnknownExecutionException;
import dev.belay.internal.machine.Custody;
import dev.belay.internal.machine.Event;
import dev.belay.internal.machine.Machine;
import dev.belay.internal.machine.Outcome;
import dev.belay.internal.machine.Phase;
import dev.belay.internal.machine.Request;
import dev.belay.internal.machine.State;
import dev.belay.internal.machine.Steering;
import dev.belay.internal.machine.Turn;
import dev.belay.internal.runner.Deployments.Placement;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Fills a run's turns: decides whether this node owns the execution, and lets the rules speak. */
final class Driver {
  private static final Logger LOG = LoggerFactory.getLogger(Driver.class);

  /** Waiting this long for the store counts as an outage, which a saga is not charged for. */
  private static final long STALL_MS = 1_000;

  private final Node node;
  private final Runnable wake;

  /** The lease under which this run owns the execution. */
  private long owner = NOBODY;

  private boolean ownerIsAlive;
  private boolean permit;
  private long stalledMs;
  private @Nullable Placement placement;
  private @Nullable Machine machine;
  private @Nullable Work work;
  private Scheduler.@Nullable Alarm alarm;

  /** When the alarm will go off; the alarm's own thread resets it. */
  private final AtomicLong alarmAt = new AtomicLong(NEVER);

  Driver(Node node, Runnable wake) {
    this.node = node;
    this.wake = wake;
  }

  boolean isOwner() {
    return owner != NOBODY;
  }

  boolean hasLostLease() {
    return isOwner() && owner != node.lease().node();
  }

  void admit(Ticket.Permit offered) {
    if (offered == Ticket.Permit.CLAIMED && permit) {
      node.capacity().release(1);
    } else if (offered == Ticket.Permit.ALWAYS && !permit) {
      node.capacity().overdraw();
    }
    permit |= offered != Ticket.Permit.IF_FREE;
  }

  /**
   * An outcome counts only under the lease that started it, and unless late, only from the owner.
   */
  boolean mayConclude(Ticket ticket, long lease) {
    return !(ticket.request instanceof Request.Concluded concluded)
        || (ticket.owner == lease && (isOwner() || concluded.outcome() instanceof Outcome.Late));
  }

  /**
   * If so, any other commit could wait in vain for the write lock or the connection that it holds.
   */
  boolean hasTransaction() {
    return work != null && work.hasTransaction();
  }

  void waitedForStore(long millis) {
    if (isOwner() && millis >= STALL_MS) {
      stalledMs += millis;
    }
  }

  /** Null if there is no such execution and nobody asks to start it. */
  @Nullable Turn takeTurn(String id, @Nullable State known, Inbox.Batch batch, long lease) {
    long now = node.scheduler().now();
    List<Ticket> tickets = batch.tickets();
    int next = 0;
    Turn turn = known == null ? null : new Turn(known, now, node.oracle());
    while (turn == null && next < tickets.size()) {
      Ticket ticket = tickets.get(next++);
      if (ticket.request instanceof Request.Start start) {
        turn = Turn.starting(id, start, now, node.oracle());
      } else {
        batch.refusals().put(ticket, new UnknownExecutionException(id));
      }
    }
    if (turn == null) {
      return null;
    }

    State state = turn.state();
    Deployment deployment = place(state);
    if (deployment != null) {
      Custody.bind(turn, deployment.graph());
    }
    if (!node.isPublishing() || (work != null && work.withholdsEvents())) {
      Custody.withholdEvents(turn);
    }
    boolean foreign = !isOwner() && state.owner() != NOBODY;
    if (foreign && (state.owner() == lease || (!ownerIsAlive && node.settings().recovery))) {
      Custody.takeOver(turn, lease);
      foreign = false;
    }
    if (stalledMs > 0 && isOwner()) {
      turn.record(new Event.Stalled(stalledMs));
    }
    for (Ticket ticket : tickets.subList(next, tickets.size())) {
      try {
        Steering.apply(turn, ticket.request);
      } catch (BelayException refusal) {
        batch.refusals().put(ticket, refusal);
      }
    }

    if (!foreign) {
      decide(turn, lease, deployment, known == null, batch.wasClaimed());
    } else if (!turn.events().isEmpty()) {
      Custody.callForNode(turn);
    }
    return turn;
  }

  private @Nullable Deployment place(State state) {
    if (!(placement instanceof Placement.Here)) {
      placement = node.deployments().place(state);
    }
    return placement instanceof Placement.Here here ? here.deployment() : null;
  }

  private void decide(
      Turn turn, long lease, @Nullable Deployment deployment, boolean first, boolean claimed) {
    State state = turn.state();
    if (deployment != null && !(first && deployment.graph().rules().queued()) && hasRoom(state)) {
      if (machine == null || !machine.runs(deployment.graph())) {
        machine = new Machine(deployment.graph());
      }
      Custody.drive(turn, lease, machine, deployment.target());
    } else if (claimed && placement instanceof Placement.Nowhere nowhere) {
      Custody.strand(turn, lease, nowhere.reason());
    } else {
      machine = null;
      Custody.pass(turn, lease);
    }
    if (claimed && turn.events().isEmpty()) {
      // The claim moved the header's wake time, and only a commit puts it right.
      turn.record(new Event.Wake(state.wakeAt()));
    }
  }

  private boolean hasRoom(State state) {
    if (node.isDraining()) {
      return false;
    }
    permit = permit || (!state.isEnded() && node.capacity().take(1) == 1);
    return permit;
  }

  void onDurable(Turn turn, long lease) {
    owner = turn.state().owner() == lease ? lease : NOBODY;
    for (Event event : turn.events()) {
      if (event instanceof Event.Stalled stalled) {
        // What this commit itself waited is left for the next.
        stalledMs -= stalled.millis();
      } else if (event instanceof Event.Completed done && done.phase() == Phase.UNDO) {
        node.deployments().toStart(turn.state().target().name(), null).undoBreaker().onSuccess();
      } else if (event instanceof Event.TakenOver) {
        node.settings().probes.forEach(probe -> probe.onTakeover(turn.state().target().name()));
      } else if (event instanceof Event.Blocked blocked) {
        LOG.warn("Execution '{}' is blocked: {}", turn.state().id(), blocked.reason());
      } else if (event instanceof Event.Ended ended) {
        node.tallies().count(turn.state().target().name(), ended.status(), turn.now());
        if (!ended.left().isEmpty()) {
          LOG.warn(
              "Execution '{}' ended {} with {} steps not undone; see its dead letter",
              turn.state().id(),
              ended.status(),
              ended.left().size());
        }
      }
    }
    if (!isOwner()) {
      stalledMs = 0;
    }
    node.hooks().fire(turn);
  }

  /** Does what a turn calls for, now that it is durable or needed no commit. */
  void follow(Turn turn, Inbox.Batch batch) {
    if (!isOwner() || hasLostLease()) {
      work = isOwner() ? work : null;
      return;
    }
    work(turn.state()).follow(turn, batch.tickets());
    wakeBy(turn.wakeAt());
  }

  /** The clock cannot tell whether the alarm has gone off, since it may have been set back. */
  private void wakeBy(long at) {
    if (at < alarmAt.get()) {
      cancelAlarm();
      alarmAt.set(at);
      alarm =
          node.scheduler()
              .at(
                  at,
                  () -> {
                    alarmAt.set(NEVER);
                    wake.run();
                  });
    }
  }

  /** Goes on from a state that was read from the store. */
  void adopt(@Nullable State state, boolean ownerHasLease) {
    forget();
    ownerIsAlive = ownerHasLease;
    if (state == null || state.owner() != owner || !isOwner() || hasLostLease()) {
      abandon();
    } else {
      place(state);
      work(state).catchUp(state);
    }
  }

  private Work work(State state) {
    if (work == null) {
      work = new Work(node, owner, state, wake);
    }
    work.use(deployment());
    return work;
  }

  private @Nullable Deployment deployment() {
    return placement instanceof Placement.Here here ? here.deployment() : null;
  }

  /** Null unless this node has decided on the state as it is. */
  @Nullable Machine machine() {
    return machine;
  }

  /** Follows {@link #adopt}, with the machine that last decided on that very state. */
  void resume(Machine dozed) {
    machine = dozed;
  }

  /** Drops what was derived from a state that is no longer the truth. */
  void forget() {
    machine = null;
    if (!isOwner()) {
      placement = null;
    }
  }

  /** Gives up the execution without a word to the store. */
  void abandon() {
    if (work != null) {
      work.abandon();
    }
    work = null;
    owner = NOBODY;
    forget();
  }

  void close() {
    cancelAlarm();
    node.capacity().release(permit ? 1 : 0);
  }

  private void cancelAlarm() {
    if (alarm != null) {
      alarm.cancel();
    }
  }
}
