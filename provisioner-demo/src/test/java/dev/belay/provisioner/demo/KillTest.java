package dev.belay.provisioner.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.belay.provisioner.command.Operation;
import dev.belay.testbed.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Kills the service's process with SIGKILL. There is one dataset for each step and each undo of
 * each process, whose saga is held between that call and its checkpoint, so one kill strikes them
 * all. {@code -Dprovisioner.kills=N} also holds sagas before each intent and each effect, and adds
 * N kills at random times.
 */
@Timeout(value = 1, unit = TimeUnit.HOURS) // For the wide run. Each wait has its own limit.
class KillTest {
  private static final int RANDOM_KILLS = Integer.getInteger("provisioner.kills", 0);

  private final Stage stage = new Stage();
  private final Map<Dataset, Story> datasets = new LinkedHashMap<>();
  private final Set<String> struck = new TreeSet<>();
  private int triggers;
  private Process victim;
  @TempDir private Path home;

  @BeforeEach
  void takeOverQuickly() {
    // A static member takes its dead predecessor's partitions at once.
    stage.settings.putAll(
        Map.of(
            "belay.lock.ttl",
            "3s",
            "kafka.group.instance.id",
            "service",
            "postgis.jdbc.connectionTimeoutMs",
            "60000"));
  }

  @AfterEach
  void close() throws InterruptedException {
    if (victim != null) {
      victim.destroyForcibly().waitFor();
    }
    stage.close();
  }

  @Test
  void everySagaGoesOnToItsGoal() throws Exception {
    Map<String, JsonNode> empty = stage.systems.snapshot();
    prepare(false, Story.CREATE, Story.UPDATE, Story.UNRELEASE, Story.DELETE);

    List<JsonNode> results = killAndRecover(false);

    assertThat(results)
        .allSatisfy(
            result ->
                assertThat(result.path("status").asString())
                    .as("%s", result)
                    .isEqualTo("COMPLETED"));
    assertThat(struck)
        .containsAll(
            Stream.of(Operation.values())
                .filter(operation -> !operation.name().startsWith("RESTORE"))
                .map(operation -> operation + " AFTER_EFFECT")
                .toList());
    datasets.forEach(this::assertAtGoal);
    run(datasets.keySet(), Story.DELETE::trigger);
    assertThat(stage.systems.snapshot()).isEqualTo(empty);
    assertOneResultForEachTrigger();
  }

  @Test
  void everyRollbackEndsWithTheSystemsAndTheRowsAsTheyWere() throws Exception {
    prepare(true, Story.CREATE, Story.RE_RELEASE, Story.UPDATE);
    Map<String, JsonNode> before = stage.systems.snapshot();

    List<JsonNode> results = killAndRecover(true);

    assertThat(results)
        .allSatisfy(
            result ->
                assertThat(result.path("status").asString())
                    .as("%s", result)
                    .isEqualTo("COMPENSATED"));
    assertThat(struck)
        .containsAll(
            Stream.of(Operation.values())
                .filter(
                    operation ->
                        operation != Operation.PRUNE_FEATURE_TYPES
                            && operation != Operation.RESTORE_ROUTE)
                .map(operation -> operation + " AFTER_EFFECT")
                .toList());
    assertThat(before.get("postgis").toString()).contains("lock-4");
    assertThat(stage.systems.snapshot()).isEqualTo(before);
    assertOneResultForEachTrigger();
  }

  /** Makes a dataset for each point of each story, and plays what comes before the story. */
  private void prepare(boolean failing, Story... stories) throws Exception {
    for (Story story : stories) {
      List<Watched.Moment> points = rehearse(story, failing);
      for (int i = 0; i < points.size(); i++) {
        if (RANDOM_KILLS > 0 || points.get(i) == Watched.Moment.AFTER_EFFECT) {
          datasets.put(stage.systems.dataset(Victim.datasetId(i + 1)), story);
        }
      }
    }
    stage.start();
    for (String kind : List.of("create", "unrelease")) {
      run(
          datasets.keySet().stream()
              .filter(dataset -> datasets.get(dataset).before.contains(kind))
              .toList(),
          dataset -> dataset.trigger(kind));
    }
    datasets.keySet().stream()
        .filter(dataset -> !datasets.get(dataset).before.isEmpty())
        .forEach(stage.systems::addRow);
    stage.stop();
  }

  private static List<Watched.Moment> rehearse(Story story, boolean failing) {
    try (Workbench bench = new Workbench(0)) {
      Dataset dataset = bench.after(story.before.toArray(String[]::new));
      List<Watched.Moment> points = new CopyOnWriteArrayList<>();
      bench.watcher =
          (moment, command) -> {
            points.add(moment);
            Victim.lastStepFails(failing).at(moment, command);
          };
      bench.run(dataset, story.trigger(dataset));
      return points;
    }
  }

  private List<JsonNode> killAndRecover(boolean failing) throws Exception {
    send(datasets.keySet(), dataset -> datasets.get(dataset).trigger(dataset));
    Path log = launch(failing);
    await()
        .atMost(Workbench.PATIENCE)
        .failFast(() -> assertThat(victim.isAlive()).as("%s", Files.readString(log)).isTrue())
        .until(() -> held(log).size() == datasets.size());
    assertThat(victim.destroyForcibly().waitFor()).isEqualTo(128 + 9);
    struck.addAll(held(log));
    System.out.printf("Killed with %d sagas held%n", datasets.size());
    stage.watcher = Victim.lastStepFails(failing);
    stage.start();
    return receive(datasets.keySet());
  }

  @Test
  void killsAtRandomTimesLoseAndRepeatNoResult() throws Exception {
    assumeTrue(RANDOM_KILLS > 0, "Set provisioner.kills to run it");
    Map<String, JsonNode> empty = stage.systems.snapshot();
    Random random = new Random(1);
    stage.settings.put("provisioner.retries", "100");
    for (int kill = 0; kill < RANDOM_KILLS; kill++) {
      List<Dataset> batch =
          Stream.generate(() -> stage.systems.dataset(Victim.datasetId(0))).limit(10).toList();
      batch.forEach(dataset -> datasets.put(dataset, Story.CREATE));
      Path log = launch(false);
      send(batch, Story.CREATE::trigger);
      // Just after a result was sent, others are being written and sent.
      int results = 1 + random.nextInt(batch.size());
      await()
          .atMost(Workbench.PATIENCE)
          .pollInterval(Duration.ofMillis(1))
          .until(
              () ->
                  Files.readAllLines(log).stream()
                          .filter(line -> line.contains("sent SAGA_"))
                          .count()
                      >= results);
      victim.destroyForcibly().waitFor();
    }
    stage.start();
    receive(datasets.keySet());
    datasets.forEach(this::assertAtGoal);
    run(datasets.keySet(), Story.DELETE::trigger);
    assertThat(stage.systems.snapshot()).isEqualTo(empty);
    assertOneResultForEachTrigger();
  }

  private Path launch(boolean failing) throws IOException {
    ProcessBuilder java =
        Jdk.java(
            List.of("-Xmx512m", "-Dorg.slf4j.simpleLogger.log.dev.belay.provisioner=info"),
            Victim.class,
            "--victim.failing=" + failing);
    stage.settings.forEach((key, value) -> java.command().add("--" + key + "=" + value));
    Path log = Files.createTempFile(home, "victim", ".log");
    victim =
        java.directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    return log;
  }

  private static List<String> held(Path log) throws IOException {
    return Files.readAllLines(log).stream()
        .filter(line -> line.startsWith(Victim.HELD))
        .map(line -> line.substring(Victim.HELD.length()))
        .toList();
  }

  private void run(Collection<Dataset> some, Function<Dataset, ObjectNode> trigger)
      throws Exception {
    send(some, trigger);
    assertThat(receive(some))
        .allSatisfy(
            result ->
                assertThat(result.path("status").asString())
                    .as("%s", result)
                    .isEqualTo("COMPLETED"));
  }

  private void send(Collection<Dataset> some, Function<Dataset, ObjectNode> trigger)
      throws Exception {
    for (Dataset dataset : some) {
      stage.portal.send(trigger.apply(dataset));
      triggers++;
    }
  }

  private List<JsonNode> receive(Collection<Dataset> some) throws SQLException {
    List<JsonNode> results = stage.portal.receive(some.size());
    for (Dataset dataset : some) {
      results.stream()
          .filter(result -> result.findValue("datasetId").asString().equals(dataset.id))
          .forEach(dataset::remember);
      assertThat(stage.portal.client.pending(dataset.id)).isEmpty();
    }
    return results;
  }

  private void assertAtGoal(Dataset dataset, Story story) {
    String all = stage.systems.snapshot().toString();
    boolean released = !story.isTeardown();
    assertThat(all.contains("/v1/datasets/" + dataset.id + "/sensors"))
        .as("route after %s", story)
        .isEqualTo(released);
    assertThat(all.contains("pipeline-" + dataset.pipeline(0)))
        .as("first pipeline after %s", story)
        .isEqualTo(released);
    assertThat(all.contains("pipeline-" + dataset.pipeline(1)))
        .as("second pipeline after %s", story)
        .isEqualTo(story == Story.CREATE);
    assertThat(all.contains(dataset.schema() + "_postgis"))
        .as("store after %s", story)
        .isEqualTo(story != Story.DELETE);
    assertThat(all.contains("River and canal gauges (" + dataset.id + ")"))
        .as("name after %s", story)
        .isEqualTo(story == Story.UPDATE);
  }

  private void assertOneResultForEachTrigger() {
    List<JsonNode> results = stage.allResults();
    assertThat(results)
        .extracting(result -> result.path("messageId"))
        .hasSize(triggers)
        .doesNotHaveDuplicates();
    assertThat(results).extracting(result -> result.path("sagaId")).doesNotHaveDuplicates();
  }
}
