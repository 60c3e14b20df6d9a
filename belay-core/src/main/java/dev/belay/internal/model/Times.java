package dev.belay.internal.model;

import dev.belay.Millis;
import java.util.List;

/** How messages spell a length of time. */
public final class Times {
  private record Unit(long ms, String symbol) {}

  private static final List<Unit> UNITS =
      List.of(
          new Unit(Millis.DAY, "d"),
          new Unit(Millis.HOUR, "h"),
          new Unit(Millis.MINUTE, "min"),
          new Unit(Millis.SECOND, "s"));

  private Times() {}

  /** In the largest unit that loses nothing: {@code 2 d}, {@code 90 s} or {@code 1500 ms}. */
  public static String describe(long ms) {
    for (Unit unit : UNITS) {
      if (ms >= unit.ms && ms % unit.ms == 0) {
        return ms / unit.ms + " " + unit.symbol;
      }
    }
    return ms + " ms";
  }
}
