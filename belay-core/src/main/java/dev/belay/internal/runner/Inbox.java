package dev.belay.internal.runner;

import dev.belay.BelayException;
import dev.belay.StoreException;
import dev.belay.internal.machine.Event;
import dev.belay.internal.machine.Outcome;
import dev.belay.internal.machine.Request;
import dev.belay.internal.machine.State;
import dev.belay.internal.store.Commit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tickets of one run: those waiting for a turn, in one, and waiting for the run to rest. */
final class Inbox {
  private final String id;
  private final Deque<Ticket> waiting = new ArrayDeque<>(4);
  private final List<Ticket> unrested = new ArrayList<>(2);
  private @Nullable Batch inTurn;

  /** The tickets of one turn. Refusals, too, are given out only once the turn is durable. */
  record Batch(List<Ticket> tickets, Map<Ticket, RuntimeException> refusals) {

    @Nullable StepTransaction transaction() {
      return tickets.isEmpty() ? null : tickets.getFirst().transaction;
    }

    boolean hasCallers() {
      return tickets.stream()
          .anyMatch(
              t ->
                  !(t.request instanceof Request.Concluded
                      || t.request instanceof Request.Delivered));
    }

    boolean wasClaimed() {
      for (Ticket ticket : tickets) {
        if (ticket.permit == Ticket.Permit.CLAIMED) {
          return true;
        }
      }
      return false;
    }

    /** Whether all who sent its requests have given up waiting. */
    boolean isWithdrawn() {
      return !tickets.isEmpty() && tickets.stream().allMatch(ticket -> ticket.durable.isDone());
    }

    /**
     * Fails the requests that wanted a slot, and returns the others.
     *
     * @param inDoubt whether an earlier try to commit them may yet land, so that a refusal could be
     *     untrue
     */
    Batch withoutSlotRequests(boolean inDoubt) {
      List<Ticket> others = new ArrayList<>();
      for (Ticket ticket : tickets) {
        if (ticket.request instanceof Request.Admit
            || (ticket.request instanceof Request.Start start && start.takeKey())) {
          ticket.fail(
              inDoubt
                  ? new StoreException(
                      "The store failed, and then the key was taken. The start may still take effect, so repeat it under the same id.",
                      new SlotTakenException())
                  : new SlotTakenException());
        } else {
          others.add(ticket);
        }
      }
      return new Batch(others, refusals);
    }
  }

  Inbox(String id) {
    this.id = id;
  }

  void add(Ticket ticket) {
    waiting.add(ticket);
  }

  boolean isEmpty() {
    return waiting.isEmpty();
  }

  boolean beginsWithStart() {
    return !waiting.isEmpty() && waiting.getFirst().request instanceof Request.Start;
  }

  /** A transaction that is waiting to be committed. */
  @Nullable StepTransaction transaction() {
    Ticket ticket = transactional();
    return ticket == null ? null : ticket.transaction;
  }

  private @Nullable Ticket transactional() {
    for (Ticket ticket : waiting) {
      if (ticket.transaction != null) {
        return ticket;
      }
    }
    return null;
  }

  /** A step's transaction gets a turn to itself, so that its failure concerns nothing else. */
  Batch take(Predicate<Ticket> valid) {
    List<Ticket> tickets = new ArrayList<>(waiting.size());
    Ticket alone = transactional();
    for (Iterator<Ticket> all = waiting.iterator(); all.hasNext(); ) {
      Ticket ticket = all.next();
      if (alone == null || ticket == alone) {
        all.remove();
        if (!ticket.durable.isDone() && valid.test(ticket)) {
          tickets.add(ticket);
        } else {
          StepTransaction.rollBack(ticket.transaction);
        }
      }
    }
    inTurn = new Batch(tickets, new HashMap<>());
    return inTurn;
  }

  void putBack(Batch batch) {
    inTurn = null;
    batch.tickets.reversed().forEach(waiting::addFirst);
  }

  /** Answers the tickets of a turn that is durable or needed no commit. */
  void settle(Batch batch, @Nullable Commit first) {
    inTurn = null;
    for (Ticket ticket : batch.tickets) {
      RuntimeException refusal = batch.refusals.get(ticket);
      if (refusal != null) {
        ticket.fail(refusal);
      } else if (ticket.request instanceof Request.Concluded) {
        StepTransaction.rollBack(ticket.transaction);
      } else if (!(ticket.request instanceof Request.Delivered)) {
        unrested.add(ticket);
        ticket.durable.complete(Optional.ofNullable(first));
      }
    }
  }

  /**
   * Rolls back the transactions that are waiting, and gives their attempts this outcome instead.
   */
  void rollBackTransactions(Outcome outcome) {
    for (Ticket ticket = transactional(); ticket != null; ticket = transactional()) {
      StepTransaction.rollBack(ticket.transaction);
      waiting.remove(ticket);
      Request.Concluded was = (Request.Concluded) ticket.request;
      Event.Assigned nothing = new Event.Assigned(Map.of(), Map.of());
      Request now = new Request.Concluded(was.step(), was.phase(), was.attempt(), outcome, nothing);
      waiting.add(Ticket.concluding(now, ticket.owner, null));
    }
  }

  /** Returns whether nobody is waiting for a turn any more. */
  boolean dropWithdrawn() {
    waiting.removeIf(ticket -> ticket.durable.isDone());
    return waiting.isEmpty();
  }

  /** Whether a sender will read the state that {@link #rest} hands over. */
  boolean isAttended() {
    for (Ticket ticket : unrested) {
      if (ticket.attended) {
        return true;
      }
    }
    return false;
  }

  /** Hands over the state, which the run must not touch again. */
  void rest(State state) {
    unrested.forEach(ticket -> ticket.rested.complete(state));
    unrested.clear();
  }

  /** The tickets that are durable and still wait for a state. */
  List<Ticket> unrested() {
    return unrested;
  }

  void failAll(Throwable error) {
    Throwable failure = new BelayException("Execution '" + id + "': " + error.getMessage(), error);
    if (inTurn != null) {
      putBack(inTurn);
    }
    Stream.concat(waiting.stream(), unrested.stream()).forEach(ticket -> ticket.fail(failure));
    waiting.clear();
    unrested.clear();
  }
}
