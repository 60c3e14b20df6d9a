package dev.belay;

import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Starts, finds and steers executions. One orchestrator is one node: it runs steps, holds a lease
 * in the store, and takes over the work of nodes that died. It is safe to share between threads.
 *
 * <p>A call that changes something returns once the change is durable. If the store stays away it
 * throws {@link StoreException}, and the change may still take effect; repeating the call with the
 * same id is safe.
 */
public interface Orchestrator extends AutoCloseable {

  static OrchestratorBuilder builder() {
    return new OrchestratorBuilder();
  }

  /** As {@link #start(String, Object, StartOptions)}, under a new id. */
  default Execution start(String name, @Nullable Object input) {
    return start(name, input, StartOptions.defaults());
  }

  /**
   * Runs a definition until it ends or parks. A failed step is a status, not an exception.
   *
   * @param input a map, a record or any value that Jackson writes
   * @throws InvalidInputException if the definition is unknown or the input does not fit it;
   *     nothing is stored
   * @throws IdConflictException if the id was used with another definition or input
   * @throws SagaInFlightException if the key is taken
   * @throws OverloadedException if admission control refuses the start
   */
  Execution start(String name, @Nullable Object input, StartOptions options);

  /** As {@link #submit(String, Object, StartOptions)}, under a new id. */
  default Execution submit(String name, @Nullable Object input) {
    return submit(name, input, StartOptions.defaults());
  }

  /** As {@code start}, but returns once the start is durable. Any node may run it. */
  Execution submit(String name, @Nullable Object input, StartOptions options);

  /** Starts and signals that commit or roll back with the transaction open on this connection. */
  InTransaction within(Connection connection);

  /** The execution as it stands now; empty if it was never started or has been purged. */
  Optional<Execution> find(String id);

  /**
   * As {@link #find}, for an execution that must exist.
   *
   * @throws UnknownExecutionException if there is no such execution
   */
  default Execution get(String id) {
    return find(id).orElseThrow(() -> new UnknownExecutionException(id));
  }

  /**
   * Returns the execution when it has ended, on whichever node.
   *
   * @throws AwaitTimeoutException if it is still open after {@code timeout}
   * @throws UnknownExecutionException if there is no such execution
   */
  Execution await(String id, Duration timeout);

  /** Everything that was recorded for an execution, oldest first. */
  List<HistoryEntry> history(String id);

  /** One page of the executions that match, newest first. */
  Page<Execution> search(Search search);

  /**
   * Queues a signal for the workflow, or for the run that it has continued as. It does not wait for
   * the steps that the signal sets going.
   *
   * @throws InvalidInputException if the step that waits for it declares a type that the payload
   *     does not fit
   * @throws TooLateException if the workflow has ended or is being stopped
   */
  void signal(String id, String name, @Nullable Object payload);

  /** As {@link #signal(String, String, Object)}; a repeated {@code signalId} has no effect. */
  void signal(String id, String name, @Nullable Object payload, String signalId);

  /** Asks one of a workflow's queries. It sees committed state only and changes nothing. */
  <T> T query(String id, String name, Class<T> type);

  /**
   * Lets running steps finish and starts no others until {@link #resume}.
   *
   * @throws TooLateException if the outcome is already decided
   */
  void suspend(String id);

  /**
   * Continues an execution that is suspended or blocked.
   *
   * @throws TooLateException if it is neither
   */
  void resume(String id);

  /**
   * Stops a workflow at the next step boundary, without undoing. Any other pattern is compensated.
   *
   * @throws TooLateException if the outcome is already decided
   */
  void cancel(String id);

  /**
   * Stops an execution at the next step boundary and undoes its steps. One that has completed, or
   * was cancelled without undoing, is reopened for that.
   *
   * @throws TooLateException if it has confirmed, is confirming, or has already failed
   */
  void compensate(String id);

  /**
   * Sets search attributes; a null value removes one.
   *
   * @throws TooLateException if the execution has ended
   */
  void upsertSearchAttributes(String id, Map<String, ? extends @Nullable Object> attributes);

  DeadLetters deadLetters();

  Triggers triggers();

  /**
   * Derives every execution's header, indexes and locks anew from its journal. It is safe while
   * nodes are working.
   *
   * @return how many executions it went through
   */
  long rebuildReadModel();

  /**
   * Up to 1,000 executions that should be moving and recorded nothing within the stale threshold.
   */
  List<Execution> stale();

  /**
   * Runs all work that is due until it ends or parks again. Only needed with the scheduler off.
   *
   * @return how many executions were picked up
   */
  int tick();

  /** Lets running steps finish, hands the rest of their executions to other nodes, and stops. */
  @Override
  void close();
}
