package dev.belay.examples.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.belay.Execution;
import dev.belay.ExecutionStatus;
import dev.belay.Orchestrator;
import dev.belay.Search;
import dev.belay.StepStatus;
import dev.belay.StepSummary;
import dev.belay.testbed.DurableLanes;
import dev.belay.testbed.Jdk;
import dev.belay.testbed.Lane;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/**
 * Kills the real demo, in a process of its own, at seeded random points. The shop logs each step
 * and undo before it touches a table, straight to a file, so the log outlives the process.
 */
class KilledDemoTest {
  private static final long SEED = Long.getLong("belay.seed", 1);
  private static final int KILLS = Integer.getInteger("belay.kills", 2);
  private static final int ORDERS = 800 * KILLS;
  private static final String CALL = "DEBUG " + Database.class.getName() + " - ";
  private static final Map<String, String> UNDOS =
      Map.of("reserve", "release", "charge", "refund", "ship", "recall");

  @TempDir Path directory;

  @ParameterizedTest
  @DurableLanes
  void everyOrderEndsAndNoRecordedStepRunsAgain(Lane lane) throws Exception {
    Random random = new Random(SEED + lane.name().hashCode());
    String store = lane.freshUrl();
    Path orders =
        Files.write(
            directory.resolve("orders.jsonl"),
            IntStream.range(0, ORDERS).mapToObj(id -> order(id, random)).toList());
    Set<String> recorded = new HashSet<>();
    Set<String> everCalled = new HashSet<>();
    long cutOffMidway = 0;

    for (int kill = 0; kill < KILLS; kill++) {
      int after = 1 + random.nextInt(2000);
      Process demo = start(orders, store);
      try {
        await()
            .pollInterval(Duration.ofMillis(5))
            .atMost(Duration.ofMinutes(1))
            .until(() -> calls().size() >= after || !demo.isAlive());
      } finally {
        demo.destroyForcibly();
      }
      assertThat(demo.waitFor())
          .as("killed by signal 9, seed %d:%n%s", SEED, output())
          .isEqualTo(128 + 9);
      checkCalls(recorded, everCalled);

      List<Execution> stored = stored(store);
      Set<String> nowRecorded = recordedCalls(stored);
      assertThat(nowRecorded.containsAll(recorded)).as("what was recorded stays recorded").isTrue();
      assertThat(
              stored.stream()
                  .map(Execution::correlationId)
                  .collect(Collectors.toSet())
                  .containsAll(everCalled.stream().map(call -> call.split(" ", 2)[1]).toList()))
          .as("an order is stored before its first step runs")
          .isTrue();
      recorded = nowRecorded;
      cutOffMidway += stored.stream().filter(order -> !order.status().isEnded()).count();
    }

    finish(orders, store);
    checkCalls(recorded, everCalled);
    List<Execution> all = stored(store);
    assertThat(all)
        .hasSize(ORDERS)
        .extracting(Execution::status)
        .containsOnly(ExecutionStatus.COMPLETED, ExecutionStatus.FAILED);
    assertThat(all)
        .allMatch(order -> order.error().stream().allMatch(error -> error.is(Refusal.class)));
    assertThat(everCalled.containsAll(recordedCalls(all))).as("the log has every call").isTrue();
    assertThat(cutOffMidway).as("orders that a kill left open").isPositive();
  }

  /** The last process called nothing twice, and nothing that was recorded before it started. */
  private void checkCalls(Set<String> recorded, Set<String> everCalled) throws IOException {
    List<String> calls = calls();
    assertThat(calls.stream().filter(recorded::contains))
        .as("recorded and run again, seed %d", SEED)
        .isEmpty();
    assertThat(calls).as("calls of one process, seed %d", SEED).doesNotHaveDuplicates();
    everCalled.addAll(calls);
  }

  private static Set<String> recordedCalls(List<Execution> orders) {
    Set<String> calls = new HashSet<>();
    for (Execution order : orders) {
      for (StepSummary step : order.steps()) {
        switch (step.status()) {
          case COMPLETED, FAILED, COMPENSATING, COMPENSATED ->
              calls.add(step.id() + " " + order.correlationId());
          default -> {}
        }
        if (step.status() == StepStatus.COMPENSATED) {
          calls.add(UNDOS.get(step.id()) + " " + order.correlationId());
        }
      }
    }
    return calls;
  }

  private static List<Execution> stored(String store) {
    try (Orchestrator reader =
        Orchestrator.builder().store(store).scheduler(false).recovery(false).build()) {
      List<Execution> orders = new ArrayList<>();
      Executions.forEachPage(reader, Search.all().name(CheckoutSaga.NAME), orders::addAll);
      return orders;
    }
  }

  private void finish(Path orders, String store) throws Exception {
    Process demo = start(orders, store);
    try {
      assertThat(demo.waitFor()).as(output()).isZero();
    } finally {
      demo.destroyForcibly();
    }
    assertThat(output()).contains("The books balance");
  }

  private Process start(Path orders, String store) throws IOException {
    List<String> options =
        List.of(
            // A killed process leaves its copy of SQLite's native library behind.
            "-Djava.io.tmpdir=" + directory,
            "-Dorg.slf4j.simpleLogger.log." + Database.class.getName() + "=debug");
    return Jdk.java(
            options,
            Demo.class,
            orders.toString(),
            "--store=" + store,
            "--data=" + directory.resolve("data"))
        .redirectErrorStream(true)
        .redirectOutput(directory.resolve("log").toFile())
        .start();
  }

  /** Each as {@code reserve order-7}. */
  private List<String> calls() throws IOException {
    return log()
        .filter(line -> line.contains(CALL))
        .map(line -> line.substring(line.indexOf(CALL) + CALL.length()))
        .toList();
  }

  private String output() throws IOException {
    return log().filter(line -> !line.contains(CALL)).collect(Collectors.joining("\n"));
  }

  /** Whole lines only: a kill can cut the last one short. */
  private Stream<String> log() throws IOException {
    String log = Files.readString(directory.resolve("log"));
    return log.substring(0, log.lastIndexOf('\n') + 1).lines();
  }

  private static String order(int id, Random random) {
    return "{\"id\":\"%d\",\"account\":\"%s\",\"item\":\"%s\",\"quantity\":%d,\"country\":\"%s\"}"
        .formatted(
            id,
            pick(random, "club", "gym", "school", "hut"),
            pick(random, "rope", "helmet", "carabiner", "carabiner", "portaledge", "crampons"),
            1 + random.nextInt(3),
            pick(random, "NO", "DE", "US", "AQ"));
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
