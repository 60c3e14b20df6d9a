package dev.belay.benchmarks.harness;

import dev.belay.benchmarks.report.Cell;
import dev.belay.benchmarks.report.Report;
import dev.belay.testbed.Lane;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One short trial for each row, size and column. A cell that fails or takes too long is reported,
 * and the others go on.
 *
 * @param <K> what tells the columns apart
 */
public final class Matrix<K> {
  /** How long a cell may take beyond the length of its trial. */
  private static final Duration GRACE = Duration.ofSeconds(30);

  /**
   * A feature at two sizes.
   *
   * @param sizeUnit what a size counts
   * @param unit what a rate counts
   * @param trial empty for a column that does not offer the feature
   */
  public record Row<K>(
      String what,
      String sizeUnit,
      int small,
      int large,
      String unit,
      Function<K, Optional<Trial>> trial) {}

  public record Column<K>(K key, String title, Lane lane) {}

  /** Thrown before any measuring if {@code --row} or {@code --column} picks nothing. */
  public static final class NothingPickedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    NothingPickedException(String message) {
      super(message);
    }
  }

  private record Line<K>(Row<K> row, int size) {
    String title() {
      return row.what() + ", " + row.sizeUnit() + ": " + Report.number(size);
    }
  }

  private final Harness harness;
  private final List<Line<K>> lines;
  private final List<Column<K>> columns;

  public Matrix(Harness harness, List<Row<K>> rows, List<Column<K>> columns) {
    Settings settings = harness.settings();
    List<Line<K>> all = new ArrayList<>();
    for (Row<K> row : rows) {
      all.add(new Line<>(row, row.small()));
      all.add(new Line<>(row, Math.max(row.small() + 1, settings.scaled(row.large()))));
    }
    this.harness = harness;
    this.lines = pick("--row", settings.rows(), all, Line::title);
    this.columns = pick("--column", settings.columns(), columns, Column::title);
  }

  private static <T> List<T> pick(
      String option, List<String> words, List<T> all, Function<T, String> title) {
    BiPredicate<T, String> has =
        (one, word) ->
            title.apply(one).toLowerCase(Locale.ROOT).contains(word.toLowerCase(Locale.ROOT));
    for (String word : words) {
      if (all.stream().noneMatch(one -> has.test(one, word))) {
        throw new NothingPickedException(
            "%s '%s' is in none of these:%n%s"
                .formatted(
                    option, word, all.stream().map(title).collect(Collectors.joining("\n"))));
      }
    }
    return all.stream()
        .filter(one -> words.isEmpty() || words.stream().anyMatch(word -> has.test(one, word)))
        .toList();
  }

  /** Goes line by line, so that the cells of a line see the machine at much the same speed. */
  public void run(Duration length) throws InterruptedException {
    if (!harness.settings().rows().isEmpty() || !harness.settings().columns().isEmpty()) {
      harness.report().keepOtherCells();
    }
    warmUp();
    for (Line<K> line : lines) {
      List<Cell> cells = new ArrayList<>();
      for (Column<K> column : columns) {
        cells.add(measure(line, column, length, GRACE));
      }
      harness.report().cells(cells);
    }
  }

  /**
   * Each column starts its servers and runs one line, and then the rows share the warm-up. What
   * fails here fails again when it counts.
   */
  private void warmUp() throws InterruptedException {
    Duration warmUp = harness.settings().warmUp();
    for (Column<K> column : columns) {
      measure(lines.getFirst(), column, warmUp.dividedBy(6), Check.PATIENCE);
    }
    if (warmUp.isPositive()) {
      Map<Row<K>, Line<K>> smallest = new LinkedHashMap<>();
      lines.forEach(line -> smallest.putIfAbsent(line.row(), line));
      for (Line<K> line : smallest.values()) {
        Column<K> column =
            columns.stream()
                .filter(one -> line.row().trial().apply(one.key()).isPresent())
                .findFirst()
                .orElse(columns.getFirst());
        measure(line, column, warmUp.dividedBy(smallest.size()), GRACE);
      }
    }
  }

  private Cell measure(Line<K> line, Column<K> column, Duration length, Duration grace)
      throws InterruptedException {
    Cell blank = new Cell(line.title(), column.title(), line.row().unit() + "/s", null, null);
    Optional<Trial> trial = line.row().trial().apply(column.key());
    if (trial.isEmpty()) {
      return blank;
    }
    System.gc();
    FutureTask<Double> rate =
        new FutureTask<>(
            () -> {
              try (Site site = harness.freshSite(column.lane())) {
                return trial.get().rate(site, line.size(), length);
              }
            });
    Thread thread = Thread.ofPlatform().daemon().start(rate);
    Duration bound = length.plus(grace);
    try {
      return blank.measured(rate.get(bound.toMillis(), TimeUnit.MILLISECONDS));
    } catch (ExecutionException e) {
      return blank.failed(String.valueOf(e.getCause()));
    } catch (TimeoutException e) {
      thread.interrupt();
      return blank.failed(
          "It took more than "
              + bound.toSeconds()
              + " s."
              + (thread.join(GRACE) ? "" : " It did not stop, and may have slowed later cells."));
    }
  }
}
