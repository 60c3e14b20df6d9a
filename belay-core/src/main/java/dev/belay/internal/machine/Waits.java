package dev.belay.internal.machine;

import static dev.belay.internal.store.Header.NEVER;

import dev.belay.TimedOutException;
import dev.belay.internal.model.Action;
import dev.belay.internal.model.Graph;
import dev.belay.internal.model.Step;
import dev.belay.internal.model.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/**
 * Waiting for signals and timers. What came first is judged by when it happened, not by when a node
 * looked, so a late look changes no outcome.
 */
final class Waits {
  private static final int MAX_STRAYS_NAMED = 5;

  private Waits() {}

  static void start(Turn turn, String step, Step.Wait wait) throws Throwable {
    Map<String, Long> timers = new TreeMap<>();
    for (Map.Entry<String, Long> timer : wait.timers().entrySet()) {
      long delayMs = wait.due() == null ? timer.getValue() : delayMs(turn, wait.due());
      timers.put(timer.getKey(), turn.after(delayMs));
    }
    long timeoutAt = wait.timeoutMs() == 0 ? NEVER : turn.after(wait.timeoutMs());
    turn.record(new Event.WaitStarted(step, wait.signals(), timers, timeoutAt));
  }

  private static long delayMs(Turn turn, Action due) throws Throwable {
    Object when = Objects.requireNonNull(turn.oracle.due(turn.state, due));
    Duration delay =
        when instanceof Instant at
            ? Duration.between(Instant.ofEpochMilli(turn.now), at)
            : (Duration) when;
    return Math.max(0, TimeUnit.MILLISECONDS.convert(delay));
  }

  /** Ends or fails the wait if it is time to. Otherwise returns when to look again. */
  static OptionalLong check(Turn turn, Step step, Step.Wait wait, Event.WaitStarted started) {
    List<Arrival> arrivals = new ArrayList<>();
    for (String name : started.signals()) {
      // Another node's clock may be ahead, and a signal that is here has arrived.
      long at = turn.state.signals.arrival(name);
      arrivals.add(new Arrival(name, true, at == NEVER ? NEVER : Math.min(at, turn.now)));
    }
    started.timers().forEach((id, at) -> arrivals.add(new Arrival(id, false, at)));
    arrivals.sort(Comparator.comparingLong(Arrival::at));
    List<Arrival> needed = wait.all() ? arrivals : arrivals.subList(0, 1);
    Arrival trigger = needed.getLast();

    if (trigger.at <= Math.min(turn.now, started.timeoutAt())) {
      turn.record(
          new Event.WaitEnded(step.id(), names(needed, true), names(needed, false), trigger.name));
    } else if (started.timeoutAt() <= turn.now) {
      List<String> missing =
          arrivals.stream().filter(a -> a.at > started.timeoutAt()).map(Arrival::name).toList();
      String message =
          "Step '%s' waited %s for %s.%s"
              .formatted(
                  step.id(),
                  Times.describe(wait.timeoutMs()),
                  String.join(", ", missing),
                  strays(turn));
      Attempts.fail(turn, step, step.id(), Failures.of(step.id(), new TimedOutException(message)));
    } else {
      return OptionalLong.of(Math.min(trigger.at, started.timeoutAt()));
    }
    return OptionalLong.empty();
  }

  /** A misspelt signal is kept like any other, so a timeout is where it shows. */
  private static String strays(Turn turn) {
    Graph graph = Objects.requireNonNull(turn.graph);
    List<String> names =
        turn.state.signals.unused().stream()
            .map(Event.Signalled::name)
            .filter(name -> graph.listeners(name).isEmpty())
            .distinct()
            .limit(MAX_STRAYS_NAMED)
            .toList();
    return names.isEmpty() ? "" : " It was sent " + names + ", for which no step waits.";
  }

  private static List<String> names(List<Arrival> arrivals, boolean signals) {
    return arrivals.stream().filter(a -> a.signal == signals).map(Arrival::name).toList();
  }

  private record Arrival(String name, boolean signal, long at) {}
}
