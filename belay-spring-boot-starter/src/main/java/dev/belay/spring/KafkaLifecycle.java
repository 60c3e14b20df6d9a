package dev.belay.spring;

import dev.belay.kafka.KafkaTriggers;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;

/**
 * Consumes triggers only while the node is there to take them, and reports to the health component.
 * The starter has one for {@code belay.kafka.topics}. Declare a bean for a consumer with other
 * settings.
 */
public final class KafkaLifecycle implements SmartLifecycle, TriggerSource {
  private final Supplier<KafkaTriggers> consume;
  private volatile @Nullable KafkaTriggers triggers;

  /** The supplier is called at each start of the context, once the node runs. */
  public KafkaLifecycle(Supplier<KafkaTriggers> consume) {
    this.consume = consume;
  }

  @Override
  public void start() {
    triggers = consume.get();
  }

  @Override
  public void stop() {
    Optional.ofNullable(triggers).ifPresent(KafkaTriggers::close);
    triggers = null;
  }

  @Override
  public boolean isRunning() {
    return triggers != null;
  }

  @Override
  public int getPhase() {
    return OrchestratorLifecycle.PHASE + 1;
  }

  @Override
  public Optional<String> problem() {
    return Optional.ofNullable(triggers).flatMap(KafkaTriggers::problem);
  }

  /** Whether the consumer's thread has ended by itself, which only a restart cures. */
  public boolean hasDied() {
    return Optional.ofNullable(triggers).filter(KafkaTriggers::hasStopped).isPresent();
  }
}
