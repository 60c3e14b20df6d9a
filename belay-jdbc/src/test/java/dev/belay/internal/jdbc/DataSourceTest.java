package dev.belay.internal.jdbc;

import static dev.belay.internal.jdbc.Fixtures.HOUR;
import static dev.belay.internal.jdbc.Fixtures.MEMBER;
import static dev.belay.internal.jdbc.Fixtures.ask;
import static dev.belay.internal.jdbc.Fixtures.change;
import static dev.belay.internal.jdbc.Fixtures.commit;
import static dev.belay.internal.jdbc.Fixtures.execute;
import static dev.belay.internal.jdbc.Fixtures.open;
import static dev.belay.internal.jdbc.Fixtures.poolOfTwo;
import static dev.belay.internal.store.Verdict.COMMITTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.zaxxer.hikari.HikariDataSource;
import dev.belay.StoreException;
import dev.belay.internal.store.Change;
import dev.belay.internal.store.Store;
import dev.belay.internal.store.Transactions;
import dev.belay.internal.store.Verdict;
import dev.belay.testbed.Lane;
import dev.belay.testbed.SqlLanes;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

class DataSourceTest {
  private static final String SETTINGS =
      "SELECT name || '=' || setting FROM pg_settings ORDER BY name";

  @ParameterizedTest
  @SqlLanes
  void worksOnASerializablePoolOfTwoWithoutAutocommitAndLeavesItOpen(Lane lane) throws Exception {
    assumeTrue(lane != Lane.SQLSERVER, "It refuses a pool at another level than READ COMMITTED.");
    String url = lane.freshUrl();
    try (HikariDataSource pool = poolOfTwo(url);
        ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor();
        Store other = open(url)) {
      pool.setAutoCommit(false);
      pool.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
      try (Store store = open(pool)) {
        for (int sequence = 0; sequence < 20; sequence++) {
          Change change = change("a", sequence);
          List<Callable<Verdict>> writers =
              List.of(
                  () -> commit(store, change),
                  () -> commit(other, change),
                  () -> commit(store, change));
          assertThat(executor.invokeAll(writers)).map(Future::get).containsOnlyOnce(COMMITTED);
        }
        assertThat(store.claim(7, Set.of(1L), 5, HOUR, 10)).containsExactly("a");
      }
      assertThat(other.nextWake(7, Set.of(1L))).isEqualTo(HOUR);
      assertThat(pool.isClosed()).isFalse();
      assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
    }
  }

  @ParameterizedTest
  @SqlLanes
  void renewsTheLeaseWhileUserCodeHasTheRestOfThePool(Lane lane) throws Exception {
    try (HikariDataSource pool = poolOfTwo(lane.freshUrl());
        Store store = open(pool);
        ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
      Future<Verdict> starved;
      try (Connection user = pool.getConnection()) {
        starved = executor.submit(() -> commit(store, change("a", 0)));
        await().until(() -> pool.getHikariPoolMXBean().getThreadsAwaitingConnection() == 1);

        store.leases().join(MEMBER, HOUR);
        assertThat(store.leases().renew(MEMBER.node(), HOUR)).isTrue();
        assertThat(ask(user, "SELECT node FROM belay_node")).containsExactly("7");
      }
      assertThat(starved.get()).isEqualTo(COMMITTED);
    }
  }

  @ParameterizedTest
  @SqlLanes
  void manyTransactionsOnVirtualThreadsAndTheJournalAllGetTheirTurn(Lane lane) throws Exception {
    try (Store store = open(lane.freshUrl());
        ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
      Transactions transactions = store.transactions().orElseThrow();
      // As many as a node has.
      Semaphore writers = new Semaphore(4);
      List<Callable<Verdict>> calls = new ArrayList<>();
      for (int i = 0; i < 100; i++) {
        String id = "id-" + i;
        calls.add(
            () -> {
              writers.acquire();
              try {
                return commit(store, change(id, 0));
              } finally {
                writers.release();
              }
            });
        calls.add(
            () -> {
              try (Connection connection = transactions.begin()) {
                Verdict verdict = transactions.append(connection, change("step of " + id, 0));
                ask(connection, "SELECT 1");
                connection.commit();
                return verdict;
              }
            });
      }
      assertThat(executor.invokeAll(calls)).map(Future::get).containsOnly(COMMITTED);
    }
  }

  @Test
  void aCarelessSqlitePoolIsDurableForBelayAndUnchangedForItsOwner() throws SQLException {
    String url = Lane.SQLITE.freshUrl();
    try (HikariDataSource pool =
            poolOfTwo(url + "?synchronous=OFF&busy_timeout=1234&transaction_mode=IMMEDIATE");
        Store store = open(pool)) {
      execute(
          url,
          "CREATE TABLE seen (level integer)",
          "CREATE TRIGGER note AFTER INSERT ON belay_journal BEGIN INSERT INTO seen SELECT * FROM pragma_synchronous; END");
      commit(store, change("a", 0));
      Transactions transactions = store.transactions().orElseThrow();
      try (Connection connection = transactions.begin()) {
        transactions.append(connection, change("a", 1));
        connection.commit();
      }

      try (Connection connection = pool.getConnection()) {
        assertThat(ask(connection, "SELECT level FROM seen")).containsExactly("2", "2");
        assertThat(ask(connection, "PRAGMA journal_mode")).containsExactly("wal");
        assertThat(ask(connection, "PRAGMA synchronous")).containsExactly("0");
        assertThat(ask(connection, "PRAGMA busy_timeout")).containsExactly("1234");
      }
    }
  }

  @Test
  void aCarelessPostgresPoolIsDurableForBelayAndUnchangedForItsOwner() throws SQLException {
    String url = Lane.POSTGRESQL.freshUrl() + "&options=-c%20synchronous_commit=off";
    try (HikariDataSource pool = poolOfTwo(url);
        Store store = open(pool)) {
      execute(
          url,
          "ALTER TABLE belay_journal ADD level text DEFAULT current_setting('synchronous_commit')");
      commit(store, change("a", 0));
      try (Connection connection = pool.getConnection()) {
        assertThat(ask(connection, SETTINGS)).isEqualTo(ask(url, SETTINGS));
        assertThat(
                ask(
                    connection,
                    "SELECT objid FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()"))
            .isEmpty();

        connection.setAutoCommit(false);
        ask(connection, "SELECT set_config('lock_timeout', '1min', true)");
        List<String> before = ask(connection, SETTINGS);
        store.transactions().orElseThrow().append(connection, change("a", 1));
        assertThat(ask(connection, SETTINGS))
            .filteredOn(setting -> !before.contains(setting))
            .containsExactly("synchronous_commit=on");
        assertThat(ask(connection, "SELECT level FROM belay_journal")).containsExactly("on", "on");
      }
    }
  }

  @ParameterizedTest
  @SqlLanes
  void anAppendOnAStaleSnapshotThrowsInsteadOfLooping(Lane lane) throws SQLException {
    assumeTrue(lane != Lane.SQLSERVER, "Its REPEATABLE READ takes locks and no snapshot.");
    String url = lane.freshUrl();
    try (Store store = open(url);
        Connection connection = DriverManager.getConnection(url)) {
      connection.setTransactionIsolation(
          lane == Lane.SQLITE
              ? Connection.TRANSACTION_SERIALIZABLE
              : Connection.TRANSACTION_REPEATABLE_READ);
      connection.setAutoCommit(false);
      assertThat(ask(connection, "SELECT id FROM belay_journal")).isEmpty();
      commit(store, change("a", 0));

      assertThatThrownBy(
              () -> store.transactions().orElseThrow().append(connection, change("a", 0)))
          .isInstanceOf(StoreException.class)
          .hasMessageContaining("roll it back and run it again");
    }
  }

  @Test
  void closingWaitsForACallThatIsUnderWay() throws Exception {
    try (HikariDataSource pool = poolOfTwo(Lane.SQLITE.freshUrl());
        Connection connection = pool.getConnection()) {
      Database database = new Database(Fixtures.dialect(connection), pool);
      Thread closing = Thread.ofPlatform().unstarted(database::close);
      database.borrow(
          "wait",
          session -> {
            closing.start();
            await()
                .pollInterval(Duration.ofMillis(1))
                .until(() -> closing.getState() != Thread.State.RUNNABLE);
            assertThat(closing.getState()).isEqualTo(Thread.State.TIMED_WAITING);
            assertThatThrownBy(() -> database.borrow("read", same -> 1))
                .hasMessageContaining("closed");
            return 1;
          });
      closing.join();
    }
  }
}
