package dev.belay.benchmarks.report;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints figures as they come, each target beside its figure, and passes them to the results. */
public final class Report {
  private final PrintWriter out;
  private final Results results;
  private final Set<String> printed = new HashSet<>();
  private final Set<String> conditions = new LinkedHashSet<>();
  private final List<Figure> figures = new ArrayList<>();
  private final List<Cell> cells = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();
  private boolean keepsOtherCells;
  private int targets;
  private int met;

  /** What a scenario does. */
  public interface Body {
    void run() throws Exception;
  }

  public Report(PrintWriter out, Results results) {
    this.out = out;
    this.results = results;
  }

  /** Runs a scenario. Its figures reach the results only if it does not throw. */
  public void section(
      String scenario, String description, String command, long flushMicros, Body body)
      throws Exception {
    conditions.clear();
    figures.clear();
    cells.clear();
    keepsOtherCells = false;
    line(scenario + ": " + description);
    long began = System.nanoTime();
    body.run();
    long seconds = Math.round((System.nanoTime() - began) / 1e9);
    line("  Took %d s. A flush of 8 KiB takes %d microseconds.%n".formatted(seconds, flushMicros));
    results.put(
        new Section(
            scenario,
            description,
            command,
            List.copyOf(conditions),
            flushMicros,
            seconds,
            List.copyOf(figures),
            List.copyOf(cells)),
        keepsOtherCells);
  }

  /** States something that the figures depend on, such as a peer's settings. */
  public void condition(String sentence) {
    conditions.add(sentence);
    if (printed.add(sentence)) {
      line("  * " + sentence);
    }
  }

  public void figure(String label, double value, String unit) {
    add(new Figure(label, value, unit, List.of(), null, false));
  }

  /** Reports the median. */
  public void figure(String label, Samples rounds, String unit) {
    add(new Figure(label, rounds.median(), unit, rounds.values(), null, false));
  }

  /** Reports the median, with a bar in the chart. The bars of one scenario share a scale. */
  public void bar(String label, Samples rounds, String unit) {
    add(new Figure(label, rounds.median(), unit, rounds.values(), null, true));
  }

  public void atLeast(String label, double value, double target, String unit) {
    add(new Figure(label, value, unit, List.of(), new Figure.Target(true, target), false));
  }

  public void atMost(String label, double value, double target, String unit) {
    add(new Figure(label, value, unit, List.of(), new Figure.Target(false, target), false));
  }

  private void add(Figure figure) {
    figures.add(figure);
    String remark = figure.spread().isEmpty() ? "" : "(" + figure.spread() + ")";
    if (figure.target() != null) {
      targets++;
      met += figure.meetsTarget() ? 1 : 0;
      remark = "target: " + figure.verdict();
    }
    line("  %-46s %-22s %s".formatted(figure.label(), figure.amount(), remark).stripTrailing());
  }

  /** Reports one line of a matrix. */
  public void cells(List<Cell> row) {
    if (cells.isEmpty()) {
      matrixLine("", "", row.stream().map(Cell::column));
    }
    cells.addAll(row);
    failures.addAll(Cell.failures(row));
    matrixLine(row.getFirst().row(), row.getFirst().unit(), row.stream().map(Cell::text));
  }

  private void matrixLine(String title, String unit, Stream<String> texts) {
    line(
        "  %-40s %-14s".formatted(title, unit)
            + texts.map(" %13s"::formatted).collect(Collectors.joining()));
  }

  /** Says that this run has only a part of its matrix, so the results keep the rest. */
  public void keepOtherCells() {
    keepsOtherCells = true;
  }

  /** Returns whether no cell failed. */
  public boolean summarize() {
    failures.forEach(this::line);
    line(
        (failures.isEmpty()
                ? "Every outcome was checked."
                : "Cells that failed: " + failures.size() + ".")
            + (targets == 0 ? "" : " Targets met: " + met + " of " + targets + "."));
    return failures.isEmpty();
  }

  private void line(String text) {
    out.println(text);
    out.flush();
  }

  public static String number(double value) {
    double size = Math.abs(value);
    String format =
        size >= 100 || value == Math.rint(value) ? "%,.0f" : size < 0.1 ? "%.3f" : "%.2f";
    return String.format(Locale.ROOT, format, value);
  }
}
