package dev.belay.benchmarks.features;

import dev.belay.Definition;
import dev.belay.Execution;
import dev.belay.ExecutionStatus;
import dev.belay.Orchestrator;
import dev.belay.OrchestratorBuilder;
import dev.belay.Search;
import dev.belay.StartOptions;
import dev.belay.benchmarks.engines.Work;
import dev.belay.benchmarks.harness.Check;
import dev.belay.benchmarks.harness.Load;
import dev.belay.benchmarks.harness.Site;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;

/** Runs one definition to its end. Its steps and undos count their calls. */
public final class Runs implements Load {
  /** The name of the definition that is measured. */
  public static final String NAME = "measured";

  private final LongAdder tasks = new LongAdder();
  private final long tasksEach;
  private final ExecutionStatus outcome;
  private final Object input;
  private final Orchestrator belay;

  /**
   * Starts a node.
   *
   * @param definitions given the counter, makes the one called {@link #NAME} and any that it needs
   */
  Runs(
      Site site,
      Object input,
      long tasksEach,
      ExecutionStatus outcome,
      Function<LongAdder, List<?>> definitions) {
    this(site.builder(), input, tasksEach, outcome, definitions);
  }

  Runs(
      OrchestratorBuilder node,
      Object input,
      long tasksEach,
      ExecutionStatus outcome,
      Function<LongAdder, List<?>> definitions) {
    this.tasksEach = tasksEach;
    this.outcome = outcome;
    this.input = input;
    belay = node.register(definitions.apply(tasks).toArray()).build();
  }

  /** One definition that takes no input. */
  static Runs of(
      Site site,
      long tasksEach,
      ExecutionStatus outcome,
      Function<LongAdder, Definition> definition) {
    return new Runs(site, Map.of(), tasksEach, outcome, tasks -> List.of(definition.apply(tasks)));
  }

  static String task(LongAdder tasks) {
    tasks.increment();
    return Work.RESULT;
  }

  static String id(int step) {
    return "step" + step;
  }

  /** What a step in a row depends on. */
  static String[] before(int step) {
    return step == 0 ? new String[0] : new String[] {id(step - 1)};
  }

  Orchestrator belay() {
    return belay;
  }

  Execution run(StartOptions options) {
    return finish(belay.start(NAME, input, options));
  }

  Execution finish(Execution run) {
    Execution ended =
        run.status().isEnded() ? run : belay.await(run.correlationId(), Check.PATIENCE);
    Check.status(outcome, ended);
    return ended;
  }

  @Override
  public void call(long number) {
    run(StartOptions.defaults());
  }

  @Override
  public void check(long calls) {
    Check.equal("calls of steps and undos", calls * tasksEach, tasks.sum());
    Check.stored(belay, Search.all().name(NAME), calls, stored -> Check.status(outcome, stored));
  }

  @Override
  public void close() {
    belay.close();
  }
}
