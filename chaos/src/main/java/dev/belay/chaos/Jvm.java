package dev.belay.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.testbed.Jdk;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A {@link Worker}'s process, from the outside. */
final class Jvm {
  private static final int PATIENCE_SECONDS = 120;

  private final Process process;
  private final PrintWriter orders;
  private final CountDownLatch ready = new CountDownLatch(1);
  private volatile boolean frozen;

  Jvm(long seed, String url, Path log, Consumer<String> onAnswer) throws IOException {
    ProcessBuilder builder =
        Jdk.java(List.of(), Worker.class, Long.toString(seed))
            .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()));
    builder.environment().put(Worker.STORE_VARIABLE, url);
    process = builder.start();
    orders = new PrintWriter(process.outputWriter(UTF_8), true);
    Consumer<String> onLine =
        line -> {
          if (line.equals(Worker.READY)) {
            ready.countDown();
          } else {
            onAnswer.accept(line);
          }
        };
    Thread.ofPlatform().daemon().start(() -> process.inputReader(UTF_8).lines().forEach(onLine));
  }

  boolean takesOrders() {
    return ready.getCount() == 0 && !frozen && process.isAlive();
  }

  /** The order is lost if the process has just died. */
  void send(Order order) {
    orders.println(order.line());
  }

  void awaitReady() throws InterruptedException {
    if (!ready.await(PATIENCE_SECONDS, TimeUnit.SECONDS) || !process.isAlive()) {
      throw new IllegalStateException("A node did not start, or exited of its own accord.");
    }
  }

  void freeze() throws IOException, InterruptedException {
    frozen = true;
    signal("STOP");
  }

  void thaw() throws IOException, InterruptedException {
    signal("CONT");
    frozen = false;
  }

  // Through the handle, as the process itself would also drop the answers that are in the pipe.
  void kill() {
    process.toHandle().destroyForcibly();
    process.onExit().join();
  }

  void terminate() throws InterruptedException {
    process.toHandle().destroy();
    if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
      throw new IllegalStateException("A node did not exit on SIGTERM.");
    }
  }

  private void signal(String name) throws IOException, InterruptedException {
    String command = "kill -" + name + " " + process.pid();
    if (new ProcessBuilder("sh", "-c", command).inheritIO().start().waitFor() != 0) {
      throw new IllegalStateException(command + " failed.");
    }
  }
}
