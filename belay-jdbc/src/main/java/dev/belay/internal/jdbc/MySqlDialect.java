package dev.belay.internal.jdbc;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * MySQL and MariaDB, on InnoDB. They have no settings local to a transaction, so each is saved in a
 * user variable and put back.
 */
final class MySqlDialect extends LockingDialect {
  private static final int DUPLICATE_KEY = 1062;
  private static final int DEADLOCK = 1213;
  private static final int LOCK_WAIT_TIMEOUT = 1205;
  private static final int LOCK_NOWAIT = 3572;
  private static final int CHANGED_SINCE_SNAPSHOT = 1020;
  private static final Map<String, String> BRIEF_WAITS = Map.of("innodb_lock_wait_timeout", "2");
  private static final Settings JOINED = Settings.of(BRIEF_WAITS);

  private final boolean mariaDb;
  private final Settings own;

  /** The statements that change some session variables, and that put them back. */
  private record Settings(String enter, String leave) {
    static Settings of(Map<String, String> values) {
      return new Settings(
          set(
              values.keySet(),
              name ->
                  "@found_"
                      + name
                      + " = @@SESSION."
                      + name
                      + ", SESSION "
                      + name
                      + " = "
                      + values.get(name)),
          set(values.keySet(), name -> "SESSION " + name + " = @found_" + name));
    }

    private static String set(Set<String> names, UnaryOperator<String> assignment) {
      return names.stream().map(assignment).collect(Collectors.joining(", ", "SET ", ""));
    }
  }

  MySqlDialect(Tables tables, boolean allowDataLoss, boolean mariaDb) {
    super(tables, allowDataLoss);
    this.mariaDb = mariaDb;
    Map<String, String> settings = new TreeMap<>(BRIEF_WAITS);

    // No gap locks, which would make unrelated executions wait for each other and deadlock.
    settings.put(mariaDb ? "tx_isolation" : "transaction_isolation", "'READ-COMMITTED'");
    // A node that freezes inside a transaction must not hold its locks for ever.
    settings.put("wait_timeout", "10");
    own = Settings.of(settings);
  }

  @Override
  public String name() {
    return "mysql";
  }

  /** These are global, so no session can ask for more than the server gives. */
  @Override
  public void prepare(Session session) throws SQLException {
    requireCleanReads(session);
    long flush = session.numbers("SELECT @@innodb_flush_log_at_trx_commit").getFirst();
    requireDurable(
        flush == 1 || flush == 3, "innodb_flush_log_at_trx_commit is " + flush, "Set it to 1");
    long sync = session.numbers("SELECT IF(@@log_bin, @@sync_binlog, 1)").getFirst();
    requireDurable(sync == 1, "the binary log is on and sync_binlog is " + sync, "Set it to 1");
  }

  @Override
  public boolean hasMigrations(Session session) throws SQLException {
    String schema = tables().schema().map(name -> "'" + name + "'").orElse("DATABASE()");
    return session.existsVerbatim(
        "SELECT 1 FROM information_schema.tables WHERE table_schema = %s AND table_name = '%smigration'"
            .formatted(schema, tables().prefix()));
  }

  @Override
  public List<String> groundwork() {
    return Stream.concat(
            tables().schema().map(name -> "CREATE DATABASE IF NOT EXISTS `" + name + "`").stream(),
            Stream.of(tables().rename(Migrations.CREATE_TABLE + " ENGINE = InnoDB")))
        .toList();
  }

  /** DDL commits by itself, so each statement of a migration must be safe to repeat. */
  @Override
  public <T> T migration(Session session, Work<T> work) throws SQLException {
    if (!session
        .numbers("SELECT GET_LOCK('belay migration', ?)", Migrations.WAIT_MS / 1_000)
        .contains(1L)) {
      throw new SQLException("another node has been migrating for an hour.");
    }
    return session.andThen(
        "DO RELEASE_LOCK('belay migration')", same -> transaction(session, work));
  }

  /** Turning autocommit back on commits, which saves a round trip. */
  @Override
  public <T> T transaction(Session session, Work<T> work) throws SQLException {
    session.execute(own.enter() + ", SESSION autocommit = 0");
    String end = own.leave() + ", SESSION autocommit = 1";
    Work<T> committed =
        same -> {
          T result = work.run(session);
          session.execute(end);
          return result;
        };
    return session.orUndo(end, same -> session.orUndo("ROLLBACK", committed));
  }

  @Override
  <T> T impatiently(Session session, Work<T> work) throws SQLException {
    session.execute(JOINED.enter());
    return session.andThen(JOINED.leave(), work);
  }

  @Override
  public boolean isRace(SQLException failure) {
    return failure instanceof BatchedPath.OutrunException
        || failure.getErrorCode() == DUPLICATE_KEY
        || failure.getErrorCode() == DEADLOCK;
  }

  @Override
  public boolean isStale(SQLException failure) {
    return isRace(failure) || failure.getErrorCode() == CHANGED_SINCE_SNAPSHOT;
  }

  @Override
  public String now() {
    return "(TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(3)) DIV 1000)";
  }

  @Override
  public String skipLocked(String query) {
    return query + " FOR UPDATE SKIP LOCKED";
  }

  /** Unless it is forced, MariaDB reads from the first entry with the right first column. */
  @Override
  public String rangeOf(String index) {
    return " FORCE INDEX (" + index + ")";
  }

  @Override
  String byKey() {
    return rangeOf("PRIMARY");
  }

  /**
   * With stale statistics MySQL scans for the form that takes FORCE INDEX; MariaDB has no other.
   */
  @Override
  public String deleteByKey(String table) {
    return mariaDb
        ? super.deleteByKey(table)
        : "DELETE /*+ INDEX(d PRIMARY) */ FROM " + table + " d";
  }

  @Override
  String joinInOrder() {
    return "STRAIGHT_JOIN";
  }

  @Override
  Batch keys(String... columns) {
    return Batch.in(columns);
  }

  @Override
  String locking(String condition, boolean waits) {
    return byKey() + " WHERE " + condition + " FOR UPDATE" + (waits ? "" : " NOWAIT");
  }

  @Override
  public boolean isHeld(SQLException failure) {
    return failure.getErrorCode() == LOCK_WAIT_TIMEOUT || failure.getErrorCode() == LOCK_NOWAIT;
  }

  /** MariaDB's driver logs a warning for each error, and a conflict is no cause for one. */
  @Override
  String insertNew() {
    return "INSERT IGNORE INTO ";
  }

  @Override
  String upsertHeaders(String rows) {
    return "REPLACE INTO belay_execution (" + BatchedPath.HEADER_COLUMNS + ") VALUES " + rows;
  }
}
