package dev.belay.benchmarks.operations;

import dev.belay.ExecutionStatus;
import dev.belay.Search;
import dev.belay.benchmarks.engines.BelaySagas;
import dev.belay.benchmarks.engines.FiveStepSaga;
import dev.belay.benchmarks.engines.Work;
import dev.belay.benchmarks.engines.Workload;
import dev.belay.benchmarks.harness.Check;
import dev.belay.benchmarks.harness.Contender;
import dev.belay.benchmarks.harness.Harness;
import dev.belay.benchmarks.harness.Load;
import dev.belay.benchmarks.harness.Race;
import dev.belay.benchmarks.harness.Scenario;
import dev.belay.benchmarks.harness.Site;
import dev.belay.testbed.Lane;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The five-step saga started through REST, beside the same started in the process. */
public final class RestStarts implements Scenario {

  @Override
  public void run(Harness harness) throws Exception {
    Lane store = harness.settings().store();
    harness
        .report()
        .condition(
            "The HTTP clients share the cores with the server. Each answer holds the ended saga with its steps.");
    Race.run(
            harness,
            List.of(
                BelaySagas.on(store, Workload.OK),
                Contender.belay("Belay through REST", store, Served::new)))
        .reportRates("sagas/s");
  }

  private static final class Served implements Load {
    private final Work work = new Work(Workload.OK);
    private final ServedNode served;

    Served(Site site) {
      served = new ServedNode(site.node(new FiveStepSaga(work)));
    }

    @Override
    public void call(long number) throws Exception {
      JsonNode answer =
          served.post("/sagas/" + FiveStepSaga.NAME, Map.of("input", Map.of("number", number)));
      Check.equal("the status in the answer", "COMPLETED", answer.path("status").asString());
    }

    @Override
    public void check(long sagas) {
      work.checkRan(sagas);
      Check.stored(
          served.node(),
          Search.all(),
          sagas,
          saga -> Check.status(ExecutionStatus.COMPLETED, saga));
    }

    @Override
    public void close() {
      served.close();
    }
  }
}
