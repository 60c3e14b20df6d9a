package dev.belay.internal.redis;

import static dev.belay.internal.redis.Fixtures.commit;
import static dev.belay.internal.redis.Fixtures.commits;
import static dev.belay.internal.redis.Fixtures.connect;
import static dev.belay.internal.redis.Fixtures.free;
import static dev.belay.internal.redis.Fixtures.holders;
import static dev.belay.internal.redis.Fixtures.open;
import static dev.belay.internal.redis.Fixtures.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.StoreException;
import dev.belay.internal.store.Store;
import dev.belay.internal.store.Verdict;
import dev.belay.testbed.Lane;
import dev.belay.testbed.Loopback;
import dev.belay.testbed.RedisCluster;
import dev.belay.testbed.RedisServer;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.MigrateParams;
import redis.clients.jedis.util.JedisClusterCRC16;

class ClusterTest {
  private static RedisCluster cluster;

  @BeforeAll
  static void startCluster() {
    Lane.REDIS_CLUSTER.assumeInstalled();
    cluster = RedisCluster.start();
  }

  @AfterAll
  static void stopCluster() {
    if (cluster != null) {
      cluster.close();
    }
  }

  @Test
  void keysLimitsChildrenSignalsAndSearchWorkAcrossSlots() {
    try (Workload workload = new Workload(cluster.url("across"))) {
      workload.submit(24);
      workload.assertAllCompleteOnceAndInOrder();
    }
  }

  @Test
  void allOfItWorksWhileSlotsMove() {
    try (Workload workload = new Workload(cluster.url("moving"))) {
      workload.submit(8);
      cluster.masters().forEach(master -> master.cli("CONFIG", "RESETSTAT"));
      Set<Integer> slots = slotsOf("belay:moving:*");
      CompletableFuture<Void> moving =
          CompletableFuture.runAsync(
              () -> {
                // Three moves bring a slot home, where the other tests expect it.
                for (int lap = 0; lap < 3; lap++) {
                  slots.forEach(slot -> new Move(slot).finish());
                }
              });
      for (int orders = 0; orders < 40 && !moving.isDone(); orders++) {
        workload.submit(1);
      }
      moving.join();
      workload.assertAllCompleteOnceAndInOrder();
      assertThat(
              cluster.masters().stream()
                  .map(master -> master.cli("INFO", "errorstats"))
                  .collect(Collectors.joining()))
          .contains("errorstat_MOVED");
    }
  }

  @Test
  void aCommitToAHalfMovedSlotChangesNothingAndSaysWhy() {
    String url = cluster.url("stuck") + "&partitions=1";
    try (Store store = open(url);
        Store impatient = open(url + "&timeoutMs=500")) {
      commit(store, start("a", "gate"));
      Move move = new Move(slotsOf("belay:stuck:{*").iterator().next());
      move.carry("belay:stuck:*:journals:a");

      assertThatThrownBy(() -> commit(impatient, free("a", "gate")))
          .isInstanceOf(StoreException.class)
          .hasMessageContaining("still moving");
      move.carry("belay:stuck:*");
      assertThat(commits(store, "a")).isEqualTo(1);
      assertThat(holders(store, "gate")).containsExactly("a");
      assertThat(commit(store, free("a", "gate"))).isEqualTo(Verdict.COMMITTED);
      assertThat(move.from.cli("INFO", "errorstats")).contains("errorstat_ASK");

      move.finish();
      new Move(move.slot).finish();
      new Move(move.slot).finish();
      assertThat(commits(store, "a")).isEqualTo(2);
      assertThat(holders(store, "gate")).isEmpty();
    }
  }

  @Test
  void executionsSpreadEvenlyAndNoKeyOutsideTheirPartitionIsTouched() {
    try (Store store = open(cluster.url("spread"))) {
      store.commit(IntStream.range(0, 3_000).mapToObj(i -> start("order-" + i)).toList());
      for (RedisServer master : cluster.masters()) {
        assertThat(master.cli("KEYS", "belay:spread:*:journals:*").lines().count())
            .isBetween(900L, 1_100L);
        master.cli("CONFIG", "RESETSTAT");
      }

      assertThat(commit(store, free("order-0"))).isEqualTo(Verdict.COMMITTED);

      assertThat(cluster.masters())
          .filteredOn(
              master ->
                  master
                      .cli("INFO", "commandstats")
                      .matches("(?s).*cmdstat_(eval|z|h[gs]e|incr).*"))
          .hasSize(1);
    }
  }

  @Test
  void aKilledMasterLosesNothingAndTheWorkGoesOn() {
    try (Workload workload = new Workload(cluster.url("killed"))) {
      workload.submit(12);
      cluster.masters().get(1).kill();
      cluster.masters().get(1).startAgain();
      workload.submit(4);
      cluster.awaitReady();
      workload.assertAllCompleteOnceAndInOrder();
    }
  }

  @Test
  void oneSeedThatAnswersIsEnough() {
    String url =
        "redis://127.0.0.1:%d,%s?namespace=seeds"
            .formatted(Loopback.freePort(), cluster.masters().getLast().address());
    try (Store store = open(url)) {
      assertThat(store.commit(IntStream.range(0, 50).mapToObj(i -> start("order-" + i)).toList()))
          .containsOnly(Verdict.COMMITTED);
    }
  }

  @Test
  void refusesAClusterInWhichAnyMasterCouldLoseData() {
    RedisServer careless = cluster.masters().getLast();
    careless.cli("CONFIG", "SET", "appendfsync", "everysec");
    try {
      assertThatThrownBy(() -> open("redis://" + cluster.masters().getFirst().address()))
          .hasMessageContainingAll(careless.address(), "appendfsync always");
    } finally {
      careless.cli("CONFIG", "SET", "appendfsync", "always");
    }
  }

  private static Set<Integer> slotsOf(String pattern) {
    return cluster.masters().stream()
        .flatMap(master -> master.cli("KEYS", pattern).lines())
        .map(JedisClusterCRC16::getSlot)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Moves a slot to the next master, a few keys at a time, as resharding does. */
  private static final class Move {
    final int slot;
    final RedisServer from;
    final RedisServer to;
    final String toId;

    Move(int slot) {
      this.slot = slot;
      List<RedisServer> masters = cluster.masters();
      int owner =
          IntStream.range(0, masters.size())
              .filter(i -> hasKeys(masters.get(i), slot))
              .findFirst()
              .orElseThrow();
      from = masters.get(owner);
      to = masters.get((owner + 1) % masters.size());
      try (Jedis source = connect(from);
          Jedis target = connect(to)) {
        toId = target.clusterMyId();
        target.clusterSetSlotImporting(slot, source.clusterMyId());
        source.clusterSetSlotMigrating(slot, toId);
      }
    }

    private static boolean hasKeys(RedisServer master, int slot) {
      try (Jedis redis = connect(master)) {
        return redis.clusterCountKeysInSlot(slot) > 0;
      }
    }

    void carry(String pattern) {
      try (Jedis source = connect(from)) {
        migrate(
            source,
            source.keys(pattern).stream()
                .filter(key -> JedisClusterCRC16.getSlot(key) == slot)
                .toList());
      }
    }

    void finish() {
      try (Jedis source = connect(from);
          Jedis target = connect(to)) {
        while (source.clusterCountKeysInSlot(slot) > 0) {
          migrate(source, source.clusterGetKeysInSlot(slot, 20));
        }
        target.clusterSetSlotNode(slot, toId);
        source.clusterSetSlotNode(slot, toId);
      }
      for (RedisServer master : cluster.masters()) {
        try (Jedis redis = connect(master)) {
          redis.clusterSetSlotNode(slot, toId);
        }
      }
    }

    private void migrate(Jedis source, List<String> keys) {
      source.migrate(
          "127.0.0.1", to.port(), 0, 10_000, new MigrateParams(), keys.toArray(String[]::new));
    }
  }
}
