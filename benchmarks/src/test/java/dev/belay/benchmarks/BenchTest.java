package dev.belay.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.benchmarks.engines.BelaySagas;
import dev.belay.benchmarks.engines.Work;
import dev.belay.benchmarks.engines.Workload;
import dev.belay.benchmarks.harness.Check;
import dev.belay.benchmarks.harness.Harness;
import dev.belay.benchmarks.harness.Matrix;
import dev.belay.benchmarks.harness.Settings;
import dev.belay.benchmarks.harness.Site;
import dev.belay.benchmarks.harness.Trial;
import dev.belay.benchmarks.report.Report;
import dev.belay.benchmarks.report.Results;
import dev.belay.benchmarks.report.Samples;
import dev.belay.testbed.Lane;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** That the harness runs and catches wrong outcomes. Nothing here judges a figure. */
class BenchTest {
  private static final Site MEMORY = new Site("memory:", () -> {});

  @TempDir Path directory;

  private final StringWriter out = new StringWriter();

  @Test
  void comparesBelayWithDbosOnItsOwnPostgres() {
    Lane.POSTGRESQL.assumeInstalled();

    assertThat(bench("rollback", "queue", "full-store")).as(out.toString()).isZero();
    assertThat(out.toString())
        .contains("fsync=on", "synchronous_commit=on", "A flush of 8 KiB takes")
        .containsSubsequence(
            "rollback:",
            "DBOS on PostgreSQL",
            "target: at least 10x",
            "bytes/saga",
            "queue:",
            "Belay / DBOS",
            "Full / empty",
            "Every outcome was checked.");
  }

  @Test
  void timesTheConsolesCallsAndStartsThroughRest() {
    Lane.POSTGRESQL.assumeInstalled();

    assertThat(bench("console", "rest")).as(out.toString()).isZero();
    assertThat(out.toString())
        .containsSubsequence(
            "SQLite, overview", "PostgreSQL, dead letters by cause", "Belay through REST");
  }

  @Test
  void runsEveryFeatureWithoutAServer() {
    assertThat(bench("sweep", "growth", "wake", "parked", "--store=memory"))
        .as(out.toString())
        .isZero();
    assertThat(out.toString())
        .containsSubsequence(
            "one hot key",
            "BPMN, wide",
            "Events, published",
            "Schedules",
            "Search by attribute",
            "Start-up",
            "10x the definitions",
            "Signal to step, p99",
            "More threads")
        .doesNotContain("PostgreSQL");
  }

  @Test
  void keepsTheRestOfTheSweepWhenSomeCellsAreTimed() {
    String results = "--results=" + directory.resolve("results.json");
    Path table = directory.resolve("table.md");

    assertThat(bench("sweep", "--row=purge", "--column=memory", "--column=sqlite", results))
        .as(out.toString())
        .isZero();
    assertThat(
            bench(
                "sweep",
                "--row=recovery, sagas: 200",
                "--store=sqlite",
                results,
                "--markdown=" + table))
        .as(out.toString())
        .isZero();

    assertThat(table)
        .content()
        .contains("| `sweep` | Unit | Memory | SQLite |")
        .containsPattern("Purge, sagas: 500 . sagas/s . - . \\d")
        .containsPattern("Recovery, sagas: 200 . sagas/s .  . \\d");
  }

  /** The command line is left out, because its first run builds it with Maven. */
  @Test
  void runsFeaturesThroughEachInterface() {
    assertThat(
            bench(
                "interfaces",
                "--store=memory",
                "--column=annotations",
                "--column=builders",
                "--row=KiB: 1",
                "--row=items: 10",
                "--row=stored: 10"))
        .as(out.toString())
        .isZero();
    assertThat(
            bench(
                "interfaces",
                "--store=memory",
                "--column=spring",
                "--column=rest",
                "--column=kafka",
                "--row=signal, KiB: 1",
                "--row=stored: 10"))
        .as(out.toString())
        .isZero();
    assertThat(out.toString())
        .containsPattern("TCC, KiB: 1 +calls/s( +[\\d,.]+){2}")
        .containsPattern("BPMN, KiB: 1 +calls/s +- +\\d")
        .containsPattern("signal, KiB: 1 +calls/s( +[\\d,.]+){3}")
        .containsPattern("stored: 10 +calls/s( +[\\d,.]+){2} +-");
  }

  @Test
  void reportsACellThatFailsAfterTheOthersHaveRun() throws Exception {
    Report report = new Report(new PrintWriter(out), new Results());
    Trial trial =
        (site, size, length) -> {
          Check.equal("the size", 2, size);
          return 42;
        };
    Matrix.Row<String> row =
        new Matrix.Row<>("Odd", "steps", 1, 2, "calls", key -> Optional.of(trial));

    try (Harness harness =
        new Harness(CommandLine.populateCommand(new Settings(), "--warmup=0"), report)) {
      new Matrix<>(harness, List.of(row), List.of(new Matrix.Column<>("", "Here", Lane.MEMORY)))
          .run(Duration.ZERO);
    }

    assertThat(report.summarize()).isFalse();
    assertThat(out.toString())
        .containsSubsequence(
            "steps: 1",
            "FAILED",
            "steps: 2",
            "42",
            "FAILED: Odd, steps: 1 (Here)",
            "the size should be 2 and is 1");
  }

  @Test
  void readsResultsThatHaveNoMatrix() throws IOException {
    Path kept =
        Files.writeString(
            directory.resolve("results.json"),
            """
        [{"scenario": "ok", "description": "Steps", "command": "./belay bench ok", "conditions": [],
          "flushMicros": 1, "seconds": 1, "figures": []}]
        """);
    Path table = directory.resolve("table.md");

    assertThat(bench("--none", "--store=memory", "--results=" + kept, "--markdown=" + table))
        .isZero();

    assertThat(table).content().contains("`./belay bench ok`");
  }

  @Test
  void comparesTheStarterAndKafkaTriggersWithPlainBelay() {
    assertThat(bench("spring", "kafka", "--store=sqlite")).as(out.toString()).isZero();
    assertThat(out.toString())
        .containsSubsequence("Starter / plain", "From Kafka, in order by key / plain");
  }

  @Test
  void tableAndChartHaveTheNewestRunOfEachScenario() throws Exception {
    String results = "--results=" + directory.resolve("results.json");
    Path table = directory.resolve("table.md");
    Path chart = directory.resolve("chart.svg");
    bench("ok", "--store=sqlite", "--alone", results);
    bench("memory", "--store=memory", results);
    bench("ok", "--store=memory", "--alone", results);

    assertThat(
            bench("--none", "--store=memory", results, "--markdown=" + table, "--chart=" + chart))
        .isZero();
    assertThat(table)
        .content()
        .containsSubsequence(
            "| `ok` | Belay in memory |",
            "| `memory` |",
            "Belay / Firefly, ok",
            "at least 1x",
            "`./belay bench ok --alone --store memory",
            " cores (")
        .doesNotContain("SQLite");
    assertThat(
            DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(chart.toFile())
                .getElementsByTagName("rect")
                .getLength())
        .as("the background and five bars")
        .isEqualTo(6);
  }

  @Test
  void refusesBadArgumentsBeforeItMeasures() throws IOException {
    Path notes = Files.writeString(directory.resolve("notes.txt"), "my notes");

    assertThat(bench("memory", "okay", "--store=memory")).isEqualTo(2);
    assertThat(bench("memory", "--store=memory", "--results=" + notes)).isEqualTo(2);
    assertThat(bench("sweep", "--store=memory", "--row=sgaa")).isEqualTo(2);
    assertThat(out.toString())
        .contains("There is no scenario 'okay'", "is not a results file", "--row 'sgaa' is in none")
        .doesNotContain("sagas/s");
    assertThat(notes).hasContent("my notes");
  }

  @Test
  void refusesAStepThatDidNotRun() {
    try (BelaySagas sagas = new BelaySagas(MEMORY, new Work(Workload.OK))) {
      sagas.call(1);

      assertThatThrownBy(() -> sagas.check(2))
          .hasMessageContaining("calls of a step should be 2 and is 1");
    }
  }

  @Test
  void refusesASagaThatRanAndIsNotInTheStore() {
    Work work = new Work(Workload.OK);
    try (BelaySagas ran = new BelaySagas(MEMORY, work);
        BelaySagas empty = new BelaySagas(MEMORY, work)) {
      ran.call(1);

      assertThatThrownBy(() -> empty.check(1))
          .hasMessageContaining("stored sagas should be 1 and is 0");
    }
  }

  @Test
  void marksEachTargetAsMetOrMissed() {
    Report report = new Report(new PrintWriter(out), new Results());
    report.atLeast("a", 7.99, 8, "x");
    report.atLeast("b", 8, 8, "x");
    report.atMost("c", 12.01, 12, "x");
    report.atMost("d", 11, 12, "x");
    report.summarize();

    assertThat(out.toString())
        .containsSubsequence("8x, MISSED", "8x, met", "12x, MISSED", "12x, met", "2 of 4");
  }

  @Test
  void interpolatesPercentiles() {
    Samples samples = new Samples();
    List.of(40, 10, 30, 20).forEach(samples::add);

    assertThat(List.of(samples.percentile(0), samples.median(), samples.percentile(100)))
        .containsExactly(10.0, 25.0, 40.0);
  }

  private int bench(String... selection) {
    String[] brief = {"--seconds=0.02", "--warmup=0", "--rounds=1", "--scale=0.001"};
    PrintWriter writer = new PrintWriter(out);
    return Bench.run(
        writer, writer, Stream.of(brief, selection).flatMap(Stream::of).toArray(String[]::new));
  }
}
