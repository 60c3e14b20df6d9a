package dev.belay.conformance.behaviour;

import static dev.belay.ExecutionStatus.COMPLETED;
import static dev.belay.workflow.WorkflowBuilder.workflow;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.Execution;
import dev.belay.InvalidInputException;
import dev.belay.StepStatus;
import dev.belay.workflow.FanOutBuilder;
import dev.belay.workflow.Items;
import dev.belay.workflow.WorkflowBuilder;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FanOutTest extends Behaviour {
  private static final Map<String, List<Integer>> FOUR = Map.of("items", List.of(0, 1, 2, 3));

  private FanOutBuilder<Integer, Integer> each() {
    return workflow("w").step("each", Integer.class).forEach(Items.input("items", Integer.class));
  }

  @Test
  void itemsRunUnderTheCapWithTheirOwnKeysAndResultsComeInListOrder() {
    FanOutBuilder<Integer, Integer> each =
        each()
            .concurrency(2)
            .handler(
                (ctx, item) -> {
                  if (item == 0) {
                    gate.pass();
                  }
                  assertThat(current().steps())
                      .filteredOn(
                          step -> step.id().contains("[") && step.status() == StepStatus.RUNNING)
                      .hasSizeLessThanOrEqualTo(2);
                  log.add(ctx.idempotencyKey());
                  return item * 10;
                });
    boot(each.add());

    submit("w", FOUR);
    eventually(() -> assertThat(log).hasSize(3));
    gate.open();

    assertThat(end().result(each)).containsExactly(0, 10, 20, 30);
    assertThat(log).doesNotHaveDuplicates();
  }

  @Test
  void aCrashRepeatsOnlyTheItemThatWasRunning() {
    WorkflowBuilder flow =
        each()
            .concurrency(1)
            .run(
                (ctx, item) -> {
                  log.add("" + item);
                  if (item == 2 && ctx.attempt() == 1) {
                    gate.pass();
                  }
                })
            .add();
    boot(flow);
    submit("w", FOUR);
    gate.awaitArrivals(1);

    crash();
    boot(flow);

    assertThat(end().status()).isEqualTo(COMPLETED);
    assertThat(log).containsExactly("0", "1", "2", "2", "3");
  }

  @Test
  void aFailedItemStopsTheRestAndAnItemThatCannotBeUndoneIsNamed() {
    boot(
        each()
            .concurrency(1)
            .run((ctx, item) -> (item == 2 ? fails("do 2") : logs("do " + item)).accept(ctx))
            .compensation(
                (ctx, item) -> (item == 1 ? fails("undo 1") : logs("undo " + item)).accept(ctx))
            .add());

    Execution ended = finish("w", FOUR);

    assertThat(log).containsExactly("do 0", "do 1", "do 2", "undo 1", "undo 0");
    assertThat(ended.error().orElseThrow().stepId()).isEqualTo("each[2]");
    assertThat(ended.uncompensatedSteps()).containsExactly("each[1]");
  }

  @Test
  void anEmptyListGivesAnEmptyResultAndALongOneEveryResult() {
    FanOutBuilder<Integer, Integer> each = each().handler((ctx, item) -> item);
    boot(each.add());

    for (int size : List.of(0, 2000)) {
      List<Integer> items = IntStream.range(0, size).boxed().toList();
      assertThat(finish("w", Map.of("items", items)).result(each)).isEqualTo(items);
    }
  }

  @Test
  void anItemOfTheWrongTypeInTheInputIsRefusedAtTheStart() {
    boot(each().run((ctx, item) -> log.add("ran")).add());

    assertThatThrownBy(() -> start("w", Map.of("items", List.of(1, "two"))))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("'items'", "[1]");
    assertThat(log).isEmpty();
  }

  @Test
  void aSignalWhosePayloadIsNoListFailsTheStepAndSaysSo() {
    boot(
        workflow("w")
            .step("each")
            .waitForSignal("go")
            .forEach(Items.variable("signals.go", String.class))
            .run((ctx, item) -> {})
            .add());
    start("w", null);

    belay.signal(ID, "go", "text");

    assertThat(end().error().orElseThrow().message()).contains("payload of signal 'go'", "list");
  }
}
