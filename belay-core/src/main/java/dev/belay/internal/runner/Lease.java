package dev.belay.internal.runner;

import dev.belay.internal.store.Leases;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This node's proof that it is alive. A node that others have declared dead gives up all that it
 * owned and comes back under a new id.
 */
final class Lease {
  private static final Logger LOG = LoggerFactory.getLogger(Lease.class);

  private final Leases leases;
  private final Scheduler scheduler;
  private final Settings settings;
  private final Set<Long> routes;
  private final Runnable onLost;
  private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();

  /** Times are by {@link Scheduler#uptime}. */
  private record Term(long node, boolean joined, long renewedAt, long steadySince) {}

  private volatile Term term;
  private volatile boolean ended;

  Lease(Leases leases, Scheduler scheduler, Settings settings, Set<Long> routes, Runnable onLost) {
    this.leases = leases;
    this.scheduler = scheduler;
    this.settings = settings;
    this.routes = routes;
    this.onLost = onLost;
    this.term = new Term(newId(), false, 0, 0);
  }

  private long newId() {
    return scheduler.random().nextLong(1, Long.MAX_VALUE);
  }

  /** Joins the other nodes, or throws. */
  void start() {
    long at = scheduler.uptime();
    leases.join(new Leases.Member(node(), settings.nodeName, routes), settings.leaseTtlMs);
    term = new Term(node(), true, at, at - settings.leaseTtlMs);
    beatAfter(intervalMs());
  }

  long intervalMs() {
    return Math.max(1, settings.leaseTtlMs / 5);
  }

  private void beatAfter(long delayMs) {
    scheduler.after(delayMs, () -> scheduler.runOnPlatform(this::beat));
  }

  private void beat() {
    if (ended) {
      return;
    }
    try {
      renew();
      beatAfter(intervalMs());
    } catch (RuntimeException e) {
      LOG.debug("Could not renew the lease", e);
      beatAfter(intervalMs() / 4 + 1);
    }
  }

  private void renew() {
    // Taken before the call, so that this node's view of its lease ends before the store's does.
    long at = scheduler.uptime();
    if (term.joined && !leases.renew(node(), settings.leaseTtlMs)) {
      if (ended) {
        // It has left meanwhile, and must not come back.
        return;
      }
      LOG.warn("This node's lease ran out and others have taken over its work; it joins anew");
      term = new Term(node(), false, 0, 0);
    }
    Term last = term;
    // Nothing may be claimed under the new id before it has joined, or others would take that over.
    long node = last.joined ? last.node : newId();
    if (!last.joined) {
      leases.join(new Leases.Member(node, settings.nodeName, routes), settings.leaseTtlMs);
    }
    long now = scheduler.uptime();
    boolean steady = last.joined && now - last.renewedAt < settings.leaseTtlMs / 2;
    term = new Term(node, true, at, steady ? last.steadySince : now);
    if (!last.joined) {
      onLost.run();
    }
    if (isHeld()) {
      wakeWaiting();
    }
  }

  long node() {
    return term.node;
  }

  boolean isHeld() {
    Term now = term;
    return now.joined && !ended && scheduler.uptime() - now.renewedAt < settings.leaseTtlMs;
  }

  /**
   * Whether the store has answered for a whole lease. Until then, a node whose lease has run out
   * may only have been cut off by the same outage.
   */
  boolean mayJudgeOthers() {
    Term last = term;
    long now = scheduler.uptime();
    return last.joined
        && now - last.renewedAt < settings.leaseTtlMs / 2
        && now - last.steadySince >= settings.leaseTtlMs;
  }

  /** Calls a task that never blocks once the lease is held, under whichever id. */
  void whenHeld(Runnable task) {
    waiting.add(task);
    if (isHeld()) {
      wakeWaiting();
    }
  }

  private void wakeWaiting() {
    for (Runnable task = waiting.poll(); task != null; task = waiting.poll()) {
      task.run();
    }
  }

  /** Stops renewing. */
  void end() {
    ended = true;
  }
}
