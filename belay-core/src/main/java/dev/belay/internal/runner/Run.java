package dev.belay.internal.runner;

import static dev.belay.internal.store.Header.NEVER;
import static dev.belay.internal.store.Header.NOBODY;

import dev.belay.internal.codec.Rows;
import dev.belay.internal.machine.Machine;
import dev.belay.internal.machine.Outcome;
import dev.belay.internal.machine.Request;
import dev.belay.internal.machine.State;
import dev.belay.internal.machine.Turn;
import dev.belay.internal.store.Change;
import dev.belay.internal.store.Commit;
import dev.belay.internal.store.HeldException;
import dev.belay.internal.store.Journal;
import dev.belay.internal.store.Tail;
import dev.belay.internal.store.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One execution while this node has to do with it. The loop is: take a turn, commit it, then do
 * what it calls for. If another writer got in first, read the journal and take the turn again.
 *
 * <p>Everything here runs from the mailbox, one message at a time, with at most one call to the
 * store under way.
 */
final class Run implements Mailbox.Owner {
  private static final long MAX_PAUSE_MS = 1_000;

  private final Node node;
  private final String id;
  private final Mailbox mailbox;
  private final Driver driver;
  private final Inbox inbox;

  /** Null while the journal has to be read, or does not exist. */
  private @Nullable Tip tip;

  private boolean everRead;
  private boolean justRead;
  private boolean mustRead;
  private boolean due;
  private boolean busy;
  private long busySince;
  private int failures;

  /** Whether a call among those failures may yet take effect. */
  private boolean inDoubt;

  /** A turn that has been sent to the store. */
  private record Sent(Turn turn, Tip.Append append, Inbox.Batch batch, long node) {}

  Run(Node node, String id) {
    this.node = node;
    this.id = id;
    this.mailbox = new Mailbox(node.scheduler(), this);
    this.driver = new Driver(node, this::wake);
    this.inbox = new Inbox(id);
  }

  /** Returns false if this run is over, and a new one must take the ticket. */
  boolean offer(Ticket ticket, boolean here) {
    return mailbox.post(() -> accept(ticket), here);
  }

  /** Has it take a turn. */
  void wake() {
    mailbox.post(() -> due = true, false);
  }

  boolean isOnThisThread() {
    return mailbox.isDrainingOnThisThread();
  }

  private void accept(Ticket ticket) {
    driver.admit(ticket.permit);
    mustRead |= ticket.request instanceof Request.Look;
    inbox.add(ticket);
  }

  @Override
  public boolean onEmpty() {
    if (node.isHalted()) {
      driver.abandon();
      // The state may hold a turn that was never committed.
      forget();
      inbox.failAll(new IllegalStateException("The orchestrator is closed."));
      return true;
    }
    if (driver.hasLostLease()) {
      driver.abandon();
      mustRead = true;
    }
    while (!busy && (due || !inbox.isEmpty())) {
      if (mustRead || (tip == null && !justRead && (everRead || !inbox.beginsWithStart()))) {
        load();
      } else if (driver.hasTransaction() && inbox.transaction() == null) {
        return false;
      } else {
        takeTurn();
      }
    }
    return !busy && !driver.isOwner();
  }

  private void takeTurn() {
    due = false;
    long lease = node.lease().node();
    Inbox.Batch batch = inbox.take(ticket -> driver.mayConclude(ticket, lease));
    Turn turn = driver.takeTurn(id, tip == null ? null : tip.state(), batch, lease);
    if (turn == null) {
      inbox.settle(batch, null);
    } else if (!turn.events().isEmpty()) {
      Tip.Append append = Tip.append(node, tip, turn, justRead);
      commit(new Sent(turn, append, batch, lease));
    } else if (!justRead && batch.hasCallers()) {
      // No commit will prove that the answers came from the latest state.
      inbox.putBack(batch);
      mustRead = true;
    } else {
      inbox.settle(batch, null);
      driver.follow(turn, batch);
    }
    justRead = false;
  }

  private void commit(Sent sent) {
    everRead = true;
    Change change = sent.append.change();
    StepTransaction transaction = sent.batch.transaction();
    boolean doubted = inDoubt;
    call(
        transaction == null
            ? node.journals().commit(change, failures > 0)
            : CompletableFuture.supplyAsync(
                () -> transaction.commit(change), node.scheduler()::run),
        verdict -> onVerdict(sent, verdict, doubted),
        error -> onCommitFailed(sent, error));
  }

  private void onVerdict(Sent sent, Verdict verdict, boolean doubted) {
    switch (verdict) {
      case COMMITTED -> {
        tip = sent.append.tip();
        onDurable(sent);
        driver.follow(sent.turn, sent.batch);
        if (sent.turn.state().isOnlyPublishing() && !inbox.unrested().isEmpty()) {
          // Callers do not wait for the broker.
          inbox.rest(Rows.copy(sent.turn.state()));
        }
        yieldToOwner(sent);
      }
      case CONFLICT -> read(sent);
      case LOCKED -> {
        if (doubted) {
          // The try that failed may still be on its way, and land once the slot is free.
          node.lookAgainLater(id);
        }
        inbox.putBack(sent.batch.withoutSlotRequests(doubted));
        reread();
      }
    }
  }

  private void onDurable(Sent sent) {
    Commit commit = sent.append.change().commit();
    driver.onDurable(sent.turn, sent.node);
    inbox.settle(sent.batch, commit.sequence() == 0 ? commit : null);
  }

  /**
   * A stream of requests from other nodes must leave the owner gaps in which to read and commit.
   */
  private void yieldToOwner(Sent sent) {
    long owner = sent.turn.state().owner();
    if (owner != NOBODY && owner != sent.node) {
      long tookMs = node.scheduler().now() - sent.turn.now();
      mustRead = true;
      inbox.rest(sent.turn.state());
      tip = null;
      pause(Math.min(MAX_PAUSE_MS, (tookMs + 2) * 2 * node.memberCount()), () -> {});
    }
  }

  /** The same change goes again, and if it had landed after all, its token will show that. */
  private void onCommitFailed(Sent sent, Throwable error) {
    if (!(error instanceof HeldException)) {
      node.admissionBreaker().onFailure();
    }
    // A transaction that waits for its turn may be what holds this commit up.
    inbox.rollBackTransactions(new Outcome.RolledBack());
    if (sent.batch.transaction() != null) {
      inbox.putBack(sent.batch);
      inbox.rollBackTransactions(StepTransaction.outcomeOf(error));
      reread();
    } else if (sent.turn.state().owner() != sent.node
        && !driver.isOwner()
        && sent.batch.isWithdrawn()) {
      forget();
    } else {
      pause(backoffMs(), () -> commit(sent));
    }
  }

  private void reread() {
    forget();
    due = true;
  }

  private void forget() {
    tip = null;
    mustRead = true;
    driver.forget();
  }

  /** Reads the journal for a first turn, or only its end if the execution is dozing. */
  private void load() {
    Dozing.Entry dozed = node.dozing().take(id);
    if (dozed == null || everRead) {
      read(null);
      return;
    }
    mustRead = false;
    call(
        node.journals().read(new Tail(id, dozed.tip().sequence())),
        journal -> {
          if (dozed.tip().isEndOf(journal)) {
            adopt(dozed.tip(), journal);
            driver.resume(dozed.machine());
          } else {
            read(null);
          }
        },
        error -> read(null));
  }

  /** Reads the journal, after a turn that the store refused or for a first one. */
  private void read(@Nullable Sent refused) {
    read(Tail.toLoad(id), refused);
  }

  private void read(Tail tail, @Nullable Sent refused) {
    mustRead = false;
    StepTransaction held =
        refused != null && refused.batch.transaction() != null
            ? refused.batch.transaction()
            : inbox.transaction();
    // Waiting for a second connection while holding one could exhaust the pool for good.
    call(
        held == null || failures > 0
            ? node.journals().read(tail)
            : CompletableFuture.supplyAsync(() -> held.read(tail), node.scheduler()::run),
        journal -> onRead(journal, tail, refused),
        error -> {
          if (refused == null && !driver.isOwner() && inbox.dropWithdrawn()) {
            forget();
            due = false;
          } else {
            pause(backoffMs(), () -> read(refused));
          }
        });
  }

  private void onRead(Journal journal, Tail tail, @Nullable Sent refused) {
    List<Commit> commits = journal.commits();
    if (refused != null) {
      Commit mine = refused.append.change().commit();
      if (!commits.isEmpty() && commits.getFirst().sequence() > mine.sequence()) {
        // A later snapshot hides whether the commit landed.
        read(Tail.whole(id), refused);
        return;
      }
      if (commits.stream()
          .anyMatch(c -> c.sequence() == mine.sequence() && c.token() == mine.token())) {
        onDurable(refused);
      } else {
        inbox.putBack(refused.batch);
      }
    }
    adopt(
        Tip.of(
            node,
            id,
            tail.from() == Tail.SNAPSHOT ? commits : node.rows().sinceSnapshot(id, commits)),
        journal);
  }

  private void adopt(@Nullable Tip read, Journal journal) {
    tip = read;
    everRead = true;
    justRead = true;
    due = true;
    driver.adopt(tip == null ? null : tip.state(), journal.ownerHasLease());
  }

  private <T> void call(
      CompletableFuture<T> call, Consumer<T> then, Consumer<Throwable> otherwise) {
    if (failures == 0) {
      busySince = node.scheduler().now();
    }
    busy = true;
    Futures.whenDone(
        call,
        result ->
            mailbox.post(
                () -> {
                  busy = false;
                  failures = 0;
                  inDoubt = false;
                  driver.waitedForStore(node.scheduler().now() - busySince);
                  then.accept(result);
                },
                false),
        error ->
            mailbox.post(
                () -> {
                  busy = false;
                  failures++;
                  inDoubt |= !(error instanceof HeldException);
                  otherwise.accept(error);
                },
                false));
  }

  private long backoffMs() {
    long ceiling = Math.min(MAX_PAUSE_MS, 10L << Math.min(failures, 10));
    return node.scheduler().random().nextLong(ceiling / 2, ceiling);
  }

  private void pause(long millis, Runnable then) {
    busy = true;
    Runnable resume =
        () -> {
          busy = false;
          if (!node.isHalted()) {
            then.run();
          }
        };
    node.scheduler().after(millis, () -> mailbox.post(resume, false));
  }

  @Override
  public void onClosed() {
    driver.close();
    if (tip != null) {
      rest(tip);
    } else {
      node.watchers().onRest(id, Optional.empty());
    }
    node.onRunOver(id, this, inbox.unrested());
  }

  /** The state goes to the callers who wait for it, or else to the next run. */
  private void rest(Tip last) {
    State state = last.state();
    Optional<State> ended = Optional.of(state).filter(State::isEnded);
    long wakeAt = state.owner() == NOBODY ? state.wakeAt() : NEVER;
    Machine machine = driver.machine();
    if (ended.isEmpty() && machine != null && !inbox.isAttended()) {
      node.dozing().offer(last, machine);
    }
    inbox.rest(state);
    node.watchers().onRest(id, ended);
    node.poller().wakeBy(wakeAt);
  }

  /** A fault in Belay or an unreadable journal. It costs this execution a delay, and no other. */
  @Override
  public void onError(Throwable error) {
    node.reportFault(id, error);
    if (driver.isOwner()) {
      node.lookAgainLater(id);
    }
    driver.abandon();
    inbox.failAll(error);
    forget();
    due = false;
    // One more message has the mailbox ask whether it may close.
    mailbox.post(() -> {}, false);
  }
}
