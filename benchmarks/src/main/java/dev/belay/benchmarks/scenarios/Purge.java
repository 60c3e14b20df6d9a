package dev.belay.benchmarks.scenarios;

import dev.belay.Orchestrator;
import dev.belay.Search;
import dev.belay.benchmarks.engines.BelaySagas;
import dev.belay.benchmarks.engines.Work;
import dev.belay.benchmarks.engines.Workload;
import dev.belay.benchmarks.harness.Callers;
import dev.belay.benchmarks.harness.Check;
import dev.belay.benchmarks.harness.Contender;
import dev.belay.benchmarks.harness.Harness;
import dev.belay.benchmarks.harness.Load;
import dev.belay.benchmarks.harness.Scenario;
import dev.belay.benchmarks.harness.Site;
import dev.belay.benchmarks.report.Report;
import java.time.Duration;

/** How fast a node removes ended executions that are past their retention. */
public final class Purge implements Scenario {
  @Override
  public void run(Harness harness) throws Exception {
    int count = harness.settings().scaled(100_000);
    harness
        .report()
        .figure(
            Report.number(count) + " ended sagas",
            harness.rounds(() -> measure(harness, count)),
            "purged/s");
  }

  private static double measure(Harness harness, int count) throws Exception {
    try (Site site = harness.freshDurableSite()) {
      return rate(site, count);
    }
  }

  static double rate(Site site, int count) throws Exception {
    try (Load sagas = new BelaySagas(site, new Work(Workload.OK))) {
      Callers.times(count, Contender.CALLERS, sagas::call);
      sagas.check(count);
    }
    // The purge begins while the node starts.
    long began = System.nanoTime();
    try (Orchestrator node =
        site.builder().retention(Duration.ZERO).cleanupInterval(Duration.ofMillis(1)).build()) {
      Check.eventually(
          "the store is empty", () -> node.search(Search.all().limit(1)).items().isEmpty());
      return count * 1e9 / (System.nanoTime() - began);
    }
  }
}
