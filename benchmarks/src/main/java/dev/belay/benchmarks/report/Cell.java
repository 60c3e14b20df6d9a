package dev.belay.benchmarks.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One place in a matrix. It has neither rate nor failure if its column does not offer its row. */
public record Cell(
    String row, String column, String unit, @Nullable Double rate, @Nullable String failure) {
  public Cell measured(double perSecond) {
    return new Cell(row, column, unit, perSecond, null);
  }

  public Cell failed(String cause) {
    return new Cell(row, column, unit, null, cause);
  }

  String text() {
    return rate != null ? Report.number(rate) : failure != null ? "FAILED" : "-";
  }

  String place() {
    return row + " (" + column + ")";
  }

  /** A sentence for each of these that failed. */
  static List<String> failures(List<Cell> cells) {
    return cells.stream()
        .filter(cell -> cell.failure != null)
        .map(cell -> "FAILED: " + cell.place() + ": " + cell.failure)
        .toList();
  }
}
