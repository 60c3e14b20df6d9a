package dev.belay.internal.jdbc;

import dev.belay.internal.store.Change;
import dev.belay.internal.store.Commit;
import dev.belay.internal.store.Header;
import dev.belay.internal.store.Journal;
import dev.belay.internal.store.Lock;
import dev.belay.internal.store.Tail;
import dev.belay.internal.store.Verdict;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The hot path as one statement for each table, over all the rows of a batch.
 *
 * <p>The fence locks the commit that each change follows, which keeps a purge out, and leaves the
 * rest to the journal's key. In a caller's transaction only rows that should exist are locked: at
 * REPEATABLE READ, a lock on a missing row would bar its neighbours too. A group commit also asks
 * for the first commits and the slots that it will insert, because an insert cannot decline to
 * wait.
 *
 * <p>Each query selects a column outside the key. Else MySQL, while its statistics lag, scans and
 * locks the whole table.
 */
final class BatchedPath extends PortablePath {
  static final List<String> CHANGING_COLUMNS =
      List.of("route", "status", "owner", "wake_at", "retired_at", "keeper", "load_from");
  static final String HEADER_COLUMNS =
      "id, name, started_at, " + String.join(", ", CHANGING_COLUMNS);

  private static final int TAILS_PER_QUERY = 64;

  private final LockingDialect dialect;

  /** Another writer took a sequence first. */
  static final class OutrunException extends SQLException {
    private static final long serialVersionUID = 1;

    OutrunException() {
      super("another transaction appended first.");
    }
  }

  private record Slot(String gate, int number) {
    static Slot of(Lock lock) {
      return new Slot(lock.gate(), lock.slot());
    }
  }

  BatchedPath(LockingDialect dialect) {
    super(dialect);
    this.dialect = dialect;
  }

  @Override
  public List<Optional<Verdict>> append(Session session, List<Change> changes, boolean raced)
      throws SQLException {
    Set<String> fitting = fence(session, changes, raced);
    Set<Slot> held = held(session, changes);
    List<Optional<Verdict>> verdicts = new ArrayList<>(changes.size());
    List<Change> applied = new ArrayList<>(changes.size());
    for (Change change : changes) {
      if (!fitting.contains(change.id())) {
        verdicts.add(Optional.of(Verdict.CONFLICT));
      } else if (change.locksTaken().stream().map(Slot::of).anyMatch(held::contains)) {
        verdicts.add(Optional.of(Verdict.LOCKED));
      } else {
        change.locksTaken().forEach(lock -> held.add(Slot.of(lock)));
        applied.add(change);
        verdicts.add(Optional.of(Verdict.COMMITTED));
      }
    }
    writeJournals(session, applied);
    writeTagsAndLocks(session, applied);
    return verdicts;
  }

  /**
   * The ids whose change follows a stored commit. Whether its own sequence is free is looked up
   * only after a race, or where CONFLICT must go before LOCKED. Else the insert finds out.
   */
  private Set<String> fence(Session session, List<Change> changes, boolean raced)
      throws SQLException {
    Batch before = dialect.keys("id", "sequence");
    Batch own = dialect.keys("id", "sequence");
    for (Change change : changes) {
      int sequence = change.commit().sequence();
      if (sequence > 0 || !session.waits()) {
        before.add(change.id(), Math.max(sequence - 1, 0));
      }
      if (raced || !change.locksTaken().isEmpty()) {
        own.add(change.id(), sequence);
      }
    }
    Set<Map.Entry<String, Long>> tokens =
        new HashSet<>(
            before.query(
                session,
                keys ->
                    "SELECT id, token FROM belay_journal" + dialect.locking(keys, session.waits()),
                row -> Map.entry(Session.text(row, 1), row.getLong(2))));
    Set<String> fitting = new HashSet<>();
    for (Change change : changes) {
      if (change.commit().sequence() == 0
          || tokens.contains(Map.entry(change.id(), change.after()))) {
        fitting.add(change.id());
      }
    }
    own.query(
            session,
            keys -> "SELECT id, token FROM belay_journal" + dialect.byKey() + " WHERE " + keys,
            row -> Session.text(row, 1))
        .forEach(fitting::remove);
    return fitting;
  }

  private Set<Slot> held(Session session, List<Change> changes) throws SQLException {
    Batch wanted = dialect.keys("gate", "slot");
    changes.forEach(
        change -> change.locksTaken().forEach(lock -> wanted.add(lock.gate(), lock.slot())));
    return new HashSet<>(
        wanted.query(
            session,
            keys ->
                "SELECT gate, slot, expires_at FROM belay_lock"
                    + (session.waits()
                        ? dialect.byKey() + " WHERE " + keys
                        : dialect.locking(keys, false)),
            row -> new Slot(Session.text(row, 1), row.getInt(2))));
  }

  private void writeJournals(Session session, List<Change> changes) throws SQLException {
    Batch commits = Batch.rowsOf(4);
    Batch headers = Batch.rowsOf(3 + CHANGING_COLUMNS.size());
    // Two batches that insert in the same order cannot deadlock.
    for (Change change : changes.stream().sorted(Comparator.comparing(Change::id)).toList()) {
      Commit commit = change.commit();
      commits.add(change.id(), commit.sequence(), commit.token(), commit.body());
      Header header = change.header();
      if (header != null) {
        headers.add(
            change.id(),
            header.name(),
            header.startedAt(),
            header.route(),
            header.status().name(),
            header.owner(),
            Session.time(header.wakeAt()),
            Session.time(header.retiredAt()),
            header.keeper(),
            header.loadFrom());
      }
    }
    if (commits.update(
            session,
            rows ->
                dialect.insertNew() + "belay_journal (id, sequence, token, body) VALUES " + rows)
        != changes.size()) {
      throw new OutrunException();
    }
    headers.update(session, dialect::upsertHeaders);
  }

  private void writeTagsAndLocks(Session session, List<Change> changes) throws SQLException {
    Batch removed = dialect.keys("id", "tag");
    Batch added = Batch.rowsOf(2);
    Batch freed = dialect.keys("gate", "slot", "holder");
    List<Lock> locks = new ArrayList<>();
    for (Change change : changes) {
      change.tagsRemoved().forEach(tag -> removed.add(change.id(), tag));
      change.tagsAdded().forEach(tag -> added.add(change.id(), tag));
      change.locksFreed().forEach(lock -> freed.add(lock.gate(), lock.slot(), change.id()));
      locks.addAll(change.locksTaken());
    }
    Batch taken = Batch.rowsOf(4);
    locks.sort(Comparator.comparing(Lock::gate).thenComparingInt(Lock::slot));
    locks.forEach(
        lock -> taken.add(lock.gate(), lock.slot(), lock.holder(), Session.time(lock.expiresAt())));

    removed.update(session, keys -> dialect.deleteByKey("belay_tag") + " WHERE " + keys);
    added.update(session, rows -> "INSERT INTO belay_tag (id, tag) VALUES " + rows);
    freed.update(session, keys -> dialect.deleteByKey("belay_lock") + " WHERE " + keys);
    if (taken.update(
            session,
            rows ->
                dialect.insertNew() + "belay_lock (gate, slot, holder, expires_at) VALUES " + rows)
        != locks.size()) {
      throw new OutrunException();
    }
  }

  /**
   * A query block for each tail is costly to plan, so one join reads those that want their whole
   * journal and have no snapshot. What it does not find is read the portable way.
   */
  @Override
  public List<Journal> read(Session session, List<Tail> tails) throws SQLException {
    Batch ids = Batch.in("e.id");
    tails.stream().filter(BatchedPath::mayBeWhole).map(Tail::id).distinct().forEach(ids::add);
    String join =
        "SELECT j.sequence, j.token, j.body, (SELECT 1 FROM belay_node WHERE node = e.owner), j.id FROM belay_execution e%1$s %2$s belay_journal j%1$s ON j.id = e.id WHERE e.load_from = 0 AND "
            .formatted(dialect.byKey(), dialect.joinInOrder());
    Map<String, List<Row>> found = new HashMap<>();
    ids.query(
        session,
        keys -> join + keys,
        row ->
            found.computeIfAbsent(Session.text(row, 5), id -> new ArrayList<>()).add(Row.of(row)));
    Predicate<Tail> isFound = tail -> mayBeWhole(tail) && found.containsKey(tail.id());
    Iterator<Journal> others =
        super.read(session, tails.stream().filter(isFound.negate()).toList()).iterator();
    List<Journal> journals = new ArrayList<>();
    for (Tail tail : tails) {
      journals.add(
          isFound.test(tail)
              ? Row.journal(found.getOrDefault(tail.id(), List.of()))
              : others.next());
    }
    return journals;
  }

  private static boolean mayBeWhole(Tail tail) {
    return tail.from() == Tail.SNAPSHOT || tail.from() == 0;
  }

  @Override
  int tailsPerQuery() {
    return TAILS_PER_QUERY;
  }

  /** One batch is built and sent while the other waits for its flush. */
  @Override
  public int writers() {
    return 2;
  }
}
