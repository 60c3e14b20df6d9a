package dev.belay.benchmarks.scenarios;

import dev.belay.benchmarks.engines.Titles;
import dev.belay.benchmarks.features.Feature;
import dev.belay.benchmarks.features.Keys;
import dev.belay.benchmarks.features.Parking;
import dev.belay.benchmarks.features.Processes;
import dev.belay.benchmarks.features.Publishing;
import dev.belay.benchmarks.features.Reads;
import dev.belay.benchmarks.features.Sagas;
import dev.belay.benchmarks.features.Schedules;
import dev.belay.benchmarks.features.StartUp;
import dev.belay.benchmarks.features.Tccs;
import dev.belay.benchmarks.features.Triggering;
import dev.belay.benchmarks.features.Workflows;
import dev.belay.benchmarks.harness.Harness;
import dev.belay.benchmarks.harness.Matrix;
import dev.belay.benchmarks.harness.Matrix.Column;
import dev.belay.benchmarks.harness.Matrix.Row;
import dev.belay.benchmarks.harness.Scenario;
import dev.belay.benchmarks.harness.Trial;
import dev.belay.benchmarks.report.Report;
import dev.belay.testbed.Lane;
import java.util.List;
import java.util.Optional;

/**
 * A short round of each feature at two sizes, on each store. Most figures are per unit of size, so
 * a large input that is much slower than its small one shows a cost that grows too fast.
 */
public final class Sweep implements Scenario {
  private static final int CALLERS = 16;

  private static final List<Row<Lane>> ROWS =
      List.of(
          perUnit("Saga, deep", "steps", 5, 1_000, Sagas::deep),
          perUnit("Saga, wide", "steps", 5, 1_000, Sagas::wide),
          perUnit("Saga, rolled back", "undos", 5, 500, Sagas::rolledBack),
          perUnit("Saga, retried", "attempts", 5, 500, Sagas::retried),
          perUnit("Saga, payload", "KiB", 1, 1_024, Sagas::payload),
          perUnit("Saga, a key each", "sagas", 1, 100, (site, size) -> new Keys(site, size, false)),
          perUnit("Saga, one hot key", "sagas", 1, 25, (site, size) -> new Keys(site, size, true)),
          perUnit("TCC, confirmed", "participants", 3, 500, Tccs::confirmed),
          perUnit("TCC, cancelled", "participants", 3, 500, Tccs::cancelled),
          perUnit("Workflow, conditions", "steps", 5, 1_000, Workflows::conditions),
          perUnit("Workflow, variables", "steps", 5, 1_000, Workflows::variables),
          perUnit("Workflow, search attributes", "steps", 5, 200, Workflows::attributes),
          perUnit("Workflow, timers in a row", "timers", 5, 200, Workflows::timers),
          perUnit("Fan-out", "items", 10, 2_000, Workflows::fanOut),
          perUnit("Fan-out, a variable each", "items", 10, 5_000, Workflows::fanOutWithVariables),
          perUnit("Child workflows", "children", 3, 300, Workflows::children),
          perUnit("Child workflows that wait", "children", 3, 300, Workflows::waitingChildren),
          perUnit("Composition", "members", 3, 200, Sagas::composition),
          perUnit("Park and wake", "workflows", 1, 200, Parking::andWaking),
          perUnit("BPMN, deep", "tasks", 5, 1_000, Processes::deep),
          perUnit("BPMN, wide", "tasks", 5, 1_000, Processes::wide),
          perUnit("Events, published", "events", 5, 500, Publishing::new),
          perUnit("Events, incoming", "KiB", 1, 1_024, Triggering::new),
          row("Schedules", "schedules", 10, 1_000, "runs", Schedules::rate),
          reads("Find", "steps", 5, 1_000, Reads::find),
          reads("History", "steps", 5, 1_000, Reads::history),
          reads("Search by attribute", "stored", 100, 5_000, Reads::byAttribute),
          reads("Search, newest page", "stored", 100, 5_000, Reads::newestPage),
          row("Start-up", "definitions", 1, 1_000, "start-ups", Feature.calledBy(1, StartUp::new)),
          durable("Purge", 500, 5_000, (site, size, length) -> Purge.rate(site, size)),
          durable("Recovery", 200, 5_000, (site, size, length) -> Recovery.rate(site, size)));

  private static Row<Lane> perUnit(
      String what, String unit, int small, int large, Feature feature) {
    return row(what, unit, small, large, unit, Feature.calledBy(CALLERS, feature).perUnit());
  }

  private static Row<Lane> reads(
      String what, String sizeUnit, int small, int large, Feature feature) {
    return row(what, sizeUnit, small, large, "reads", Feature.calledBy(CALLERS, feature));
  }

  private static Row<Lane> row(
      String what, String sizeUnit, int small, int large, String unit, Trial trial) {
    return new Row<>(what, sizeUnit, small, large, unit, lane -> Optional.of(trial));
  }

  /** It takes a second node, so the store must outlive the first. */
  private static Row<Lane> durable(String what, int small, int large, Trial trial) {
    return new Row<>(
        what,
        "sagas",
        small,
        large,
        "sagas",
        lane -> lane == Lane.MEMORY ? Optional.empty() : Optional.of(trial));
  }

  @Override
  public void run(Harness harness) throws Exception {
    Report report = harness.report();
    report.condition(
        "The sweep has "
            + CALLERS
            + " callers, and one round of an eighth of the time, or of one call each, for each figure. Only the fan-out, the parked workflow and the purged saga are annotated; the rest are built.");
    report.condition(
        "In the sweep, each schedule is due every millisecond. Start-up has one caller, and includes one saga and the stop. Recovery is timed from the start of a node, after another was stopped in the first of five steps.");
    List<Lane> lanes =
        harness.settings().givenStore().map(List::of).orElseGet(() -> Stores.installed(report));
    List<Column<Lane>> columns =
        lanes.stream().map(lane -> new Column<>(lane, Titles.of(lane), lane)).toList();
    if (harness.settings().givenStore().isPresent()) {
      report.keepOtherCells();
    }
    new Matrix<>(harness, ROWS, columns).run(harness.settings().round().dividedBy(8));
  }
}
