package dev.belay.test;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.belay.AwaitTimeoutException;
import dev.belay.DeadLetters;
import dev.belay.Execution;
import dev.belay.HistoryEntry;
import dev.belay.InTransaction;
import dev.belay.Orchestrator;
import dev.belay.OrchestratorBuilder;
import dev.belay.Page;
import dev.belay.PublishedEvent;
import dev.belay.Search;
import dev.belay.StartOptions;
import dev.belay.Triggers;
import java.sql.Connection;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The real engine, on a clock that only the test moves. Every call returns when all that it set
 * going has ended or parked, so a test needs no sleep and no polling.
 *
 * {@snippet :
 * @RegisterExtension final TestOrchestrator belay = new TestOrchestrator(new CheckoutSaga(shop));
 *
 * @Test
 * void releasesTheStockIfTheChargeFails() {
 *   belay.fail("charge");
 *   belay.run("checkout", order);
 *   belay.assertCalls("reserve", "charge", "undo reserve");
 * }
 * }
 *
 * <p>A <em>call</em> is named {@code charge}, {@code undo charge} or {@code confirm charge}. An
 * item of a fan-out is {@code ship[2]}. Where two definitions share a step id, a fault can name one
 * as {@code checkout/charge}. Drive it from one thread.
 */
public final class TestOrchestrator implements Orchestrator, AfterEachCallback {
  private static final Duration HORIZON = Duration.ofDays(3_650);

  private final Script script;
  private final AtomicLong now = new AtomicLong(System.currentTimeMillis());
  private final List<Object> definitions = new ArrayList<>();
  private Consumer<OrchestratorBuilder> settings = builder -> {};
  private volatile @Nullable Rig rig;
  private volatile boolean closed;

  /** Takes what {@link OrchestratorBuilder#register} takes. The engine starts on first use. */
  public TestOrchestrator(Object... definitionsAndHooks) {
    this(new Script());
    definitions.addAll(List.of(definitionsAndHooks));
  }

  TestOrchestrator(Script script) {
    this.script = script;
  }

  /** Adds definitions and hooks, before first use. */
  public TestOrchestrator register(Object... definitionsAndHooks) {
    checkNotStarted("register");
    definitions.addAll(List.of(definitionsAndHooks));
    return this;
  }

  /**
   * Changes settings, before first use. The store is in memory unless this names another. The
   * lease, the poll and cleanup intervals and the shutdown hook are the kit's to set.
   */
  public TestOrchestrator configure(Consumer<OrchestratorBuilder> settings) {
    checkNotStarted("configure");
    this.settings = this.settings.andThen(settings);
    return this;
  }

  private void checkNotStarted(String method) {
    if (rig != null) {
      throw new IllegalStateException(
          "Call %s(…) before the first start or fault. To change definitions later, use redeploy(…)."
              .formatted(method));
    }
  }

  private Rig rig() {
    if (closed) {
      throw new IllegalStateException(
          "This TestOrchestrator is closed. It serves one test, so its field must not be static.");
    }
    if (rig == null) {
      rig = new Rig(script, now, settings, List.copyOf(definitions));
    }
    return rig;
  }

  /** The engine's clock, for code under test that reads the time. */
  public Clock clock() {
    InstantSource source = () -> Instant.ofEpochMilli(now.get());
    return source.withZone(ZoneOffset.UTC);
  }

  /** Moves the clock. Timers, retries and timeouts fire on the way, each at its own time. */
  public void skip(Duration time) {
    long until = timeAfter(time);
    rig().skipUntil(() -> false, until);
    now.accumulateAndGet(until, Math::max);
  }

  private long timeAfter(Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException("The clock only moves forward, not by " + time + ".");
    }
    return now.get() + Math.min(TimeUnit.MILLISECONDS.convert(time), Long.MAX_VALUE / 4);
  }

  /** Starts a definition and returns its execution when it has ended; see {@link #finish}. */
  public Execution run(String name, @Nullable Object input) {
    return finish(submit(name, input).correlationId());
  }

  /**
   * Skips time until the execution has ended, and returns it.
   *
   * @throws AwaitTimeoutException if time alone does not end it, as when it needs a signal
   */
  public Execution finish(String id) {
    rig().skipUntil(() -> get(id).status().isEnded() || rig().isDormant(), timeAfter(HORIZON));
    return ended(id, "Skipping time does not end");
  }

  /**
   * Makes a call throw.
   *
   * @throws IllegalArgumentException if no registered definition has such a call
   */
  public Fault fail(String call) {
    return script.plant(new Fault(declared(call), false));
  }

  /** Makes a call block until a timeout interrupts it, or until {@link #heal}. */
  public Fault hang(String call) {
    return script.plant(new Fault(declared(call), true));
  }

  private String declared(String name) {
    List<Call> declared = rig().life().declared();
    String whole = name.replaceFirst("\\[\\d+]$", "");
    if (declared.stream().noneMatch(call -> call.isNamed(whole))) {
      throw new IllegalArgumentException(
          "No registered definition has a call '%s'. There are: %s."
              .formatted(name, declared.stream().map(Call::name).distinct().toList()));
    }
    return name;
  }

  /** Removes every fault. Calls that hang go on with their real code. */
  public void heal() {
    script.heal();
    rig().life().scheduler().nudge();
    rig().settle();
  }

  /** Kills the node and starts another on the same store. Calls that hang are cut off. */
  public void crash() {
    rig().life().end();
    rig().settle();
  }

  /** As {@link #crash}, and the new node has these definitions and hooks in place of the old. */
  public void redeploy(Object... definitionsAndHooks) {
    rig().restart(List.of(definitionsAndHooks));
    rig().settle();
  }

  /** Every attempt so far, of all executions, in the order in which they began. */
  public List<String> calls() {
    return script.calls(made -> true).stream().map(Call::name).toList();
  }

  /** As {@link #calls()}, for one execution without its children. */
  public List<String> calls(String id) {
    return script.calls(made -> made.executionId().equals(id)).stream().map(Call::name).toList();
  }

  /** What was published, each event once. The kit is the publisher unless you register one. */
  public List<PublishedEvent> events() {
    if (rig().hasOwnPublisher()) {
      throw new IllegalStateException("The events went to the EventPublisher that you registered.");
    }
    return script.events();
  }

  /** Asserts that exactly these calls were made, in this order. */
  public void assertCalls(String... expected) {
    assertEquals(List.of(expected), calls(), "The calls");
  }

  /** Asserts that these calls were made in this order, with any others before, between or after. */
  public void assertOrder(String... expected) {
    List<String> calls = calls();
    int next = 0;
    for (Iterator<String> made = calls.iterator(); made.hasNext() && next < expected.length; ) {
      next += made.next().equals(expected[next]) ? 1 : 0;
    }
    assertTrue(
        next == expected.length,
        "Expected %s in this order, but the calls were %s".formatted(List.of(expected), calls));
  }

  /** Skips the short backoffs and the timeouts that a real {@code start} waits for. */
  @Override
  public Execution start(String name, @Nullable Object input, StartOptions options) {
    return rig().isNested()
        ? rig().client().start(name, input, options)
        : rig().attend(submit(name, input, options).correlationId());
  }

  /** Leaves the clock alone, and returns the execution as it stands when nothing can move. */
  @Override
  public Execution submit(String name, @Nullable Object input, StartOptions options) {
    StartOptions repeatable = options.id().isPresent() ? options : withNewId(options);
    rig().request(client -> client.submit(name, input, repeatable));
    return get(repeatable.id().orElseThrow());
  }

  private static StartOptions withNewId(StartOptions options) {
    StartOptions copy =
        StartOptions.id(UUID.randomUUID().toString())
            .delay(options.delay())
            .headers(options.headers());
    if (options.key().isPresent()) {
      copy = copy.key(options.key().get(), options.whenKeyTaken());
    }
    return options.version().map(copy::version).orElse(copy);
  }

  /** Skips time until the execution has ended, by {@code timeout} at most. */
  @Override
  public Execution await(String id, Duration timeout) {
    if (rig().isNested()) {
      return rig().client().await(id, timeout);
    }
    long until = timeAfter(timeout);
    if (!rig().skipUntil(() -> get(id).status().isEnded(), until)) {
      now.accumulateAndGet(until, Math::max);
    }
    return ended(id, "Skipping " + timeout + " did not end");
  }

  private Execution ended(String id, String otherwise) {
    Execution execution = get(id);
    if (execution.status().isEnded()) {
      return execution;
    }
    throw new AwaitTimeoutException(
        "%s %s. The calls were %s.".formatted(otherwise, execution, calls(id)));
  }

  @Override
  public Optional<Execution> find(String id) {
    return rig().client().find(id);
  }

  /** What the transaction started or signalled runs at the next {@link #tick}, skip or request. */
  @Override
  public InTransaction within(Connection connection) {
    return rig().client().within(connection);
  }

  @Override
  public List<HistoryEntry> history(String id) {
    return rig().client().history(id);
  }

  @Override
  public Page<Execution> search(Search search) {
    return rig().client().search(search);
  }

  @Override
  public void signal(String id, String name, @Nullable Object payload) {
    signal(id, name, payload, UUID.randomUUID().toString());
  }

  @Override
  public void signal(String id, String name, @Nullable Object payload, String signalId) {
    rig().request(client -> client.signal(id, name, payload, signalId));
  }

  @Override
  public <T> T query(String id, String name, Class<T> type) {
    return rig().client().query(id, name, type);
  }

  @Override
  public void suspend(String id) {
    rig().request(client -> client.suspend(id));
  }

  @Override
  public void resume(String id) {
    rig().request(client -> client.resume(id));
  }

  @Override
  public void cancel(String id) {
    rig().request(client -> client.cancel(id));
  }

  @Override
  public void compensate(String id) {
    rig().request(client -> client.compensate(id));
  }

  @Override
  public void upsertSearchAttributes(
      String id, Map<String, ? extends @Nullable Object> attributes) {
    rig().request(client -> client.upsertSearchAttributes(id, attributes));
  }

  @Override
  public DeadLetters deadLetters() {
    return new TestDeadLetters(rig());
  }

  @Override
  public Triggers triggers() {
    return new TestTriggers(rig());
  }

  @Override
  public long rebuildReadModel() {
    return rig().answer(Orchestrator::rebuildReadModel);
  }

  @Override
  public List<Execution> stale() {
    return rig().client().stale();
  }

  @Override
  public int tick() {
    return rig().settle();
  }

  @Override
  public void afterEach(ExtensionContext context) {
    close();
  }

  /** Stops the node at once, interrupting calls that hang. JUnit does so after each test. */
  @Override
  public void close() {
    Rig started = rig;
    if (!closed && started != null) {
      started.close();
    }
    closed = true;
  }
}
