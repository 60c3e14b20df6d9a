package dev.belay.benchmarks.operations;

import dev.belay.web.ConsoleServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/**
 * {@code ./belay} as a person runs it. Its first run builds it.
 *
 * @param target the variables that say where it connects
 */
public record BelayCommand(Map<String, String> target) {
  public static BelayCommand against(ConsoleServer server) {
    return new BelayCommand(
        Map.of("BELAY_URL", server.url().toString(), "BELAY_TOKEN", server.token()));
  }

  /** Returns its standard output, and throws if it exits with another code than these. */
  public String run(Set<Integer> exitCodes, byte[] input, String... words)
      throws IOException, InterruptedException {
    ProcessBuilder command =
        new ProcessBuilder(Path.of(System.getProperty("belay.home", "."), "belay").toString());
    command.command().addAll(List.of(words));
    command
        .environment()
        .keySet()
        .removeIf(name -> name.startsWith("BELAY_") || name.equals("JAVA_OPTS"));
    command.environment().putAll(target);
    Process process = command.start();
    try {
      Future<String> output = read(process.getInputStream());
      Future<String> errors = read(process.getErrorStream());
      try (OutputStream pipe = process.getOutputStream()) {
        pipe.write(input);
      }
      if (!exitCodes.contains(process.waitFor())) {
        throw new IllegalStateException(
            "belay " + words[0] + " exited with " + process.exitValue() + ": " + errors.get());
      }
      return output.get();
    } catch (ExecutionException e) {
      throw new IOException(e);
    } finally {
      process.destroy();
    }
  }

  private static Future<String> read(InputStream stream) {
    FutureTask<String> text =
        new FutureTask<>(() -> new String(stream.readAllBytes(), StandardCharsets.UTF_8));
    Thread.ofPlatform().daemon().start(text);
    return text;
  }
}
