package dev.belay.internal.client;

import dev.belay.InvalidInputException;
import dev.belay.Schedule;
import dev.belay.StartOptions;
import dev.belay.StoreException;
import dev.belay.internal.machine.Digests;
import dev.belay.internal.machine.Json;
import dev.belay.internal.machine.State;
import dev.belay.internal.model.Cadence;
import dev.belay.internal.model.Timetable;
import dev.belay.internal.runner.Deployment;
import dev.belay.internal.runner.Node;
import dev.belay.internal.store.Catalog;
import dev.belay.internal.store.Header;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import tools.jackson.databind.util.RawValue;

/**
 * Starts scheduled definitions. Every node tries every slot, and the slot's id makes one execution
 * of those starts. Marks in the store say how far a schedule has come.
 */
final class Schedules {
  private static final Logger LOG = LoggerFactory.getLogger(Schedules.class);

  /** The longest sleep, so that a wall clock that is set forward is noticed. */
  private static final long MAX_SLEEP_MS = 60_000;

  private static final long RETRY_MS = 1_000;

  private record Entry(String name, Timetable timetable, String key) {}

  private final Node node;
  private final Requests requests;
  private final Starter starter;
  private final Reader reader;
  private final Catalog marks;

  Schedules(Node node, Requests requests, Starter starter, Reader reader) {
    this.node = node;
    this.requests = requests;
    this.starter = starter;
    this.reader = reader;
    this.marks = node.store().catalog();
  }

  /** What is wrong with the inputs of the schedules. */
  static List<String> problems(Node node) {
    List<String> problems = new ArrayList<>();
    for (Entry entry : entries(node)) {
      try {
        node.deployments()
            .toStart(entry.name, null)
            .check(new Json(entry.timetable.input()), node.payloads().strict());
      } catch (InvalidInputException e) {
        problems.add(
            "The schedule '"
                + entry.timetable.cadence()
                + "' has an input that does not fit. "
                + e.getMessage());
      }
    }
    return problems;
  }

  private static List<Entry> entries(Node node) {
    return node.deployments().latest().stream()
        .map(Deployment::graph)
        .flatMap(
            graph ->
                graph.schedules().stream()
                    .map(
                        timetable ->
                            new Entry(
                                graph.name(),
                                timetable,
                                "schedule-" + Digests.uuid(graph.name() + "\n" + timetable.id()))))
        .toList();
  }

  void start() {
    entries(node).forEach(entry -> node.scheduler().run(() -> keepFiring(entry)));
  }

  void fireDue() {
    entries(node).forEach(this::fire);
  }

  private void keepFiring(Entry entry) {
    if (node.isDraining()) {
      return;
    }
    long next;
    try {
      next = fire(entry);
    } catch (RuntimeException e) {
      LOG.atLevel(e instanceof StoreException || node.isDraining() ? Level.DEBUG : Level.WARN)
          .setCause(e)
          .log("A schedule of '{}' could not fire, and is tried again", entry.name);
      next = node.scheduler().now() + RETRY_MS;
    }
    node.scheduler()
        .at(
            Math.min(next, node.scheduler().now() + MAX_SLEEP_MS),
            () -> node.scheduler().run(() -> keepFiring(entry)));
  }

  /** Starts what is due, and returns when to look again. */
  private long fire(Entry entry) {
    return entry.timetable.cadence() instanceof Cadence.FixedDelay delay
        ? afterPrevious(entry, delay)
        : bySlot(entry);
  }

  /** The mark is the time up to which all slots are dealt with. */
  private long bySlot(Entry entry) {
    long now = node.scheduler().now();
    long done = markOr(entry.key, now + entry.timetable.initialDelayMs() - 1);
    Schedule.CatchUp catchUp = entry.timetable.catchUp();
    // A slot counts as missed once it is a lease old.
    long missedBy = now - node.settings().leaseTtlMs;
    long slot = next(entry, catchUp == Schedule.CatchUp.NONE ? Math.max(done, missedBy) : done);
    if (slot <= now && catchUp == Schedule.CatchUp.ONE) {
      slot = lastSlot(entry, slot, now);
    }
    for (; slot <= now && !node.isDraining(); slot = next(entry, slot)) {
      start(entry, entry.key + "@" + Instant.ofEpochMilli(slot));
      marks.raiseMark(entry.key, slot);
    }
    return slot;
  }

  /**
   * The last slot that is not after {@code now}, by bisection, since millions may have been missed.
   */
  private static long lastSlot(Entry entry, long first, long now) {
    long slot = first;
    for (long end = now; next(entry, slot) <= end; ) {
      long middle = slot + (end - slot) / 2;
      long next = next(entry, middle);
      if (next <= end) {
        slot = next;
      } else {
        end = middle;
      }
    }
    return slot;
  }

  private static long next(Entry entry, long after) {
    return entry
        .timetable
        .next(Instant.ofEpochMilli(after))
        .map(Instant::toEpochMilli)
        .orElse(Header.NEVER);
  }

  /** One mark counts the runs that have ended, and the other says when the next is due. */
  private long afterPrevious(Entry entry, Cadence.FixedDelay delay) {
    // Read in this order and raised in the other, so that a count never meets an earlier run's
    // time.
    long run = marks.mark(entry.key + "#runs").orElse(0);
    long now = node.scheduler().now();
    long due = markOr(entry.key, now + entry.timetable.initialDelayMs());
    if (due > now) {
      return due;
    }
    String id = entry.key + "#" + run;
    State state = reader.find(id).orElseGet(() -> start(entry, id));
    if (!state.isEnded()) {
      return now
          + Math.clamp(
              delay.delayMs() / 2,
              1,
              Math.max(RETRY_MS, Math.min(MAX_SLEEP_MS, (now - state.startedAt()) / 4)));
    }
    long next = next(entry, state.updatedAt());
    marks.raiseMark(entry.key, next);
    marks.raiseMark(entry.key + "#runs", run + 1);
    return next;
  }

  private long markOr(String key, long first) {
    OptionalLong mark = marks.mark(key);
    if (mark.isEmpty()) {
      marks.raiseMark(key, first);
    }
    return mark.orElse(first);
  }

  private State start(Entry entry, String id) {
    return starter.enqueue(
        requests.start(entry.name, new RawValue(entry.timetable.input()), StartOptions.id(id)));
  }
}
