package dev.belay.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.Orchestrator;
import dev.belay.operations.Operations;
import dev.belay.testbed.Jdk;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsoleServerTest {
  /** In a JVM of its own, as Tomcat remembers the first directory that any server had. */
  @Test
  void closedServersLeaveNoDirectoryAndNoneInTheSystemProperties(@TempDir Path temporary)
      throws Exception {
    Process twice =
        Jdk.java(List.of("-Djava.io.tmpdir=" + temporary), ConsoleServerTest.class)
            .redirectErrorStream(true)
            .start();

    assertThat(twice.inputReader().lines()).endsWith("home=null base=null");
    assertThat(twice.waitFor()).isZero();
    assertThat(temporary).isEmptyDirectory();
  }

  public static void main(String[] arguments) {
    try (Orchestrator belay = Orchestrator.builder().store("memory:").build()) {
      ConsoleServer.start(Operations.of(belay), 0).close();
      ConsoleServer.start(Operations.of(belay), 0).close();
    }
    System.out.printf(
        "home=%s base=%s%n",
        System.getProperty("catalina.home"), System.getProperty("catalina.base"));
  }
}
