package dev.belay.internal.jdbc;

import static dev.belay.internal.jdbc.Fixtures.ask;
import static dev.belay.internal.jdbc.Fixtures.change;
import static dev.belay.internal.jdbc.Fixtures.commit;
import static dev.belay.internal.jdbc.Fixtures.execute;
import static dev.belay.internal.jdbc.Fixtures.open;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.StoreException;
import dev.belay.StoreOptions;
import dev.belay.internal.store.Store;
import dev.belay.internal.store.Verdict;
import dev.belay.testbed.Jdk;
import dev.belay.testbed.Lane;
import dev.belay.testbed.SqlLanes;
import java.io.BufferedReader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.junit.jupiter.params.ParameterizedTest;

class MigrationsTest {

  @ParameterizedTest
  @SqlLanes
  void eightNodesBootOnAnEmptySchemaWhileOneIsKilledMidwayAndEachMigrationIsAppliedOnce(Lane lane)
      throws Exception {
    String url = lane.freshUrl();
    Process doomed = Jdk.java(List.of(), StopsMidway.class, url).redirectErrorStream(true).start();
    try (BufferedReader output = doomed.inputReader();
        ExecutorService executor = Executors.newCachedThreadPool()) {
      assertThat(output.lines().anyMatch("midway"::equals)).isTrue();
      CountDownLatch waiting = new CountDownLatch(7);
      List<Future<Verdict>> nodes = new ArrayList<>();
      for (int i = 0; i < 7; i++) {
        nodes.add(executor.submit(() -> bootAndStart(url, waiting)));
      }
      waiting.await();
      doomed.destroyForcibly();

      List<Verdict> verdicts = new ArrayList<>();
      for (Future<Verdict> node : nodes) {
        verdicts.add(node.get());
      }
      assertThat(verdicts).containsOnlyOnce(Verdict.COMMITTED);
    } finally {
      doomed.destroyForcibly();
    }
    assertThat(ask(url, "SELECT version FROM belay_migration")).containsExactly("1");
  }

  private static Verdict bootAndStart(String url, CountDownLatch waiting) {
    AtomicBoolean first = new AtomicBoolean(true);
    Consumer<String> watcher =
        sql -> {
          if ((sql.startsWith("BEGIN") || sql.contains("GET_LOCK")) && first.getAndSet(false)) {
            waiting.countDown();
          }
        };
    try (Store store = open(watched(url, watcher))) {
      return commit(store, change("a", 0));
    }
  }

  @ParameterizedTest
  @SqlLanes
  void nodesThatBootAtOnceOnNothingShareOneStore(Lane lane) throws Exception {
    for (int round = 0; round < 2; round++) {
      String url = lane.freshUrl();
      CyclicBarrier together = new CyclicBarrier(8);
      Callable<Verdict> boot =
          () -> {
            together.await();
            try (Store store = open(url)) {
              return commit(store, change("a", 0));
            }
          };
      try (ExecutorService executor = Executors.newCachedThreadPool()) {
        assertThat(executor.invokeAll(Collections.nCopies(8, boot)))
            .map(Future::get)
            .containsOnlyOnce(Verdict.COMMITTED);
      }
    }
  }

  @ParameterizedTest
  @SqlLanes
  void appliesOnlyTheNewMigrationsAndNothingOfOneThatFails(Lane lane) throws SQLException {
    String url = lane.freshUrl();
    String first =
        "-- A comment;\nCREATE TABLE steps (n integer);\nINSERT INTO steps VALUES (1);\n";
    String second = "INSERT INTO steps VALUES (2);";
    try (Connection connection = DriverManager.getConnection(url);
        Session session = Fixtures.session(connection)) {
      Dialect dialect = Fixtures.dialect(connection);
      new Migrations(dialect, List.of(first)).apply(session, StoreOptions.defaults());
      Migrations faulty =
          new Migrations(
              dialect, List.of(first, second, "INSERT INTO steps VALUES (3);\nnonsense;"));
      assertThatThrownBy(() -> faulty.apply(session, StoreOptions.defaults()))
          .isInstanceOf(SQLException.class);
      new Migrations(dialect, List.of(first, second)).apply(session, StoreOptions.defaults());
    }
    assertThat(ask(url, "SELECT n FROM steps ORDER BY n")).containsExactly("1", "2");
  }

  @ParameterizedTest
  @SqlLanes
  void aSchemaThatIsUpToDateNeedsNoLockAndNoDdl(Lane lane) {
    String url = lane.freshUrl();
    open(url).close();
    List<String> statements = new ArrayList<>();

    open(watched(url, statements::add)).close();

    assertThat(statements)
        .isNotEmpty()
        .allMatch(
            sql ->
                sql.matches("(SELECT|SHOW|PRAGMA) .*")
                    && !sql.contains("_lock")
                    && !sql.contains("_LOCK"));
  }

  @ParameterizedTest
  @SqlLanes
  void refusesASchemaThatIsNewer(Lane lane) throws SQLException {
    String url = lane.freshUrl();
    open(url).close();
    execute(url, "INSERT INTO belay_migration VALUES (99, 0)");

    assertThatThrownBy(() -> open(url))
        .isInstanceOf(StoreException.class)
        .hasMessageContainingAll("version 99", "Upgrade Belay");
  }

  @ParameterizedTest
  @SqlLanes
  void withMigrationsOffItSaysWhichSqlToRunAndThenWorks(Lane lane) throws SQLException {
    String url = lane.freshUrl();
    StoreOptions off = StoreOptions.defaults().withPrefix("saga_").withMigrate(false);
    String sql = new JdbcStoreProvider().migrationSql(lane.name(), off).orElseThrow();
    execute(url, "CREATE TABLE orders (id integer)");

    assertThatThrownBy(() -> open(url, off))
        .isInstanceOf(StoreException.class)
        .hasMessageContainingAll("migrations are off", sql);
    execute(url, sql.strip().split(";\n", -1));

    try (Store store = open(url, off)) {
      assertThat(commit(store, change("a", 0))).isEqualTo(Verdict.COMMITTED);
    }
    assertThat(new JdbcStoreProvider().migrationSql(url, off)).hasValue(sql);
  }

  /** A node that stops inside its migration, until it is killed or its parent ends. */
  static final class StopsMidway {
    private StopsMidway() {}

    public static void main(String[] arguments) {
      open(
          watched(
              arguments[0],
              sql -> {
                if (sql.matches("(?s)CREATE TABLE (IF NOT EXISTS )?belay_tag.*")) {
                  System.out.println("midway");
                  ProcessHandle.current().parent().orElseThrow().onExit().join();
                  Runtime.getRuntime().halt(1);
                }
              }));
    }
  }

  /** Shows the watcher each statement before it runs. */
  private static DataSource watched(String url, Consumer<String> watcher) {
    return watched(DataSource.class, new UrlDataSource(url, true), watcher);
  }

  private static <T> T watched(Class<T> type, Object target, Consumer<String> watcher) {
    return type.cast(
        Proxy.newProxyInstance(
            MigrationsTest.class.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              if (arguments != null && arguments[0] instanceof String sql) {
                watcher.accept(sql);
              }
              try {
                Object result = method.invoke(target, arguments);
                Class<?> returned = method.getReturnType();
                return returned == Connection.class || returned == Statement.class
                    ? watched(returned, result, watcher)
                    : result;
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
