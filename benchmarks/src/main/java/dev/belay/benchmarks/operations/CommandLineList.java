package dev.belay.benchmarks.operations;

import dev.belay.benchmarks.harness.Callers;
import dev.belay.benchmarks.harness.Check;
import dev.belay.benchmarks.harness.Harness;
import dev.belay.benchmarks.harness.Scenario;
import dev.belay.benchmarks.harness.Site;
import dev.belay.benchmarks.report.Report;
import dev.belay.benchmarks.report.Samples;
import dev.belay.operations.Filter;
import dev.belay.testbed.Lane;
import java.io.IOException;
import java.util.Map;
import java.util.Set;

/** {@code ./belay list} as a person runs it, from the start of the process to its end. */
public final class CommandLineList implements Scenario {

  @Override
  public void run(Harness harness) throws Exception {
    int executions = Math.max(Filter.DEFAULT_LIMIT, harness.settings().scaled(10_000));
    harness
        .report()
        .condition(
            "Each store holds "
                + Report.number(executions)
                + " executions. The first run, which builds the command, is not timed.");
    try (Site sqlite = harness.freshSite(Lane.SQLITE);
        Site postgres = harness.freshSite(Lane.POSTGRESQL);
        StockedStore served = new StockedStore(postgres, executions, 0)) {
      new StockedStore(sqlite, executions, 0).close();
      measure(harness, "belay list --store, SQLite", onStore(sqlite));
      measure(harness, "belay list --store, PostgreSQL", onStore(postgres));
      measure(harness, "belay list --url", BelayCommand.against(served.server()));
    }
  }

  private static BelayCommand onStore(Site site) {
    return new BelayCommand(Map.of("BELAY_STORE", site.url()));
  }

  private static void measure(Harness harness, String label, BelayCommand belay) throws Exception {
    list(belay);
    Samples millis = new Samples();
    Callers.timed(harness.settings().round(), millis, number -> list(belay));
    harness.report().atMost(label, millis.median(), 1_000, "ms");
  }

  private static void list(BelayCommand belay) throws IOException, InterruptedException {
    String output = belay.run(Set.of(0), new byte[0], "list");
    Check.equal(
        "the rows listed",
        (long) Filter.DEFAULT_LIMIT,
        output.lines().filter(line -> line.startsWith("0-")).count());
  }
}
