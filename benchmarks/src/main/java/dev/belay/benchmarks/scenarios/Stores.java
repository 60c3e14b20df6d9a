package dev.belay.benchmarks.scenarios;

import dev.belay.benchmarks.engines.BelaySagas;
import dev.belay.benchmarks.engines.DbosSagas;
import dev.belay.benchmarks.engines.Titles;
import dev.belay.benchmarks.engines.Workload;
import dev.belay.benchmarks.harness.Contender;
import dev.belay.benchmarks.harness.Harness;
import dev.belay.benchmarks.harness.Race;
import dev.belay.benchmarks.harness.Scenario;
import dev.belay.benchmarks.report.Report;
import dev.belay.testbed.Lane;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Belay on each store, against DBOS on PostgreSQL. */
public final class Stores implements Scenario {
  /** The stores that can run here. The report names the others. */
  static List<Lane> installed(Report report) {
    List<Lane> lanes = new ArrayList<>();
    for (Lane lane : Lane.values()) {
      if (lane.isInstalled()) {
        lanes.add(lane);
      } else {
        report.condition(Titles.belayOn(lane) + " is left out: its server is not installed.");
      }
    }
    return lanes;
  }

  @Override
  public void run(Harness harness) throws Exception {
    List<Contender> belays =
        installed(harness.report()).stream().map(lane -> BelaySagas.on(lane, Workload.OK)).toList();
    Contender dbos = DbosSagas.running(Workload.OK);
    Race race = Race.run(harness, Stream.concat(belays.stream(), Stream.of(dbos)).toList());
    race.reportRates("sagas/s");
    for (Contender belay : belays) {
      race.ratio(Race.Rounds::perSecond, belay, List.of(dbos))
          .ifPresent(times -> harness.report().atLeast(belay.title() + " / DBOS", times, 5, "x"));
    }
  }
}
