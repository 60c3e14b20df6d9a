package dev.belay.provisioner.trigger;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.exc.InvalidTypeIdException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The wire format of triggers. Fields that no record declares are dropped. */
public final class TriggerJson {
  public static final int MAX_BYTES = 2 << 20;
  public static final int MAX_DEPTH = 100;

  private static final JsonMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
                  .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                  .build())
          // Or "CqlFilter" would count as unknown, and the layer be published without its limit.
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES)
          .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
          .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .changeDefaultPropertyInclusion(
              all -> all.withValueInclusion(JsonInclude.Include.NON_NULL))
          .build();

  private TriggerJson() {}

  public static byte[] write(Trigger trigger) {
    return JSON.writeValueAsBytes(trigger);
  }

  /**
   * Reads and validates a record's value.
   *
   * @throws UnusableTriggerException with what is wrong, and where
   */
  public static Trigger read(byte @Nullable [] value) {
    return bind(parse(value));
  }

  /** The first half of {@link #read}, for a caller that wants the dataset's id whatever follows. */
  public static ObjectNode parse(byte @Nullable [] value) {
    if (value == null || value.length == 0) {
      throw new UnusableTriggerException("The record is empty.");
    }
    if (value.length > MAX_BYTES) {
      throw new UnusableTriggerException(
          "The trigger has %d bytes; the limit is %d.".formatted(value.length, MAX_BYTES));
    }
    try {
      if (JSON.readTree(value) instanceof ObjectNode object) {
        return object;
      }
      throw new UnusableTriggerException("The record is not a JSON object.");
    } catch (StreamConstraintsException e) {
      throw new UnusableTriggerException(
          "The trigger is nested deeper than %d levels, or has an overlong number or name."
              .formatted(MAX_DEPTH));
    } catch (JacksonException e) {
      // The parser's own message quotes the text, which may be a password.
      TokenStreamLocation at = Objects.requireNonNullElse(e.getLocation(), TokenStreamLocation.NA);
      throw new UnusableTriggerException(
          "The record is not one JSON object in UTF-8 with unique field names: see line %d, column %d."
              .formatted(at.getLineNr(), at.getColumnNr()));
    }
  }

  /** Whether the text is a UUID in its usual form. */
  public static boolean isUuid(String text) {
    return Validation.UUID_FORM.matcher(text).matches();
  }

  /** The second half of {@link #read}. */
  public static Trigger bind(ObjectNode json) {
    Trigger trigger;
    try {
      trigger = JSON.treeToValue(canonical(json), Trigger.class);
    } catch (InvalidTypeIdException e) {
      throw new UnusableTriggerException(
          "sagaType must be DATASET_CREATE, DATASET_UPDATE, DATASET_UNRELEASE or DATASET_DELETE.");
    } catch (JacksonException e) {
      Class<?> type =
          e instanceof MismatchedInputException mismatch ? mismatch.getTargetType() : null;
      throw new UnusableTriggerException(path(e) + " must be " + describe(type) + ".");
    }
    boolean listsSinks =
        json.properties().stream()
            .anyMatch(
                field ->
                    field.getKey().equalsIgnoreCase("datasinks") && !field.getValue().isNull());
    Validation.check(trigger, listsSinks);
    return trigger;
  }

  private static ObjectNode canonical(ObjectNode json) {
    ObjectNode copy = json.deepCopy();
    // Route ids and keys derive from it, so one dataset must have one spelling.
    for (Map.Entry<String, JsonNode> field : json.properties()) {
      if (field.getKey().equalsIgnoreCase("datasetId") && field.getValue().isString()) {
        copy.put(field.getKey(), field.getValue().asString().toLowerCase(Locale.ROOT));
      }
    }
    // Nothing is deployed by a delete, so its sinks' passwords need not be stored.
    if (json.path("sagaType").asString("").equals("DATASET_DELETE")) {
      Passwords.visit("", copy, (path, owner, field) -> owner.remove(field));
    }
    return copy;
  }

  private static String path(JacksonException e) {
    String path =
        e.getPath().stream()
            .map(
                step ->
                    step.getPropertyName() == null
                        ? "[" + step.getIndex() + "]"
                        : "." + step.getPropertyName())
            .collect(Collectors.joining());
    return path.isEmpty() ? "The trigger" : Validation.shorten(path.substring(1));
  }

  private static String describe(@Nullable Class<?> type) {
    if (type == String.class) {
      return "a string";
    } else if (type == Double.class) {
      return "a number";
    } else if (type != null && type.isEnum()) {
      return "one of " + Arrays.toString(type.getEnumConstants());
    }
    return type != null && List.class.isAssignableFrom(type) ? "a list" : "an object";
  }
}
