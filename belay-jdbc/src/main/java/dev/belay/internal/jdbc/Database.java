package dev.belay.internal.jdbc;

import dev.belay.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;

/**
 * Runs each piece of work on a borrowed connection, in the way of the {@link Dialect} method of the
 * same name.
 */
final class Database {
  private static final int MAX_ATTEMPTS = 20;
  private static final int CLOSING_MS = 1_000;

  private final Dialect dialect;
  private final DataSource source;
  private final Semaphore idle = new Semaphore(Integer.MAX_VALUE);
  private volatile boolean closed;

  Database(Dialect dialect, DataSource source) {
    this.dialect = dialect;
    this.source = source;
  }

  static StoreException failure(String action, SQLException cause) {
    // A pool that times out says why only in its cause.
    String reason =
        cause.getCause() instanceof SQLException root ? " (" + root.getMessage() + ")" : "";
    return new StoreException("Could not " + action + ": " + cause.getMessage() + reason, cause);
  }

  <T> T read(String action, Work<T> work) {
    return borrow(action, session -> dialect.read(session, work));
  }

  <T> T write(String action, Work<T> work) {
    return borrow(action, session -> despiteRaces(session, same -> dialect.write(session, work)));
  }

  <T> T transaction(String action, Work<T> work) {
    return borrow(
        action, session -> despiteRaces(session, same -> dialect.transaction(session, work)));
  }

  /**
   * Repeats a transaction that lost a race, as to insert a row. The next attempt sees the winner's.
   */
  <T> T despiteRaces(Session session, Work<T> transaction) throws SQLException {
    for (int attempt = 1; ; attempt++) {
      try {
        return transaction.run(session);
      } catch (SQLException e) {
        if (!dialect.isRace(e) || attempt == MAX_ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  <T> T borrow(String action, Work<T> work) {
    idle.acquireUninterruptibly();
    try {
      requireOpen(action);
      try (Connection connection = source.getConnection();
          Session session = Session.inAutoCommit(connection, dialect, Session.TIMEOUT_MS)) {
        return work.run(session);
      }
    } catch (SQLException e) {
      throw failure(action, e);
    } finally {
      idle.release();
    }
  }

  void requireOpen(String action) {
    if (closed) {
      throw new StoreException("Could not " + action + ": the store is closed.");
    }
  }

  /** Gives calls a moment to end, since a pool that closes under one logs it as a failure. */
  void close() {
    closed = true;
    try {
      if (idle.tryAcquire(Integer.MAX_VALUE, CLOSING_MS, TimeUnit.MILLISECONDS)) {
        idle.release(Integer.MAX_VALUE);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
