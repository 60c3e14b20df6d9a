package dev.belay.benchmarks.report;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One run of one scenario.
 *
 * @param conditions hardware, versions and settings, each a sentence
 * @param flushMicros how long the disk took for a flush just before
 * @param cells its matrix, line by line, if it has one
 */
record Section(
    String scenario,
    String description,
    String command,
    List<String> conditions,
    long flushMicros,
    long seconds,
    List<Figure> figures,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<Cell> cells) {
  /** This run, with the cells of a later one in their places. */
  Section updatedBy(Section part) {
    Map<String, Cell> merged = new LinkedHashMap<>();
    Stream.concat(cells.stream(), part.cells.stream())
        .forEach(cell -> merged.put(cell.place(), cell));
    List<String> both =
        Stream.of(
                conditions, part.conditions, List.of("Some cells are from `" + part.command + "`."))
            .flatMap(List::stream)
            .distinct()
            .toList();
    return new Section(
        scenario,
        description,
        command,
        both,
        flushMicros,
        seconds,
        figures,
        List.copyOf(merged.values()));
  }
}
