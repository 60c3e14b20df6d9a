package dev.belay.internal.jdbc;

import static dev.belay.internal.jdbc.Fixtures.HOUR;
import static dev.belay.internal.jdbc.Fixtures.MEMBER;
import static dev.belay.internal.jdbc.Fixtures.change;
import static dev.belay.internal.jdbc.Fixtures.commit;
import static dev.belay.internal.jdbc.Fixtures.open;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import dev.belay.StoreException;
import dev.belay.internal.store.Store;
import dev.belay.internal.store.Tail;
import dev.belay.internal.store.Verdict;
import dev.belay.testbed.Lane;
import dev.belay.testbed.PostgresServer;
import dev.belay.testbed.PostgresServer.Shutdown;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OutageTest {

  @BeforeEach
  void requireServer() {
    Lane.POSTGRESQL.assumeInstalled();
  }

  @ParameterizedTest
  @EnumSource(Shutdown.class)
  void callsFailWhileTheServerIsDownAndWorkWhenItIsBack(Shutdown mode) {
    try (PostgresServer server = PostgresServer.start();
        Store store = open(server.freshDatabase())) {
      store.leases().join(MEMBER, HOUR);
      commit(store, change("a", 0));

      server.stop(mode);
      assertThatThrownBy(() -> commit(store, change("a", 1))).isInstanceOf(StoreException.class);
      assertThatThrownBy(() -> store.leases().renew(MEMBER.node(), HOUR))
          .isInstanceOf(StoreException.class);
      server.startAgain();

      assertThat(store.leases().renew(MEMBER.node(), HOUR)).isTrue();
      await()
          .ignoreException(StoreException.class)
          .until(() -> commit(store, change("a", 1)) == Verdict.COMMITTED);
    }
  }

  @Test
  void theLeaseOnAUsersPoolNeverNoticesAShortRestart() {
    try (PostgresServer server = PostgresServer.start();
        HikariDataSource pool = Fixtures.poolOfTwo(server.freshDatabase());
        Store store = open(pool)) {
      store.leases().join(MEMBER, HOUR);
      server.restart(Shutdown.FAST);

      assertThat(store.leases().renew(MEMBER.node(), HOUR)).isTrue();
    }
  }

  @Test
  void theLeaseGetsPastThePoolsOtherBrokenConnections() throws Exception {
    try (PostgresServer server = PostgresServer.start()) {
      String url = server.freshDatabase();
      try (HikariDataSource pool = Fixtures.poolOfTwo(url);
          Store store = open(pool);
          Connection admin = DriverManager.getConnection(url)) {
        store.leases().join(MEMBER, HOUR);
        commit(store, change("a", 0));
        String others =
            " FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()";
        Fixtures.ask(admin, "SELECT pg_terminate_backend(pid)" + others);
        await()
            .pollInterval(Duration.ofMillis(5))
            .until(() -> Fixtures.ask(admin, "SELECT pid" + others).isEmpty());

        assertThat(store.leases().renew(MEMBER.node(), HOUR)).isTrue();
      }
    }
  }

  @Test
  @Timeout(90)
  void callsOnADeadSocketEndAndLaterOnesWork() throws Exception {
    try (PostgresServer server = PostgresServer.start();
        Relay relay = new Relay(server.port());
        ExecutorService executor = Executors.newCachedThreadPool()) {
      String url =
          server.freshDatabase().replace(":" + server.port(), ":" + relay.port())
              + "&sendBufferSize=8192";
      try (Store reader = open(url);
          Store writer = open(url)) {
        reader.leases().join(MEMBER, 3_000);
        commit(writer, change("a", 0));
        reader.read(List.of(Tail.whole("a")));

        relay.goDead();
        Future<?> read = executor.submit(() -> reader.read(List.of(Tail.whole("a"))));
        Future<?> write = executor.submit(() -> commit(writer, change("a", 1, new byte[1 << 20])));

        assertThat(reader.leases().renew(MEMBER.node(), 3_000)).isTrue();
        assertThatThrownBy(read::get).hasCauseInstanceOf(StoreException.class);
        assertThatThrownBy(write::get).hasCauseInstanceOf(StoreException.class);
        assertThat(commit(writer, change("a", 1))).isEqualTo(Verdict.COMMITTED);
        assertThat(reader.read(List.of(Tail.whole("a"))).getFirst().commits()).hasSize(2);
      }
    }
  }
}
