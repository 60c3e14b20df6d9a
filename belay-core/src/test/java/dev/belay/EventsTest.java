package dev.belay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.belay.internal.client.Wiring;
import dev.belay.internal.machine.Tags;
import dev.belay.internal.memory.MemoryStore;
import dev.belay.internal.store.Catalog;
import dev.belay.internal.store.Store;
import dev.belay.saga.SagaBuilder;
import dev.belay.tcc.TccBuilder;
import dev.belay.workflow.Items;
import dev.belay.workflow.WorkflowBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class EventsTest {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final Store store = new MemoryStore(System::currentTimeMillis);
  private final List<PublishedEvent> offered = new CopyOnWriteArrayList<>();
  private final List<PublishedEvent> taken = new CopyOnWriteArrayList<>();
  private volatile boolean brokerIsUp = true;

  private final EventPublisher broker =
      event -> {
        offered.add(event);
        if (!brokerIsUp) {
          throw new IllegalStateException("no broker");
        }
        taken.add(event);
        return CompletableFuture.completedFuture(true);
      };

  private static Definition checkout() {
    return SagaBuilder.saga("checkout")
        .step("charge")
        .handler(context -> Map.of("receipt", "r-1"))
        .event("payments", "payment.captured", "orderId")
        .add()
        .step("ship")
        .dependsOn("charge")
        .run(context -> context.input("carrier", String.class))
        .add()
        .build();
  }

  private OrchestratorBuilder node(Object... registered) {
    return Orchestrator.builder()
        .register(registered)
        .register(
            new Wiring() {
              @Override
              public Store store(Supplier<Store> configured) {
                return store;
              }
            });
  }

  private List<String> awaitTypes(int count) {
    await().atMost(PATIENCE).pollInterval(Duration.ofMillis(10)).until(() -> taken.size() >= count);
    return taken.stream()
        .map(event -> event.type() + (event.stepId() == null ? "" : " " + event.stepId()))
        .toList();
  }

  @Test
  void lifecycleEventsFollowTheCommitsInOrder() {
    try (Orchestrator belay = node(checkout(), broker).events(true).build()) {
      belay.start("checkout", Map.of("orderId", 7), StartOptions.id("o").header("tenant", "t"));

      assertThat(awaitTypes(5))
          .containsExactly(
              "EXECUTION_STARTED",
              "STEP_COMPLETED charge",
              "payment.captured charge",
              "STEP_FAILED ship",
              "EXECUTION_COMPLETED");
      assertThat(taken).extracting(PublishedEvent::id).doesNotHaveDuplicates();
      PublishedEvent last = taken.getLast();
      assertThat(last.topic()).isEqualTo("orchestration");
      assertThat(last.key()).isEqualTo("o");
      assertThat(last.headers()).containsEntry("tenant", "t");
      assertThat(last.data())
          .contains("\"status\":\"FAILED\"", "\"correlationId\":\"o\"", "carrier");
    }
  }

  @Test
  void aFanOutThatFailsIsAnnouncedOnceWithTheErrorOfItsItem() {
    Definition mailing =
        WorkflowBuilder.workflow("mailing")
            .step("send")
            .forEach(Items.input("to", String.class))
            .run(
                (context, to) -> {
                  throw new IllegalStateException("no mailbox");
                })
            .add()
            .build();
    try (Orchestrator belay = node(mailing, broker).events(true).build()) {
      belay.start("mailing", Map.of("to", List.of("ada", "grace")));

      assertThat(awaitTypes(3))
          .containsExactly("EXECUTION_STARTED", "STEP_FAILED send", "EXECUTION_COMPLETED");
      assertThat(taken.get(1).data()).contains("no mailbox");
    }
  }

  @Test
  void credentialsInAnErrorAreNotPublished() {
    Definition refund =
        SagaBuilder.saga("refund")
            .step("call")
            .run(
                context -> {
                  throw new IllegalStateException(
                      "401 from https://shop:hunter2@bank/?api_key=k-77&order=7");
                })
            .add()
            .build();
    try (Orchestrator belay = node(refund, broker).events(true).build()) {
      Execution failed = belay.start("refund", Map.of());

      assertThat(awaitTypes(3))
          .containsExactly("EXECUTION_STARTED", "STEP_FAILED call", "EXECUTION_COMPLETED");
      assertThat(List.of(taken.get(1).data(), taken.get(2).data()))
          .allSatisfy(
              data ->
                  assertThat(data)
                      .contains("401 from https://shop:******@bank/?api_key=******&order=7"));
      assertThat(failed.error().orElseThrow().message()).contains("hunter2");
    }
  }

  @Test
  void aStepsOwnEventNeedsNoSwitchAndCarriesItsResultAndKey() {
    try (Orchestrator belay = node(checkout(), broker).build()) {
      belay.start("checkout", Map.of("orderId", 7, "carrier", "rail"));
    }

    assertThat(taken)
        .extracting(PublishedEvent::topic, PublishedEvent::key, PublishedEvent::data)
        .containsExactly(tuple("payments", "7", "{\"receipt\":\"r-1\"}"));
  }

  @Test
  void aParticipantsEventWaitsForItsConfirm() {
    TccBuilder transfer = TccBuilder.tcc("transfer").retry(0);
    transfer
        .participant("debit")
        .handler(context -> "held")
        .confirm(context -> {})
        .cancel(context -> {})
        .event("bank", "debited");
    transfer
        .participant("credit")
        .handler(context -> context.input("to", String.class))
        .confirm(context -> {})
        .cancel(context -> {});
    try (Orchestrator belay = node(transfer.build(), broker).build()) {
      belay.start("transfer", Map.of(), StartOptions.id("cancelled"));
      belay.start("transfer", Map.of("to", "b"), StartOptions.id("confirmed"));
    }

    assertThat(taken).extracting(PublishedEvent::correlationId).containsExactly("confirmed");
  }

  @Test
  void aWorkflowAnnouncesItsStepsOnlyIfItSaysSo() {
    Definition quiet = WorkflowBuilder.workflow("quiet").step("a").run(context -> {}).add().build();
    Definition loud =
        WorkflowBuilder.workflow("loud").publishEvents().step("a").run(context -> {}).add().build();
    try (Orchestrator belay = node(quiet, loud, broker).events(true).build()) {
      belay.start("quiet", null);
      belay.start("loud", null);
    }

    assertThat(taken)
        .filteredOn(event -> event.type().equals("STEP_COMPLETED"))
        .extracting(PublishedEvent::definition)
        .containsExactly("loud");
  }

  @Test
  void eventsOutlastTheBrokerAndTheNodeUnderTheSameIds() {
    brokerIsUp = false;
    try (Orchestrator belay =
        node(checkout(), broker).events(true).retention(Duration.ZERO).build()) {
      Execution order = belay.start("checkout", Map.of("orderId", 7, "carrier", "rail"));
      belay.tick();

      assertThat(order.status()).isEqualTo(ExecutionStatus.COMPLETED);
      assertThat(belay.find(order.correlationId())).isPresent();
    }
    assertThat(store.catalog().count(Catalog.Filter.tagged(Tags.UNPUBLISHED), 10)).isOne();
    brokerIsUp = true;

    try (Orchestrator next = node(checkout(), broker).events(true).build()) {
      assertThat(awaitTypes(5))
          .containsExactly(
              "EXECUTION_STARTED",
              "STEP_COMPLETED charge",
              "payment.captured charge",
              "STEP_COMPLETED ship",
              "EXECUTION_COMPLETED");
      assertThat(next.deadLetters().list()).isEmpty();
    }
    assertThat(taken.getFirst()).isEqualTo(offered.getFirst());
    assertThat(store.catalog().count(Catalog.Filter.tagged(Tags.UNPUBLISHED), 10)).isZero();
  }

  @Test
  void aCallerDoesNotWaitForTheBroker() {
    CompletableFuture<Boolean> answer = new CompletableFuture<>();
    EventPublisher silent =
        event -> {
          offered.add(event);
          return answer;
        };
    try (Orchestrator belay = node(checkout(), silent).events(true).build()) {
      Execution order = belay.start("checkout", Map.of("orderId", 7, "carrier", "rail"));

      assertThat(order.status()).isEqualTo(ExecutionStatus.COMPLETED);
      assertThat(belay.history(order.correlationId()))
          .extracting(HistoryEntry::type)
          .doesNotContain("released");
      answer.complete(true);
    }
    assertThat(offered).hasSize(5);
  }

  @Test
  void eventsWithoutAPublisherAreRefused() {
    assertThatThrownBy(() -> node(checkout()).events(true).build())
        .isInstanceOf(TopologyValidationException.class)
        .hasMessageContainingAll("Events are on", "Step 'charge' of 'checkout'", "EventPublisher");
  }
}
