package dev.belay.test;

import dev.belay.Execution;
import dev.belay.IncomingEvent;
import dev.belay.Triggers;
import java.util.List;
import java.util.Set;

/** Hands in events, and returns their executions as they stand when nothing can move. */
record TestTriggers(Rig rig) implements Triggers {
  @Override
  public Set<String> types() {
    return rig.client().triggers().types();
  }

  @Override
  public List<Execution> accept(IncomingEvent event) {
    return rig.answer(client -> client.triggers().accept(event)).stream()
        .map(started -> rig.client().get(started.correlationId()))
        .toList();
  }

  @Override
  public Execution reject(IncomingEvent event, String reason) {
    return rig.answer(client -> client.triggers().reject(event, reason));
  }
}
