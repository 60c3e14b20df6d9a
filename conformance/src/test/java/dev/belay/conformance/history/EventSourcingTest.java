package dev.belay.conformance.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.Definition;
import dev.belay.Execution;
import dev.belay.ExecutionStatus;
import dev.belay.OrchestrationEvents;
import dev.belay.Orchestrator;
import dev.belay.OrchestratorBuilder;
import dev.belay.PayloadCodec;
import dev.belay.SagaInFlightException;
import dev.belay.StartOptions;
import dev.belay.StoreOptions;
import dev.belay.internal.client.Assembly;
import dev.belay.internal.client.Wiring;
import dev.belay.internal.machine.Json;
import dev.belay.internal.machine.Tags;
import dev.belay.internal.store.Catalog;
import dev.belay.internal.store.Commit;
import dev.belay.internal.store.Header;
import dev.belay.internal.store.Journal;
import dev.belay.internal.store.Store;
import dev.belay.internal.store.Tail;
import dev.belay.internal.store.Verdict;
import dev.belay.saga.SagaBuilder;
import dev.belay.testbed.EveryLane;
import dev.belay.testbed.Lane;
import dev.belay.workflow.Items;
import dev.belay.workflow.WorkflowBuilder;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/**
 * What follows from every store keeping journals: snapshots, a read model that can be rebuilt, and
 * a codec.
 */
class EventSourcingTest {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final String SECRET = "4111-1111-1111-1111";

  private final AtomicLong bytesRead = new AtomicLong();
  private Store store;

  @AfterEach
  void close() {
    if (store != null) {
      store.close();
    }
  }

  private void open(Lane lane) {
    store = Assembly.open(lane.freshUrl(), StoreOptions.defaults());
  }

  private Object counted(Object answer) {
    if (answer instanceof List<?> list) {
      for (Object item : list) {
        if (item instanceof Journal journal) {
          journal.commits().forEach(commit -> bytesRead.addAndGet(commit.body().length));
        }
      }
    }
    return answer;
  }

  /** A node that leaves the store open when it closes. */
  private OrchestratorBuilder node() {
    Store kept =
        (Store)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Store.class},
                (self, method, arguments) ->
                    method.getName().equals("close")
                        ? null
                        : counted(method.invoke(store, arguments)));
    Definition approval =
        WorkflowBuilder.workflow("approval")
            .step("ask")
            .handler(context -> context.input(String.class))
            .add()
            .step("decide")
            .dependsOn("ask")
            .waitForSignal("decision")
            .handler(context -> context.variable("signals.decision", String.class).orElseThrow())
            .add()
            .build();
    Definition retried =
        SagaBuilder.saga("retried")
            .step("call")
            .retry(250)
            .backoff(Duration.ZERO)
            .handler(
                context -> {
                  if (context.attempt() <= 250) {
                    throw new IllegalStateException("not yet");
                  }
                  return context.attempt();
                })
            .add()
            .build();
    return Orchestrator.builder()
        .register(
            approval,
            retried,
            new Wiring() {
              @Override
              public Store store(Supplier<Store> configured) {
                return kept;
              }
            });
  }

  private List<Commit> read(Tail tail) {
    return store.read(List.of(tail)).getFirst().commits();
  }

  @ParameterizedTest
  @EveryLane
  void aLongJournalLoadsFromItsSnapshotAndKeepsItsHistory(Lane lane) {
    open(lane);
    try (Orchestrator belay = node().snapshotThreshold(20).build()) {
      belay.start("retried", null, StartOptions.id("long"));

      assertThat(read(Tail.whole("long"))).hasSizeGreaterThan(250);
      assertThat(read(Tail.toLoad("long"))).hasSizeLessThanOrEqualTo(20);
      assertThat(belay.find("long").orElseThrow().result("call", Integer.class)).isEqualTo(251);
      assertThat(belay.history("long"))
          .filteredOn(entry -> entry.type().equals("failed"))
          .hasSize(250);
    }
  }

  @Test
  void aParentThatParksForEachChildIsNotLoadedForEach() {
    open(Lane.MEMORY);
    int children = 300;
    Definition child =
        WorkflowBuilder.workflow("child")
            .step("nap")
            .waitForTimer(Duration.ofMillis(1))
            .add()
            .build();
    Definition parent =
        WorkflowBuilder.workflow("parent")
            .step("go")
            .waitForSignal("go")
            .add()
            .step("each")
            .dependsOn("go")
            .forEach(Items.input("items", Integer.class))
            .concurrency(1)
            .child("child", (context, item) -> item)
            .add()
            .build();
    CompletableFuture<ExecutionStatus> ended = new CompletableFuture<>();
    OrchestrationEvents hook =
        new OrchestrationEvents() {
          @Override
          public void onCompleted(String name, String id, ExecutionStatus status, Duration took) {
            if (id.equals("p")) {
              ended.complete(status);
            }
          }
        };
    try (Orchestrator belay = node().register(child, parent, hook).build()) {
      belay.start(
          "parent",
          Map.of("items", IntStream.range(0, children).boxed().toList()),
          StartOptions.id("p"));
      belay.signal("p", "go", true);

      assertThat(ended).succeedsWithin(PATIENCE).isEqualTo(ExecutionStatus.COMPLETED);
      long stored = read(Tail.whole("p")).stream().mapToLong(commit -> commit.body().length).sum();
      assertThat(bytesRead.get()).isLessThan(3 * stored);
    }
  }

  @ParameterizedTest
  @EveryLane
  void aNodeThatParkedAnExecutionSeesWhatAnotherHasWrittenSince(Lane lane) {
    open(lane);
    try (Orchestrator one = node().snapshotThreshold(2).build();
        Orchestrator other = node().snapshotThreshold(2).build()) {
      Execution started = one.start("approval", "x", StartOptions.id("a"));
      for (int i = 0; i < 5; i++) {
        one.upsertSearchAttributes("a", Map.of("one", i));
        one.upsertSearchAttributes("a", Map.of("again", i));
        other.upsertSearchAttributes("a", Map.of("other", i));
      }
      one.signal("a", "decision", "yes");

      assertThat(one.await("a", PATIENCE).searchAttributes())
          .isEqualTo(Map.of("one", 4, "again", 4, "other", 4));
      assertThat(started.status()).isEqualTo(ExecutionStatus.WAITING);
      assertThat(started.searchAttributes()).isEmpty();
    }
  }

  @Test
  void tenThousandEventsLoadAsFewBytesAsAShortJournal() {
    open(Lane.MEMORY);
    try (Orchestrator belay = node().build()) {
      belay.start("approval", "x", StartOptions.id("long"));
      for (int i = 0; i < 10_000; i++) {
        belay.upsertSearchAttributes("long", Map.of("n", i));
      }

      assertThat(read(Tail.toLoad("long")).stream().mapToInt(commit -> commit.body().length).sum())
          .isLessThan(10_000);
      belay.signal("long", "decision", "yes");
      assertThat(belay.await("long", PATIENCE).searchAttributes())
          .containsExactly(Map.entry("n", 9_999));
    }
  }

  @ParameterizedTest
  @EveryLane
  void aRebuiltReadModelIsIdentical(Lane lane) {
    open(lane);
    try (Orchestrator belay = node().snapshotThreshold(3).scheduler(false).build()) {
      belay.start("approval", "x", StartOptions.id("holder").key("k"));
      belay.start(
          "approval", "x", StartOptions.id("in-line").key("k", StartOptions.WhenKeyTaken.QUEUE));
      belay.start("approval", "x", StartOptions.id("delayed").delay(Duration.ofDays(1)));
      belay.start("approval", null, StartOptions.id("dead"));
      for (int i = 0; i < 40; i++) {
        belay.upsertSearchAttributes("holder", Map.of("n", i));
      }
    }
    List<Object> before = readModel();
    for (String id : store.catalog().journals(null, 100).items()) {
      Commit last = read(Tail.whole(id)).getLast();
      Header wrong =
          new Header(
              "wrong",
              1,
              ExecutionStatus.CONFIRMED,
              Header.NOBODY,
              Header.NEVER,
              1,
              Header.NEVER,
              null,
              0);
      assertThat(
              store.restore(id, last.sequence(), last.token(), wrong, List.of("wrong"), List.of()))
          .isEqualTo(Verdict.COMMITTED);
    }
    assertThat(readModel()).isNotEqualTo(before);

    try (Orchestrator belay = node().scheduler(false).build()) {
      assertThat(belay.rebuildReadModel()).isEqualTo(4);

      assertThat(readModel()).isEqualTo(before);
      assertThatThrownBy(() -> belay.start("approval", "x", StartOptions.defaults().key("k")))
          .isInstanceOf(SagaInFlightException.class);
    }
  }

  /** The answer to each kind of question that the store does not answer from a journal. */
  private List<Object> readModel() {
    List<Catalog.Filter> filters = new ArrayList<>();
    for (ExecutionStatus status : ExecutionStatus.values()) {
      filters.add(new Catalog.Filter("approval", Set.of(status), List.of()));
    }
    Stream.of("wrong", Tags.DEAD_LETTER, Tags.keyGate("k"), Tags.attribute("n", new Json("39")))
        .map(Catalog.Filter::tagged)
        .forEach(filters::add);
    List<Object> answers = new ArrayList<>();
    filters.forEach(
        filter ->
            answers.add(
                store.catalog().search(filter, Catalog.Order.OLDEST_FIRST, null, 100).items()));
    answers.add(store.locks(Tags.keyGate("k"), 0));
    answers.add(store.catalog().due(Header.NEVER - 1, 100));
    answers.add(read(Tail.toLoad("holder")).getFirst().sequence());
    return answers;
  }

  @ParameterizedTest
  @EveryLane
  void encryptedPayloadsSurviveAKeyRotation(Lane lane) {
    open(lane);
    byte[] old = "0123456789abcdef".getBytes(StandardCharsets.US_ASCII);
    byte[] fresh = "fedcba9876543210fedcba9876543210".getBytes(StandardCharsets.US_ASCII);
    try (Orchestrator belay = node().build()) {
      belay.start("approval", "before encryption", StartOptions.id("plain"));
    }
    try (Orchestrator belay =
        node().payloadCodec(PayloadCodec.aesGcm("old", Map.of("old", old))).build()) {
      belay.start("approval", SECRET, StartOptions.id("secret").header("card", SECRET));
    }

    try (Orchestrator belay =
        node().payloadCodec(PayloadCodec.aesGcm("new", Map.of("old", old, "new", fresh))).build()) {
      belay.signal("secret", "decision", SECRET + "!");
      belay.signal("plain", "decision", "yes");

      assertThat(belay.await("secret", PATIENCE).result("decide", String.class))
          .isEqualTo(SECRET + "!");
      assertThat(belay.await("plain", PATIENCE).result("ask", String.class))
          .isEqualTo("before encryption");
      assertThat(belay.history("secret").toString()).contains(SECRET);
    }
    assertThat(read(Tail.whole("secret")))
        .noneMatch(
            commit -> new String(commit.body(), StandardCharsets.ISO_8859_1).contains(SECRET));
    try (Orchestrator belay =
        node().payloadCodec(PayloadCodec.aesGcm("new", Map.of("new", fresh))).build()) {
      assertThatThrownBy(() -> belay.find("secret"))
          .hasMessageContainingAll("'secret'", "key 'old'");
    }
    try (Orchestrator belay = node().build()) {
      assertThatThrownBy(() -> belay.find("secret")).hasMessageContaining("payload codec");
    }
  }
}
