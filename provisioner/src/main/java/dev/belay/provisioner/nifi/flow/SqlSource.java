package dev.belay.provisioner.nifi.flow;

import static java.util.stream.Collectors.joining;

import dev.belay.provisioner.schema.Names;
import dev.belay.provisioner.trigger.Fields;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.support.CronExpression;
import tools.jackson.databind.JsonNode;

/** Reads a whole PostgreSQL table on a schedule, over a read-only connection. */
final class SqlSource {
  private static final String EVERY_FIVE_MINUTES = "0 */5 * * * ?";

  /** Other parameters of the driver can make NiFi load classes or read files. */
  private static final Pattern DSN =
      Pattern.compile(
          "(?:jdbc:)?postgres(?:ql)?://(?:(?<user>[\\w.-]+)@)?"
              + "(?<database>(?:[\\w.-]+|\\[[\\p{XDigit}:]+])(?::\\d{1,5})?/[\\w.%-]+)"
              + "(?:\\?(?<ssl>sslmode=(?:disable|allow|prefer|require|verify-ca|verify-full)))?");

  private SqlSource() {}

  static Output add(Canvas canvas, JsonNode source, @Nullable String cron, String driverLocation) {
    for (String field : List.of("prefix", "suffix", "init_statement")) {
      if (Fields.find(source, field).isPresent()) {
        throw Text.unsupported("An SQL source with '" + field + "'");
      }
    }
    Component query =
        canvas
            .processor("Query table", "standard.QueryDatabaseTableRecord")
            .service("Database Connection Pooling Service", pool(canvas, source, driverLocation))
            .service("qdbtr-record-writer", canvas.writer())
            .text("db-fetch-db-type", "PostgreSQL")
            .text("Table Name", table(Fields.require(source, "table")))
            .text("dbf-user-logical-types", "true")
            .text("dbf-default-precision", "60")
            .text("dbf-default-scale", "20")
            // Without these the driver, and then one FlowFile, would hold the whole table.
            .text("Set Auto Commit", "false")
            .text("Fetch Size", "1000")
            .text("qdbt-max-rows", "1000")
            .cron(schedule(cron))
            .onPrimaryNode();
    List<String> columns = Fields.texts(source, "columns");
    if (!columns.isEmpty() && !columns.equals(List.of("*"))) {
      query.text(
          "Columns to Return",
          columns.stream().map(name -> identifier("column", name)).collect(joining(", ")));
    }
    Fields.find(source, "where")
        .ifPresent(where -> query.text("db-fetch-where-clause", condition(where)));
    return query.output("success");
  }

  private static Component pool(Canvas canvas, JsonNode source, String driverLocation) {
    String driver = Fields.find(source, "driver").orElse("postgres");
    if (!driver.matches("(?i)postgres|postgresql|pgx")) {
      throw Text.unsupported("The SQL driver '" + driver + "'");
    }
    Matcher dsn = DSN.matcher(Fields.require(source, "dsn").strip());
    if (!dsn.matches()) {
      throw new IllegalArgumentException(
          "'dsn' must be like postgres://host:5432/database, with no password and no parameter but sslmode.");
    }
    String url =
        "jdbc:postgresql://"
            + dsn.group("database")
            + "?readOnly=true&readOnlyMode=always"
            + (dsn.group("ssl") == null ? "" : "&" + dsn.group("ssl"));
    Component pool = canvas.pool("Source database", url, driverLocation);
    if (dsn.group("user") != null) {
      pool.text("Database User", dsn.group("user"));
    }
    return pool.login(source, "Database User");
  }

  private static String table(String name) {
    return Stream.of(name.split("\\.", 2))
        .map(part -> identifier("table", part))
        .collect(joining("."));
  }

  private static String identifier(String kind, String name) {
    return Names.quoted(Names.checked(kind, name));
  }

  /** A condition is SQL by design, but it may not start a second statement. */
  private static String condition(String where) {
    if (where.contains(";")) {
      throw Text.unsupported("A semicolon in 'where'");
    }
    return where;
  }

  /** NiFi 2 parses schedules with this class of Spring's. */
  private static String schedule(@Nullable String cron) {
    String schedule = cron == null ? EVERY_FIVE_MINUTES : cron.strip();
    if (!CronExpression.isValidExpression(schedule)) {
      throw new IllegalArgumentException("'" + cron + "' is not a cron expression of six fields.");
    }
    return schedule;
  }
}
