package dev.belay.cli;

import dev.belay.InvalidInputException;
import dev.belay.internal.machine.Json;
import dev.belay.internal.operations.Wire;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A payload on the command line. */
final class JsonArgument {
  static final String FORMS = "JSON, or @FILE, or - for standard input.";

  /** UTF-16 and indentation make a file larger than the payload that it holds. */
  private static final int MAX_BYTES = 4 * Json.MAX_BYTES;

  private JsonArgument() {}

  /** Null if there is no argument. */
  static @Nullable Object read(@Nullable String argument, InputStream standardInput) {
    if (argument == null) {
      return null;
    }
    if (!argument.equals("-") && !argument.startsWith("@")) {
      return inline(argument);
    }
    String what = argument.equals("-") ? "Standard input" : "The file " + argument.substring(1);
    try (InputStream in =
        argument.equals("-") ? standardInput : new FileInputStream(argument.substring(1))) {
      byte[] json = in.readNBytes(MAX_BYTES + 1);
      if (json.length > MAX_BYTES || withoutPadding(json) > Json.MAX_BYTES) {
        throw new InvalidInputException(what + " is larger than a payload may be, which is 4 MiB.");
      }
      return Wire.read(json, Object.class, what);
    } catch (IOException e) {
      throw new InvalidInputException("Cannot read " + e.getMessage() + ".", e);
    }
  }

  /** Counted before it is parsed, since a tree of it can take twenty times the room. */
  private static long withoutPadding(byte[] json) {
    return IntStream.range(0, json.length).filter(at -> Byte.toUnsignedInt(json[at]) > ' ').count();
  }

  private static @Nullable Object inline(String argument) {
    try {
      return Wire.read(argument.getBytes(StandardCharsets.UTF_8), Object.class, "The argument");
    } catch (InvalidInputException e) {
      throw new InvalidInputException(
          e.getMessage() + "\nThe shell may have taken its quotes. To give a file, write @FILE.",
          e);
    }
  }
}
