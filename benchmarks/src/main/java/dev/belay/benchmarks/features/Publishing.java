package dev.belay.benchmarks.features;

import dev.belay.EventPublisher;
import dev.belay.ExecutionStatus;
import dev.belay.PublishedEvent;
import dev.belay.StartOptions;
import dev.belay.benchmarks.harness.Check;
import dev.belay.benchmarks.harness.Load;
import dev.belay.benchmarks.harness.Site;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;

/** A call runs a saga and waits until the publisher has the last of its lifecycle events. */
public final class Publishing implements Load {
  private final Set<String> published = ConcurrentHashMap.newKeySet();
  private final Map<String, CompletableFuture<Boolean>> ends = new ConcurrentHashMap<>();
  private final int events;
  private final Runs runs;

  /** The saga's start and end are two of the events, and each step has one. */
  public Publishing(Site site, int events) {
    this.events = events;
    int steps = events - 2;
    EventPublisher publisher = this::publish;
    runs =
        new Runs(
            site.builder(publisher).events(true),
            Map.of(),
            steps,
            ExecutionStatus.COMPLETED,
            tasks -> List.of(Sagas.row(Runs.NAME, steps, tasks).build()));
  }

  private CompletionStage<?> publish(PublishedEvent event) {
    published.add(event.id());
    if (event.type().equals("EXECUTION_COMPLETED")) {
      end(event.correlationId()).complete(true);
    }
    return CompletableFuture.completedStage(true);
  }

  private CompletableFuture<Boolean> end(String id) {
    return ends.computeIfAbsent(id, first -> new CompletableFuture<>());
  }

  @Override
  public void call(long number) throws Exception {
    end(runs.run(StartOptions.defaults()).correlationId()).get();
  }

  @Override
  public void check(long calls) {
    runs.check(calls);
    Check.equal("the events published", calls * events, (long) published.size());
  }

  @Override
  public void close() {
    runs.close();
  }
}
