package dev.belay.benchmarks.interfaces;

import dev.belay.ExecutionStatus;
import dev.belay.Orchestrator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node, and one way of calling it. Many threads call it at once. */
interface Client extends AutoCloseable {
  /** An execution as its caller was last told of it. */
  record Started(String id, ExecutionStatus status) {}

  /** For checks, and for waiting where the interface cannot. */
  Orchestrator node();

  /** Starts the definition that is measured. */
  Started start(Object input, @Nullable String key) throws Exception;

  void signal(String id, String name, Object payload) throws Exception;

  /** The ids of the executions that have this search attribute. */
  List<String> search(String attribute, String value) throws Exception;

  @Override
  void close();
}
