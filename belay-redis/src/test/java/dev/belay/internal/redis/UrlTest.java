package dev.belay.internal.redis;

import static dev.belay.internal.redis.Fixtures.commit;
import static dev.belay.internal.redis.Fixtures.open;
import static dev.belay.internal.redis.Fixtures.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.StoreException;
import dev.belay.StoreOptions;
import dev.belay.internal.store.Store;
import dev.belay.internal.store.Verdict;
import dev.belay.testbed.Jdk;
import dev.belay.testbed.Lane;
import dev.belay.testbed.Loopback;
import dev.belay.testbed.RedisServer;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import redis.clients.jedis.HostAndPort;

class UrlTest {
  private static final String SECRET = "s3cret";

  @Test
  void readsEveryPart() {
    assertThat(
            RedisUrl.parse(
                "REDISS://ada:a:b@c%20+@one,[::1]:7001/3?timeoutMs=9&partitions=6&namespace=n\n"))
        .isEqualTo(
            new RedisUrl(
                true,
                "ada",
                "a:b@c +",
                List.of(new HostAndPort("one", 6379), new HostAndPort("::1", 7001)),
                3,
                "n",
                6,
                9,
                false));
    for (String login : List.of(":word@", "word@")) {
      assertThat(RedisUrl.parse("redis://" + login + "host/"))
          .extracting(RedisUrl::user, RedisUrl::password)
          .containsExactly(null, "word");
    }
    assertThat(new RedisStoreProvider().open("memory:", StoreOptions.defaults())).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "redis:s3cret form",
        "redis://ada:s3cret form",
        "redis://:s3cret@ form",
        "redis://:s3cret@host/first form",
        "redis://:s3cret@host, form",
        "redis://:s3cret@host:70000 port",
        "redis://:%s3cret@host %25",
        "redis://host?password=s3cret unknown",
        "redis://host?partitions=2&partitions=3 repeated",
        "redis://host?partitions=s3cret partitions",
        "redis://host?partitions=1025 1024",
        "redis://host?timeoutMs=0 timeoutMs",
        "redis://host?namespace={s3cret} namespace",
        "redis://host?allowDataLoss=yes true"
      })
  void aBadUrlIsRefusedWithoutBeingQuoted(String url, String hint) {
    failsWithoutTheSecret(() -> RedisUrl.parse(url), hint);
  }

  @Test
  void noFailureToConnectShowsThePassword() {
    Lane.REDIS.assumeInstalled();
    String login = "redis://:" + SECRET + "@";
    try (RedisServer locked = RedisServer.start(Map.of("requirepass", "another"))) {
      open("redis://:another@" + locked.address()).close();
      failsWithoutTheSecret(() -> open(login + locked.address()), "WRONGPASS");
      failsWithoutTheSecret(() -> open("redis://" + locked.address()), "NOAUTH");
      locked.kill();
      failsWithoutTheSecret(() -> open(login + locked.address()), locked.address());
    }
    try (RedisServer echoing = RedisServer.start(Map.of("rename-command", "AUTH LOGIN"))) {
      failsWithoutTheSecret(() -> open(login + echoing.address()), "unknown command");
    }
  }

  @Test
  void tlsChecksTheCertificateAndTheHostName(@TempDir Path directory) throws Exception {
    Lane.REDIS.assumeInstalled();
    Path keys = directory.resolve("keys.p12");
    Jdk.selfSign(keys, "changeit", "dns:localhost");
    KeyStore store = KeyStore.getInstance(keys.toFile(), "changeit".toCharArray());
    Path pem =
        Files.writeString(
            directory.resolve("redis.pem"),
            pem("CERTIFICATE", store.getCertificate("server").getEncoded())
                + pem(
                    "PRIVATE KEY", store.getKey("server", "changeit".toCharArray()).getEncoded()));
    int port = Loopback.freePort();

    try (RedisServer server =
        RedisServer.start(
            Map.of(
                "tls-port",
                "" + port,
                "tls-cert-file",
                pem.toString(),
                "tls-key-file",
                pem.toString(),
                "tls-auth-clients",
                "no"))) {
      assertThatThrownBy(() -> open("rediss://localhost:" + port))
          .isInstanceOf(StoreException.class)
          .hasMessageContaining("certification path");
      System.setProperty("javax.net.ssl.trustStore", keys.toString());
      System.setProperty("javax.net.ssl.trustStorePassword", "changeit");
      assertThatThrownBy(() -> open("rediss://127.0.0.1:" + port))
          .isInstanceOf(StoreException.class)
          .hasMessageContaining("subject alternative names");
      try (Store secure = open("rediss://localhost:" + port)) {
        assertThat(commit(secure, start("a"))).isEqualTo(Verdict.COMMITTED);
      }
      assertThat(server.cli("KEYS", "*:journals:a")).isNotEmpty();
    } finally {
      System.clearProperty("javax.net.ssl.trustStore");
      System.clearProperty("javax.net.ssl.trustStorePassword");
    }
  }

  private static String pem(String kind, byte[] bytes) {
    return "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
        .formatted(kind, Base64.getMimeEncoder().encodeToString(bytes));
  }

  private static void failsWithoutTheSecret(Runnable call, String hint) {
    assertThatThrownBy(call::run)
        .isInstanceOf(StoreException.class)
        .hasMessageContaining(hint)
        .satisfies(
            error -> {
              StringWriter trace = new StringWriter();
              error.printStackTrace(new PrintWriter(trace));
              assertThat(trace.toString()).doesNotContain(SECRET);
            });
  }
}
