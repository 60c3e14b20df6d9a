package dev.belay.internal.jdbc;

import dev.belay.internal.store.Change;
import dev.belay.internal.store.Commit;
import dev.belay.internal.store.Header;
import dev.belay.internal.store.Journal;
import dev.belay.internal.store.Tail;
import dev.belay.internal.store.Verdict;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The calls that every execution makes, for which a database may have faster SQL than {@link
 * PortablePath}.
 */
interface HotPath {

  /**
   * One attempt at {@link Store#commit}, inside {@link Dialect#write} or {@link Dialect#join}.
   *
   * @param raced whether an attempt before this one lost a race
   * @return a verdict for each change, or none for one that must be tried again; the first has one
   */
  List<Optional<Verdict>> append(Session session, List<Change> changes, boolean raced)
      throws SQLException;

  List<Journal> read(Session session, List<Tail> tails) throws SQLException;

  /** Follows a header that was replaced without an append, in the same transaction. */
  default void restored(Session session, String id, int lastSequence, Header header)
      throws SQLException {}

  List<String> claim(
      Database database, long node, Set<Long> routes, long dueBy, long hideUntil, int limit);

  long nextWake(Session session, long node, Set<Long> routes) throws SQLException;

  int writers();

  /**
   * One commit as it is read, from the columns sequence, token, body and whether the owner has a
   * lease.
   */
  record Row(Commit commit, boolean ownerHasLease) {
    static Row of(ResultSet row) throws SQLException {
      return new Row(
          new Commit(row.getInt(1), row.getLong(2), row.getBytes(3)), row.getInt(4) == 1);
    }

    /** Runs a query whose fifth column counts the tails from 1, and gives a journal for each. */
    static List<Journal> journals(Session session, int tails, String sql, Object... values)
        throws SQLException {
      List<List<Row>> rows = Stream.<List<Row>>generate(ArrayList::new).limit(tails).toList();
      session.query(sql, row -> rows.get(row.getInt(5) - 1).add(of(row)), values);
      return rows.stream().map(Row::journal).toList();
    }

    static Journal journal(List<Row> rows) {
      return new Journal(
          rows.stream().map(Row::commit).sorted(Comparator.comparingInt(Commit::sequence)).toList(),
          !rows.isEmpty() && rows.getFirst().ownerHasLease());
    }
  }
}
