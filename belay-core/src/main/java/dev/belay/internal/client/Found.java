package dev.belay.internal.client;

import dev.belay.BelayException;
import dev.belay.internal.machine.State;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;

/**
 * What a search found.
 *
 * @param unreadable the executions whose journals this node cannot read, by id
 */
public record Found(
    List<State> readable, SequencedMap<String, BelayException> unreadable, Optional<String> next) {
  /** For code that would take an execution that is left out for one that does not exist. */
  List<State> allOrThrow() {
    if (!unreadable.isEmpty()) {
      throw unreadable.firstEntry().getValue();
    }
    return readable;
  }
}
