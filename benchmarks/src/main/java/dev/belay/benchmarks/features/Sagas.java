package dev.belay.benchmarks.features;

import dev.belay.ExecutionStatus;
import dev.belay.StepRef;
import dev.belay.benchmarks.harness.Load;
import dev.belay.benchmarks.harness.Site;
import dev.belay.composition.CompositionBuilder;
import dev.belay.saga.SagaBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** Sagas of several shapes. */
public final class Sagas {
  private Sagas() {}

  public static Load deep(Site site, int steps) {
    return inARow(site, steps);
  }

  static Runs inARow(Site site, int steps) {
    return Runs.of(
        site, steps, ExecutionStatus.COMPLETED, tasks -> row(Runs.NAME, steps, tasks).build());
  }

  public static Load wide(Site site, int steps) {
    return Runs.of(
        site,
        steps,
        ExecutionStatus.COMPLETED,
        tasks -> {
          SagaBuilder saga = SagaBuilder.saga(Runs.NAME);
          for (int step = 0; step < steps; step++) {
            saga.step(Runs.id(step), String.class).handler(context -> Runs.task(tasks));
          }
          return saga.build();
        });
  }

  public static Load rolledBack(Site site, int undos) {
    return Runs.of(
        site,
        2L * undos,
        ExecutionStatus.FAILED,
        tasks -> {
          SagaBuilder saga = row(Runs.NAME, undos, tasks);
          saga.step("last")
              .dependsOn(Runs.before(undos))
              .run(
                  context -> {
                    throw new IllegalStateException("Declined.");
                  });
          return saga.build();
        });
  }

  /** One step that succeeds at its last attempt. */
  public static Load retried(Site site, int attempts) {
    return Runs.of(
        site,
        attempts,
        ExecutionStatus.COMPLETED,
        tasks ->
            SagaBuilder.saga(Runs.NAME)
                .step("flaky")
                .retry(attempts - 1)
                .backoff(Duration.ZERO)
                .run(
                    context -> {
                      tasks.increment();
                      if (context.attempt() < attempts) {
                        throw new IllegalStateException("Not yet.");
                      }
                    })
                .add()
                .build());
  }

  /** The input is returned by one step and read by the next. */
  public static Load payload(Site site, int kib) {
    return echoing(site, kib);
  }

  static Runs echoing(Site site, int kib) {
    String text = Inputs.text(kib);
    return new Runs(
        site,
        Map.of("text", text),
        1,
        ExecutionStatus.COMPLETED,
        tasks -> {
          SagaBuilder saga = SagaBuilder.saga(Runs.NAME).triggerEventType(Runs.NAME);
          StepRef<String> echo =
              saga.step("echo", String.class)
                  .handler(context -> context.input("text", String.class));
          saga.step("read")
              .dependsOn(echo)
              .run(context -> tasks.add(text.equals(context.result(echo)) ? 1 : 0));
          return List.of(saga.build());
        });
  }

  /** Members in a row, each a saga of one step. */
  public static Load composition(Site site, int members) {
    return new Runs(
        site,
        Map.of(),
        members,
        ExecutionStatus.COMPLETED,
        tasks -> {
          CompositionBuilder composition = CompositionBuilder.composition(Runs.NAME);
          for (int member = 0; member < members; member++) {
            composition.member(Runs.id(member), "member").dependsOn(Runs.before(member));
          }
          return List.of(composition.build(), row("member", 1, tasks).build());
        });
  }

  static SagaBuilder row(String name, int steps, LongAdder tasks) {
    SagaBuilder saga = SagaBuilder.saga(name);
    for (int step = 0; step < steps; step++) {
      saga.step(Runs.id(step), String.class)
          .dependsOn(Runs.before(step))
          .handler(context -> Runs.task(tasks))
          .compensation((context, result) -> tasks.increment());
    }
    return saga;
  }
}
