package dev.belay.testbed;

import static dev.belay.testbed.Loopback.HOST;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A private Redis server on a free loopback port, run from the binaries on the {@code PATH}.
 * Closing it, or the JVM's exit, kills it and deletes its files.
 */
public final class RedisServer implements AutoCloseable {
  static final String HOW_TO_INSTALL =
      "Install Redis 7 or newer (Debian: redis-server), so that redis-server and redis-cli are on the PATH.";

  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static @Nullable RedisServer shared;

  private final Path home = Scratch.create("belay-redis");
  private final Path log = home.resolve("server.log");
  private final int port = Loopback.freePort();
  private final List<String> command = new ArrayList<>(List.of("redis-server"));
  private @Nullable Process process;

  private RedisServer(Map<String, String> extra) {
    Map<String, String> settings =
        new TreeMap<>(Map.of("appendonly", "yes", "appendfsync", "always", "save", ""));
    settings.putAll(extra);
    settings.putAll(Map.of("bind", HOST, "port", "" + port));
    settings.forEach(
        (name, value) -> Collections.addAll(command, ("--" + name + " " + value).split(" ", -1)));
  }

  public static boolean isInstalled() {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .anyMatch(directory -> Files.isExecutable(Path.of(directory, "redis-server")));
  }

  /** Starts a server that flushes each write to disk before it answers. */
  public static RedisServer start() {
    return start(Map.of());
  }

  /** As {@link #start()}, with these settings changed. A space separates two arguments. */
  public static RedisServer start(Map<String, String> settings) {
    RedisServer server = new RedisServer(settings);
    Runtime.getRuntime().addShutdownHook(new Thread(server::close));
    server.startAgain();
    return server;
  }

  /** The server of {@link Lane#REDIS}. A test that stops or reconfigures one starts its own. */
  public static synchronized RedisServer shared() {
    if (shared == null) {
      shared = start();
    }
    return shared;
  }

  public int port() {
    return port;
  }

  /** Host and port. */
  public String address() {
    return HOST + ":" + port;
  }

  /** The URL of a store. It has a query, so add to it with {@code &}. */
  public String url(String namespace) {
    return "redis://" + address() + "?namespace=" + namespace;
  }

  /** As {@code kill -9}. Returns once the server is down. */
  public synchronized void kill() {
    if (process != null) {
      process.destroyForcibly().onExit().join();
      process = null;
    }
  }

  /** Starts a killed server on the same port, and returns once it has loaded its data. */
  public synchronized void startAgain() {
    Process started;
    try {
      started =
          new ProcessBuilder(command)
              .directory(home.toFile())
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
    } catch (IOException e) {
      throw new UncheckedIOException(HOW_TO_INSTALL, e);
    }
    process = started;
    waitUntil(
        "Redis starts", () -> !started.isAlive() || log().contains("Ready to accept connections"));
    if (!started.isAlive()) {
      throw new IllegalStateException("Redis did not start. Its log:\n" + log());
    }
  }

  /** Runs {@code redis-cli} against this server and returns what it prints. */
  public String cli(String... arguments) {
    List<String> line = new ArrayList<>(List.of("redis-cli", "-e", "-h", HOST, "-p", "" + port));
    Collections.addAll(line, arguments);
    try {
      Process cli = new ProcessBuilder(line).redirectErrorStream(true).start();
      cli.getOutputStream().close();
      String output = new String(cli.getInputStream().readAllBytes(), UTF_8).strip();
      if (cli.onExit().join().exitValue() != 0) {
        throw new IllegalStateException(String.join(" ", line) + " failed: " + output);
      }
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(HOW_TO_INSTALL, e);
    }
  }

  /** What the server has logged since its last start. */
  public String log() {
    return Scratch.read(log);
  }

  @Override
  public synchronized void close() {
    if (process != null) {
      // A child that rewrites the append-only file would go on writing.
      process.descendants().forEach(ProcessHandle::destroyForcibly);
    }
    kill();
    if (Files.exists(home)) {
      Scratch.delete(home);
    }
  }

  static void waitUntil(String what, BooleanSupplier condition) {
    long began = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - began > PATIENCE.toNanos()) {
        throw new IllegalStateException("Gave up waiting until " + what + ".");
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
    }
  }
}
