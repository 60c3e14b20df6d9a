package dev.belay.examples.shop;

import dev.belay.Execution;
import dev.belay.IdConflictException;
import dev.belay.Orchestrator;
import dev.belay.StartOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Places the orders of a file and reports them in the file's order. A bad line is reported and
 * passed over; the lines around it still run.
 */
final class OrderDesk {
  /** Up to this many lines run one at a time, each with its outcome shown. */
  static final int SMALL_FILE = 100;

  private static final int AT_ONCE = 512;
  private static final String TICKET = "ticket";
  private static final Duration PROGRESS_EVERY = Duration.ofSeconds(1);

  private record Placing(OrderFile.Good line, CompletableFuture<Execution> execution) {}

  private final Orchestrator belay;
  private final Terminal terminal;
  private final String run = UUID.randomUUID().toString();
  private final LinkedHashMap<String, Placing> placing = new LinkedHashMap<>();
  private final Map<String, Long> outcomes = new TreeMap<>();
  private final long began = System.nanoTime();
  private long lastProgress = began;
  private long orders;
  private long badLines;
  private boolean small;

  OrderDesk(Orchestrator belay, Terminal terminal) {
    this.belay = belay;
    this.terminal = terminal;
  }

  /** Returns the number of bad lines. */
  long placeAll(OrderFile file) throws IOException {
    List<OrderFile.Line> lines = file.read(SMALL_FILE + 1);
    small = lines.size() <= SMALL_FILE;
    try (ExecutorService callers = Executors.newVirtualThreadPerTaskExecutor()) {
      for (; !lines.isEmpty(); lines = file.read(SMALL_FILE)) {
        for (OrderFile.Line line : lines) {
          switch (line) {
            case OrderFile.Good good -> place(good, callers);
            case OrderFile.Bad bad -> reject(bad, bad.cause());
          }
        }
      }
      while (!placing.isEmpty()) {
        reportOldest();
      }
    }
    summarize();
    return badLines;
  }

  private void place(OrderFile.Good line, ExecutorService callers) {
    Order order = line.order();
    // Of two lines with one id the first must win, so the second waits for it.
    while (placing.containsKey(order.id())) {
      reportOldest();
    }
    StartOptions options = StartOptions.id(order.executionId()).header(TICKET, ticket(line));
    placing.put(
        order.id(),
        new Placing(line, CompletableFuture.supplyAsync(() -> checkOut(order, options), callers)));
    if (small || placing.size() == AT_ONCE) {
      reportOldest();
    }
  }

  private Execution checkOut(Order order, StartOptions options) {
    return Executions.ended(belay, belay.start(CheckoutSaga.NAME, order, options));
  }

  /** An execution keeps the headers of its first start, so this tells a new order from a repeat. */
  private String ticket(OrderFile.Line line) {
    return run + ":" + line.number();
  }

  private void reportOldest() {
    Placing oldest = placing.pollFirstEntry().getValue();
    try {
      report(oldest.line(), oldest.execution().join());
    } catch (CompletionException e) {
      if (!(e.getCause() instanceof IdConflictException)) {
        throw e;
      }
      Order order = oldest.line().order();
      Order first = belay.get(order.executionId()).input(Order.class);
      reject(
          oldest.line(),
          "the id \""
              + order.id()
              + "\" belongs to another order ("
              + first
              + "); give this one a new id");
    }
  }

  private void report(OrderFile.Good line, Execution checkout) {
    boolean isNew = ticket(line).equals(checkout.headers().get(TICKET));
    String outcome = checkout.status().isSuccess() ? "shipped" : Executions.failure(checkout);
    outcomes.merge(isNew ? outcome : "placed before, not repeated", 1L, Long::sum);
    orders++;
    if (small) {
      String detail =
          checkout.status().isSuccess()
              ? " by " + checkout.result("ship", String.class)
              : Executions.undone(checkout);
      terminal.print(
          "  %-6s %-33s %s%s%s"
              .formatted(
                  line.order().id(),
                  line.order(),
                  outcome,
                  detail,
                  isNew ? "" : " (placed before)"));
    } else if (System.nanoTime() - lastProgress > PROGRESS_EVERY.toNanos()) {
      lastProgress = System.nanoTime();
      terminal.print("  " + Terminal.count(orders) + " orders so far, " + pace());
    }
  }

  private void reject(OrderFile.Line line, String cause) {
    badLines++;
    terminal.complain("Line " + line.number() + " was not placed: " + cause);
  }

  private void summarize() {
    terminal.print(
        "  "
            + Terminal.count(orders)
            + (orders == 1 ? " order" : " orders")
            + (small ? "" : ", " + pace()));
    outcomes.forEach(
        (outcome, count) -> terminal.print("  %9s %s".formatted(Terminal.count(count), outcome)));
  }

  private String pace() {
    return Terminal.count(Math.round(orders * 1e9 / (System.nanoTime() - began))) + " a second";
  }
}
