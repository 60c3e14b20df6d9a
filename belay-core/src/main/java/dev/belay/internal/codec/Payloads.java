package dev.belay.internal.codec;

import dev.belay.InvalidInputException;
import dev.belay.internal.machine.Json;
import dev.belay.internal.model.Names;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * Writes users' values as JSON within the limits, and binds JSON to the types that users declare.
 */
public final class Payloads {
  private static final int MAX_NESTING = 200;

  /** Adding 1 to {@code 1e99999999} takes minutes, and larger ones cannot be read at all. */
  private static final Pattern HUGE_EXPONENT = Pattern.compile("[eE][+-]?0*[1-9]\\d{4}");

  /** Bounds nesting alone. A payload's size bounds all else. */
  private static final JsonFactory CHECKER = factory(MAX_NESTING);

  /** Leaves room for what the journal, fan-outs and children wrap around a payload. */
  static final JsonFactory STORED = factory(10 * MAX_NESTING);

  private final JsonMapper mapper;
  private final ObjectWriter writer;
  private final Map<Type, ObjectReader> readers = new ConcurrentHashMap<>();
  private final Payloads strict;

  public Payloads(JsonMapper mapper) {
    this(mapper, new Payloads(RequiredPrimitives.addTo(mapper), null));
  }

  private Payloads(JsonMapper mapper, @Nullable Payloads strict) {
    this.mapper = mapper;
    this.strict = strict == null ? this : strict;
    // Escaping each surrogate by itself is what lets half a pair come back as it was.
    this.writer = mapper.writer().without(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8);
  }

  /**
   * For checking what is handed in: a record must have all its primitives. What is stored need not,
   * so that a deploy can add one.
   */
  public Payloads strict() {
    return strict;
  }

  /** Jackson's defaults, except that no number loses digits and no time its zone. */
  public static JsonMapper defaultMapper() {
    return JsonMapper.builder(STORED.copy())
        .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
        .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
        .disable(DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
        .enable(DateTimeFeature.WRITE_DATES_WITH_ZONE_ID)
        .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
        .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
        .build();
  }

  private static JsonFactory factory(int nesting) {
    return JsonFactory.builder()
        .disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
        .streamReadConstraints(
            StreamReadConstraints.builder()
                .maxNestingDepth(nesting)
                .maxNameLength(Json.MAX_BYTES)
                .build())
        .build();
  }

  /**
   * The value as JSON.
   *
   * @param what its name in a sentence, such as {@code The input}
   * @throws InvalidInputException if it is past a limit or Jackson cannot write it
   */
  public Json write(@Nullable Object value, Supplier<String> what) {
    if (value == null) {
      return Json.NULL;
    }
    Bounded out = new Bounded(Json.MAX_BYTES);
    try {
      writer.writeValue(out, value);
      String text = out.text();
      if (!(value instanceof String)) {
        check(text);
      }
      return new Json(text);
    } catch (RuntimeException e) {
      throw new InvalidInputException(what.get() + " " + explain(e, out), e);
    }
  }

  /** This also keeps a raw value that is not JSON from spoiling the row around it. */
  private static void check(String text) {
    try (JsonParser parser = CHECKER.createParser(ObjectReadContext.empty(), text)) {
      int values = 0;
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.VALUE_NUMBER_FLOAT
            && HUGE_EXPONENT.matcher(parser.getString()).find()) {
          throw new InvalidInputException("a number has an exponent past the limit of 9999");
        }
        values += parser.streamReadContext().inRoot() ? 1 : 0;
      }
      if (values != 1) {
        throw new InvalidInputException("it is not one JSON value");
      }
    }
  }

  private static String explain(RuntimeException e, Bounded out) {
    if (out.overflowed) {
      return "is larger than the limit of 4 MiB (" + Json.MAX_BYTES + " bytes of JSON).";
    }
    String message =
        e instanceof JacksonException j ? j.getOriginalMessage() : String.valueOf(e.getMessage());
    return e instanceof StreamConstraintsException && message.contains("nesting depth")
        ? "is nested deeper than the limit of " + MAX_NESTING + " levels."
        : "cannot be written as JSON: " + message;
  }

  /** A search attribute's value: a string, number or boolean, or null to remove it. */
  public Json attribute(String name, @Nullable Object value) {
    Names.check("The name of a search attribute", name);
    Json json = write(value, () -> "Search attribute '" + name + "'");
    if (json.text().startsWith("{") || json.text().startsWith("[")) {
      throw new InvalidInputException(
          "Search attribute '" + name + "' must be a string, a number or a boolean.");
    }
    if (!(value instanceof Number) || json.text().startsWith("\"")) {
      return json;
    }
    // The index compares text, so 7.0 must be spelt as 7 is.
    BigDecimal number = new BigDecimal(json.text()).stripTrailingZeros();
    return new Json(Math.abs(number.scale()) < 100 ? number.toPlainString() : number.toString());
  }

  /**
   * Binds JSON to a type.
   *
   * @throws InvalidInputException if it does not fit
   */
  public @Nullable Object read(Json json, Type type, Supplier<String> what) {
    try {
      return readers
          .computeIfAbsent(type, t -> mapper.readerFor(mapper.constructType(t)))
          .readValue(json.text());
    } catch (JacksonException e) {
      String path =
          e.getPath().stream()
              .map(
                  at ->
                      at.getPropertyName() != null
                          ? "." + at.getPropertyName()
                          : "[" + at.getIndex() + "]")
              .collect(Collectors.joining());
      throw new InvalidInputException(
          "%s does not fit %s%s: %s"
              .formatted(
                  what.get(),
                  type.getTypeName(),
                  path.isEmpty() ? "" : " at $" + path,
                  e.getOriginalMessage()),
          e);
    } catch (RuntimeException e) {
      // Jackson wraps what a user's deserializer throws only below the root.
      throw new InvalidInputException(
          "%s does not fit %s: %s".formatted(what.get(), type.getTypeName(), e), e);
    }
  }

  /** Each value as maps, lists and scalars. */
  public Map<String, @Nullable Object> plain(Map<String, Json> values) {
    Map<String, @Nullable Object> plain = new LinkedHashMap<>();
    values.forEach((name, json) -> plain.put(name, read(json, Object.class, () -> name)));
    return Collections.unmodifiableMap(plain);
  }

  /** Whether they are the same value, whatever the order of fields and the spelling of numbers. */
  public boolean same(Json a, Json b) {
    if (a.equals(b)) {
      return true;
    }
    ObjectReader exact = mapper.reader().with(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    Comparator<JsonNode> byValue =
        (x, y) ->
            x.isNumber() && y.isNumber()
                ? x.decimalValue().compareTo(y.decimalValue())
                : x.equals(y) ? 0 : 1;
    return exact.readTree(a.text()).equals(byValue, exact.readTree(b.text()));
  }

  /** The fields of an object; none if it is something else. */
  public static Map<String, Json> fields(Json json) {
    Map<String, Json> fields = new HashMap<>();
    try (JsonParser parser = STORED.createParser(ObjectReadContext.empty(), json.text())) {
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
          parser.nextToken();
          fields.put(name, slice(parser, json.text()));
        }
      }
    }
    return fields;
  }

  /** The items of an array; empty if it is something else. */
  public static Optional<List<Json>> items(Json json) {
    try (JsonParser parser = STORED.createParser(ObjectReadContext.empty(), json.text())) {
      if (parser.nextToken() != JsonToken.START_ARRAY) {
        return Optional.empty();
      }
      List<Json> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(slice(parser, json.text()));
      }
      return Optional.of(items);
    }
  }

  /** The value at the parser's token, cut from the source so that it keeps its exact text. */
  static Json slice(JsonParser parser, String source) {
    int from = (int) parser.currentTokenLocation().getCharOffset();
    parser.skipChildren();
    parser.finishToken();
    return new Json(source.substring(from, (int) parser.currentLocation().getCharOffset()));
  }
}
