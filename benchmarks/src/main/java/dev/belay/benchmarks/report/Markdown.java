package dev.belay.benchmarks.report;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The table of figures and each matrix, then how each was measured. */
final class Markdown {
  private Markdown() {}

  static String of(List<Section> sections) {
    StringBuilder text = new StringBuilder();
    text.append(row("Scenario", "Measure", "Figure", "Rounds", "Target"))
        .append("|---|---|--:|---|---|\n");
    for (Section section : sections) {
      String scenario = "`" + section.scenario() + "`";
      for (Figure figure : section.figures()) {
        text.append(
            row(scenario, figure.label(), figure.amount(), figure.spread(), figure.verdict()));
        scenario = "";
      }
    }
    sections.stream()
        .filter(section -> !section.cells().isEmpty())
        .forEach(section -> text.append('\n').append(matrix(section)));
    text.append('\n')
        .append(row("Command", "Measures", "Takes", "Flush of 8 KiB"))
        .append("|---|---|--:|--:|\n");
    for (Section section : sections) {
      text.append(
          row(
              "`" + section.command() + "`",
              section.description(),
              section.seconds() + " s",
              section.flushMicros() + " µs"));
    }
    text.append('\n');
    sections.stream()
        .flatMap(section -> section.conditions().stream())
        .distinct()
        .forEach(condition -> text.append("- ").append(condition).append('\n'));
    return text.toString();
  }

  private static String matrix(Section section) {
    List<String> columns = section.cells().stream().map(Cell::column).distinct().toList();
    StringBuilder text =
        new StringBuilder(
            row(
                Stream.concat(
                    Stream.of("`" + section.scenario() + "`", "Unit"), columns.stream())));
    text.append("|---|---|").append("--:|".repeat(columns.size())).append('\n');
    Map<List<String>, Map<String, String>> lines = new LinkedHashMap<>();
    for (Cell cell : section.cells()) {
      lines
          .computeIfAbsent(List.of(cell.row(), cell.unit()), first -> new HashMap<>())
          .put(cell.column(), cell.text());
    }
    lines.forEach(
        (head, texts) ->
            text.append(
                row(
                    Stream.concat(
                        head.stream(),
                        columns.stream().map(column -> texts.getOrDefault(column, ""))))));
    Cell.failures(section.cells())
        .forEach(failure -> text.append('\n').append(failure).append('\n'));
    return text.toString();
  }

  private static String row(String... cells) {
    return row(Stream.of(cells));
  }

  private static String row(Stream<String> cells) {
    return cells
        .map(cell -> cell.replace("|", "\\|"))
        .collect(Collectors.joining(" | ", "| ", " |\n"));
  }
}
