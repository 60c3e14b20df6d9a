package dev.belay.benchmarks.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** The newest figures of each scenario, and the files that they are written to. */
public final class Results {
  private static final JsonMapper JSON = JsonMapper.shared();

  @Option(
      names = "--results",
      paramLabel = "FILE",
      description =
          "Keeps figures between runs, as JSON. A scenario that runs replaces its own, or the cells that were picked; the table and the chart have all.")
  private @Nullable Path kept;

  @Option(names = "--markdown", paramLabel = "FILE", description = "Writes the table.")
  private @Nullable Path markdown;

  @Option(names = "--chart", paramLabel = "FILE", description = "Draws the chart, as SVG.")
  private @Nullable Path chart;

  private final Map<String, Section> sections = new LinkedHashMap<>();

  /** Reads what is kept and writes every file, so that a bad path shows before any measuring. */
  public void open() throws IOException {
    if (kept != null && Files.exists(kept)) {
      try {
        for (Section section : JSON.readValue(kept, Section[].class)) {
          sections.put(section.scenario(), section);
        }
      } catch (JacksonException e) {
        throw new IOException(kept + " is not a results file: " + e.getOriginalMessage(), e);
      }
    }
    write();
  }

  void put(Section section, boolean keepsOtherCells) throws IOException {
    sections.merge(
        section.scenario(),
        section,
        (old, part) -> keepsOtherCells && !old.cells().isEmpty() ? old.updatedBy(part) : part);
    write();
  }

  private void write() throws IOException {
    List<Section> all = List.copyOf(sections.values());
    if (kept != null) {
      Files.writeString(kept, JSON.writerWithDefaultPrettyPrinter().writeValueAsString(all));
    }
    if (markdown != null) {
      Files.writeString(markdown, Markdown.of(all));
    }
    if (chart != null) {
      Files.writeString(chart, Chart.of(all));
    }
  }
}
