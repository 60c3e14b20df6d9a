package dev.belay.internal.client;

import dev.belay.BelayException;
import dev.belay.StoreException;
import dev.belay.internal.machine.Event;
import dev.belay.internal.machine.Request;
import dev.belay.internal.machine.State;
import dev.belay.internal.model.Names;
import dev.belay.internal.model.Times;
import dev.belay.internal.runner.Node;
import dev.belay.internal.runner.Ticket;
import dev.belay.internal.runner.UserCode;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a node's futures into calls that block and throw. */
final class Calls {
  private static final long PAUSE_MS = 100;

  private final Node node;
  private final @Nullable String operator;

  Calls(Node node, @Nullable String operator) {
    this.node = node;
    this.operator = operator;
  }

  /** The request with the operator's name on it, if there is an operator. */
  Request signed(Request request) {
    if (operator == null) {
      return request;
    }
    String action =
        switch (request) {
          case Request.Start start -> "start";
          case Request.Signal signal -> "signal";
          case Request.Suspend suspend -> "suspend";
          case Request.Resume resume -> "resume";
          case Request.Cancel cancel -> "cancel";
          case Request.Compensate compensate -> "compensate";
          case Request.SetAttributes set -> "set-attributes";
          case Request.Retry retry -> retry.force() ? "force-retry" : "retry";
          case Request.Repair repair -> "resume-dead-letter";
          case Request.Delete delete ->
              delete.force() ? "force-delete-dead-letter" : "delete-dead-letter";
          default -> throw new IllegalArgumentException("No operator sends " + request);
        };
    Event.Operated by = new Event.Operated(operator, action);
    return request instanceof Request.Start start
        ? new Request.Start(
            start.started(),
            Stream.<Event>concat(start.opening().stream(), Stream.of(by)).toList(),
            start.takeKey())
        : new Request.Signed(by, request);
  }

  /** Checks that a caller may send a request to this execution and wait for the answer. */
  void checkMaySend(String id) {
    Names.check("The id", id);
    checkOpen();
    if (node.isInTurnOf(id)) {
      throw new IllegalStateException(
          "A hook, condition or error handler cannot steer its own execution, which is waiting for it.");
    }
  }

  void checkOpen() {
    if (node.isHalted() || (node.isDraining() && !UserCode.isCalling())) {
      throw new IllegalStateException("The orchestrator is closed.");
    }
  }

  /**
   * Sends a request to an execution, or to the run that it continued as, and waits until it is
   * durable.
   */
  void request(String id, Request request) {
    checkMaySend(id);
    fromStore(node.postman().forward(id, signed(request)));
  }

  /** Waits for something that takes only the store. */
  <T> T fromStore(CompletableFuture<T> future) {
    if (!waitFor(future, node.settings().storeTimeoutMs) && future.cancel(false)) {
      throw silence();
    }
    return result(future);
  }

  /**
   * Posts a request, and waits until it is durable and then for as long as the node works on the
   * execution.
   */
  State untilRest(String id, Ticket ticket) {
    node.post(id, ticket.attended());
    if (!waitFor(ticket.rested(), node.settings().storeTimeoutMs)) {
      if (!ticket.durable().isDone() && ticket.durable().cancel(false)) {
        throw silence();
      }
      waitFor(ticket.rested(), Long.MAX_VALUE);
    }
    return result(ticket.rested());
  }

  /** Repeats a read through an outage, for as long as a commit would be waited for. */
  <T> T patiently(Supplier<T> read) {
    long start = node.scheduler().uptime();
    while (true) {
      try {
        return read.get();
      } catch (StoreException e) {
        if (node.scheduler().uptime() - start >= node.settings().storeTimeoutMs) {
          throw e;
        }
        checkOpen();
        waitFor(new CompletableFuture<>(), PAUSE_MS);
      }
    }
  }

  private StoreException silence() {
    return new StoreException(
        "The store has not answered for %s. A change may still take effect, so repeat it under the same id."
            .formatted(Times.describe(node.settings().storeTimeoutMs)));
  }

  /** Returns whether the future is done. */
  static boolean waitFor(CompletableFuture<?> future, long millis) {
    try {
      future.get(millis, TimeUnit.MILLISECONDS);
      return true;
    } catch (ExecutionException e) {
      return true;
    } catch (TimeoutException e) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new BelayException("Interrupted while waiting. What was asked for goes on.", e);
    }
  }

  private static <T> T result(CompletableFuture<T> done) {
    if (!done.isCompletedExceptionally()) {
      return done.resultNow();
    }
    Throwable error = done.exceptionNow();
    if (error instanceof BelayException refusal) {
      // It was made on one of the node's threads, whose stack says nothing to the caller.
      refusal.fillInStackTrace();
      throw refusal;
    }
    throw new BelayException(String.valueOf(error.getMessage()), error);
  }
}
