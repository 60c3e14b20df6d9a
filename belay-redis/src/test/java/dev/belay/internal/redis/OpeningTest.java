package dev.belay.internal.redis;

import static dev.belay.internal.redis.Fixtures.commit;
import static dev.belay.internal.redis.Fixtures.commits;
import static dev.belay.internal.redis.Fixtures.header;
import static dev.belay.internal.redis.Fixtures.open;
import static dev.belay.internal.redis.Fixtures.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.StoreException;
import dev.belay.StoreOptions;
import dev.belay.internal.store.Store;
import dev.belay.internal.store.Verdict;
import dev.belay.testbed.Lane;
import dev.belay.testbed.Loopback;
import dev.belay.testbed.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpeningTest {
  private static final StoreOptions DEFAULTS = StoreOptions.defaults();
  private static RedisServer server;

  @BeforeAll
  static void startServer() {
    Lane.REDIS.assumeInstalled();
    server = RedisServer.start();
  }

  @AfterAll
  static void stopServer() {
    if (server != null) {
      server.close();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "appendonly, no, yes",
    "appendfsync, everysec, always",
    "appendfsync, no, always",
    "no-appendfsync-on-rewrite, yes, no",
    "maxmemory-policy, allkeys-lru, noeviction",
    "maxmemory-policy, allkeys-random, noeviction"
  })
  void refusesAServerThatCouldLoseDataUnlessThatIsAllowed(String setting, String bad, String good) {
    String namespace = setting + bad;
    try (RedisServer careless = RedisServer.start(Map.of(setting, bad))) {
      refused(
          () -> open(careless.url(namespace)),
          "'" + setting + " " + good + "' (it is " + bad + ")",
          "allowDataLoss");
      assertThat(careless.cli("DBSIZE")).isEqualTo("0");

      open(careless.url(namespace), DEFAULTS.withAllowDataLoss(true)).close();
      open(careless.url(namespace) + "&allowDataLoss=true").close();
    }
  }

  @Test
  void acceptsAPolicyThatEvictsOnlyKeysWithAnExpiry() {
    server.cli("CONFIG", "SET", "maxmemory-policy", "volatile-lru");
    try (Store store = open(server.url("volatile"), DEFAULTS.withKeyTtl(Duration.ofDays(1)))) {
      commit(store, start("a", header(System.currentTimeMillis(), null)));
      assertThat(server.cli("INFO", "keyspace")).contains("expires=0");
    }
  }

  @Test
  void refusesAServerWhoseSettingsItCannotRead() {
    server.cli("ACL", "SETUSER", "app", "on", ">p@ss/w+rd", "~belay:*", "+@all", "-config");
    String url = "redis://app:p%40ss%2Fw+rd@" + server.address();

    refused(() -> open(url), "CONFIG GET", "allowDataLoss");
    try (Store store = open(url + "?allowDataLoss=true")) {
      assertThat(commit(store, start("a", "gate"))).isEqualTo(Verdict.COMMITTED);
    }
  }

  @Test
  void refusesAReplicaAndSeveralServersThatAreNoCluster() {
    refused(() -> open("redis://" + server.address() + "," + server.address()), "not a cluster");
    try (RedisServer replica = RedisServer.start()) {
      replica.cli("REPLICAOF", "127.0.0.1", "" + Loopback.freePort());
      refused(() -> open(replica.url("any")), "Name the master");
    }
  }

  @Test
  void prefixesNamespacesAndDatabasesKeepStoresApart() {
    String url = "redis://" + server.address();
    for (String other : List.of(url + "/1", url + "/2", url + "/2?namespace=x")) {
      for (String prefix : List.of("shop:", "bank:")) {
        try (Store store = open(other, DEFAULTS.withPrefix(prefix))) {
          assertThat(commit(store, start("{same}"))).isEqualTo(Verdict.COMMITTED);
        }
      }
    }
    assertThat(server.cli("-n", "2", "KEYS", "*").lines())
        .isNotEmpty()
        .allMatch(key -> key.matches("(shop|bank):.*"));
  }

  @Test
  void refusesOptionsThatItCannotHonour() {
    refused(() -> open(server.url("any"), DEFAULTS.withSchema("sagas")), "schema");
    refused(() -> open(server.url("any"), DEFAULTS.withPrefix("{shop}:")), "braces");
  }

  @Test
  void createsNothingIfTheStoreMustExist() {
    for (StoreOptions options :
        List.of(DEFAULTS.withMustExist(true), DEFAULTS.withMigrate(false))) {
      refused(() -> open(server.url("missing"), options), "does not exist");
    }
    assertThat(server.cli("KEYS", "belay:missing:*")).isEmpty();
    open(server.url("missing")).close();
    open(server.url("missing"), DEFAULTS.withMustExist(true).withMigrate(false)).close();
  }

  @Test
  void theStoredFormatAndPartitionsStand() {
    try (Store first = open(server.url("kept") + "&partitions=1024");
        Store second = open(server.url("kept"))) {
      commit(first, start("a"));
      assertThat(commits(second, "a")).isEqualTo(1);
    }
    refused(() -> open(server.url("kept") + "&partitions=6"), "partitions=1024");
    server.cli("HSET", "belay:kept:meta", "format", "2");
    refused(() -> open(server.url("kept")), "format 2", "Upgrade Belay");
  }

  private static void refused(ThrowingCallable opening, String... parts) {
    assertThatThrownBy(opening).isInstanceOf(StoreException.class).hasMessageContainingAll(parts);
  }
}
