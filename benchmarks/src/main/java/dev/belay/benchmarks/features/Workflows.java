package dev.belay.benchmarks.features;

import dev.belay.Definition;
import dev.belay.ExecutionContext;
import dev.belay.ExecutionStatus;
import dev.belay.FromStep;
import dev.belay.Item;
import dev.belay.benchmarks.harness.Load;
import dev.belay.benchmarks.harness.Site;
import dev.belay.workflow.ForEach;
import dev.belay.workflow.Items;
import dev.belay.workflow.Workflow;
import dev.belay.workflow.WorkflowBuilder;
import dev.belay.workflow.WorkflowStep;
import dev.belay.workflow.WorkflowStepBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** Workflows that each lean on one feature. */
public final class Workflows {
  private static final int USUAL_CONCURRENCY = 16;

  private Workflows() {}

  /** A durable step for each item, and one that counts only if the results are in order. */
  @Workflow(id = Runs.NAME)
  public record Doubling(LongAdder tasks) {
    @WorkflowStep
    @ForEach(input = "items")
    public int twice(@Item int item) {
      tasks.increment();
      return 2 * item;
    }

    @WorkflowStep(dependsOn = "twice")
    public void collect(@FromStep("twice") List<Integer> results) {
      tasks.add(
          IntStream.range(0, results.size()).filter(item -> results.get(item) == 2 * item).count());
    }
  }

  public static Load fanOut(Site site, int items) {
    return new Runs(
        site,
        Inputs.items(items),
        2L * items,
        ExecutionStatus.COMPLETED,
        tasks -> List.of(new Doubling(tasks)));
  }

  /** A child of one step for each item. */
  public static Load children(Site site, int children) {
    return new Runs(
        site,
        Inputs.items(children),
        children,
        ExecutionStatus.COMPLETED,
        Workflows::parentAndChild);
  }

  /** One child at a time, each of which parks, so that the parent parks and wakes for each. */
  public static Load waitingChildren(Site site, int children) {
    return new Runs(
        site,
        Inputs.items(children),
        children,
        ExecutionStatus.COMPLETED,
        tasks ->
            List.of(
                WorkflowBuilder.workflow("child")
                    .step("only", String.class)
                    .waitForTimer(Duration.ofMillis(1))
                    .handler(context -> Runs.task(tasks))
                    .add()
                    .build(),
                parent(1)));
  }

  /** Each item sets a variable of its own. */
  public static Load fanOutWithVariables(Site site, int items) {
    return new Runs(
        site,
        Inputs.items(items),
        items,
        ExecutionStatus.COMPLETED,
        tasks ->
            List.of(
                WorkflowBuilder.workflow(Runs.NAME)
                    .step("each", String.class)
                    .forEach(Items.input("items", Integer.class))
                    .handler(
                        (context, item) -> {
                          context.setVariable("item" + item, item);
                          return Runs.task(tasks);
                        })
                    .add()
                    .build()));
  }

  public static List<Definition> parentAndChild(LongAdder tasks) {
    return List.of(
        WorkflowBuilder.workflow("child")
            .step("only", String.class)
            .handler(context -> Runs.task(tasks))
            .add()
            .build(),
        parent(USUAL_CONCURRENCY));
  }

  private static Definition parent(int concurrency) {
    return WorkflowBuilder.workflow(Runs.NAME)
        .step("each")
        .forEach(Items.input("items", Integer.class))
        .concurrency(concurrency)
        .child("child", (context, item) -> Map.of("item", item))
        .add()
        .build();
  }

  public static Load conditions(Site site, int steps) {
    return row(
        site,
        steps,
        (step, number) ->
            step.condition(number == 0 ? "true" : "results." + Runs.id(number - 1) + " != 'stop'"),
        (context, id) -> {});
  }

  public static Load variables(Site site, int steps) {
    return row(site, steps, (step, number) -> {}, (context, id) -> context.setVariable(id, id));
  }

  /** Each step changes the same attribute. */
  public static Load attributes(Site site, int steps) {
    return row(
        site,
        steps,
        (step, number) -> {},
        (context, id) -> context.setSearchAttribute("stage", id));
  }

  public static Load timers(Site site, int steps) {
    return row(
        site,
        steps,
        (step, number) -> step.waitForTimer(Duration.ofMillis(1)),
        (context, id) -> {});
  }

  private static Load row(
      Site site,
      int steps,
      ObjIntConsumer<WorkflowStepBuilder<String>> shape,
      BiConsumer<ExecutionContext, String> effect) {
    return Runs.of(
        site,
        steps,
        ExecutionStatus.COMPLETED,
        tasks -> {
          WorkflowBuilder workflow = WorkflowBuilder.workflow(Runs.NAME);
          for (int number = 0; number < steps; number++) {
            String id = Runs.id(number);
            shape.accept(
                workflow
                    .step(id, String.class)
                    .dependsOn(Runs.before(number))
                    .handler(
                        context -> {
                          effect.accept(context, id);
                          return Runs.task(tasks);
                        }),
                number);
          }
          return workflow.build();
        });
  }
}
