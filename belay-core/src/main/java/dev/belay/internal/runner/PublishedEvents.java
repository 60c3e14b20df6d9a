package dev.belay.internal.runner;

import dev.belay.ExecutionStatus;
import dev.belay.Failure;
import dev.belay.PublishedEvent;
import dev.belay.internal.codec.Payloads;
import dev.belay.internal.machine.Json;
import dev.belay.internal.machine.Letter;
import dev.belay.internal.machine.Phase;
import dev.belay.internal.machine.State;
import dev.belay.internal.secrets.Secrets;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** Makes the event that a letter stands for. Every node makes the same one. */
final class PublishedEvents {
  private PublishedEvents() {}

  static PublishedEvent of(Node node, State state, Input input, int number, Letter.Publish letter) {
    String step = letter.step();
    Json key = letter.keyField() == null ? null : input.get(letter.keyField());
    Json data =
        letter.status() != null
            ? lifecycle(state, letter, letter.status())
            : Objects.requireNonNullElse(
                state.step(Objects.requireNonNull(step)).progress(Phase.DO).result(), Json.NULL);
    return new PublishedEvent(
        state.deriveId("event:" + number),
        Objects.requireNonNullElse(letter.topic(), node.settings().eventTopic),
        letter.type(),
        key == null || key.isNull() ? state.id() : text(key, node.payloads()),
        state.target().name(),
        state.id(),
        step,
        Instant.ofEpochMilli(letter.at()),
        data.text(),
        Collections.unmodifiableMap(state.started().headers()));
  }

  private static String text(Json value, Payloads payloads) {
    return value.text().startsWith("\"")
        ? String.valueOf(payloads.read(value, String.class, () -> "The key"))
        : value.text();
  }

  private static Json lifecycle(State state, Letter.Publish letter, ExecutionStatus status) {
    Map<String, Json> fields = new LinkedHashMap<>();
    fields.put("correlationId", Json.string(state.id()));
    fields.put("name", Json.string(state.target().name()));
    fields.put("pattern", Json.string(state.target().pattern().name()));
    fields.put("status", Json.string(status.name()));
    Failure failure = status.isEnded() && !status.isSuccess() ? state.failure() : null;
    if (letter.step() != null) {
      fields.put("stepId", Json.string(letter.step()));
      failure = state.step(letter.step()).failure();
    }
    if (failure != null) {
      // Nobody chose this text, and a client's exception may quote its URL or its request.
      fields.put(
          "error", Json.string(failure.type() + ": " + Secrets.STANDARD.text(failure.message())));
    }
    return Json.object(fields);
  }
}
