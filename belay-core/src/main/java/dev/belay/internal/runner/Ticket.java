package dev.belay.internal.runner;

import dev.belay.internal.machine.Request;
import dev.belay.internal.machine.State;
import dev.belay.internal.store.Commit;
import dev.belay.internal.store.Header;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A request on its way to an execution, and the two moments that its sender may wait for. */
public final class Ticket {
  final Request request;
  final Permit permit;

  /** For an attempt's outcome: the lease under which it ran. */
  final long owner;

  final @Nullable StepTransaction transaction;
  final CompletableFuture<Optional<Commit>> durable = new CompletableFuture<>();
  final CompletableFuture<State> rested = new CompletableFuture<>();

  boolean attended;

  /** How a request comes by room on this node. */
  public enum Permit {
    /** If there is any. */
    IF_FREE,
    /** Even beyond the limit. */
    ALWAYS,
    /** The poller took one when it claimed the execution. */
    CLAIMED
  }

  public Ticket(Request request, Permit permit) {
    this(request, permit, Header.NOBODY, null);
  }

  private Ticket(
      Request request, Permit permit, long owner, @Nullable StepTransaction transaction) {
    this.request = request;
    this.permit = permit;
    this.owner = owner;
    this.transaction = transaction;
  }

  static Ticket concluding(Request request, long owner, @Nullable StepTransaction transaction) {
    return new Ticket(request, Permit.IF_FREE, owner, transaction);
  }

  /**
   * Completes when the request is durable, or needed no commit; with the commit if that was the
   * execution's first. It fails if the request is refused. Cancelling it withdraws a request that
   * has not been sent to the store.
   */
  public CompletableFuture<Optional<Commit>> durable() {
    return durable;
  }

  /** Says, before it is posted, that its sender will read the state that {@link #rested} gives. */
  public Ticket attended() {
    attended = true;
    return this;
  }

  /**
   * Completes, after {@link #durable}, when this node has nothing more to do for the execution.
   * Unless the ticket is {@link #attended}, the state may go on changing.
   */
  public CompletableFuture<State> rested() {
    return rested;
  }

  void fail(Throwable error) {
    StepTransaction.rollBack(transaction);
    durable.completeExceptionally(error);
    rested.completeExceptionally(error);
  }
}
