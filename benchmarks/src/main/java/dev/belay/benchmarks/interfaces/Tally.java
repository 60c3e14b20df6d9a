package dev.belay.benchmarks.interfaces;

import dev.belay.ExecutionContext;
import dev.belay.benchmarks.engines.Work;
import java.util.concurrent.atomic.LongAdder;

/** The work of every step: it counts, and only if it was given the whole payload. */
record Tally(String text, LongAdder tasks) {
  String step(String given) {
    tasks.add(text.equals(given) ? 1 : 0);
    return Work.RESULT;
  }

  String step(ExecutionContext context) {
    return step(context.input("text", String.class));
  }

  /** A step or undo that takes no payload. */
  String step() {
    tasks.increment();
    return Work.RESULT;
  }

  /** The last step of a saga, which fails if the input says so. */
  String last(ExecutionContext context) {
    tasks.increment();
    if (context.input("declined", Boolean.class)) {
      throw new IllegalStateException("Declined.");
    }
    return Work.RESULT;
  }

  void tag(ExecutionContext context) {
    tasks.increment();
    context.setSearchAttribute(Calls.ATTRIBUTE, context.correlationId());
  }
}
