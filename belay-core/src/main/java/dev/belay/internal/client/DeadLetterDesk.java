package dev.belay.internal.client;

import dev.belay.DeadLetter;
import dev.belay.DeadLetters;
import dev.belay.Execution;
import dev.belay.Page;
import dev.belay.Search;
import dev.belay.internal.machine.Request;
import dev.belay.internal.machine.State;
import dev.belay.internal.machine.Summary;
import dev.belay.internal.machine.Tags;
import dev.belay.internal.machine.Target;
import dev.belay.internal.runner.Deployment;
import dev.belay.internal.runner.Node;
import dev.belay.internal.runner.Ticket;
import java.util.List;
import java.util.Optional;

/** {@link DeadLetters} on a node. */
final class DeadLetterDesk implements DeadLetters {
  private final Node node;
  private final Calls calls;
  private final Reader reader;

  DeadLetterDesk(Node node, Calls calls, Reader reader) {
    this.node = node;
    this.calls = calls;
    this.reader = reader;
  }

  @Override
  public Page<DeadLetter> list(Search search) {
    Found page = reader.search(search, List.of(Tags.DEAD_LETTER));
    return new Page<>(
        page.allOrThrow().stream().flatMap(state -> letter(state).stream()).toList(), page.next());
  }

  @Override
  public Optional<DeadLetter> find(String id) {
    return reader.find(id).flatMap(this::letter);
  }

  private Optional<DeadLetter> letter(State state) {
    return new Summary(state).deadLetter(reader.view(state));
  }

  @Override
  public Execution retry(String id) {
    return retry(id, false);
  }

  @Override
  public Execution forceRetry(String id) {
    return retry(id, true);
  }

  private Execution retry(String id, boolean force) {
    State state = reader.get(id);
    Target target = state.target();
    if (node.deployments().names().contains(target.name())) {
      Deployment latest = node.deployments().toStart(target.name(), null);
      latest.check(state.started().input(), node.payloads());
      target = latest.target();
    }
    calls.request(id, new Request.Retry(new Summary(state).retries(), force, target));
    // The new execution exists once the letter that starts it has left the outbox.
    State retried = reader.until(id, now -> !now.isHandingOver(), node.settings().storeTimeoutMs);
    return reader.view(reader.get(new Summary(retried).latestRetry().orElseThrow()));
  }

  @Override
  public Execution resume(String id) {
    calls.checkMaySend(id);
    Ticket ticket = new Ticket(calls.signed(new Request.Repair()), Ticket.Permit.IF_FREE);
    return reader.view(reader.untilAtRest(calls.untilRest(id, ticket)));
  }

  @Override
  public void delete(String id) {
    calls.request(id, new Request.Delete(false));
  }

  @Override
  public void forceDelete(String id) {
    calls.request(id, new Request.Delete(true));
  }
}
