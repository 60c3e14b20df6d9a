package dev.belay.internal.secrets;

import dev.belay.HistoryEntry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Masks what looks secret: values by their names, and credentials within text by their form. */
public final class Secrets {
  static final String MASK = "******";

  /** Found anywhere in a name, once its case and separators are gone. */
  private static final List<String> PARTS =
      List.of(
          "password",
          "passwd",
          "passphrase",
          "secret",
          "token",
          "credential",
          "authorization",
          "cookie",
          "apikey",
          "privatekey",
          "accesskey",
          "signingkey",
          "encryptionkey",
          "sessionid",
          "cardnumber",
          "creditcard");

  /** Too short to look for within words: "shipping" holds "pin". */
  private static final Set<String> WORDS =
      Set.of("auth", "pwd", "pin", "otp", "jwt", "cvv", "cvc", "ssn");

  private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");
  private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}]+");

  /** Knows the built-in words only. */
  public static final Secrets STANDARD = new Secrets(List.of());

  private final SecretText texts = new SecretText(this::isSecret);
  private final List<String> parts;

  public Secrets(List<String> moreWords) {
    parts =
        Stream.concat(
                PARTS.stream(),
                moreWords.stream().map(Secrets::plain).filter(word -> !word.isEmpty()))
            .toList();
  }

  private static String plain(String name) {
    return SEPARATORS.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }

  private boolean isSecret(String name) {
    return parts.stream().anyMatch(plain(name)::contains)
        || WORD_BREAK
            .splitAsStream(name)
            .anyMatch(word -> WORDS.contains(word.toLowerCase(Locale.ROOT)));
  }

  /** A value that goes by this name: a field, a header, or what a step or a signal carries. */
  public @Nullable Object named(String name, @Nullable Object value) {
    return value != null && isSecret(name) ? MASK : value(value);
  }

  public @Nullable Object value(@Nullable Object value) {
    return switch (value) {
      case Map<?, ?> fields -> fields(fields);
      case List<?> items -> items.stream().<@Nullable Object>map(this::value).toList();
      case String text -> text(text);
      case null, default -> value;
    };
  }

  public Map<String, @Nullable Object> fields(Map<?, ?> fields) {
    Map<String, @Nullable Object> masked = new LinkedHashMap<>();
    fields.forEach((name, value) -> masked.put(name.toString(), named(name.toString(), value)));
    // Headers and environments often come as lists of {name, value}.
    if (fields.containsKey("value")
        && Stream.of("name", "key")
            .anyMatch(key -> fields.get(key) instanceof String name && isSecret(name))) {
      masked.put("value", MASK);
    }
    return masked;
  }

  public String text(String text) {
    return texts.mask(text);
  }

  public HistoryEntry entry(HistoryEntry entry) {
    return new HistoryEntry(entry.commit(), entry.at(), entry.type(), event(entry.details()));
  }

  /** An event names its step or signal beside the payload, and letters hold events in turn. */
  private Map<String, @Nullable Object> event(Map<?, ?> details) {
    Map<String, @Nullable Object> masked = new LinkedHashMap<>();
    details.forEach(
        (field, value) ->
            masked.put(
                field.toString(),
                switch (field.toString()) {
                  case "result", "report", "items" ->
                      named(String.valueOf(details.get("step")), value);
                  case "payload" -> named(String.valueOf(details.get("name")), value);
                  case "letter", "start", "signal", "signals" -> events(value);
                  default -> value(value);
                }));
    return masked;
  }

  private @Nullable Object events(@Nullable Object value) {
    return switch (value) {
      case Map<?, ?> details -> event(details);
      case List<?> items -> items.stream().<@Nullable Object>map(this::events).toList();
      case null, default -> value(value);
    };
  }
}
