package dev.belay.provisioner.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.provisioner.command.Operation;
import dev.belay.provisioner.fakes.FakeFrost;
import dev.belay.testbed.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sagas run in a JVM of their own, as a logger's level is fixed when it is made. */
class LogTest {
  @Test
  void noSecretIsLoggedAtAnyLevelThoughAServerEchoesIt(@TempDir Path directory) throws Exception {
    Path log = directory.resolve("log");
    ProcessBuilder java =
        Jdk.java(List.of("-Dorg.slf4j.simpleLogger.defaultLogLevel=trace"), LogTest.class)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    java.environment().put("BELAY_POSTGIS_URL", Workbench.postgis());
    Process sagas = java.start();
    try {
      assertThat(sagas.waitFor(3, TimeUnit.MINUTES)).isTrue();
    } finally {
      sagas.destroyForcibly();
    }

    assertThat(sagas.exitValue()).as(Files.readString(log)).isZero();
    assertThat(Files.readString(log))
        .contains("DEBUG", "'PostGIS' is invalid", "'Consume MQTT' is invalid", "***", "injected")
        .doesNotContain(secrets());
  }

  public static void main(String[] arguments) {
    try (Workbench bench = new Workbench(0)) {
      Dataset dataset = bench.systems.newDataset();
      for (String component : List.of("PostGIS", "Consume MQTT")) {
        bench.systems.nifi.invalidate(component);
        bench.run(dataset, "create");
      }
      bench.systems.nifi.invalidate("");
      bench.after(dataset, "create");
      bench.fail(Watched.Moment.AFTER_EFFECT, Operation.UPDATE_PIPELINES);
      bench.run(dataset, Story.broadUpdate(dataset));
      bench.heal();
      bench.after(dataset, "unrelease", "delete");
    }
  }

  private static List<String> secrets() {
    byte[] basic = (FakeFrost.USER + ":" + FakeFrost.PASSWORD).getBytes(UTF_8);
    List<String> secrets =
        new ArrayList<>(List.of("example-only", Base64.getEncoder().encodeToString(basic)));
    try (Systems systems = new Systems(null)) {
      systems
          .settings()
          .forEach(
              (key, value) -> {
                if (key.matches("(?i).*(password|secret|key)")) {
                  secrets.add(value);
                }
              });
    }
    assertThat(secrets).hasSizeGreaterThan(6);
    return secrets;
  }
}
