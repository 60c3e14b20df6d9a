package dev.belay.provisioner.trigger;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The rules that hold for a trigger whichever adapters it needs. Each adapter adds its own. */
final class Validation {
  static final Pattern UUID_FORM =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private static final Pattern SINK_TYPE = Pattern.compile(Sink.POSTGIS + "|" + Sink.FROST);
  private static final int PROBLEMS_NAMED = 10;
  private static final int CHARACTERS_QUOTED = 200;

  private final List<String> problems = new ArrayList<>();

  private Validation() {}

  static void check(Trigger trigger, boolean listsSinks) {
    Validation validation = new Validation();
    validation.common(trigger, listsSinks);
    if (trigger instanceof Release release) {
      validation.release(release);
      validation.secrets(release);
    }
    List<String> problems = validation.problems;
    if (!problems.isEmpty()) {
      int more = problems.size() - PROBLEMS_NAMED;
      throw new UnusableTriggerException(
          problems.stream().limit(PROBLEMS_NAMED).collect(Collectors.joining("; "))
              + (more > 0 ? "; and " + more + " more." : "."));
    }
  }

  private void common(Trigger trigger, boolean listsSinks) {
    matches("datasetId", trigger.datasetId(), UUID_FORM, "a UUID");
    if (!listsSinks && !(trigger instanceof DatasetUnrelease)) {
      problems.add("datasinks is missing");
    }
    each(
        "datasinks",
        trigger.datasinks(),
        (at, sink) -> matches(at + ".type", sink.type(), SINK_TYPE, "POSTGIS or FROST"));
    each("pipelineIds", trigger.pipelineIds(), (at, id) -> matches(at, id, UUID_FORM, "a UUID"));
    each(
        "namedApis",
        trigger.namedApis(),
        (at, api) -> matches(at + ".slug", api.slug(), NamedApi.SLUG, NamedApi.SLUG_RULE));
  }

  private void release(Release release) {
    present("datasetName", release.datasetName());
    each("layers", release.layers(), this::layer);
    each(
        "styles",
        release.styles(),
        (at, style) -> {
          present(at + ".name", style.name());
          present(at + ".sldContent", style.sldContent());
        });
    each(
        "dataPipelines",
        release.dataPipelines(),
        (at, pipeline) -> pipeline(at, pipeline, release instanceof DatasetCreate));
    unique("namedApis", release.namedApis(), NamedApi::slug);
    unique("layers", release.layers(), Layer::layerName);
    unique("styles", release.styles(), Style::name);
    unique("dataPipelines", release.dataPipelines(), Pipeline::id);
  }

  private void layer(String at, Layer layer) {
    present(at + ".layerName", layer.layerName());
    box(at + ".nativeBoundingBox", layer.nativeBoundingBox());
    box(at + ".latLonBoundingBox", layer.latLonBoundingBox());
  }

  private void box(String at, Layer.@Nullable BoundingBox box) {
    if (box != null) {
      finite(at + ".minX", box.minX());
      finite(at + ".minY", box.minY());
      finite(at + ".maxX", box.maxX());
      finite(at + ".maxY", box.maxY());
    }
  }

  private void finite(String at, @Nullable Double value) {
    if (value == null || !Double.isFinite(value)) {
      problems.add(at + " must be a number");
    }
  }

  private void pipeline(String at, Pipeline pipeline, boolean onlyAdds) {
    matches(at + ".id", pipeline.id(), UUID_FORM, "a UUID");
    if (pipeline.action() == null) {
      problems.add(at + ".action is missing");
    } else if (onlyAdds && pipeline.action() != Pipeline.Action.ADD) {
      problems.add(at + ".action must be ADD in a DATASET_CREATE");
    } else if (pipeline.action() != Pipeline.Action.DELETE && !pipeline.data().isObject()) {
      problems.add(at + ".data must be a graph");
    }
  }

  /** The whole trigger is stored, also a source that no pipeline uses and no adapter looks at. */
  private void secrets(Release release) {
    release.artifacts().forEach((urn, document) -> encrypted("artifacts." + urn, document));
    each("datasources", release.datasources(), this::encrypted);
    each(
        "datasinks",
        release.datasinks(),
        (at, sink) -> encrypted(at + ".configuration", sink.configuration()));
  }

  private void encrypted(String at, JsonNode document) {
    Passwords.visit(
        at,
        document,
        (path, owner, field) ->
            problems.add(
                shorten(path)
                    + (Passwords.isPassword(field)
                        ? " must be encrypted, as ENC(...)"
                        : " holds a password; send that as the field password")));
  }

  private <T> void each(String field, List<T> items, BiConsumer<String, T> check) {
    for (int i = 0; i < items.size(); i++) {
      check.accept(field + "[" + i + "]", items.get(i));
    }
  }

  private <T> void unique(String field, List<T> items, Function<T, @Nullable String> name) {
    Set<String> seen = new HashSet<>();
    for (T item : items) {
      String value = name.apply(item);
      if (value != null && !seen.add(value)) {
        problems.add(field + " has '" + shorten(value) + "' twice");
      }
    }
  }

  private void present(String at, @Nullable String value) {
    if (value == null || value.isBlank()) {
      problems.add(at + " is missing");
    }
  }

  private void matches(String at, @Nullable String value, Pattern form, String description) {
    present(at, value);
    if (value != null && !value.isBlank() && !form.matcher(value).matches()) {
      problems.add("%s must be %s, not '%s'".formatted(at, description, shorten(value)));
    }
  }

  /** Makes a sender's text fit for one line of a log. */
  static String shorten(String text) {
    String line =
        text.codePoints()
            .limit(CHARACTERS_QUOTED)
            .map(c -> Character.isISOControl(c) ? '?' : c)
            .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
            .toString();
    return line.length() < text.length() ? line + "..." : line;
  }
}
