package dev.belay.internal.client;

import dev.belay.BelayException;
import dev.belay.Execution;
import dev.belay.ExecutionStatus;
import dev.belay.Page;
import dev.belay.Search;
import dev.belay.StoreException;
import dev.belay.UnknownExecutionException;
import dev.belay.internal.machine.Request;
import dev.belay.internal.machine.State;
import dev.belay.internal.machine.StepState;
import dev.belay.internal.machine.Tags;
import dev.belay.internal.model.Names;
import dev.belay.internal.runner.Node;
import dev.belay.internal.runner.Snapshot;
import dev.belay.internal.store.Catalog;
import dev.belay.internal.store.Commit;
import dev.belay.internal.store.Header;
import dev.belay.internal.store.Journal;
import dev.belay.internal.store.Tail;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads executions: by id, by search, and by waiting for them to get somewhere. */
final class Reader {
  private static final int MAX_STALE = 1_000;
  private static final long MIN_PAUSE_MS = 5;
  private static final long MAX_PAUSE_MS = 1_000;
  private static final Set<ExecutionStatus> MOVING =
      Stream.of(ExecutionStatus.values())
          .filter(
              s -> !s.isEnded() && s != ExecutionStatus.WAITING && s != ExecutionStatus.SUSPENDED)
          .collect(Collectors.toUnmodifiableSet());

  private final Node node;
  private final Calls calls;

  Reader(Node node, Calls calls) {
    this.node = node;
    this.calls = calls;
  }

  List<Commit> commits(Tail tail) {
    Names.check("The id", tail.id());
    if (node.isHalted()) {
      calls.checkOpen();
    }
    return calls.fromStore(node.journals().read(tail)).commits();
  }

  Optional<State> find(String id) {
    return fold(id, commits(Tail.toLoad(id)));
  }

  State get(String id) {
    return find(id).orElseThrow(() -> new UnknownExecutionException(id));
  }

  private Optional<State> fold(String id, List<Commit> commits) {
    return commits.isEmpty() ? Optional.empty() : Optional.of(node.rows().fold(id, commits));
  }

  Execution view(State state) {
    return new Snapshot(state, node);
  }

  /** The executions that match and have these tags too. */
  Found search(Search search, List<String> moreTags) {
    List<String> tags = new ArrayList<>();
    search
        .attributes()
        .forEach(
            (name, value) ->
                tags.add(Tags.attribute(name, node.payloads().attribute(name, value))));
    tags.addAll(moreTags);
    if (search.blockedOnly()) {
      tags.add(Tags.BLOCKED);
    }
    String name = search.name() == null ? null : Names.check("The name", search.name());
    if (name != null) {
      Collections.replaceAll(tags, Tags.DEAD_LETTER, Tags.deadLetterOf(name));
    }
    return page(
        new Catalog.Filter(name, search.statuses(), tags),
        Catalog.Order.NEWEST_FIRST,
        search.cursor(),
        search.limit());
  }

  private Found page(
      Catalog.Filter filter, Catalog.Order order, @Nullable String cursor, int limit) {
    Page<String> ids = node.store().catalog().search(filter, order, cursor, limit);
    List<Journal> journals =
        ids.items().isEmpty()
            ? List.of()
            : node.store().read(ids.items().stream().map(Tail::toLoad).toList());
    List<State> states = new ArrayList<>();
    SequencedMap<String, BelayException> unreadable = new LinkedHashMap<>();
    for (int i = 0; i < journals.size(); i++) {
      String id = ids.items().get(i);
      try {
        fold(id, journals.get(i).commits())
            .filter(
                state -> filter.statuses().isEmpty() || filter.statuses().contains(state.status()))
            .ifPresent(states::add);
      } catch (BelayException e) {
        unreadable.put(id, e);
      } catch (RuntimeException e) {
        unreadable.put(
            id, new BelayException("The journal of execution '" + id + "' cannot be read.", e));
      }
    }
    return new Found(states, unreadable, ids.next());
  }

  Found stale() {
    long before = node.scheduler().now() - node.settings().staleThresholdMs;
    Catalog.Filter filter = new Catalog.Filter(null, MOVING, List.of());
    List<State> stale = new ArrayList<>();
    SequencedMap<String, BelayException> unreadable = new LinkedHashMap<>();
    String cursor = null;
    do {
      Found page = page(filter, Catalog.Order.OLDEST_FIRST, cursor, 100);
      unreadable.putAll(page.unreadable());
      for (State state : page.readable()) {
        if (state.startedAt() > before || stale.size() == MAX_STALE) {
          return new Found(stale, unreadable, Optional.empty());
        }
        boolean sleeping =
            state.owner() == Header.NOBODY
                && state.wakeAt() > before
                && state.wakeAt() != Header.NEVER;
        if (state.updatedAt() <= before && !sleeping) {
          stale.add(state);
        }
      }
      cursor = page.next().orElse(null);
    } while (cursor != null && unreadable.size() < MAX_STALE);
    return new Found(stale, unreadable, Optional.empty());
  }

  /** Follows an execution, on whichever node, until it has ended or parked, or this node closes. */
  State untilAtRest(State seen) {
    Predicate<State> atRest = state -> state.isEnded() || node.isDraining() || !isMoving(state);
    try {
      return atRest.test(seen) ? seen : until(seen.id(), atRest, Long.MAX_VALUE);
    } catch (IllegalStateException | StoreException e) {
      // The request is durable, so a node that has stopped meanwhile is no reason to throw.
      if (node.isHalted()) {
        return seen;
      }
      throw e;
    }
  }

  private boolean isMoving(State state) {
    if (state.owner() != Header.NOBODY || state.wakeAt() <= node.scheduler().now()) {
      if (!node.settings().scheduler && !node.isDraining()) {
        node.send(state.id(), new Request.Look());
      }
      return true;
    }
    List<String> children =
        state.steps().stream().map(StepState::awaitedChild).filter(Objects::nonNull).toList();
    // A child may have reported and come to rest since the parent was read.
    return !children.isEmpty()
        && (children.stream().anyMatch(child -> find(child).filter(this::isMoving).isPresent())
            || get(state.id()).events() != state.events());
  }

  /**
   * The first state that meets the condition, or the last one read when time is up. What happens on
   * this node is seen at once; what happens elsewhere, at growing intervals. A long execution is
   * too costly to read at each park, so only its end is seen at once. A read that fails is
   * repeated, until the store has been away for its timeout.
   */
  State until(String id, Predicate<State> condition, long timeoutMs) {
    long start = node.scheduler().uptime();
    long answeredAt = start;
    boolean isLong = false;
    while (true) {
      CompletableFuture<Optional<State>> rested = node.watchers().watch(id, isLong);
      int eventsRead = Integer.MAX_VALUE;
      try {
        try {
          State state = get(id);
          if (condition.test(state) || since(start) >= timeoutMs) {
            return state;
          }
          answeredAt = node.scheduler().uptime();
          eventsRead = state.events();
          isLong = node.settings().isLong(state);
        } catch (StoreException e) {
          if (since(start) >= timeoutMs || since(answeredAt) >= node.settings().storeTimeoutMs) {
            throw e;
          }
        }
        long waitedMs = since(start);
        long pauseMs =
            Math.min(Math.clamp(waitedMs / 4, MIN_PAUSE_MS, MAX_PAUSE_MS), timeoutMs - waitedMs);
        // A run that ended before the read may be late in telling of its state.
        State ended = Calls.waitFor(rested, pauseMs) ? rested.resultNow().orElse(null) : null;
        if (ended != null && ended.events() > eventsRead && condition.test(ended)) {
          return ended;
        }
      } finally {
        rested.cancel(false);
      }
    }
  }

  private long since(long uptime) {
    return node.scheduler().uptime() - uptime;
  }
}
