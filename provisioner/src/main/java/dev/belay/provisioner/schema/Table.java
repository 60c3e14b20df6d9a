package dev.belay.provisioner.schema;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** The table of a PostGIS sink. */
public record Table(
    String name, List<Column> columns, List<String> primaryKey, List<Index> indexes) {
  private static final int MAX_COLUMNS = 1600;
  private static final Set<String> SYSTEM_COLUMNS =
      Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");

  /** An index. PostgreSQL names one that has no name. */
  public record Index(@Nullable String name, List<String> columns, String method) {}

  /**
   * Derives the table from a sink's {@code configuration} and {@code dataStructure}.
   *
   * @throws IllegalArgumentException if they describe no table that PostgreSQL can make
   */
  public static Table of(@Nullable JsonNode configuration, @Nullable JsonNode dataStructure) {
    Overrides overrides = new Overrides(configuration);
    String name = overrides.tableName();
    try {
      Structure structure =
          new Structure(Objects.requireNonNullElse(dataStructure, MissingNode.getInstance()));
      Map<String, Column> columns = new LinkedHashMap<>();
      structure.columns().forEach(column -> columns.put(column.name(), column));
      overrides.columns().forEach(column -> columns.put(column.name(), column));
      check(columns.keySet());

      List<String> key =
          overrides.primaryKey().isEmpty() ? structure.primaryKey() : overrides.primaryKey();
      requireAmong(columns.keySet(), key, "The primary key");
      key.forEach(part -> columns.computeIfPresent(part, (same, column) -> column.notNull()));
      return new Table(name, List.copyOf(columns.values()), key, indexes(overrides, columns));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("Table '" + name + "': " + e.getMessage(), e);
    }
  }

  public Optional<Column> column(String columnName) {
    return columns.stream().filter(column -> column.name().equals(columnName)).findFirst();
  }

  /** The geometry columns by name, in the table's order. */
  public Map<String, Geometry> geometries() {
    Map<String, Geometry> geometries = new LinkedHashMap<>();
    for (Column column : columns) {
      if (column.geometry() != null) {
        geometries.put(column.name(), column.geometry());
      }
    }
    return geometries;
  }

  private static List<Index> indexes(Overrides overrides, Map<String, Column> columns) {
    List<Index> indexes = new ArrayList<>(overrides.indexes());
    indexes.forEach(index -> requireAmong(columns.keySet(), index.columns(), "An index"));
    for (Column column : columns.values()) {
      List<String> alone = List.of(column.name());
      if (column.geometry() != null
          && indexes.stream()
              .noneMatch(index -> index.columns().equals(alone) && index.method().equals("gist"))) {
        indexes.add(new Index(null, alone, "gist"));
      }
    }
    return List.copyOf(indexes);
  }

  private static void check(Set<String> columns) {
    if (columns.isEmpty()) {
      throw new IllegalArgumentException(
          "It has no columns. Give the sink a data structure with properties.");
    }
    if (columns.size() > MAX_COLUMNS) {
      throw new IllegalArgumentException(
          "It has " + columns.size() + " columns, and PostgreSQL allows " + MAX_COLUMNS + ".");
    }
    for (String column : columns) {
      if (SYSTEM_COLUMNS.contains(Names.checked("column", column))) {
        throw new IllegalArgumentException(
            "PostgreSQL reserves the column name '" + column + "'. Rename it.");
      }
    }
  }

  private static void requireAmong(Set<String> columns, List<String> named, String by) {
    if (Set.copyOf(named).size() < named.size()) {
      throw new IllegalArgumentException(by + " names a column twice: " + named + ".");
    }
    for (String column : named) {
      if (!columns.contains(column)) {
        throw new IllegalArgumentException(by + " names '" + column + "', which is no column.");
      }
    }
  }
}
