package dev.belay.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The programs of the JDK that this JVM runs on. */
public final class Jdk {
  private static final List<String> SMALL_AND_QUICK_TO_START =
      List.of("-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData");

  private Jdk() {}

  /**
   * A small JVM with this one's class path.
   *
   * @param options the JVM's; an {@code -Xmx} among them replaces the default of 256 MiB
   */
  public static ProcessBuilder java(List<String> options, Class<?> main, String... arguments) {
    return untunedJava(
        Stream.concat(SMALL_AND_QUICK_TO_START.stream(), options.stream()).toList(),
        main,
        arguments);
  }

  /** As {@link #java}, with the JVM's own defaults, for one whose speed is measured. */
  public static ProcessBuilder untunedJava(
      List<String> options, Class<?> main, String... arguments) {
    List<String> command =
        new ArrayList<>(List.of(program("java"), "--enable-native-access=ALL-UNNAMED"));

    command.addAll(options);
    Collections.addAll(command, "-cp", System.getProperty("java.class.path"), main.getName());
    Collections.addAll(command, arguments);
    return new ProcessBuilder(command);
  }

  /**
   * Writes a key store with one self-signed key, under the alias {@code server}.
   *
   * @param name the only one that the certificate is good for, such as {@code dns:localhost} or
   *     {@code ip:127.0.0.1}
   */
  public static void selfSign(Path keyStore, String password, String name)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(program("keytool"), "-genkeypair"));
    SMALL_AND_QUICK_TO_START.forEach(option -> command.add("-J" + option));
    Collections.addAll(
        command, "-alias", "server", "-keyalg", "EC", "-dname", "CN=server", "-ext", "san=" + name);
    Collections.addAll(command, "-keystore", keyStore.toString(), "-storepass", password);
    Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
    if (keytool.waitFor() != 0) {
      throw new IOException("keytool failed: " + output);
    }
  }

  private static String program(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }
}
