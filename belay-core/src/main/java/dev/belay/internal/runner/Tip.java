package dev.belay.internal.runner;

import dev.belay.internal.codec.Rows;
import dev.belay.internal.machine.Footprint;
import dev.belay.internal.machine.Json;
import dev.belay.internal.machine.State;
import dev.belay.internal.machine.Turn;
import dev.belay.internal.store.Change;
import dev.belay.internal.store.Commit;
import dev.belay.internal.store.Journal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The end of a journal as a writer knows it: what its next change must follow.
 *
 * @param weight the bytes that loading it takes
 * @param weighed its weight when a snapshot was last made or found not to be worth it
 */
public record Tip(
    State state, int sequence, long token, Footprint footprint, long weight, long weighed) {
  private static final int MAX_SNAPSHOT_BYTES = 2 * Json.MAX_BYTES;

  /** From the commits since the newest snapshot. Null if there is no such execution. */
  public static @Nullable Tip of(Node node, String id, List<Commit> commits) {
    if (commits.isEmpty()) {
      return null;
    }
    State state = node.rows().fold(id, commits);
    Commit last = commits.getLast();
    long weight = commits.stream().mapToLong(commit -> commit.body().length).sum();
    return new Tip(
        state,
        last.sequence(),
        last.token(),
        Footprint.of(state, commits.getFirst().sequence()),
        weight,
        commits.getFirst().body().length);
  }

  /**
   * A turn as a change to the store, and the tip once that has been applied.
   *
   * @param before null for an execution's first turn
   */
  public static Append append(Node node, @Nullable Tip before, Turn turn, boolean rewriteHeader) {
    State state = turn.state();
    int sequence = before == null ? 0 : before.sequence + 1;
    int loadFrom = before == null ? 0 : before.footprint.header().loadFrom();
    long weight = before == null ? 0 : before.weight;
    long weighed = before == null ? 0 : before.weighed;
    // A snapshot is tried at doubling weights and kept if it halves the load, so its cost stays
    // linear.
    boolean due = sequence - loadFrom >= node.settings().snapshotThreshold && weight >= 2 * weighed;
    Json snapshot =
        due ? Rows.snapshot(state, (int) Math.min(weight / 2, MAX_SNAPSHOT_BYTES)) : null;
    byte[] body =
        node.rows().seal(state.id(), sequence, Rows.write(turn.now(), turn.events(), snapshot));
    weight = (snapshot == null ? weight : 0) + body.length;
    Footprint footprint = Footprint.of(state, snapshot == null ? loadFrom : sequence);
    Commit commit = new Commit(sequence, node.scheduler().random().nextLong(), body);
    Change change =
        before == null
            ? footprint.since(null, true, state.id(), 0, commit)
            : footprint.since(before.footprint, rewriteHeader, state.id(), before.token, commit);
    return new Append(
        change,
        new Tip(state, sequence, commit.token(), footprint, weight, due ? weight : weighed));
  }

  /** Whether the commits that were read end with this tip's. */
  boolean isEndOf(Journal journal) {
    List<Commit> commits = journal.commits();
    return !commits.isEmpty()
        && commits.getLast().sequence() == sequence
        && commits.getLast().token() == token;
  }

  /** See {@link Tip#append}. */
  public record Append(Change change, Tip tip) {}
}
