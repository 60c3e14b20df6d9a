package dev.belay.benchmarks.scenarios;

import dev.belay.ExecutionStatus;
import dev.belay.Orchestrator;
import dev.belay.Search;
import dev.belay.benchmarks.engines.Work;
import dev.belay.benchmarks.harness.Callers;
import dev.belay.benchmarks.harness.Check;
import dev.belay.benchmarks.harness.Contender;
import dev.belay.benchmarks.harness.Harness;
import dev.belay.benchmarks.harness.Scenario;
import dev.belay.benchmarks.harness.Site;
import dev.belay.benchmarks.report.Report;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** A process dies in the first step of very many sagas, and a new node finishes them. */
public final class Recovery implements Scenario {
  @Override
  public void run(Harness harness) throws Exception {
    Report report = harness.report();
    int count = harness.settings().scaled(100_000);
    LongAdder steps = new LongAdder();
    try (Site site = harness.freshDurableSite()) {
      leaveOpen(site, count);
      long killed = System.nanoTime();
      try (Orchestrator node = site.node(new SlowSteps(0, step -> steps.increment()).saga())) {
        Check.eventually("a saga moves", () -> steps.sum() > 0);
        long moved = System.nanoTime();
        long ended = finish(node, count, steps);
        report.figure("From kill -9 to the first step", (moved - killed) / 1e9, "s");
        report.figure(
            "From there until " + Report.number(count) + " have ended", (ended - moved) / 1e9, "s");
        report.figure("Recovered", count * 1e9 / (ended - moved), "sagas/s");
      }
    }
  }

  /**
   * Sagas recovered a second, with the new node's start counted in. The old node is stopped in the
   * middle of their steps, which leaves them as a crash does, but with no lease to wait out.
   */
  static double rate(Site site, int count) throws Exception {
    LongAdder begun = new LongAdder();
    try (Orchestrator doomed =
        site.builder(new SlowSteps(Check.PATIENCE.toMillis(), step -> begun.increment()).saga())
            .maxInFlight(count)
            .shutdownTimeout(Duration.ZERO)
            .build()) {
      Callers.times(count, Contender.CALLERS, number -> doomed.submit(SlowSteps.SAGA, Map.of()));
      Check.eventually("the doomed node has begun every saga", () -> begun.sum() >= count);
    }
    LongAdder steps = new LongAdder();
    long began = System.nanoTime();
    try (Orchestrator node = site.node(new SlowSteps(0, step -> steps.increment()).saga())) {
      return count * 1e9 / (finish(node, count, steps) - began);
    }
  }

  /** Returns the {@code nanoTime} at which the last saga had ended. */
  private static long finish(Orchestrator node, int count, LongAdder steps)
      throws InterruptedException {
    long expected = (long) count * Work.STEPS;
    Check.eventually("every saga has ended", () -> steps.sum() >= expected && Check.allEnded(node));
    long ended = System.nanoTime();
    Check.equal("calls of steps", expected, steps.sum());
    Check.stored(node, Search.all(), count, saga -> Check.status(ExecutionStatus.COMPLETED, saga));
    return ended;
  }

  private static void leaveOpen(Site site, int count) throws Exception {
    LongAdder begun = new LongAdder();
    try (NodeProcess doomed =
        new NodeProcess(site, Check.PATIENCE.toMillis(), count, step -> begun.increment())) {
      for (int number = 0; number < count; number++) {
        doomed.startSaga("saga-" + number);
      }
      Check.eventually("the doomed node has begun every saga", () -> begun.sum() >= count);
      doomed.kill();
    }
  }
}
