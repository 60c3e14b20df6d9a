package dev.belay.internal.client;

import dev.belay.AwaitTimeoutException;
import dev.belay.BelayException;
import dev.belay.DeadLetters;
import dev.belay.Execution;
import dev.belay.HistoryEntry;
import dev.belay.InTransaction;
import dev.belay.InvalidInputException;
import dev.belay.Orchestrator;
import dev.belay.Page;
import dev.belay.Search;
import dev.belay.StartOptions;
import dev.belay.Triggers;
import dev.belay.UnknownExecutionException;
import dev.belay.internal.codec.Payloads;
import dev.belay.internal.machine.Request;
import dev.belay.internal.machine.State;
import dev.belay.internal.model.Action;
import dev.belay.internal.model.Names;
import dev.belay.internal.runner.Deployment;
import dev.belay.internal.runner.Node;
import dev.belay.internal.runner.StepScope;
import dev.belay.internal.runner.Ticket;
import dev.belay.internal.store.Commit;
import dev.belay.internal.store.Tail;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@link Orchestrator} on a node. */
final class Client implements Orchestrator, Backstage {
  private static final Logger LOG = LoggerFactory.getLogger(Client.class);

  private final Node node;
  private final Calls calls;
  private final Requests requests;
  private final Reader reader;
  private final Starter starter;
  private final DeadLetters deadLetters;
  private final Triggers triggers;
  private final Schedules schedules;
  private final Shutdown shutdown;

  private Client(Node node, Shutdown shutdown, @Nullable String operator) {
    this.node = node;
    this.calls = new Calls(node, operator);
    this.requests = new Requests(node);
    this.reader = new Reader(node, calls);
    this.starter = new Starter(node, calls, reader);
    this.deadLetters = new DeadLetterDesk(node, calls, reader);
    this.triggers = new Gateway(node, requests, starter, reader);
    this.schedules = new Schedules(node, requests, starter, reader);
    this.shutdown = shutdown;
  }

  /** The orchestrator of a node that has started. */
  static Client of(Node node) {
    Client client = new Client(node, new Shutdown(node), null);
    if (node.settings().scheduler) {
      node.rounds().repeat(Math.max(1, node.settings().staleThresholdMs / 4), client::reportStale);
      client.schedules.start();
    }
    return client;
  }

  @Override
  public Node node() {
    return node;
  }

  @Override
  public Optional<State> state(String id) {
    return reader.find(id);
  }

  @Override
  public Found states(Search search, List<String> tags) {
    return reader.search(search, tags);
  }

  @Override
  public Found staleStates() {
    return reader.stale();
  }

  @Override
  public Client as(String operator) {
    return new Client(node, shutdown, Names.check("The operator's name", operator));
  }

  @Override
  public void request(String operator, String id, Request request) {
    as(operator).calls.request(id, request);
  }

  @Override
  public Execution start(String name, @Nullable Object input, StartOptions options) {
    return reader.view(starter.start(requests.start(name, input, options), true));
  }

  @Override
  public Execution submit(String name, @Nullable Object input, StartOptions options) {
    return reader.view(starter.start(requests.start(name, input, options), false));
  }

  @Override
  public InTransaction within(Connection connection) {
    calls.checkOpen();
    return new Joined(node, requests, connection);
  }

  @Override
  public Optional<Execution> find(String id) {
    return reader.find(id).map(reader::view);
  }

  @Override
  public Execution await(String id, Duration timeout) {
    Execution execution =
        reader.view(reader.until(id, State::isEnded, TimeUnit.MILLISECONDS.convert(timeout)));
    if (execution.status().isEnded()) {
      return execution;
    }
    throw new AwaitTimeoutException("After %s, %s is still open.".formatted(timeout, execution));
  }

  @Override
  public List<HistoryEntry> history(String id) {
    List<Commit> commits = reader.commits(Tail.whole(id));
    if (commits.isEmpty()) {
      throw new UnknownExecutionException(id);
    }
    return node.rows().history(id, commits);
  }

  @Override
  public Page<Execution> search(Search search) {
    Found page = reader.search(search, List.of());
    return new Page<>(page.allOrThrow().stream().map(reader::view).toList(), page.next());
  }

  @Override
  public void signal(String id, String name, @Nullable Object payload) {
    calls.request(id, requests.signal(name, payload, null));
  }

  @Override
  public void signal(String id, String name, @Nullable Object payload, String signalId) {
    calls.request(id, requests.signal(name, payload, signalId));
  }

  @Override
  @SuppressWarnings("unchecked") // The answer is bound to that type.
  public <T> T query(String id, String name, Class<T> type) {
    State state = reader.get(id);
    Deployment deployment = node.deployments().toQuery(state.target());
    Action query = deployment.graph().queries().get(Names.check("The query's name", name));
    if (query == null) {
      throw new InvalidInputException(
          "'%s' has no query '%s'. It has: %s."
              .formatted(
                  state.target().name(),
                  name,
                  new TreeSet<>(deployment.graph().queries().keySet())));
    }
    Supplier<String> what = () -> "The answer to query '%s' of execution '%s'".formatted(name, id);
    Object answer;
    try {
      answer = query.run(StepScope.forQuery(node, deployment, state));
    } catch (Throwable e) {
      throw new BelayException(what.get() + " failed: " + e, e);
    }
    Payloads payloads = node.payloads();
    Object bound =
        type.isInstance(answer) ? answer : payloads.read(payloads.write(answer, what), type, what);
    if (answer == null || bound == null) {
      throw new BelayException(
          what.get()
              + " is null or empty. Have the query return a default, or a record that holds an Optional.");
    }
    return (T) bound;
  }

  @Override
  public void suspend(String id) {
    calls.request(id, new Request.Suspend());
  }

  @Override
  public void resume(String id) {
    calls.request(id, new Request.Resume());
  }

  @Override
  public void cancel(String id) {
    calls.request(id, new Request.Cancel());
  }

  @Override
  public void compensate(String id) {
    calls.request(id, new Request.Compensate());
  }

  @Override
  public void upsertSearchAttributes(
      String id, Map<String, ? extends @Nullable Object> attributes) {
    calls.request(id, requests.attributes(attributes));
  }

  @Override
  public DeadLetters deadLetters() {
    return deadLetters;
  }

  @Override
  public Triggers triggers() {
    return triggers;
  }

  @Override
  public long rebuildReadModel() {
    calls.checkOpen();
    return ReadModel.rebuild(node);
  }

  @Override
  public List<Execution> stale() {
    return reader.stale().allOrThrow().stream().map(reader::view).toList();
  }

  private void reportStale() {
    List<State> stale = reader.stale().readable();
    if (!stale.isEmpty()) {
      LOG.warn(
          "{} executions have made no progress for {}, among them {}",
          stale.size(),
          Duration.ofMillis(node.settings().staleThresholdMs),
          stale.stream().limit(10).map(State::id).toList());
    }
  }

  @Override
  public int tick() {
    calls.checkOpen();
    node.rounds().sweep();
    schedules.fireDue();
    int picked = 0;
    for (List<Ticket> due = node.poller().claimAnyDue();
        !due.isEmpty();
        due = node.poller().claimAnyDue()) {
      picked += due.size();
      due.forEach(ticket -> Calls.waitFor(ticket.rested(), Long.MAX_VALUE));
    }
    node.rounds().purge();
    return picked;
  }

  @Override
  public void close() {
    shutdown.run();
  }
}
