package dev.belay.benchmarks.interfaces;

import dev.belay.Search;
import dev.belay.StartOptions;
import dev.belay.benchmarks.features.Inputs;
import dev.belay.benchmarks.features.Runs;
import dev.belay.benchmarks.harness.Callers;
import dev.belay.benchmarks.harness.Check;
import dev.belay.benchmarks.harness.Contender;
import dev.belay.benchmarks.harness.Load;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/** One feature through one client. A call lasts until its execution has ended. */
final class Calls implements Load {
  static final String SIGNAL = "go";
  static final String ATTRIBUTE = "customer";

  /** Starts a node whose steps count on the tally. */
  interface Opener {
    Client open(Tally tally) throws Exception;
  }

  private final AtomicLong keys = new AtomicLong();
  private final Use use;
  private final int size;
  private final Tally tally;
  private final Object input;
  private final Client client;

  Calls(Use use, int size, Opener opener) throws Exception {
    this.use = use;
    this.size = size;
    tally = new Tally(Inputs.text(use.hasPayload() ? size : 0), new LongAdder());
    input = use.input(size, tally.text());
    client = opener.open(tally);
    if (use == Use.SEARCH) {
      Callers.times(
          size,
          Contender.CALLERS,
          number -> client.node().start(Runs.NAME, input, StartOptions.id(stored(number))));
    }
  }

  private String stored(long number) {
    return "stored-" + number % size;
  }

  @Override
  public void call(long number) throws Exception {
    if (use == Use.SEARCH) {
      String id = stored(number);
      Check.equal("what was found", List.of(id), client.search(ATTRIBUTE, id));
      return;
    }
    Client.Started started =
        client.start(input, use == Use.KEYED ? "key-" + keys.incrementAndGet() : null);
    if (use == Use.SIGNAL) {
      client.signal(started.id(), SIGNAL, tally.text());
    }
    if (started.status().isEnded()) {
      Check.equal("the status in the answer", use.outcome, started.status());
    } else {
      Check.status(use.outcome, client.node().await(started.id(), Check.PATIENCE));
    }
  }

  @Override
  public void check(long calls) {
    long executions = use == Use.SEARCH ? size : calls;
    Check.equal("calls of steps and undos", executions * use.tasks(size), tally.tasks().sum());
    Check.stored(
        client.node(),
        Search.all().name(Runs.NAME),
        executions,
        stored -> {
          Check.status(use.outcome, stored);
          Check.equal("whether it has a key", use == Use.KEYED, stored.key().isPresent());
        });
  }

  @Override
  public void close() {
    client.close();
  }
}
