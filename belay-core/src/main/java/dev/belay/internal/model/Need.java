package dev.belay.internal.model;

import java.lang.reflect.Type;
import java.util.Optional;

/**
 * A value that user code reads from its execution.
 *
 * @param name the field, step, variable or header; empty for the whole input, own result or item
 * @param type what to bind it to, never {@code Optional}
 * @param required whether an absent or null value is an error
 * @param reader who reads it, for messages: {@code parameter 2 of Checkout.charge}
 */
public record Need(Source source, String name, Type type, boolean required, String reader) {

  /** What the name of a variable begins with if it holds a signal's payload. */
  public static final String SIGNALS = "signals.";

  /** Where a value comes from. */
  public enum Source {
    INPUT,
    RESULT,
    /** The result of the step, or fan-out item, that is being undone, confirmed or reported. */
    OWN_RESULT,
    /** The item of a fan-out. */
    ITEM,
    VARIABLE,
    HEADER
  }

  /** The signal whose payload this is, if it is one. */
  public Optional<String> signal() {
    return source == Source.VARIABLE && name.startsWith(SIGNALS)
        ? Optional.of(name.substring(SIGNALS.length()))
        : Optional.empty();
  }

  /** The value's name in a sentence. */
  public String describe() {
    return switch (source) {
      case INPUT -> name.isEmpty() ? "the input" : "input field '" + name + "'";
      case RESULT -> "the result of step '" + name + "'";
      case OWN_RESULT -> "the step's result";
      case ITEM -> "the item";
      case VARIABLE ->
          signal()
              .map(signal -> "the payload of signal '" + signal + "'")
              .orElse("variable '" + name + "'");
      case HEADER -> "header '" + name + "'";
    };
  }
}
