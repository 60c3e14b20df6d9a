package dev.belay.testbed;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A private Redis Cluster of three masters, each a {@link RedisServer} with a third of the slots.
 */
public final class RedisCluster implements AutoCloseable {
  private static final int MASTERS = 3;
  private static final int SLOTS = 16_384;
  private static @Nullable RedisCluster shared;

  private final List<RedisServer> masters;

  private RedisCluster(List<RedisServer> masters) {
    this.masters = List.copyOf(masters);
  }

  public static RedisCluster start() {
    List<RedisServer> masters = new ArrayList<>();
    for (int i = 0; i < MASTERS; i++) {
      String bus = "" + Loopback.freePort();
      RedisServer master = RedisServer.start(Map.of("cluster-enabled", "yes", "cluster-port", bus));
      master.cli(
          "CLUSTER",
          "ADDSLOTSRANGE",
          "" + SLOTS * i / MASTERS,
          "" + (SLOTS * (i + 1) / MASTERS - 1));
      master.cli("CLUSTER", "SET-CONFIG-EPOCH", "" + (i + 1));
      masters.forEach(
          other -> other.cli("CLUSTER", "MEET", Loopback.HOST, "" + master.port(), bus));
      masters.add(master);
    }
    RedisCluster cluster = new RedisCluster(masters);
    cluster.awaitReady();
    return cluster;
  }

  /** The cluster of {@link Lane#REDIS_CLUSTER}. A test that disturbs one starts its own. */
  public static synchronized RedisCluster shared() {
    if (shared == null) {
      shared = start();
    }
    return shared;
  }

  public List<RedisServer> masters() {
    return masters;
  }

  /**
   * The URL of a store, with every master as a seed. It has a query, so add to it with {@code &}.
   */
  public String url(String namespace) {
    return masters.stream()
        .map(RedisServer::address)
        .collect(Collectors.joining(",", "redis://", "?namespace=" + namespace));
  }

  /** Returns once every master serves. A master that has just started waits two seconds first. */
  public void awaitReady() {
    for (RedisServer master : masters) {
      RedisServer.waitUntil(
          "the cluster is up", () -> master.cli("CLUSTER", "INFO").contains("cluster_state:ok"));
    }
  }

  @Override
  public void close() {
    masters.forEach(RedisServer::close);
  }
}
