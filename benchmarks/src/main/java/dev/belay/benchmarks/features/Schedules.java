package dev.belay.benchmarks.features;

import dev.belay.Definition;
import dev.belay.ExecutionStatus;
import dev.belay.Orchestrator;
import dev.belay.Schedule;
import dev.belay.benchmarks.harness.Callers;
import dev.belay.benchmarks.harness.Check;
import dev.belay.benchmarks.harness.Contender;
import dev.belay.benchmarks.harness.Site;
import dev.belay.saga.SagaBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** Sagas of one step that are each due every millisecond, so they fire as fast as they can. */
public final class Schedules {
  private final Map<String, String> lastRuns = new ConcurrentHashMap<>();
  private final Set<String> slots = ConcurrentHashMap.newKeySet();
  private final LongAdder repeats = new LongAdder();

  private Schedules() {}

  /** Runs a second, from when every schedule has fired once. */
  public static double rate(Site site, int schedules, Duration length) throws InterruptedException {
    return new Schedules().measure(site, schedules, length);
  }

  private double measure(Site site, int schedules, Duration length) throws InterruptedException {
    Object[] sagas = IntStream.range(0, schedules).mapToObj(n -> saga("saga" + n)).toArray();
    try (Orchestrator belay = site.node(sagas)) {
      Check.eventually("every schedule has fired", () -> lastRuns.size() == schedules);
      int before = slots.size();
      long began = System.nanoTime();
      Thread.sleep(length);
      Check.eventually("as many have fired again", () -> slots.size() >= before + schedules);
      double perSecond = (slots.size() - before) * 1e9 / (System.nanoTime() - began);
      List<String> ids = List.copyOf(lastRuns.values());
      Callers.times(
          schedules,
          Contender.CALLERS,
          number ->
              Check.status(
                  ExecutionStatus.COMPLETED, belay.await(ids.get((int) number), Check.PATIENCE)));
      Check.equal("slots that ran twice", 0L, repeats.sum());
      return perSecond;
    }
  }

  private Definition saga(String name) {
    return SagaBuilder.saga(name)
        .schedule(Schedule.fixedRate(Duration.ofMillis(1)))
        .step("only")
        .run(
            context -> {
              repeats.add(slots.add(context.correlationId()) ? 0 : 1);
              lastRuns.put(name, context.correlationId());
            })
        .add()
        .build();
  }
}
