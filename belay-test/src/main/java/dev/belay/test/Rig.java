package dev.belay.test;

import dev.belay.BelayException;
import dev.belay.EventPublisher;
import dev.belay.Execution;
import dev.belay.Orchestrator;
import dev.belay.OrchestratorBuilder;
import dev.belay.TooLateException;
import dev.belay.internal.store.Catalog;
import dev.belay.internal.store.Header;
import dev.belay.internal.store.Store;
import dev.belay.internal.store.Tail;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps one node alive on one store: brings it to rest, moves its clock, and replaces it. */
final class Rig {
  /** A lease whose heartbeats are further apart than the scheduler's longest pause. */
  private static final Duration LEASE = Duration.ofMinutes(1);

  private static final Duration NEVER = Duration.ofDays(1);

  private record Running(Life life, Orchestrator client, Set<Long> routes) {}

  private final Script script;
  private final AtomicLong now;
  private final Consumer<OrchestratorBuilder> settings;
  private List<Object> definitions;
  private @Nullable Store store;
  private volatile Running running;

  Rig(
      Script script,
      AtomicLong now,
      Consumer<OrchestratorBuilder> settings,
      List<Object> definitions) {
    this.script = script;
    this.now = now;
    this.settings = settings;
    this.definitions = definitions;
    this.running = boot();
  }

  private Running boot() {
    Life life = new Life(script, now::get, this::share);
    OrchestratorBuilder builder = Orchestrator.builder().store("memory:");
    settings.accept(builder);
    if (!hasOwnPublisher()) {
      builder.register((EventPublisher) script::publish);
    }
    try {
      Orchestrator client =
          builder
              .leaseTtl(LEASE)
              .pollInterval(NEVER)
              .cleanupInterval(NEVER)
              .shutdownHook(false)
              .register(definitions.toArray())
              .register(life)
              .build();
      Set<Long> routes =
          store().catalog().routes().stream().map(Catalog.Route::id).collect(Collectors.toSet());
      return new Running(life, client, routes);
    } catch (RuntimeException e) {
      if (store != null) {
        store.close();
      }
      throw e;
    }
  }

  boolean hasOwnPublisher() {
    return definitions.stream().anyMatch(EventPublisher.class::isInstance);
  }

  private Supplier<Store> share(Supplier<Store> configured) {
    if (store == null) {
      store = configured.get();
    }
    return this::store;
  }

  private Store store() {
    return Objects.requireNonNull(store);
  }

  Orchestrator client() {
    return running.client();
  }

  Life life() {
    return running.life();
  }

  /** Whether the caller is a step, callback or hook, which the node cannot come to rest without. */
  boolean isNested() {
    return life().scheduler().isCalling();
  }

  /**
   * Makes a request as a caller would that repeats it if the node dies, and waits for all that it
   * sets going. The request is made on another thread, as a dead node answers nobody.
   */
  void request(Consumer<Orchestrator> request) {
    if (isNested()) {
      request.accept(client());
      return;
    }
    for (boolean repeat = false; ; repeat = true) {
      settle();
      Running asked = running;
      CompletableFuture<Boolean> answer = new CompletableFuture<>();
      Thread caller = Thread.startVirtualThread(() -> ask(request, asked.client(), answer));
      CompletableFuture<?> over =
          CompletableFuture.anyOf(answer.exceptionally(refusal -> false), asked.life().death());
      interruptibly(over::get);
      boolean died = asked.life().isOver();
      if (died) {
        caller.interrupt();
      }
      interruptibly(caller::join);
      settle();
      Throwable refusal = answer.isCompletedExceptionally() ? answer.exceptionNow() : null;
      // A repeat is too late if the first request had landed.
      if (refusal == null || (repeat && refusal instanceof TooLateException)) {
        return;
      } else if (!died) {
        // The other thread's stack would not show the test's line.
        refusal.fillInStackTrace();
        if (refusal instanceof Error error) {
          throw error;
        }
        throw (RuntimeException) refusal;
      }
    }
  }

  /** As {@link #request}, for one that returns something. */
  <T> T answer(Function<Orchestrator, T> request) {
    AtomicReference<T> answer = new AtomicReference<>();
    request(client -> answer.set(request.apply(client)));
    return Objects.requireNonNull(answer.get());
  }

  private static void ask(
      Consumer<Orchestrator> request, Orchestrator client, CompletableFuture<Boolean> answer) {
    try {
      request.accept(client);
      answer.complete(true);
    } catch (RuntimeException | Error e) {
      answer.completeExceptionally(e);
    }
  }

  /** Waits until nothing more can happen at this time, and replaces the node if it dies. */
  int settle() {
    if (isNested()) {
      throw new IllegalStateException(
          "A step, callback or hook cannot wait for the test orchestrator, which waits for it.");
    }
    int picked = 0;
    while (true) {
      life().scheduler().fireDue();
      interruptibly(life().scheduler()::awaitRest);
      if (life().isOver()) {
        restart(definitions);
        continue;
      }
      int due = nextWake() > now.get() ? 0 : life().node().poller().claimAnyDue().size();
      if (due == 0) {
        return picked;
      }
      picked += due;
    }
  }

  /** Whether time alone will move no execution, though a schedule may start more. */
  boolean isDormant() {
    return life().node().isIdle() && nextWake() == Header.NEVER;
  }

  private long nextWake() {
    return store().nextWake(Header.NOBODY, running.routes());
  }

  /**
   * Moves the clock from one due time to the next, up to a limit, until the condition holds.
   *
   * @return whether it does
   */
  boolean skipUntil(BooleanSupplier condition, long limit) {
    for (settle(); !condition.getAsBoolean(); settle()) {
      long wake = nextWake();
      long next = Math.min(life().scheduler().nextTimer(), wake > now.get() ? wake : Header.NEVER);
      if (next == Header.NEVER || next > limit) {
        return false;
      }
      now.accumulateAndGet(next, Math::max);
    }
    return true;
  }

  /** Skips the short backoffs and the timeouts for which a real caller would stay. */
  Execution attend(String id) {
    skipUntil(
        () -> !store().read(List.of(Tail.whole(id))).getFirst().ownerHasLease(), Header.NEVER);
    return client().get(id);
  }

  /** Kills the node, unless it is dead, and starts one with these definitions. */
  void restart(List<Object> definitions) {
    stop();
    this.definitions = definitions;
    now.incrementAndGet();
    running = boot();
  }

  private void stop() {
    life().end();
    try {
      interruptibly(life()::bury);
    } finally {
      client().close();
    }
  }

  void close() {
    try {
      stop();
    } finally {
      store().close();
    }
  }

  private interface Wait {
    void run() throws InterruptedException, ExecutionException;
  }

  private void interruptibly(Wait wait) {
    try {
      wait.run();
    } catch (InterruptedException | ExecutionException e) {
      Thread.currentThread().interrupt();
      throw new BelayException(
          "Interrupted while waiting for steps to return. A step that blocks stops the test's clock;"
              + " use hang(…) in its place. The calls so far: "
              + script.calls(made -> true).stream().map(Call::name).toList(),
          e);
    }
  }
}
