package dev.belay.benchmarks.scenarios;

import dev.belay.benchmarks.harness.Check;
import dev.belay.benchmarks.harness.Site;
import dev.belay.testbed.Jdk;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs a {@link Node} and passes on the steps that it begins. */
final class NodeProcess implements AutoCloseable {
  private final Process process;
  private final Thread reader;

  /** Returns once the node is ready. */
  NodeProcess(Site site, long stepMillis, int maxInFlight, Consumer<SlowSteps.Step> onStep)
      throws IOException {

    process =
        Jdk.untunedJava(List.of(), Node.class, site.url(), "" + stepMillis, "" + maxInFlight)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    CompletableFuture<Boolean> ready = new CompletableFuture<>();
    reader = Thread.ofPlatform().daemon().start(() -> read(ready, onStep));
    Check.equal("whether the node started", true, ready.join());
  }

  private void read(CompletableFuture<Boolean> ready, Consumer<SlowSteps.Step> onStep) {
    try (Stream<String> lines = process.inputReader().lines()) {
      lines.forEach(
          line -> {
            int space = line.indexOf(' ');
            if (line.equals(Node.READY)) {
              ready.complete(true);
            } else {
              onStep.accept(
                  new SlowSteps.Step(
                      line.substring(0, space), Integer.parseInt(line.substring(space + 1))));
            }
          });
    } finally {
      ready.complete(false);
    }
  }

  void startSaga(String id) throws IOException {
    process.outputWriter().append(id).append('\n').flush();
  }

  /** As {@code kill -9}. */
  void kill() {
    // Through the handle, which leaves the pipe open for the reader to finish.
    process.toHandle().destroyForcibly();
  }

  /** Asks for a clean stop, and does not wait for it. */
  void stop() throws IOException {
    process.getOutputStream().close();
  }

  @Override
  public void close() throws IOException {
    try {
      stop();
      Check.equal("whether the node stopped", true, reader.join(Check.PATIENCE));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      kill();
    }
  }
}
