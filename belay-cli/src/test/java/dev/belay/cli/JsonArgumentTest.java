package dev.belay.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.testbed.Jdk;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonArgumentTest {
  @Test
  void indentationAndUtf16DoNotCountTowardsTheLimit() {
    byte[] file = ("[" + "\r\n        \"rope\",".repeat(299_999) + "\"rope\"]").getBytes(UTF_16);

    assertThat(JsonArgument.read("-", new ByteArrayInputStream(file)))
        .isEqualTo(Collections.nCopies(300_000, "rope"));
  }

  @Test
  void aPayloadPastTheLimitIsRefusedUnderASmallHeap(@TempDir Path directory) throws Exception {
    Path file =
        Files.writeString(directory.resolve("big.json"), "[" + "{},".repeat(5_000_000) + "{}]");

    Process belay =
        Jdk.java(List.of("-Xmx96m"), Belay.class, "signal", "leave-1", "decision", "@" + file)
            .redirectErrorStream(true)
            .start();

    assertThat(belay.inputReader().lines()).singleElement().asString().endsWith("which is 4 MiB.");
    assertThat(belay.waitFor()).isEqualTo(2);
  }
}
