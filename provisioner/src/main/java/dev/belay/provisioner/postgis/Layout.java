package dev.belay.provisioner.postgis;

import dev.belay.provisioner.command.CommandFailure;
import dev.belay.provisioner.command.Resource;
import dev.belay.provisioner.schema.Names;
import dev.belay.provisioner.schema.Table;
import dev.belay.provisioner.secrets.Secrets;
import dev.belay.provisioner.trigger.Fields;
import dev.belay.provisioner.trigger.Sink;
import dev.belay.provisioner.trigger.Trigger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** All that a dataset's sinks need in the database. */
final class Layout {
  private static final List<String> PRIVILEGES =
      List.of("SELECT", "INSERT", "UPDATE", "DELETE", "TRUNCATE", "REFERENCES");

  private final String schema;
  private final Secrets secrets;
  private final Map<Resource, Part> parts = new LinkedHashMap<>();
  private final List<Map<String, String>> sinks;

  /** Refuses, with a {@link CommandFailure}, sinks that cannot be made. */
  Layout(Trigger trigger, Secrets secrets) {
    this.schema = trigger.workspace();
    this.secrets = secrets;
    this.sinks =
        CommandFailure.refusing(
            Transaction.SYSTEM,
            new SchemaPart(schema).resource(),
            () -> trigger.postgisSinks().stream().map(this::add).toList());
  }

  /** In the order in which they can be made. */
  List<Part> parts() {
    return List.copyOf(parts.values());
  }

  /** The result's {@code provisionedSinks}. */
  List<Map<String, String>> sinks() {
    return sinks;
  }

  /** Adds its parts, and returns what the result says of it. */
  private Map<String, String> add(Sink sink) {
    Table table = Table.of(sink.configuration(), sink.dataStructure());
    Map<String, String> output = new LinkedHashMap<>();
    output.put("schema", schema);
    output.put("table", table.name());
    JsonNode readRole = Fields.object(sink.configuration(), "readRole");
    RolePart role = readRole.isMissingNode() ? null : role(readRole);

    add(new SchemaPart(Names.checked("schema", schema)));
    add(new TablePart(schema, table));
    table.indexes().forEach(index -> add(new IndexPart(schema, table.name(), index)));
    if (role != null) {
      add(role);
      add(new PrivilegePart(role.name(), "USAGE", schema, null));
      for (String privilege : privileges(Fields.get(readRole, "privileges"))) {
        add(new PrivilegePart(role.name(), privilege, schema, table.name()));
      }
      output.put("role", role.name());
    }
    return output;
  }

  private void add(Part part) {
    Part earlier = parts.putIfAbsent(part.resource(), part);
    if (earlier != null && !earlier.equals(part)) {
      throw new IllegalArgumentException(
          "The sinks define the " + part.resource() + " twice, and differently.");
    }
  }

  private RolePart role(JsonNode role) {
    String name = Names.checked("role", Fields.find(role, "name").orElse(""));
    // Even in quotes, "public" would grant the table to everyone.
    if (name.equals("public") || name.equals("none") || name.startsWith("pg_")) {
      throw new IllegalArgumentException("PostgreSQL reserves the role name '" + name + "'.");
    }
    String password = Fields.find(role, "password").orElse("");
    return new RolePart(
        name,
        Fields.flag(role, "canLogin", false),
        password.isEmpty()
            ? null
            : secrets.decrypt(
                "The password of role '" + name + "'", password, Secrets.Purpose.ROLE_PASSWORD));
  }

  private static List<String> privileges(JsonNode given) {
    List<String> privileges =
        given.valueStream().map(name -> name.asString("").toUpperCase(Locale.ROOT)).toList();
    if (given.isString() || !PRIVILEGES.containsAll(privileges)) {
      throw new IllegalArgumentException(
          "A role's privileges are " + given + ". Give a list of some of " + PRIVILEGES + ".");
    }
    return privileges.isEmpty() ? List.of("SELECT") : privileges;
  }
}
