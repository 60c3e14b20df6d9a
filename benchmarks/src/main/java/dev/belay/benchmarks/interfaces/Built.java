package dev.belay.benchmarks.interfaces;

import dev.belay.Definition;
import dev.belay.benchmarks.features.Processes;
import dev.belay.benchmarks.features.Runs;
import dev.belay.benchmarks.features.Workflows;
import dev.belay.composition.CompositionBuilder;
import dev.belay.saga.SagaBuilder;
import dev.belay.tcc.TccBuilder;
import dev.belay.workflow.Items;
import dev.belay.workflow.WorkflowBuilder;
import java.util.List;

/** The definitions from builders. */
final class Built {
  private Built() {}

  static List<?> saga(Tally tally) {
    return List.of(threeSteps(Runs.NAME, tally));
  }

  private static Definition threeSteps(String name, Tally tally) {
    SagaBuilder saga = SagaBuilder.saga(name);
    saga.step("one", String.class)
        .handler(tally::step)
        .compensation((context, result) -> tally.step());
    saga.step("two", String.class)
        .dependsOn("one")
        .handler(context -> tally.step())
        .compensation((context, result) -> tally.step());
    saga.step("three", String.class).dependsOn("two").handler(tally::last);
    return saga.build();
  }

  static List<?> tcc(Tally tally) {
    TccBuilder tcc = TccBuilder.tcc(Runs.NAME);
    for (String id : List.of("debit", "credit")) {
      tcc.participant(id, String.class)
          .handler(tally::step)
          .confirm((context, hold) -> tally.step())
          .cancel((context, hold) -> {});
    }
    return List.of(tcc.build());
  }

  static List<?> signalled(Tally tally) {
    WorkflowBuilder workflow = WorkflowBuilder.workflow(Runs.NAME);
    workflow.step("before", String.class).handler(context -> tally.step());
    workflow
        .step("after", String.class)
        .dependsOn("before")
        .waitForSignal(Calls.SIGNAL, String.class)
        .handler(context -> tally.step(context.signal(Calls.SIGNAL, String.class)));
    return List.of(workflow.build());
  }

  static List<?> fanOut(Tally tally) {
    return List.of(
        WorkflowBuilder.workflow(Runs.NAME)
            .step("each", String.class)
            .forEach(Items.input("items", Integer.class))
            .handler((context, item) -> tally.step())
            .add()
            .build());
  }

  static List<?> children(Tally tally) {
    return Workflows.parentAndChild(tally.tasks());
  }

  static List<?> composition(Tally tally) {
    CompositionBuilder both = CompositionBuilder.composition(Runs.NAME).triggerEventType(Runs.NAME);
    both.member("first", "member");
    both.member("second", "member").dependsOn("first");
    return List.of(both.build(), threeSteps("member", tally));
  }

  static List<?> process(Tally tally) {
    return List.of(
        Processes.inARow(3)
            .triggerEventType(Runs.NAME)
            .handler(
                Processes.HANDLER,
                task -> tally.step(task.variable("text", String.class).orElseThrow()))
            .build());
  }

  static List<?> tagged(Tally tally) {
    return List.of(WorkflowBuilder.workflow(Runs.NAME).step("tag").run(tally::tag).add().build());
  }
}
