package dev.belay.spring;

import dev.belay.operations.Concern;
import dev.belay.operations.Operations;
import java.util.Objects;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.health.contributor.AbstractHealthIndicator;
import org.springframework.boot.health.contributor.Health;

/** Down only if the store is. Taking a node out of service would cure nothing else shown here. */
final class OrchestrationHealth extends AbstractHealthIndicator {
  private final Operations operations;
  private final ObjectProvider<TriggerSource> triggers;

  OrchestrationHealth(Operations operations, ObjectProvider<TriggerSource> triggers) {
    this.operations = operations;
    this.triggers = triggers;
  }

  @Override
  protected void doHealthCheck(Health.Builder health) {
    dev.belay.operations.Health store = operations.health();
    if (!store.up()) {
      health.down().withDetail("store", Objects.requireNonNullElse(store.error(), "down"));
      return;
    }
    health
        .up()
        .withDetail("store", "up")
        .withDetail("open", store.open().value())
        .withDetail("stale", store.stale().value())
        .withDetail("deadLetters", store.deadLetters().value())
        .withDetail("attention", store.attention().stream().map(Concern::title).toList());
    triggers.stream()
        .flatMap(source -> source.problem().stream())
        .reduce((one, other) -> one + "; " + other)
        .ifPresent(problems -> health.withDetail("triggers", problems));
  }
}
