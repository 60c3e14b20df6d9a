package dev.belay.internal.client;

import dev.belay.Backpressure;
import dev.belay.OverloadedException;
import dev.belay.SagaInFlightException;
import dev.belay.StoreException;
import dev.belay.internal.machine.Request;
import dev.belay.internal.machine.State;
import dev.belay.internal.machine.Tags;
import dev.belay.internal.runner.Node;
import dev.belay.internal.runner.SlotTakenException;
import dev.belay.internal.runner.Ticket;
import dev.belay.internal.runner.UserCode;
import dev.belay.internal.store.Lock;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Takes a start through admission control and its key, into the store. */
final class Starter {
  private final Node node;
  private final Calls calls;
  private final Reader reader;

  Starter(Node node, Calls calls, Reader reader) {
    this.node = node;
    this.calls = calls;
    this.reader = reader;
  }

  /**
   * Starts an execution.
   *
   * @param attend whether to stay until it ends or parks, rather than until it is durable
   */
  State start(Requests.Start start, boolean attend) {
    if (!UserCode.isCalling()) {
      checkAdmission();
    }
    return store(start, attend && !start.queued());
  }

  /** Stores a start that cannot be handed back to a caller, whatever the load. */
  State enqueue(Requests.Start start) {
    return store(start, false);
  }

  private State store(Requests.Start start, boolean stay) {
    calls.checkMaySend(start.id());
    Request.Start request = start.request();
    // Most keys are free. Taking one in the first commit spares a trip through its line.
    if (request.started().key() != null && !request.takeKey() && firstInLine(start).isEmpty()) {
      request = new Request.Start(request.started(), request.opening(), true);
    }
    while (true) {
      checkKey(start, () -> firstInLine(start).map(first -> holder(start).orElse(first)));
      try {
        return send(start.id(), request, stay);
      } catch (SlotTakenException e) {
        // It goes again, into the line if it may queue, or else if the holder has ended since.
        checkKey(start, () -> holder(start));
        request = start.request();
      } catch (StoreException e) {
        // The try may yet land, so it cannot be refused. To queue under the same id is safe.
        if (start.request().takeKey() || !(e.getCause() instanceof SlotTakenException)) {
          throw e;
        }
        request = start.request();
      }
    }
  }

  private State send(String id, Request.Start request, boolean stay) {
    Ticket ticket =
        new Ticket(
            calls.signed(request),
            UserCode.isCalling() && stay ? Ticket.Permit.ALWAYS : Ticket.Permit.IF_FREE);
    if (stay) {
      return reader.untilAtRest(calls.untilRest(id, ticket));
    }
    node.post(id, ticket);
    return calls
        .fromStore(ticket.durable())
        .map(first -> node.rows().fold(id, List.of(first)))
        .orElseGet(() -> reader.get(id));
  }

  private void checkAdmission() {
    Backpressure backpressure = node.settings().backpressure;
    if (backpressure != Backpressure.QUEUE && node.capacity().isFull()) {
      throw new OverloadedException(
          "This node is running its limit of "
              + node.settings().maxInFlight
              + " executions. Try again later.");
    }
    if (backpressure == Backpressure.CIRCUIT_BREAKER && node.admissionBreaker().isOpen()) {
      throw new OverloadedException(
          "The circuit breaker is open after repeated step timeouts or failed commits. Try again later.");
    }
  }

  private void checkKey(Requests.Start start, Supplier<Optional<String>> inFlight) {
    if (start.request().takeKey()) {
      Optional<String> other = inFlight.get().filter(id -> !id.equals(start.id()));
      if (other.isPresent() && calls.patiently(() -> reader.find(start.id())).isEmpty()) {
        throw new SagaInFlightException(start.key(), other.get());
      }
    }
  }

  /** Those in line are open too, even in the moment when none of them holds the key. */
  private Optional<String> firstInLine(Requests.Start start) {
    String gate = Tags.keyGate(start.key());
    return calls.patiently(() -> calls.fromStore(node.journals().firstInLine(gate)));
  }

  private Optional<String> holder(Requests.Start start) {
    String gate = Tags.keyGate(start.key());
    return calls.patiently(() -> node.store().locks(gate, node.scheduler().now())).stream()
        .findFirst()
        .map(Lock::holder);
  }
}
