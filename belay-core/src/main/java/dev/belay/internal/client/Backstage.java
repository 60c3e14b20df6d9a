package dev.belay.internal.client;

import dev.belay.Orchestrator;
import dev.belay.Search;
import dev.belay.internal.machine.Request;
import dev.belay.internal.machine.State;
import dev.belay.internal.runner.Node;
import java.util.List;
import java.util.Optional;

/** What the operations API needs of an orchestrator beyond its public methods. */
public interface Backstage {
  Node node();

  Optional<State> state(String id);

  /** The executions that match and have these tags too. */
  Found states(Search search, List<String> tags);

  /** As {@link Orchestrator#stale}. */
  Found staleStates();

  /**
   * The same orchestrator, but its starts, signals, requests and repairs are recorded with this
   * name.
   */
  Orchestrator as(String operator);

  /** Sends any request in the operator's name, and returns once it is durable. */
  void request(String operator, String id, Request request);
}
