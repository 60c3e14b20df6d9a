package dev.belay.internal.jdbc;

import dev.belay.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * What MySQL, MariaDB and SQL Server share. They lock every row that a write looks at, and a
 * deadlock ends the whole transaction. Their collations ignore case or trailing spaces, so text is
 * stored as its UTF-8 bytes.
 */
abstract class LockingDialect implements Dialect {
  private final Tables tables;
  private final boolean allowDataLoss;

  LockingDialect(Tables tables, boolean allowDataLoss) {
    this.tables = tables;
    this.allowDataLoss = allowDataLoss;
  }

  /** Follows a table's name, so that rows are found by their key however small the table is. */
  abstract String byKey();

  /**
   * Completes {@code SELECT … FROM table}, so that it locks its rows and sees the latest at any
   * isolation level.
   */
  abstract String locking(String condition, boolean waits);

  /** A join for two tables that are read {@link #byKey}, the left one first. */
  String joinInOrder() {
    return "JOIN";
  }

  /** The condition of a statement that finds rows by their keys. */
  Batch keys(String... columns) {
    return Batch.anyOf(columns);
  }

  /** Begins an insert that fails on a key that exists, or else leaves that row out of its count. */
  abstract String insertNew();

  /** Inserts or replaces rows of {@link BatchedPath#HEADER_COLUMNS}. */
  abstract String upsertHeaders(String rows);

  /** Runs work in a transaction that is open, and waits only briefly for a lock. */
  abstract <T> T impatiently(Session session, Work<T> work) throws SQLException;

  final void requireDurable(boolean durable, String problem, String remedy) {
    if (!durable && !allowDataLoss) {
      throw new StoreException(
          "The server can lose acknowledged commits in a crash: %s. %s, or set the store option allowDataLoss."
              .formatted(problem, remedy));
    }
  }

  /** Queries run at the connection's own level, which saves them two round trips. */
  static void requireCleanReads(Session session) throws SQLException {
    if (session.connection().getTransactionIsolation() == Connection.TRANSACTION_READ_UNCOMMITTED) {
      throw new StoreException(
          "The connection is at READ UNCOMMITTED, where Belay would act on commits that never happen. Use READ COMMITTED or higher.");
    }
  }

  @Override
  public final Tables tables() {
    return tables;
  }

  @Override
  public final <T> T read(Session session, Work<T> work) throws SQLException {
    return work.run(session);
  }

  /** MySQL times a wait in whole seconds, so a group's fence does not wait and is repeated. */
  @Override
  public final <T> T writeGroup(Session session, Work<T> work) throws SQLException {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(GROUP_WAIT_MS);
    for (long pauseMs = 1; ; pauseMs *= 2) {
      try {
        return write(session, same -> session.withoutWaiting(work));
      } catch (SQLException e) {
        long left = deadline - System.nanoTime();
        if (!isHeld(e) || left <= 0) {
          throw e;
        }
        LockSupport.parkNanos(Math.min(left, TimeUnit.MILLISECONDS.toNanos(pauseMs)));
      }
    }
  }

  @Override
  public final <T> T join(Session session, Work<T> work) throws SQLException {
    Savepoint before = session.connection().setSavepoint();
    try {
      return impatiently(session, work);
    } catch (SQLException | RuntimeException e) {
      try {
        session.connection().rollback(before);
      } catch (SQLException gone) {
        // Not a race: another attempt would commit the append without the caller's writes.
        SQLException ended =
            new SQLException("the database ended it: " + e.getMessage(), ROLLED_BACK, e);
        ended.addSuppressed(gone);
        throw ended;
      }
      throw e;
    }
  }

  @Override
  public boolean isStale(SQLException failure) {
    return isRace(failure);
  }

  @Override
  public final HotPath hotPath() {
    return new BatchedPath(this);
  }

  @Override
  public final boolean storesTextAsBytes() {
    return true;
  }

  @Override
  public final boolean seeksByRow() {
    return false;
  }

  @Override
  public final String partial(String condition) {
    return "";
  }

  @Override
  public String deleteByKey(String table) {
    return "DELETE " + table + " FROM " + table + byKey();
  }
}
