package dev.belay.provisioner.nifi.flow;

import dev.belay.provisioner.trigger.Fields;
import dev.belay.provisioner.trigger.Pipeline;
import dev.belay.provisioner.trigger.Release;
import dev.belay.provisioner.trigger.Sink;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Finds the documents that a graph names, in {@code artifacts} or where older portals put them. */
record References(Release release, Pipeline pipeline) {
  private static final Pattern VERSION = Pattern.compile(":(latest|\\d+\\.\\d+\\.\\d+)$");

  JsonNode source(String reference) {
    String key = pinned(reference, pipeline.dataSourceIds());
    return Optional.ofNullable(release.artifacts().get(key))
        .or(
            () ->
                release.datasources().stream()
                    .filter(source -> source.path("id").asString("").equals(key))
                    .findFirst())
        .orElseThrow(() -> missing(reference));
  }

  JsonNode mapping(String reference) {
    return Optional.ofNullable(release.artifacts().get(reference))
        .or(() -> Optional.ofNullable(pipeline.mappings().get(reference)))
        .orElseThrow(() -> missing(reference));
  }

  /** One of the dataset's sinks, since only those have a table or project. */
  Sink sink(String reference) {
    String key = pinned(reference, pipeline.dataSinkIds());
    return sinkWhere(id -> id.equals(key))
        .or(() -> sinkWhere(id -> identity(id).equals(identity(key))))
        .or(() -> unnamedFrostSink(key))
        .orElseThrow(() -> missing(reference));
  }

  private Optional<Sink> sinkWhere(Predicate<String> id) {
    return release.datasinks().stream()
        .filter(
            sink ->
                Stream.of(sink.id(), sink.configuration().path("id").asString(""))
                    .filter(Objects::nonNull)
                    .anyMatch(id))
        .findFirst();
  }

  /** A FROST sink without a configuration has no id either. */
  private Optional<Sink> unnamedFrostSink(String key) {
    JsonNode artifact = release.artifacts().getOrDefault(key, MissingNode.getInstance());
    return Fields.find(artifact, "connectionType").orElse("frost").equalsIgnoreCase("frost")
        ? release.frostSinks().stream().filter(sink -> sink.id() == null).findFirst()
        : Optional.empty();
  }

  /** A node may name {@code latest} or an old version; the pipeline lists the one that was sent. */
  private static String pinned(String reference, List<String> sent) {
    return sent.contains(reference)
        ? reference
        : sent.stream()
            .filter(id -> identity(id).equals(identity(reference)))
            .findFirst()
            .orElse(reference);
  }

  private static String identity(String urn) {
    return VERSION.matcher(urn).replaceFirst("");
  }

  private static IllegalArgumentException missing(String reference) {
    return new IllegalArgumentException("The trigger does not contain '" + reference + "'.");
  }
}
