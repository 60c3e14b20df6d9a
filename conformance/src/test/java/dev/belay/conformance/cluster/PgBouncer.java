package dev.belay.conformance.cluster;

import static dev.belay.conformance.cluster.Cluster.PATIENCE;

import dev.belay.testbed.Loopback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Assumptions;

/** A private PgBouncer in transaction mode, with fewer server connections than a node opens. */
final class PgBouncer implements AutoCloseable {
  private final Process process;
  private final String url;

  PgBouncer(String serverUrl, int serverPort, Path directory) throws IOException {
    int port = Loopback.freePort();
    Path settings = directory.resolve("pgbouncer.ini");
    Files.writeString(
        settings,
        """
        [databases]
        * = host=127.0.0.1 port=%d user=postgres
        [pgbouncer]
        listen_addr = 127.0.0.1
        listen_port = %d
        unix_socket_dir =
        auth_type = any
        pool_mode = transaction
        default_pool_size = 3
        server_round_robin = 1
        ignore_startup_parameters = extra_float_digits
        %s
        """
            .formatted(
                serverPort,
                port,
                System.getProperty("user.name").equals("root") ? "user = nobody" : ""));
    process =
        new ProcessBuilder(program().toString(), settings.toString())
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve("pgbouncer.log").toFile())
            .start();
    url = serverUrl.replace(":" + serverPort + "/", ":" + port + "/");
    Awaitility.await()
        .atMost(PATIENCE)
        .ignoreExceptionsInstanceOf(SQLException.class)
        .untilAsserted(() -> DriverManager.getConnection(url).close());
  }

  private static Path program() {
    Optional<Path> program =
        Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":", -1))
            .map(place -> Path.of(place, "pgbouncer"))
            .filter(Files::isExecutable)
            .findFirst();
    Assumptions.assumeTrue(
        program.isPresent() || Boolean.getBoolean("belay.lanes.required"), "Install PgBouncer.");
    return program.orElseThrow(() -> new IllegalStateException("Install PgBouncer."));
  }

  String url() {
    return url;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
