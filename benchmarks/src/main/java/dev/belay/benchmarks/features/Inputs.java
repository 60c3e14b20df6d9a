package dev.belay.benchmarks.features;

import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Inputs of any size. */
public final class Inputs {
  private Inputs() {}

  /** It is random, so it cannot shrink. */
  public static String text(int kib) {
    byte[] noise = new byte[kib * 768];
    new Random(kib).nextBytes(noise);
    return Base64.getEncoder().encodeToString(noise);
  }

  public static Map<String, List<Integer>> items(int count) {
    return Map.of("items", IntStream.range(0, count).boxed().toList());
  }
}
