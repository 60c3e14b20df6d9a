package dev.belay.internal.runner;

import dev.belay.internal.machine.State;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Callers that wait for an execution to rest on this node, and have sent it nothing. */
public final class Watchers {
  private final Map<String, Set<Watcher>> watchers = new ConcurrentHashMap<>();

  private record Watcher(boolean onlyEnd, CompletableFuture<Optional<State>> rested) {}

  /**
   * Completes when this node next has nothing more to do for the execution, with its state if it
   * has ended. Cancel it when done.
   *
   * @param onlyEnd whether to sleep through the times that it parks
   */
  public CompletableFuture<Optional<State>> watch(String id, boolean onlyEnd) {
    Watcher watcher = new Watcher(onlyEnd, new CompletableFuture<>());
    watchers.compute(
        id,
        (key, others) -> {
          Set<Watcher> all = others == null ? ConcurrentHashMap.newKeySet() : others;
          all.add(watcher);
          return all;
        });
    Futures.whenDone(watcher.rested, ended -> drop(id, watcher), cancelled -> drop(id, watcher));
    return watcher.rested;
  }

  private void drop(String id, Watcher watcher) {
    watchers.computeIfPresent(id, (key, all) -> all.remove(watcher) && all.isEmpty() ? null : all);
  }

  /** Wakes those who watch an execution. The state of one that is open stays with the node. */
  void onRest(String id, Optional<State> ended) {
    for (Watcher watcher : watchers.getOrDefault(id, Set.of())) {
      if (ended.isPresent() || !watcher.onlyEnd) {
        watcher.rested.complete(ended);
      }
    }
  }
}
