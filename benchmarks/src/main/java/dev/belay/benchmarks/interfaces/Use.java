package dev.belay.benchmarks.interfaces;

import static dev.belay.ExecutionStatus.COMPLETED;
import static dev.belay.ExecutionStatus.CONFIRMED;
import static dev.belay.ExecutionStatus.FAILED;

import dev.belay.ExecutionStatus;
import dev.belay.benchmarks.features.Inputs;
import java.util.List;
import java.util.Map;

/** A feature, declared both ways, and what one call of it comes to. */
enum Use {
  SAGA("Saga", COMPLETED, 3),
  ROLLBACK("Saga, rolled back", FAILED, 5),
  KEYED("Saga, a key each", COMPLETED, 3),
  TCC("TCC", CONFIRMED, 4),
  SIGNAL("Workflow with a signal", COMPLETED, 2),
  FAN_OUT("Fan-out", COMPLETED, 1),
  CHILDREN("Child workflows", COMPLETED, 1),
  COMPOSITION("Composition", COMPLETED, 6),
  BPMN("BPMN", COMPLETED, 3),
  SEARCH("Search by attribute", COMPLETED, 1);

  final String title;
  final ExecutionStatus outcome;
  private final int tasks;

  Use(String title, ExecutionStatus outcome, int tasks) {
    this.title = title;
    this.outcome = outcome;
    this.tasks = tasks;
  }

  boolean hasItems() {
    return this == FAN_OUT || this == CHILDREN;
  }

  boolean hasPayload() {
    return !hasItems() && this != SEARCH;
  }

  boolean hasAnnotations() {
    return this != COMPOSITION && this != BPMN;
  }

  /** The steps, undos and confirms of one execution. */
  long tasks(int size) {
    return hasItems() ? (long) tasks * size : tasks;
  }

  Object input(int size, String text) {
    if (hasItems()) {
      return Inputs.items(size);
    }
    return this == SIGNAL ? Map.of() : Map.of("text", text, "declined", this == ROLLBACK);
  }

  /** Built, if it has no annotations. */
  List<?> annotated(Tally tally) {
    return switch (this) {
      case SAGA, ROLLBACK, KEYED -> List.of(new Annotated.ThreeSteps(tally));
      case TCC -> Annotated.tcc(tally);
      case SIGNAL -> List.of(new Annotated.Signalled(tally));
      case FAN_OUT -> List.of(new Annotated.FanOut(tally));
      case CHILDREN -> Annotated.children(tally);
      case SEARCH -> List.of(new Annotated.Tagged(tally));
      case COMPOSITION, BPMN -> built(tally);
    };
  }

  List<?> built(Tally tally) {
    return switch (this) {
      case SAGA, ROLLBACK, KEYED -> Built.saga(tally);
      case TCC -> Built.tcc(tally);
      case SIGNAL -> Built.signalled(tally);
      case FAN_OUT -> Built.fanOut(tally);
      case CHILDREN -> Built.children(tally);
      case SEARCH -> Built.tagged(tally);
      case COMPOSITION -> Built.composition(tally);
      case BPMN -> Built.process(tally);
    };
  }
}
