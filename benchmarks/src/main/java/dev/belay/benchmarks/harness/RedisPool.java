package dev.belay.benchmarks.harness;

import dev.belay.testbed.Lane;
import dev.belay.testbed.RedisCluster;
import dev.belay.testbed.RedisServer;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Redis servers and clusters, each emptied and used again, since a cluster is slow to start. */
final class RedisPool implements AutoCloseable {
  private record Deployment(Lane lane, String url, List<RedisServer> masters) {}

  private final Queue<Deployment> all = new ConcurrentLinkedQueue<>();
  private final Queue<Deployment> idle = new ConcurrentLinkedQueue<>();

  Site freshSite(Lane lane) {
    Deployment redis =
        idle.stream().filter(one -> one.lane() == lane).findFirst().orElseGet(() -> start(lane));
    idle.remove(redis);
    return new Site(
        redis.url(),
        () -> {
          redis.masters().forEach(master -> master.cli("FLUSHALL"));
          idle.add(redis);
        });
  }

  private Deployment start(Lane lane) {
    Deployment redis;
    if (lane == Lane.REDIS) {
      RedisServer server = RedisServer.start();
      redis = new Deployment(lane, server.url("bench"), List.of(server));
    } else {
      RedisCluster cluster = RedisCluster.start();
      redis = new Deployment(lane, cluster.url("bench"), cluster.masters());
    }
    all.add(redis);
    return redis;
  }

  @Override
  public void close() {
    all.forEach(redis -> redis.masters().forEach(RedisServer::close));
  }
}
