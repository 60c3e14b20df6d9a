package dev.belay.benchmarks.engines;

import dev.belay.benchmarks.harness.Check;
import dev.belay.benchmarks.harness.Site;
import dev.belay.testbed.Loopback;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** Temporal's development server on a loopback port, with its state in a SQLite file. */
final class TemporalServer implements AutoCloseable {
  static final Optional<Path> PROGRAM =
      Pattern.compile(File.pathSeparator)
          .splitAsStream(System.getenv().getOrDefault("PATH", ""))
          .map(directory -> Path.of(directory, "temporal"))
          .filter(Files::isExecutable)
          .findFirst();

  /** At its default, this rate and not the work bounds the server. */
  static final String TUNING = "history.transferProcessorMaxPollRPS=1000";

  private static final String HOST = "127.0.0.1";

  private final int port;
  private final Process process;

  TemporalServer(Site sqlite) throws IOException {
    port = Loopback.freePort();
    Path file = Path.of(sqlite.url().substring("jdbc:sqlite:".length()));
    // The server makes its schema only in a file that it creates.
    Files.delete(file);
    ProcessBuilder builder =
        new ProcessBuilder(
            PROGRAM.orElseThrow().toString(),
            "server",
            "start-dev",
            "--headless",
            "--ip=" + HOST,
            "--port=" + port,
            "--db-filename=" + file,
            "--sqlite-pragma=journal_mode=WAL",
            "--dynamic-config-value=" + TUNING,
            "--log-level=never");
    builder.environment().put("TEMPORAL_VERSION_CHECK_DISABLED", "1");
    process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    // It prints its address once it is serving.
    Check.equal(
        "whether Temporal started",
        true,
        process.inputReader().lines().anyMatch(line -> line.contains(":" + port)));
  }

  String address() {
    return HOST + ":" + port;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
