package dev.belay.benchmarks.harness;

import java.time.Duration;

/** What one cell of a {@link Matrix} measures. It throws if an outcome is wrong. */
public interface Trial {
  /** A rate on an empty store. One that drains a backlog takes as long as that does. */
  double rate(Site site, int size, Duration length) throws Exception;

  /** Counts each call as its size. */
  default Trial perUnit() {
    return (site, size, length) -> size * rate(site, size, length);
  }
}
