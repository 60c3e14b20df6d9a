package dev.belay.internal.secrets;

import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Masks credentials within text, which may be an error's message, a dump of headers, or JSON that
 * is broken or cut off. A value whose end cannot be found is masked to the end of the text.
 */
final class SecretText {
  /** A name and what ties a value to it. A colon alone does not, as sentences are full of them. */
  private static final Pattern PAIR =
      Pattern.compile(
          """
          (?<![\\w.-]) ([\\w.-]++)
          (?: = | \\x20++ = \\x20++
            | \\\\?" \\s*+ : \\s*+
            | '? : \\x20?+ (?= ["'\\[{] | Basic\\x20 | Bearer\\x20 ) )
          """,
          Pattern.COMMENTS | Pattern.UNICODE_CHARACTER_CLASS);

  /** A header, a line of YAML, or the field that a payload does not fit, with what was in it. */
  private static final Pattern LINE =
      Pattern.compile(
          "(?:^[ \\t]*+|(?<= at \\$))([\\w.\\[\\]-]++)(?<!Exception|Error): ++",
          Pattern.MULTILINE | Pattern.UNICODE_CHARACTER_CLASS);

  private static final Pattern REST_OF_LINE = Pattern.compile(".*+");

  /** The quotes are double, single, or the escaped ones of JSON within JSON. */
  private static final Pattern QUOTED =
      Pattern.compile(
          """
            " (?: [^"\\\\]++ | \\\\. )*+ "?
          | ' [^']*+ '?
          | \\\\" (?: \\\\{3}" | (?!\\\\") . )*+ (?:\\\\")?
          """,
          Pattern.COMMENTS | Pattern.DOTALL);

  private static final Pattern SCHEME = Pattern.compile("(?:Bearer|Basic) ");
  private static final Pattern BEARER = Pattern.compile("(\\bBearer )[\\w.~+/=-]{12,}+");
  private static final Pattern USER_INFO = Pattern.compile("(://[^\\s:/@]*+:)[^\\s/]+(?=@)");

  private interface Extent {
    int endOf(String text, int start);
  }

  private final Predicate<String> isSecret;

  SecretText(Predicate<String> isSecret) {
    this.isSecret = isSecret;
  }

  String mask(String text) {
    // A pattern is tried at every character, so each is kept from text that it cannot match.
    String masked =
        text.contains("=") || text.contains(":") ? mask(text, PAIR, SecretText::endOfValue) : text;
    masked = masked.contains(": ") ? mask(masked, LINE, SecretText::endOfLine) : masked;
    masked =
        masked.contains("Bearer ")
            ? BEARER.matcher(masked).replaceAll("$1" + Secrets.MASK)
            : masked;
    return masked.contains("://")
        ? USER_INFO.matcher(masked).replaceAll("$1" + Secrets.MASK)
        : masked;
  }

  private String mask(String text, Pattern names, Extent value) {
    StringBuilder masked = new StringBuilder();
    Matcher name = names.matcher(text);
    int copied = 0;
    while (name.find()) {
      if (name.start() >= copied && isSecret.test(name.group(1))) {
        int end = value.endOf(text, name.end());
        if (end > name.end()) {
          masked.append(text, copied, name.end()).append(Secrets.MASK);
          copied = end;
        }
      }
    }
    return masked.append(text, copied, text.length()).toString();
  }

  private static int endOfLine(String text, int start) {
    return skip(REST_OF_LINE, text, start);
  }

  /** A value is quoted, or else runs to the first separator that is outside its own brackets. */
  private static int endOfValue(String text, int start) {
    int at = skip(QUOTED, text, start);
    if (at > start) {
      return at;
    }
    int depth = 0;
    at = skip(SCHEME, text, start);
    while (at < text.length()) {
      char next = text.charAt(at);
      if (depth == 0 && (Character.isWhitespace(next) || ",;&)]}".indexOf(next) >= 0)) {
        break;
      }
      if ("([{".indexOf(next) >= 0) {
        depth++;
      } else if (")]}".indexOf(next) >= 0) {
        depth--;
      }
      boolean quote = depth > 0 && "\"'\\".indexOf(next) >= 0;
      at = Math.max(at + 1, quote ? skip(QUOTED, text, at) : at);
    }
    return at;
  }

  private static int skip(Pattern pattern, String text, int start) {
    Matcher matcher = pattern.matcher(text).region(start, text.length());
    return matcher.lookingAt() ? matcher.end() : start;
  }
}
