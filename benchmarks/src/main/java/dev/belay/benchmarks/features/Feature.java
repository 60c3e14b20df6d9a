package dev.belay.benchmarks.features;

import dev.belay.benchmarks.harness.Callers;
import dev.belay.benchmarks.harness.Load;
import dev.belay.benchmarks.harness.Site;
import dev.belay.benchmarks.harness.Trial;

/** A load whose every call has a given size, such as a number of steps. */
public interface Feature {
  Load open(Site site, int size) throws Exception;

  /**
   * Calls a second. If several callers' first calls, which fill pools and caches, outlast the
   * round, they are the round.
   */
  static Trial calledBy(int callers, Feature feature) {
    return (site, size, length) -> {
      try (Load load = feature.open(site, size)) {
        Callers.Run run = Callers.during(length.dividedBy(4), callers, load::call);
        long calls = run.calls();
        if (callers == 1 || run.seconds() * 1e9 < length.toNanos()) {
          run = Callers.during(length, callers, load::call);
          calls += run.calls();
        }
        load.check(calls);
        return run.perSecond();
      }
    };
  }
}
