package dev.belay.examples.start;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.testbed.Jdk;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadmeTest {
  @TempDir Path directory;

  @Test
  void theSagaRollsBackAndASecondProcessFindsItDone() throws Exception {
    assertThat(run()).containsExactly("Reserved a rope", "Released shelf 4", "FAILED");
    assertThat(directory.resolve("belay.db")).exists();
    assertThat(run()).containsExactly("FAILED");
  }

  private List<String> run() throws IOException, InterruptedException {
    Process process =
        Jdk.java(List.of(), Checkout.class)
            .directory(directory.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try (BufferedReader out = process.inputReader()) {
      List<String> lines = out.lines().toList();
      assertThat(process.waitFor()).isZero();
      return lines;
    }
  }
}
