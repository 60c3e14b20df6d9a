package dev.belay.internal.codec;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.belay.BelayException;
import dev.belay.HistoryEntry;
import dev.belay.PayloadCodec;
import dev.belay.internal.machine.Event;
import dev.belay.internal.machine.Json;
import dev.belay.internal.machine.State;
import dev.belay.internal.store.Commit;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/**
 * The stored form of a commit: {@code [time, [{"type": {fields}}, …]]} in UTF-8. Fields that are
 * null, zero, false or empty are left out, and payloads stand in it as the JSON that they are. A
 * snapshot is a third element. With a codec, a byte of 1 is followed by what the codec made of all
 * that.
 */
public final class Rows {
  private static final byte ENCODED = 1;
  private static final Object SOURCE = new Object();
  private static final JsonMapper MAPPER = mapper();
  private static final ObjectWriter WRITER = MAPPER.writerFor(Events.class);
  private static final ObjectReader STATE_READER = MAPPER.readerFor(State.class);
  private static final ObjectReader READER = MAPPER.readerFor(Row.class);

  private final @Nullable PayloadCodec codec;

  /** The events of one commit, and now and then the state after them. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  public record Row(long at, List<Event> events, @Nullable Json snapshot) {}

  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record Events(long at, List<Event> events) {}

  public Rows(@Nullable PayloadCodec codec) {
    this.codec = codec;
  }

  private static JsonMapper mapper() {
    JsonInclude.Include always = JsonInclude.Include.ALWAYS;
    JsonMapper.Builder builder =
        JsonMapper.builder(Payloads.STORED.copy())
            .addModule(
                new SimpleModule()
                    .addSerializer(Json.class, new RawWriter())
                    .addDeserializer(Json.class, new RawReader()))
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .changeDefaultPropertyInclusion(
                unused -> JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, always));
    for (Class<?> type : List.of(List.class, Map.class)) {
      builder.withConfigOverride(
          type,
          override ->
              override
                  .setIncludeAsProperty(
                      JsonInclude.Value.construct(JsonInclude.Include.NON_EMPTY, always))
                  .setNullHandling(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)));
    }
    for (Class<?> type : List.of(boolean.class, int.class, long.class)) {
      builder.withConfigOverride(
          type,
          override ->
              override.setIncludeAsProperty(
                  JsonInclude.Value.construct(JsonInclude.Include.NON_DEFAULT, always)));
    }
    return builder.build();
  }

  /** A commit's bytes before the codec. */
  public static byte[] write(long at, List<Event> events, @Nullable Json snapshot) {
    return snapshot == null
        ? WRITER.writeValueAsBytes(new Events(at, events))
        : MAPPER.writeValueAsBytes(new Row(at, events, snapshot));
  }

  /** The state as JSON; null if that takes more than so many bytes. */
  public static @Nullable Json snapshot(State state, int maxBytes) {
    Bounded out = new Bounded(maxBytes);
    try {
      MAPPER.writeValue(out, state);
      return new Json(out.text());
    } catch (RuntimeException e) {
      if (out.overflowed) {
        return null;
      }
      throw e;
    }
  }

  /** A state that shares nothing that changes with this one. */
  public static State copy(State state) {
    return restore(MAPPER.writeValueAsString(state));
  }

  private static State restore(String snapshot) {
    return STATE_READER.withAttribute(SOURCE, snapshot).readValue(snapshot);
  }

  /** What {@link #write} made, as it is stored. */
  public byte[] seal(String id, int sequence, byte[] row) {
    if (codec == null) {
      return row;
    }
    byte[] encoded = codec.encode(id, sequence, row);
    return ByteBuffer.allocate(1 + encoded.length).put(ENCODED).put(encoded).array();
  }

  private String open(String id, Commit commit) {
    byte[] body = commit.body();
    if (body[0] == ENCODED) {
      if (codec == null) {
        throw unreadable(id, commit, "It needs the payload codec that it was written with.", null);
      }
      try {
        body = codec.decode(id, commit.sequence(), Arrays.copyOfRange(body, 1, body.length));
      } catch (RuntimeException e) {
        throw unreadable(id, commit, String.valueOf(e.getMessage()), e);
      }
    }
    return new String(body, StandardCharsets.UTF_8);
  }

  private static BelayException unreadable(
      String id, Commit commit, String why, @Nullable Throwable cause) {
    return new BelayException(
        "Commit %d of execution '%s' cannot be read. %s".formatted(commit.sequence(), id, why),
        cause);
  }

  public Row decode(String id, Commit commit) {
    String text = open(id, commit);
    try {
      return READER.withAttribute(SOURCE, text).readValue(text);
    } catch (JacksonException e) {
      throw unreadable(id, commit, "A newer Belay may have written it.", e);
    }
  }

  /** The state after these commits, which begin with the first or with a snapshot. */
  public State fold(String id, List<Commit> commits) {
    State state = null;
    for (Commit commit : commits) {
      Row row = decode(id, commit);
      if (row.snapshot() != null) {
        state = restore(row.snapshot().text());
        continue;
      }
      if (state == null) {
        state = new State(id, (Event.Started) row.events().getFirst(), row.at());
      }
      for (Event event : row.events()) {
        state.apply(event, row.at());
      }
    }
    return Objects.requireNonNull(state);
  }

  /** The end of a whole journal, from its newest snapshot on. */
  public List<Commit> sinceSnapshot(String id, List<Commit> commits) {
    int from = Math.max(0, commits.size() - 1);
    while (from > 0 && decode(id, commits.get(from)).snapshot() == null) {
      from--;
    }
    return commits.subList(from, commits.size());
  }

  /** The events in the terms of the public API. */
  public List<HistoryEntry> history(String id, List<Commit> commits) {
    TypeReference<List<Map<String, Map<String, Object>>>> shape = new TypeReference<>() {};
    List<HistoryEntry> entries = new ArrayList<>();
    for (Commit commit : commits) {
      JsonNode row =
          MAPPER
              .reader()
              .with(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
              .without(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
              .readTree(open(id, commit));
      Instant at = Instant.ofEpochMilli(row.path(0).asLong());
      for (Map<String, Map<String, Object>> event : MAPPER.treeToValue(row.path(1), shape)) {
        event.forEach(
            (type, details) ->
                entries.add(
                    new HistoryEntry(
                        commit.sequence(),
                        at,
                        type,
                        new LinkedHashMap<String, @Nullable Object>(details))));
      }
    }
    return entries;
  }

  private static final class RawWriter extends ValueSerializer<Json> {
    @Override
    public void serialize(Json json, JsonGenerator out, SerializationContext context) {
      out.writeRawValue(json.text());
    }
  }

  private static final class RawReader extends ValueDeserializer<Json> {
    @Override
    public Json deserialize(JsonParser parser, DeserializationContext context) {
      return Payloads.slice(parser, (String) context.getAttribute(SOURCE));
    }

    @Override
    public Json getNullValue(DeserializationContext context) {
      return Json.NULL;
    }

    @Override
    public @Nullable Object getAbsentValue(DeserializationContext context) {
      return null;
    }
  }
}
