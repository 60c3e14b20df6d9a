package dev.belay.internal.codec;

import dev.belay.InvalidInputException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import tools.jackson.core.util.ByteArrayBuilder;

/** Stops a writer at a limit, so that a huge value is refused before it is copied. */
final class Bounded extends OutputStream {
  private static final int FIRST_BLOCK_BYTES = 128;

  private final ByteArrayBuilder blocks = new ByteArrayBuilder(FIRST_BLOCK_BYTES);
  private final int limit;
  boolean overflowed;

  Bounded(int limit) {
    this.limit = limit;
  }

  @Override
  public void write(int oneByte) {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    if (length > limit - blocks.size()) {
      overflowed = true;
      throw new InvalidInputException("The value is too large.");
    }
    blocks.write(bytes, offset, length);
  }

  String text() {
    return new String(blocks.toByteArray(), StandardCharsets.UTF_8);
  }
}
