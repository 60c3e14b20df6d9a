package dev.belay.internal.runner;

import dev.belay.Backpressure;
import dev.belay.CompensationErrorHandler;
import dev.belay.CompensationPolicy;
import dev.belay.EventPublisher;
import dev.belay.ExecutionPattern;
import dev.belay.Limit;
import dev.belay.OrchestrationEvents;
import dev.belay.PayloadCodec;
import dev.belay.RecoveryAction;
import dev.belay.internal.machine.State;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** A node's settings, with their defaults. {@link dev.belay.OrchestratorBuilder} explains each. */
public final class Settings implements Cloneable {
  private static final int LONG_EVENTS = 100;

  public @Nullable JsonMapper jsonMapper;
  public List<OrchestrationEvents> hooks = List.of();
  public List<Probe> probes = List.of();
  public @Nullable EventPublisher publisher;
  public boolean events;
  public String eventTopic = "orchestration";
  public @Nullable PayloadCodec payloadCodec;
  public int snapshotThreshold = 100;
  public @Nullable CompensationPolicy compositionPolicy;
  public CompensationPolicy compensationPolicy = CompensationPolicy.STRICT_SEQUENTIAL;
  public CompensationErrorHandler compensationErrorHandler = CompensationErrorHandler.DEFAULT;
  public long sagaTimeoutMs = 300_000;
  public long tccTimeoutMs = 30_000;
  public long inDoubtWaitMs = 30_000;
  public long leaseTtlMs = 10_000;
  public long pollIntervalMs = 250;
  public long storeTimeoutMs = 30_000;
  public long shutdownTimeoutMs = 30_000;
  public boolean shutdownHook = true;
  public boolean scheduler = true;
  public boolean recovery = true;
  public RecoveryAction recoveryAction = RecoveryAction.RESUME;
  public long staleThresholdMs = Duration.ofHours(1).toMillis();
  public long retentionMs = Duration.ofDays(7).toMillis();
  public long cleanupIntervalMs = 60_000;
  public boolean deadLetters = true;
  public int maxInFlight = 2_000;
  public int batchSize = 256;
  public Backpressure backpressure = Backpressure.QUEUE;
  public int breakerFailures = 5;
  public long breakerOpenMs = 30_000;
  public Map<String, Limit> limits = Map.of();
  public String queue = "default";
  public @Nullable List<String> workQueues;
  public int maxResumeAttempts = 5;
  public String nodeName = "pid " + ProcessHandle.current().pid();

  CompensationPolicy policyFor(ExecutionPattern pattern) {
    return pattern == ExecutionPattern.COMPOSITION && compositionPolicy != null
        ? compositionPolicy
        : compensationPolicy;
  }

  List<String> workedQueues() {
    return workQueues == null ? List.of(queue) : workQueues;
  }

  @Override
  public Settings clone() {
    try {
      return (Settings) super.clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  /** Whether loading the execution costs much more than a round trip. */
  public boolean isLong(State state) {
    return state.events() >= Math.min(snapshotThreshold, LONG_EVENTS);
  }
}
