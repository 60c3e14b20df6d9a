package dev.belay.benchmarks.harness;

import dev.belay.benchmarks.report.Report;
import dev.belay.testbed.Lane;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that all scenarios share. */
public final class Settings {
  @Option(
      names = "--quick",
      description =
          "Shows that a scenario works, and measures nothing well: as --warmup 1 --seconds 1 --rounds 1 --scale 0.01.")
  private boolean quick;

  @Option(
      names = "--store",
      paramLabel = "KIND",
      description =
          "Belay's store: one of ${COMPLETION-CANDIDATES} (default: POSTGRESQL). Peers keep theirs. Without it, sweep runs on all.")
  private @Nullable Lane store;

  @Option(
      names = "--row",
      paramLabel = "TEXT",
      description =
          "Of sweep and interfaces, only the lines with this in their titles, in any case. May be repeated.")
  private List<String> rows = List.of();

  @Option(names = "--column", paramLabel = "TEXT", description = "The same for their columns.")
  private List<String> columns = List.of();

  @Option(names = "--alone", description = "Leaves the peers out, as for a profile.")
  private boolean alone;

  @Option(
      names = "--warmup",
      paramLabel = "S",
      description =
          "Seconds that each engine runs for the JIT before its first round (default: 20).")
  private @Nullable Double warmup;

  @Option(names = "--seconds", paramLabel = "S", description = "Length of a round (default: 8).")
  private @Nullable Double seconds;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Rounds for each engine; the median counts (default: 3).")
  private @Nullable Integer rounds;

  @Option(
      names = "--scale",
      paramLabel = "FACTOR",
      description = "Multiplies the sizes of backlogs, stores and inputs (default: 1).")
  private @Nullable Double scale;

  /** Why these settings cannot be used, if so. */
  public Optional<String> problem() {
    if (rounds() < 1 || !(seconds() > 0) || !(scale() > 0) || !(warmUpSeconds() >= 0)) {
      return Optional.of(
          "--rounds, --seconds and --scale must be above 0, and --warmup at least 0.");
    }
    return store().isInstalled()
        ? Optional.empty()
        : Optional.of(
            "The server for "
                + store()
                + " is not installed. Install it, or give another --store.");
  }

  public Lane store() {
    return givenStore().orElse(Lane.POSTGRESQL);
  }

  public Optional<Lane> givenStore() {
    return Optional.ofNullable(store);
  }

  List<String> rows() {
    return rows;
  }

  List<String> columns() {
    return columns;
  }

  public Lane durableStore() {
    return store() == Lane.MEMORY ? Lane.SQLITE : store();
  }

  public boolean withPeers() {
    return !alone;
  }

  public int rounds() {
    return Objects.requireNonNullElse(rounds, quick ? 1 : 3);
  }

  public Duration round() {
    return duration(seconds());
  }

  public Duration warmUp() {
    return duration(warmUpSeconds());
  }

  /** A size at {@code --scale}, and at least 1. */
  public int scaled(int size) {
    return Math.clamp(Math.round(size * scale()), 1, Integer.MAX_VALUE);
  }

  String describe() {
    return "Warm-up %s s, then %d x %s s, at scale %s; medians count."
        .formatted(
            Report.number(warmUpSeconds()),
            rounds(),
            Report.number(seconds()),
            Report.number(scale()));
  }

  /** The options that repeat this run, each after a space. */
  String arguments() {
    return (quick ? " --quick" : "")
        + (alone ? " --alone" : "")
        + option("store", store == null ? null : store.name().toLowerCase(Locale.ROOT))
        + options("row", rows)
        + options("column", columns)
        + option("warmup", warmup)
        + option("seconds", seconds)
        + option("rounds", rounds)
        + option("scale", scale);
  }

  private static String options(String name, List<String> texts) {
    return texts.stream().map(text -> option(name, "'" + text + "'")).collect(Collectors.joining());
  }

  private static String option(String name, @Nullable Object value) {
    return value == null ? "" : " --" + name + " " + value;
  }

  private double warmUpSeconds() {
    return Objects.requireNonNullElse(warmup, quick ? 1.0 : 20.0);
  }

  private double seconds() {
    return Objects.requireNonNullElse(seconds, quick ? 1.0 : 8.0);
  }

  private double scale() {
    return Objects.requireNonNullElse(scale, quick ? 0.01 : 1.0);
  }

  private static Duration duration(double seconds) {
    return Duration.ofNanos(Math.round(seconds * 1e9));
  }
}
