package dev.belay.provisioner.schema;

import dev.belay.provisioner.trigger.Fields;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** What a sink's configuration says of its table. Types and methods come from closed lists. */
final class Overrides {
  private static final List<String> METHODS =
      List.of("btree", "hash", "gist", "spgist", "gin", "brin");
  private static final int MAX_LENGTH = 10_485_760;
  private static final int MAX_PRECISION = 1000;

  private final JsonNode configuration;

  Overrides(@Nullable JsonNode configuration) {
    this.configuration = Objects.requireNonNullElse(configuration, MissingNode.getInstance());
  }

  String tableName() {
    if (!Fields.get(configuration, "tableName").isString()) {
      throw new IllegalArgumentException("A POSTGIS sink has no configuration.tableName.");
    }
    return Names.checked("table", text(configuration, "tableName"));
  }

  List<Column> columns() {
    return Stream.concat(
            Fields.list(configuration, "columns").map(Overrides::column),
            Fields.list(configuration, "geometryColumns").map(Overrides::geometryColumn))
        .toList();
  }

  List<String> primaryKey() {
    return Fields.texts(configuration, "primaryKey");
  }

  List<Table.Index> indexes() {
    return Fields.list(configuration, "indexes").map(Overrides::index).toList();
  }

  private static Column column(JsonNode column) {
    String given = text(column, "type").strip().toLowerCase(Locale.ROOT).replace('_', ' ');
    String type =
        switch (given) {
          case "smallint",
              "integer",
              "bigint",
              "real",
              "double precision",
              "boolean",
              "text",
              "date",
              "uuid",
              "json",
              "jsonb",
              "bytea" ->
              given;
          case "int" -> "integer";
          case "double" -> "double precision";
          case "timestamptz" -> "timestamp with time zone";
          case "time", "timestamp" -> given + " without time zone";
          case "varchar" ->
              Fields.has(column, "length")
                  ? "character varying(" + number(column, "length", 1, MAX_LENGTH, 1) + ")"
                  : "character varying";
          case "numeric", "decimal" -> numeric(column);
          default -> throw unknown("type", column);
        };
    return Column.of(text(column, "name"), type, Fields.flag(column, "nullable", true));
  }

  private static String numeric(JsonNode column) {
    if (!Fields.has(column, "precision")) {
      return "numeric";
    }
    int precision = number(column, "precision", 1, MAX_PRECISION, 1);
    return "numeric(" + precision + "," + number(column, "scale", 0, precision, 0) + ")";
  }

  private static Column geometryColumn(JsonNode column) {
    String type =
        Geometry.type(
                Fields.has(column, "geometryType") ? text(column, "geometryType") : "Geometry")
            .orElseThrow(() -> unknown("geometryType", column));
    String axes = List.of("", "Z", "ZM").get(number(column, "dimension", 2, 4, 2) - 2);
    int srid = number(column, "srid", 1, Geometry.MAX_SRID, Geometry.WGS84);
    return Column.of(
        text(column, "name"),
        new Geometry(type + axes, srid),
        Fields.flag(column, "nullable", true));
  }

  private static Table.Index index(JsonNode index) {
    String method =
        Fields.has(index, "method") ? text(index, "method").toLowerCase(Locale.ROOT) : "btree";
    if (!METHODS.contains(method)) {
      throw unknown("method", index);
    }
    List<String> columns = Fields.texts(index, "columns");
    if (columns.isEmpty()) {
      throw new IllegalArgumentException("The index '" + text(index, "name") + "' has no columns.");
    }
    return new Table.Index(
        Fields.has(index, "name") ? Names.checked("index", text(index, "name")) : null,
        columns,
        method);
  }

  private static int number(JsonNode owner, String field, int least, int most, int absent) {
    if (!Fields.has(owner, field)) {
      return absent;
    }
    JsonNode number = Fields.get(owner, field);
    if (!number.isNumber()
        || !number.canConvertToInt()
        || number.intValue() < least
        || number.intValue() > most) {
      throw new IllegalArgumentException(
          "The %s of '%s' is %s. Give a whole number from %s to %s."
              .formatted(field, text(owner, "name"), number, least, most));
    }
    return number.intValue();
  }

  private static String text(JsonNode owner, String field) {
    return Fields.find(owner, field).orElse("");
  }

  private static IllegalArgumentException unknown(String field, JsonNode owner) {
    return new IllegalArgumentException(
        "The %s '%s' of '%s' is not supported."
            .formatted(field, text(owner, field), text(owner, "name")));
  }
}
