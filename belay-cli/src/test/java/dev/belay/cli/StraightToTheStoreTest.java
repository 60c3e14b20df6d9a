package dev.belay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.belay.ExecutionStatus;
import dev.belay.Orchestrator;
import dev.belay.PayloadCodec;
import dev.belay.StartOptions;
import dev.belay.internal.operations.Wire;
import dev.belay.testbed.DurableLanes;
import dev.belay.testbed.EveryLane;
import dev.belay.testbed.Lane;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import tools.jackson.databind.JsonNode;

class StraightToTheStoreTest {
  private final Shop shop = new Shop();

  @TempDir Path directory;

  @ParameterizedTest
  @DurableLanes
  void whatIsAskedWhileTheApplicationIsDownHappensWhenItIsBack(Lane lane) {
    String url = lane.freshUrl();
    Map<String, String> store = Map.of("BELAY_STORE", url);
    try (Orchestrator application = shop.on(url).build()) {
      application.start("checkout", null, StartOptions.id("order-1"));
      application.start("approval", null, StartOptions.id("leave-1"));
    }

    assertThat(Run.of(store, "list").text())
        .contains("order-1 checkout COMPENSATION_FAILED", "waits on signal:decision");
    assertThat(Run.of(store, "status").out()).contains("No node is running, with 1 open");
    assertThat(Run.of(store, "graph", "checkout").text()).contains("flowchart TD", "s0 --> s1");
    assertThat(Run.of(store, "start", "checkout").err()).contains("Ask the running application");
    Run.of(store, "signal", "leave-1", "decision", "\"yes\"").text();
    Run.of(store, "dlq", "resume", "order-1").text();

    shop.bankIsDown.set(false);
    try (Orchestrator application = shop.on(url).build()) {
      assertThat(application.await("leave-1", Shop.PATIENCE).result("decide", String.class))
          .isEqualTo("yes");
      assertThat(application.await("order-1", Shop.PATIENCE).status())
          .isEqualTo(ExecutionStatus.FAILED);
      String retry =
          Run.of(store, "dlq", "retry", "order-1", "--json").json().path("id").asString();
      assertThat(application.await(retry, Shop.PATIENCE).error().orElseThrow().message())
          .startsWith("No carrier");
    }
  }

  @ParameterizedTest
  @EveryLane
  void aStoreThatNoApplicationHasUsedIsAnErrorAndStaysUnused(Lane lane) {
    String url = lane.freshUrl();

    assertThat(Run.of(Map.of(), "list", "--store", url).exit()).isEqualTo(6);
    assertThat(Run.of(Map.of(), "list", "--store", url).exit()).isEqualTo(6);
  }

  @Test
  void aMistypedSqlitePathCreatesNothing() {
    Path file = directory.resolve("bealy.db");

    assertThat(Run.of(Map.of(), "list", "--store", "jdbc:sqlite:" + file).err())
        .contains("There is no SQLite file", "bealy.db");
    assertThat(Run.of(Map.of(), "list", "--store", file.toString()).err())
        .contains("write jdbc:sqlite:FILE");
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void anEncryptedStoreOpensWithItsKeys() {
    String url = Lane.SQLITE.freshUrl();
    byte[] key = "0123456789abcdef".getBytes(StandardCharsets.UTF_8);
    try (Orchestrator application =
        shop.on(url).payloadCodec(PayloadCodec.aesGcm("k1", Map.of("k1", key))).build()) {
      application.start("approval", Map.of("days", 3, "iban", "NO93"), StartOptions.id("leave-1"));
    }
    Map<String, String> environment =
        Map.of(
            "BELAY_STORE",
            url,
            "BELAY_SECRET_WORDS",
            "iban",
            "BELAY_PAYLOAD_KEYS",
            "k1:" + Base64.getEncoder().encodeToString(key));

    assertThat(Run.of(Map.of("BELAY_STORE", url), "show", "leave-1").err())
        .contains("payload codec");
    Run keyless = Run.of(Map.of("BELAY_STORE", url), "list");
    assertThat(keyless.exit()).isEqualTo(1);
    assertThat(keyless.err()).contains("'leave-1'", "payload codec").doesNotContain("None found");
    assertThat(Run.of(environment, "show", "leave-1").text())
        .contains("\"days\":3")
        .doesNotContain("NO93");
  }

  @Test
  void thePrintedSchemaMakesAStoreThatOpensWithoutMigrating() throws Exception {
    String url = Lane.SQLITE.freshUrl();
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(Run.of(Map.of(), "schema", "sqlite", "--prefix", "shop_").text());
    }

    assertThat(Run.of(Map.of(), "list", "--store", url, "--prefix", "shop_", "--json").text())
        .contains("\"items\":[]");
    assertThat(Run.of(Map.of(), "list", "--store", url).err()).contains("no table belay_migration");
  }

  @Test
  void theConsoleServesTheStoreUntilItIsStopped() throws InterruptedException {
    String url = Lane.SQLITE.freshUrl();
    shop.on(url).build().close();
    StringWriter out = new StringWriter();
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            new PrintWriter(out),
            new PrintWriter(new StringWriter()));
    Thread console =
        Thread.ofPlatform()
            .start(() -> Belay.run(terminal, Map.of(), "console", "--store", url, "--json"));
    try {
      await().atMost(Shop.PATIENCE).until(() -> out.toString().endsWith("\n"));
      JsonNode served = Wire.MAPPER.readTree(out.toString());

      assertThat(served.path("link").asString()).startsWith("http://127.0.0.1:");
      assertThat(
              Run.of(
                      Map.of("BELAY_TOKEN", served.path("token").asString()),
                      "definitions",
                      "--url",
                      served.path("url").asString())
                  .text())
          .contains("checkout");
    } finally {
      console.interrupt();
      assertThat(console.join(Shop.PATIENCE)).isTrue();
    }
  }
}
