package dev.belay;

/**
 * Units for the times in annotations, as in {@code timeoutMs = 60 * DAY}. They are longs, so a
 * product cannot overflow as {@code 60 * 86_400_000} does.
 */
public final class Millis {
  public static final long SECOND = 1_000;
  public static final long MINUTE = 60 * SECOND;
  public static final long HOUR = 60 * MINUTE;

  /** Always 24 hours, whatever a time zone does. */
  public static final long DAY = 24 * HOUR;

  private Millis() {}
}
