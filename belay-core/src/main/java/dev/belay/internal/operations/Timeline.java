package dev.belay.internal.operations;

import dev.belay.HistoryEntry;
import dev.belay.internal.secrets.Secrets;
import dev.belay.operations.ErrorDetail;
import dev.belay.operations.StepDetail.Attempt;
import dev.belay.operations.StepDetail.Kind;
import dev.belay.operations.StepDetail.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds each step's attempts and waits in a history. */
final class Timeline {
  private final Map<String, List<Attempt>> attempts = new HashMap<>();
  private final Secrets secrets;

  Timeline(List<HistoryEntry> history, Secrets secrets) {
    this.secrets = secrets;
    for (HistoryEntry entry : history) {
      if (entry.details().get("step") instanceof String step) {
        add(attempts.computeIfAbsent(step, id -> new ArrayList<>()), step, entry);
      } else if (entry.type().equals("ended")) {
        attempts.values().forEach(ofStep -> close(ofStep, entry, Outcome.CUT_OFF, null));
      }
    }
  }

  List<Attempt> of(String step) {
    return attempts.getOrDefault(step, List.of());
  }

  private void add(List<Attempt> ofStep, String step, HistoryEntry entry) {
    switch (entry.type()) {
      case "attempted" ->
          open(ofStep, entry, Kind.valueOf(String.valueOf(entry.details().get("phase"))));
      case "wait-started" -> open(ofStep, entry, Kind.WAIT);
      case "child-started" -> {
        close(ofStep, entry, Outcome.SUCCEEDED, null);
        open(ofStep, entry, Kind.CHILD);
      }
      case "completed", "wait-ended" -> close(ofStep, entry, Outcome.SUCCEEDED, null);
      case "failed" -> close(ofStep, entry, Outcome.FAILED, error(step, entry));
      case "cut-off" -> close(ofStep, entry, Outcome.CUT_OFF, null);
      default -> {}
    }
  }

  private static void open(List<Attempt> ofStep, HistoryEntry entry, Kind kind) {
    close(ofStep, entry, Outcome.CUT_OFF, null);
    ofStep.add(new Attempt(kind, entry.at(), null, Outcome.OPEN, null));
  }

  private static void close(
      List<Attempt> ofStep, HistoryEntry entry, Outcome outcome, @Nullable ErrorDetail error) {
    if (!ofStep.isEmpty() && ofStep.getLast().outcome() == Outcome.OPEN) {
      Attempt open = ofStep.removeLast();
      ofStep.add(new Attempt(open.kind(), open.startedAt(), entry.at(), outcome, error));
    }
  }

  private @Nullable ErrorDetail error(String step, HistoryEntry entry) {
    return entry.details().get("failure") instanceof Map<?, ?> failure
            && failure.get("types") instanceof List<?> types
        ? new ErrorDetail(
            step,
            String.valueOf(types.getFirst()),
            secrets.text(String.valueOf(failure.get("message"))),
            "")
        : null;
  }
}
