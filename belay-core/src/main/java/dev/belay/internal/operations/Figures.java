package dev.belay.internal.operations;

import dev.belay.ExecutionStatus;
import dev.belay.StoreException;
import dev.belay.internal.client.Backstage;
import dev.belay.internal.client.Found;
import dev.belay.internal.machine.Tags;
import dev.belay.internal.secrets.Secrets;
import dev.belay.internal.store.Catalog;
import dev.belay.operations.Concern;
import dev.belay.operations.Count;
import dev.belay.operations.Health;
import dev.belay.operations.Overview;
import dev.belay.operations.Overview.Backlog;
import dev.belay.operations.Overview.Minute;
import dev.belay.operations.Trouble;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Counts what is in the store, at a cost that does not depend on how much that is. */
final class Figures {
  private static final int CAP = 1_000;
  private static final int MINUTES = 60;
  private static final Duration OVERDUE = Duration.ofMinutes(1);
  private static final Set<ExecutionStatus> OPEN =
      Stream.of(ExecutionStatus.values())
          .filter(status -> !status.isEnded())
          .collect(Collectors.toUnmodifiableSet());

  private final Backstage backstage;
  private final Routes routes;
  private final Secrets secrets;

  Figures(Backstage backstage, Routes routes, Secrets secrets) {

    this.backstage = backstage;
    this.routes = routes;
    this.secrets = secrets;
  }

  /** Empty for the trouble that no tag marks. */
  static Optional<String> tag(Trouble trouble) {
    return switch (trouble) {
      case OWED -> Optional.of(Tags.OWED);
      case BLOCKED -> Optional.of(Tags.BLOCKED);
      case UNPUBLISHED -> Optional.of(Tags.UNPUBLISHED);
      case DEAD_LETTER -> Optional.of(Tags.DEAD_LETTER);
      case STALE -> Optional.empty();
    };
  }

  Overview overview() {
    Map<ExecutionStatus, Count> counts = new EnumMap<>(ExecutionStatus.class);
    for (ExecutionStatus status : ExecutionStatus.values()) {
      counts.put(status, count(Set.of(status), List.of()));
    }
    List<Overview.Node> nodes = routes.nodes();
    Backlog backlog = backlog();
    return new Overview(now(), health(nodes, backlog), nodes, counts, minutes(), backlog);
  }

  Health health() {
    try {
      return health(routes.nodes(), backlog());
    } catch (StoreException e) {
      Count none = capped(0);
      return new Health(
          false, secrets.text(String.valueOf(e.getMessage())), none, none, none, List.of());
    }
  }

  private Health health(List<Overview.Node> nodes, Backlog backlog) {
    Count open = count(OPEN, List.of());
    List<Concern> attention = new ArrayList<>();
    Instant dueAt = backlog.oldestDueAt();
    if (open.value() > 0 && nodes.stream().noneMatch(Overview.Node::alive)) {
      attention.add(
          new Concern(
              null,
              open,
              "No node is running, with " + open + " open",
              "Start the application. It carries on where it stopped."));
    } else if (dueAt != null && dueAt.plus(OVERDUE).isBefore(now())) {
      attention.add(
          new Concern(
              null,
              backlog.due(),
              "%s due, the oldest for %d min"
                  .formatted(backlog.due(), Duration.between(dueAt, now()).toMinutes()),
              "The nodes are full, or their scheduler is off. Add a node or raise the in-flight limit."));
    }
    Found stale = backstage.staleStates();
    if (!stale.unreadable().isEmpty()) {
      attention.add(
          new Concern(
              null,
              found(stale.unreadable().size()),
              "Some open executions cannot be read",
              secrets.text(
                  String.valueOf(stale.unreadable().firstEntry().getValue().getMessage()))));
    }
    Map<Trouble, Count> troubles = new EnumMap<>(Trouble.class);
    for (Trouble trouble : Trouble.values()) {
      Count count =
          tag(trouble)
              .map(tag -> count(Set.of(), List.of(tag)))
              .orElse(found(stale.readable().size()));
      troubles.put(trouble, count);
      if (count.value() > 0) {
        attention.add(concern(trouble, count));
      }
    }
    return new Health(
        true,
        null,
        open,
        Objects.requireNonNull(troubles.get(Trouble.STALE)),
        Objects.requireNonNull(troubles.get(Trouble.DEAD_LETTER)),
        attention);
  }

  private static Concern concern(Trouble trouble, Count count) {
    return switch (trouble) {
      case OWED ->
          new Concern(
              trouble,
              count,
              count + " with an undo or a confirm left",
              "Effects stand in other systems. Fix the cause, then resume.");
      case BLOCKED ->
          new Concern(
              trouble,
              count,
              count + " blocked",
              "Each says what it lacks, which is usually a definition that is not deployed.");
      case STALE ->
          new Concern(
              trouble,
              count,
              count + " without progress",
              "A step may hang. See which attempt is open, and on which node.");
      case UNPUBLISHED ->
          new Concern(
              trouble,
              count,
              count + " with events unpublished",
              "Check the broker. The events are kept, and go out when it is back.");
      case DEAD_LETTER ->
          new Concern(
              trouble,
              count,
              count + (count.value() == 1 ? " dead letter" : " dead letters"),
              "Retry what failed for a passing reason, and delete the rest.");
    };
  }

  private static Count found(int size) {
    return new Count(Math.min(size, CAP), size >= CAP);
  }

  private Count count(Set<ExecutionStatus> statuses, List<String> tags) {
    return capped(
        backstage
            .node()
            .store()
            .catalog()
            .count(new Catalog.Filter(null, statuses, tags), CAP + 1));
  }

  private static Count capped(int counted) {
    return new Count(Math.min(counted, CAP), counted > CAP);
  }

  private Backlog backlog() {
    Catalog.Backlog due =
        backstage.node().store().catalog().due(backstage.node().scheduler().now(), CAP + 1);
    return new Backlog(
        capped(due.count()), due.count() == 0 ? null : Instant.ofEpochMilli(due.oldestWakeAt()));
  }

  private List<Minute> minutes() {
    long first = Instant.EPOCH.until(now(), ChronoUnit.MINUTES) - MINUTES + 1;
    Map<Long, List<Catalog.Tally>> tallies =
        backstage.node().store().catalog().tallies(first).stream()
            .collect(Collectors.groupingBy(Catalog.Tally::minute));
    return LongStream.range(first, first + MINUTES)
        .mapToObj(minute -> minute(minute, tallies.getOrDefault(minute, List.of())))
        .toList();
  }

  private static Minute minute(long minute, List<Catalog.Tally> tallies) {
    long succeeded = 0;
    long failed = 0;
    long cancelled = 0;
    for (Catalog.Tally tally : tallies) {
      if (tally.status().isSuccess()) {
        succeeded += tally.count();
      } else if (tally.status() == ExecutionStatus.CANCELLED) {
        cancelled += tally.count();
      } else {
        failed += tally.count();
      }
    }
    return new Minute(Instant.EPOCH.plus(minute, ChronoUnit.MINUTES), succeeded, failed, cancelled);
  }

  private Instant now() {
    return Instant.ofEpochMilli(backstage.node().scheduler().now());
  }
}
