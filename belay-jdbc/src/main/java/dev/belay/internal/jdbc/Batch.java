package dev.belay.internal.jdbc;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rows of values for one kind of statement, sent in as few statements as a server accepts. */
final class Batch {
  /** With ten values a row, this stays under SQL Server's 2,100 parameters. */
  private static final int MAX_ROWS = 200;

  /** A driver may double the bytes, and MariaDB takes 16 MiB by default. */
  private static final long MAX_BYTES = 1 << 20;

  private final List<Part> parts = new ArrayList<>();
  private final String row;
  private final String separator;
  private final String before;
  private final String after;

  private static final class Part {
    final List<@Nullable Object> values = new ArrayList<>();
    int rows;
    long bytes;
  }

  private Batch(String before, String row, String separator, String after) {
    this.before = before;
    this.after = after;
    this.row = row;
    this.separator = separator;
  }

  /** The rows of a VALUES clause. */
  static Batch rowsOf(int columns) {
    return new Batch("", row(columns), ", ", "");
  }

  /** A condition that holds if the columns have the values of any of the rows. */
  static Batch anyOf(String... columns) {
    return new Batch("", "(" + String.join(" = ? AND ", columns) + " = ?)", " OR ", "");
  }

  /** As {@link #anyOf}, with a row on the left of IN. */
  static Batch in(String... columns) {
    return new Batch("(" + String.join(", ", columns) + ") IN (", row(columns.length), ", ", ")");
  }

  private static String row(int columns) {
    return "(?" + ", ?".repeat(columns - 1) + ")";
  }

  void add(@Nullable Object... values) {
    long bytes = Session.bytes(values);
    if (parts.isEmpty()
        || parts.getLast().rows == MAX_ROWS
        || parts.getLast().bytes + bytes > MAX_BYTES) {
      parts.add(new Part());
    }
    Part part = parts.getLast();
    Collections.addAll(part.values, values);
    part.rows++;
    part.bytes += bytes;
  }

  /** Returns how many rows the statements changed. An empty batch sends nothing. */
  int update(Session session, UnaryOperator<String> statement) throws SQLException {
    int changed = 0;
    for (Part part : parts) {
      changed += session.update(statement.apply(placeholders(part)), part.values.toArray());
    }
    return changed;
  }

  <T> List<T> query(Session session, UnaryOperator<String> statement, Session.Mapper<T> mapper)
      throws SQLException {
    List<T> found = new ArrayList<>();
    for (Part part : parts) {
      found.addAll(
          session.query(statement.apply(placeholders(part)), mapper, part.values.toArray()));
    }
    return found;
  }

  private String placeholders(Part part) {
    return before + row + (separator + row).repeat(part.rows - 1) + after;
  }
}
