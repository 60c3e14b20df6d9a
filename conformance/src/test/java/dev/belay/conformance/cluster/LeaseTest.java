package dev.belay.conformance.cluster;

import static dev.belay.ExecutionStatus.COMPLETED;
import static dev.belay.conformance.cluster.Cluster.PATIENCE;
import static dev.belay.conformance.cluster.Cluster.SHORT_LEASE;
import static dev.belay.conformance.cluster.Cluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.Execution;
import dev.belay.ExecutionStatus;
import dev.belay.StartOptions;
import dev.belay.StoreException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LeaseTest {
  @AutoClose private final Cluster cluster = new Cluster();
  private final Steps steps = cluster.steps;

  /** Long enough for a busy machine to renew in time. */
  private static final Duration LEASE = Duration.ofSeconds(1);

  private static final int RENEWALS_PER_LEASE = 5;

  /** SIGTERM during a step that is longer than the lease. */
  @Test
  void aClosingNodeKeepsItsLeaseUntilItsStepEndsAndTheRestRunsElsewhere() {
    Member leaving = cluster.node("a", builder -> builder.leaseTtl(LEASE));
    steps.hold("charge");
    leaving.submit("order", "o");
    steps.awaitCalls("charge", 1);
    Member heir = cluster.node("b", builder -> builder.leaseTtl(LEASE));

    CompletableFuture<Void> closed = leaving.beginClosing();
    heir.link.awaitMore("expire", RENEWALS_PER_LEASE + 1);
    assertThatThrownBy(() -> leaving.submit("order", "late")).hasMessageContaining("closed");
    steps.release("charge");

    assertThat(closed).succeedsWithin(PATIENCE);
    assertThat(heir.end("o")).isEqualTo(COMPLETED);
    assertThat(steps.of("o")).containsExactly("a:reserve", "a:charge", "b:ship");
  }

  @Test
  void aCallerOfStartGetsTheOpenExecutionWhenItsNodeCloses() {
    Member leaving = cluster.node("a");
    steps.hold("charge");
    CompletableFuture<Execution> started =
        CompletableFuture.supplyAsync(() -> leaving.start("order", "o"), leaving.clock::run);
    steps.awaitCalls("charge", 1);

    CompletableFuture<Void> closed = leaving.beginClosing();
    steps.release("charge");

    assertThat(closed).succeedsWithin(PATIENCE);
    assertThat(started.join().status().isEnded()).isFalse();
    assertThat(cluster.node("b").end("o")).isEqualTo(COMPLETED);
  }

  @Test
  void aCallerOfAwaitIsNotToldOfAnEndThatItsNodeNeverStored() {
    Member node = cluster.node("a");
    steps.hold("ship");
    node.submit("order", "o");
    steps.awaitCalls("ship", 1);
    node.link.hold("commit"::equals);
    steps.release("ship");
    eventually(() -> assertThat(node.link.held()).isPositive());
    CompletableFuture<ExecutionStatus> awaited =
        CompletableFuture.supplyAsync(() -> node.end("o"), Thread::startVirtualThread);
    node.link.awaitMore("read", 2);

    node.crash();

    assertThat(awaited).failsWithin(PATIENCE).withThrowableThat().withMessageContaining("closed");
  }

  @Test
  void aNodeThatCannotRenewItsLeaseStartsNoStepUntilItCan() {
    Member node = cluster.node("a", builder -> builder.leaseTtl(SHORT_LEASE).recovery(false));
    steps.hold("reserve");
    node.submit("order", "o");
    steps.awaitCalls("reserve", 1);
    node.link.hold("renew"::equals);
    node.link.awaitMore("members", RENEWALS_PER_LEASE + 1);

    steps.release("reserve");
    eventually(() -> assertThat(node.events("o")).contains("completed"));
    node.link.awaitMore("members", 1);

    assertThat(steps.of("o")).containsExactly("a:reserve");
    node.link.restore();
    assertThat(node.end("o")).isEqualTo(COMPLETED);
    assertThat(steps.of("o")).containsExactly("a:reserve", "a:charge", "a:ship");
  }

  @Test
  void theFirstNodeBackFromAnOutageGivesTheOthersALeaseToReturn() {
    Member late = cluster.node("a", builder -> builder.leaseTtl(LEASE));
    Member early = cluster.node("b", builder -> builder.leaseTtl(LEASE));
    Member timekeeper = cluster.bareNode(builder -> builder.leaseTtl(LEASE).recovery(false));
    steps.hold("charge");
    late.submit("order", "o");
    steps.awaitCalls("charge", 1);
    late.link.cut();
    early.link.cut();
    timekeeper.link.awaitMore("renew", RENEWALS_PER_LEASE);

    early.link.restore();
    early.link.awaitMore("renew", 0);
    early.sweep();
    late.link.restore();
    steps.release("charge");

    assertThat(early.end("o")).isEqualTo(COMPLETED);
    assertThat(steps.of("o")).containsExactly("a:reserve", "a:charge", "a:ship");
  }

  @Test
  void aCommitThatFailsOrLosesItsAcknowledgementCostsNoAttempt() {
    Member node = cluster.node("a");
    steps.hold("charge");
    node.submit("order", "o");
    steps.awaitCalls("charge", 1);
    node.link.cut();
    steps.release("charge");
    eventually(() -> assertThat(node.link.refused()).isGreaterThan(5));
    assertThat(steps.callsTo("ship")).isEmpty();

    node.link.loseAcknowledgements(2);
    node.link.restore();

    assertThat(node.end("o")).isEqualTo(COMPLETED);
    assertThat(steps.of("o")).containsExactly("a:reserve", "a:charge", "a:ship");
  }

  @Test
  void aStartDuringAnOutageThrowsAndIsSafeToRepeat() {
    Member node = cluster.node("a", builder -> builder.storeTimeout(Duration.ofMillis(200)));
    node.link.cut();

    assertThatExceptionOfType(StoreException.class)
        .isThrownBy(() -> node.submit("order", "o"))
        .withMessageContaining("same id");
    assertThat(steps.of("o")).isEmpty();
    node.link.restore();

    assertThat(cluster.node("b").start("order", "o").status()).isEqualTo(COMPLETED);
    assertThat(steps.namesOf("o")).containsExactly("reserve", "charge", "ship");
  }

  @Test
  void aStartWithAKeyWaitsOutAShortOutage() {
    Member node = cluster.node("a");
    node.link.cut();
    CompletableFuture<Execution> started =
        CompletableFuture.supplyAsync(
            () -> node.belay.start("order", null, StartOptions.id("o").key("k")),
            Thread::startVirtualThread);
    eventually(() -> assertThat(node.link.refused("firstTagged")).isGreaterThan(1));

    node.link.restore();

    assertThat(started.join().status()).isEqualTo(COMPLETED);
  }
}
