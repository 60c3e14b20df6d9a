package dev.belay.internal.runner;

import dev.belay.StoreException;
import dev.belay.UnknownExecutionException;
import dev.belay.internal.codec.Payloads;
import dev.belay.internal.codec.Rows;
import dev.belay.internal.machine.Oracle;
import dev.belay.internal.machine.Request;
import dev.belay.internal.model.Graph;
import dev.belay.internal.store.Store;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The parts of one node, its live runs, and its life from joining to leaving. */
public final class Node {
  private static final Logger LOG = LoggerFactory.getLogger(Node.class);

  private static final int PUBLISHER_FAILURES = 10;
  private static final long PUBLISHER_PAUSE_MS = 2_000;

  private final Store store;
  private final Scheduler scheduler;
  private final Settings settings;
  private final Payloads payloads;
  private final Rows rows;
  private final Deployments deployments;
  private final Tallies tallies = new Tallies(this);
  private final Journals journals;
  private final Lease lease;
  private final Capacity capacity;
  private final Breaker admissionBreaker;
  private final Breaker publisherBreaker;
  private final Hooks hooks;
  private final Oracle oracle;
  private final Poller poller = new Poller(this);
  private final Postman postman = new Postman(this);
  private final Doorman doorman = new Doorman(this);
  private final Rounds rounds = new Rounds(this);
  private final Dozing dozing = new Dozing(this);

  private final Map<String, Run> runs = new ConcurrentHashMap<>();
  private final Watchers watchers = new Watchers();
  private final CompletableFuture<Boolean> drained = new CompletableFuture<>();
  private volatile Consumer<Throwable> onFault = error -> {};
  private volatile boolean draining;
  private volatile boolean halted;

  public Node(Store store, Scheduler scheduler, Settings settings, List<Graph> graphs) {
    this.store = store;
    this.scheduler = scheduler;
    this.settings = settings;
    this.payloads =
        new Payloads(settings.jsonMapper != null ? settings.jsonMapper : Payloads.defaultMapper());
    this.rows = new Rows(settings.payloadCodec);
    this.deployments = new Deployments(graphs, settings, scheduler);
    this.journals = new Journals(store, scheduler, settings.probes);
    this.lease =
        new Lease(store.leases(), scheduler, settings, deployments.workedRoutes(), this::wakeAll);
    this.capacity = new Capacity(settings.maxInFlight, poller::onRoom);
    this.admissionBreaker =
        new Breaker(scheduler, settings.breakerFailures, settings.breakerOpenMs);
    this.publisherBreaker = new Breaker(scheduler, PUBLISHER_FAILURES, PUBLISHER_PAUSE_MS);
    this.hooks = new Hooks(settings.hooks);
    this.oracle = new NodeOracle(this, settings);
  }

  /** Joins the other nodes and begins to claim work. Throws if the store fails. */
  public void start() {
    store.catalog().define(deployments.routes());
    lease.start();
    rounds.start();
    poller.start();
  }

  public Ticket send(String id, Request request) {
    Ticket ticket = new Ticket(request, Ticket.Permit.IF_FREE);
    post(id, ticket);
    return ticket;
  }

  /** Never blocks, and never runs anything on the calling thread. */
  public void post(String id, Ticket ticket) {
    offer(id, ticket, false);
  }

  /** As {@link #post}, from a thread of this node that has nothing else to do. */
  void postHere(String id, Ticket ticket) {
    offer(id, ticket, true);
  }

  private void offer(String id, Ticket ticket, boolean here) {
    while (true) {
      Run run = runs.get(id);
      if (run == null) {
        run = runs.computeIfAbsent(id, key -> new Run(this, key));
      }
      if (run.offer(ticket, here)) {
        return;
      }
      runs.remove(id, run);
    }
  }

  /** Whether the caller is a hook, condition or error handler of this very execution. */
  public boolean isInTurnOf(String id) {
    Run run = runs.get(id);
    return run != null && run.isOnThisThread();
  }

  void onRunOver(String id, Run run, List<Ticket> unrested) {
    runs.remove(id, run);
    for (Ticket ticket : unrested) {
      // The run was let go while its state was unknown.
      Ticket look = new Ticket(new Request.Look(), Ticket.Permit.IF_FREE).attended();
      post(id, look);
      Futures.whenDone(look.rested, ticket.rested::complete, ticket::fail);
    }
    if (draining && runs.isEmpty()) {
      drained.complete(true);
    }
  }

  /** Has a test told of each exception that a run did not expect, beside its being logged. */
  public void onFault(Consumer<Throwable> listener) {
    onFault = listener;
  }

  void reportFault(String id, Throwable error) {
    LOG.error("Execution '{}' cannot take its turn", id, error);
    onFault.accept(error);
  }

  /** Until a look succeeds, since no poll finds an execution that a live node owns. */
  void lookAgainLater(String id) {
    scheduler.after(
        settings.leaseTtlMs,
        () ->
            Futures.whenDone(
                send(id, new Request.Look()).durable,
                done -> {},
                error -> {
                  if (!halted && !(error instanceof UnknownExecutionException)) {
                    lookAgainLater(id);
                  }
                }));
  }

  private void wakeAll() {
    runs.values().forEach(Run::wake);
  }

  /** Whether no execution is in memory. */
  public boolean isIdle() {
    return runs.isEmpty();
  }

  /** Stops claiming and starting steps. Completes when every execution has been handed over. */
  public CompletableFuture<Boolean> drain() {
    draining = true;
    wakeAll();
    if (runs.isEmpty()) {
      drained.complete(true);
    }
    return drained;
  }

  /** Stops as a crash would: interrupts what is running, and writes nothing more. */
  public void halt() {
    draining = true;
    halted = true;
    lease.end();
    wakeAll();
  }

  /** After {@link #halt}: gives up the lease, so that others need not wait for it to run out. */
  public void leave() {
    try {
      store.leases().leave(lease.node());
      store.leases().releaseOrphans(scheduler.now());
      tallies.flush();
    } catch (StoreException e) {
      LOG.warn("Could not give up the lease, so it has to run out: {}", e.toString());
    }
  }

  public boolean isDraining() {
    return draining;
  }

  public boolean isHalted() {
    return halted;
  }

  int memberCount() {
    return rounds.memberCount();
  }

  public Store store() {
    return store;
  }

  public Scheduler scheduler() {
    return scheduler;
  }

  public Settings settings() {
    return settings;
  }

  public Payloads payloads() {
    return payloads;
  }

  public Rows rows() {
    return rows;
  }

  Tallies tallies() {
    return tallies;
  }

  public Deployments deployments() {
    return deployments;
  }

  public Journals journals() {
    return journals;
  }

  public Capacity capacity() {
    return capacity;
  }

  public Breaker admissionBreaker() {
    return admissionBreaker;
  }

  Breaker publisherBreaker() {
    return publisherBreaker;
  }

  boolean isPublishing() {
    return settings.publisher != null && !publisherBreaker.isOpen();
  }

  public Oracle oracle() {
    return oracle;
  }

  public Poller poller() {
    return poller;
  }

  public Postman postman() {
    return postman;
  }

  public Rounds rounds() {
    return rounds;
  }

  Lease lease() {
    return lease;
  }

  Hooks hooks() {
    return hooks;
  }

  public Watchers watchers() {
    return watchers;
  }

  Dozing dozing() {
    return dozing;
  }

  Doorman doorman() {
    return doorman;
  }
}
