package dev.belay.internal.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one connection that is kept, so that a busy pool cannot cost a node its lease. */
final class LeaseConnection {
  private static final Logger LOG = LoggerFactory.getLogger(LeaseConnection.class);

  private static final int MAX_CONNECTIONS = 64;

  private final ReentrantLock lock = new ReentrantLock();
  private final Dialect dialect;
  private final Database database;
  private final DataSource source;
  private @Nullable Connection held;

  LeaseConnection(Dialect dialect, Database database, DataSource source) {
    this.dialect = dialect;
    this.database = database;
    this.source = source;
    try {
      held = source.getConnection();
    } catch (SQLException e) {
      throw Database.failure("open the lease's connection", e);
    }
  }

  /**
   * Runs a statement that is safe to repeat: on a new connection, if the kept one has broken. A
   * pool does not check those that were just in use, so several may be broken too.
   */
  <T> T write(String action, int timeoutMs, Work<T> work) {
    lock.lock();
    try {
      database.requireOpen(action);
      long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(timeoutMs);
      for (int attempt = 1; ; attempt++) {
        boolean kept = held != null;
        Connection connection = held != null ? held : source.getConnection();
        held = connection;
        try {
          return write(connection, timeoutMs, work);
        } catch (SQLException e) {
          boolean last = attempt == MAX_CONNECTIONS || (!kept && System.nanoTime() - deadline >= 0);
          if (last || connection.isValid(1)) {
            throw e;
          }
          close();
        }
      }
    } catch (SQLException e) {
      throw Database.failure(action, e);
    } finally {
      lock.unlock();
    }
  }

  private <T> T write(Connection connection, int timeoutMs, Work<T> work) throws SQLException {
    try (Session session = Session.inAutoCommit(connection, dialect, timeoutMs)) {
      return database.despiteRaces(session, same -> dialect.write(session, work));
    }
  }

  void close() {
    lock.lock();
    try {
      if (held != null) {
        held.close();
      }
    } catch (SQLException e) {
      LOG.debug("The lease's connection did not close cleanly.", e);
    } finally {
      held = null;
      lock.unlock();
    }
  }
}
