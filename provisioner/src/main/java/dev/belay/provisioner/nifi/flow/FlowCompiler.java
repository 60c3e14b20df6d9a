package dev.belay.provisioner.nifi.flow;

import dev.belay.provisioner.command.Settings;
import dev.belay.provisioner.schema.Table;
import dev.belay.provisioner.trigger.Fields;
import dev.belay.provisioner.trigger.Pipeline;
import dev.belay.provisioner.trigger.Release;
import dev.belay.provisioner.trigger.Sink;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** Turns a pipeline into a flow. The same pipeline and settings always give the same flow. */
public final class FlowCompiler {
  private final Settings settings;

  public FlowCompiler(Settings settings) {
    this.settings = settings;
  }

  /** The name of a pipeline's process group. */
  public static String groupName(String pipelineId) {
    return "pipeline-" + pipelineId;
  }

  /**
   * Compiles a pipeline of the release.
   *
   * @param projectId gives the dataset's FROST project, if the pipeline writes to it
   * @throws IllegalArgumentException naming what is wrong or not supported
   */
  public Flow compile(Release release, Pipeline pipeline, Supplier<String> projectId) {
    Graph graph = Graph.of(pipeline.data());
    References references = new References(release, pipeline);
    JsonNode source = references.source(graph.sourceRef());
    Sink sink = references.sink(graph.sinkRef());
    List<Mapping> mappings =
        graph.mappingRefs().stream()
            .map(ref -> within("Mapping '" + ref + "'", () -> Mapping.of(references.mapping(ref))))
            .toList();

    Canvas canvas = new Canvas(groupName(Text.plain("The pipeline's id", pipeline.id())));
    Output records =
        within(
            "Source '" + graph.sourceRef() + "'",
            () -> source(canvas, source, graph, pipeline.id()));
    boolean rereads = type(source).equals("sql");
    switch (sink.type()) {
      case Sink.POSTGIS -> {
        Table table = Table.of(sink.configuration(), sink.dataStructure());
        if (rereads && table.primaryKey().isEmpty()) {
          throw new IllegalArgumentException(
              "An SQL source reads all rows each time, so '"
                  + table.name()
                  + "' needs a primary key.");
        }
        for (int i = 1; i <= mappings.size(); i++) {
          Mapping mapping = mappings.get(i - 1);
          Mapping fitted = i == mappings.size() ? PostgisSink.fit(mapping, table) : mapping;
          records = fitted.add(canvas, records, "Mapping " + i);
        }
        PostgisSink.add(canvas, records, release.workspace(), table, settings);
      }
      case Sink.FROST -> {
        if (rereads || !mappings.isEmpty()) {
          throw Text.unsupported("A mapping or an SQL source before a FROST sink");
        }
        new FrostSink(canvas, projectId.get(), settings).add(records);
      }
      default -> throw Text.unsupported("A sink of type '" + sink.type() + "'");
    }
    return canvas.finish();
  }

  private Output source(Canvas canvas, JsonNode source, Graph graph, String pipelineId) {
    return switch (type(source)) {
      case "sql" -> SqlSource.add(canvas, source, graph.cron(), driverLocation(settings));
      case "mqtt" -> {
        if (graph.cron() != null) {
          throw Text.unsupported("A cron node before an MQTT source");
        }
        yield MqttSource.add(canvas, source, pipelineId);
      }
      default -> throw Text.unsupported("A source of type '" + type(source) + "'");
    };
  }

  private static String type(JsonNode source) {
    return Fields.find(source, "connectionType")
        .or(() -> Fields.find(source, "type"))
        .orElse("")
        .toLowerCase(Locale.ROOT);
  }

  static String driverLocation(Settings settings) {
    return settings.find("nifi.postgres-driver").orElse("/opt/nifi/drivers/postgresql.jar");
  }

  /** Says in a refusal which part of the pipeline it is about. */
  static <T> T within(String part, Supplier<T> compilation) {
    try {
      return compilation.get();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(part + ": " + e.getMessage(), e);
    }
  }
}
