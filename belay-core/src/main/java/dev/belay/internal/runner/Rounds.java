package dev.belay.internal.runner;

import dev.belay.Page;
import dev.belay.StoreException;
import dev.belay.internal.machine.Request;
import dev.belay.internal.machine.Tags;
import dev.belay.internal.store.Catalog;
import dev.belay.internal.store.Leases;
import dev.belay.internal.store.Store;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What every node does now and then for all: bury dead nodes, notice stranded work, and purge. */
public final class Rounds {
  private static final Logger LOG = LoggerFactory.getLogger(Rounds.class);
  private static final int PURGE_BATCH = 1_000;

  private final Node node;
  private volatile Set<Long> members = Set.of();

  Rounds(Node node) {
    this.node = node;
  }

  void start() {
    sweep();
    repeat(node.lease().intervalMs(), this::sweep);
    repeat(node.lease().intervalMs(), node.tallies()::flush);
    repeat(node.lease().intervalMs(), node.dozing()::forgetOld);
    if (node.settings().scheduler) {
      repeat(node.settings().cleanupIntervalMs, this::purge);
    }
    // Again after one lease, for what others blocked before they had seen this node.
    node.scheduler().run(() -> quietly(this::welcome));
    node.scheduler()
        .after(
            node.settings().leaseTtlMs, () -> node.scheduler().run(() -> quietly(this::welcome)));
  }

  /** Runs a task at an interval, until the node shuts down. */
  public void repeat(long intervalMs, Runnable task) {
    Runnable once =
        () -> {
          quietly(task);
          repeat(intervalMs, task);
        };
    if (!node.isDraining()) {
      node.scheduler().after(intervalMs, () -> node.scheduler().runOnPlatform(once));
    }
  }

  private void quietly(Runnable task) {
    try {
      if (!node.isDraining()) {
        task.run();
      }
    } catch (StoreException e) {
      LOG.debug("The store failed during housekeeping", e);
    } catch (RuntimeException e) {
      if (!node.isDraining()) {
        LOG.warn("Housekeeping failed", e);
      }
    }
  }

  int memberCount() {
    return Math.max(1, members.size());
  }

  /** Frees the work of dead nodes, and learns who serves which route. */
  public void sweep() {
    Store store = node.store();
    boolean news = false;
    if (node.settings().recovery && node.lease().mayJudgeOthers()) {
      store.leases().expire();
      int orphans = store.leases().releaseOrphans(node.scheduler().now());
      if (orphans > 0) {
        LOG.info("Recovering {} executions of nodes that are gone", orphans);
        news = true;
      }
    }
    List<Leases.Member> live = store.leases().members();
    Set<Long> ids = live.stream().map(Leases.Member::node).collect(Collectors.toSet());
    if (!ids.equals(members)) {
      // A node stores its routes before it joins, so they change only with the members.
      node.deployments().update(live, store.catalog().routes());
      members = ids;
      news = true;
    }
    if (news) {
      node.poller().poke();
    }
    new TreeSet<>(node.settings().limits.keySet())
        .forEach(name -> node.doorman().remind(Tags.limitGate(name)));
    if (node.settings().scheduler) {
      noticeStranded();
    }
  }

  /** Waits one lease, so that a restart of the only node with a definition blocks nothing. */
  private void noticeStranded() {
    Set<Long> stranded = node.deployments().coverage().stranded();
    long dueBy = node.scheduler().now() - node.settings().leaseTtlMs;
    boolean more =
        !stranded.isEmpty() && node.store().nextWake(node.lease().node(), stranded) <= dueBy;
    while (more && !node.isDraining()) {
      more = !node.poller().claim(stranded, dueBy).isEmpty();
    }
  }

  /** This node may bring the code, or lack the limit, that executions have been held up by. */
  private void welcome() {
    for (String name : node.deployments().names()) {
      node.doorman().remind(Tags.limitGate(name));
    }
    unblockFrom(null);
  }

  /** One page at a time, so that memory stays bounded however many are blocked. */
  private void unblockFrom(@Nullable String cursor) {
    Page<String> page =
        node.store()
            .catalog()
            .search(
                Catalog.Filter.tagged(Tags.BLOCKED),
                Catalog.Order.NEWEST_FIRST,
                cursor,
                node.settings().batchSize);
    CompletableFuture<?>[] sent =
        page.items().stream()
            .map(id -> node.send(id, new Request.Unblock()).durable)
            .toArray(CompletableFuture<?>[]::new);
    Runnable next =
        () ->
            page.next()
                .ifPresent(more -> node.scheduler().run(() -> quietly(() -> unblockFrom(more))));
    Futures.whenDone(CompletableFuture.allOf(sent), done -> next.run(), error -> next.run());
  }

  public void purge() {
    long before = node.scheduler().now() - node.settings().retentionMs;
    boolean more = true;
    while (more && !node.isDraining()) {
      more = node.store().purge(before, PURGE_BATCH) > 0;
    }
    node.tallies().forgetOld();
  }
}
