package dev.belay.provisioner.postgis;

import dev.belay.provisioner.command.Change;
import dev.belay.provisioner.command.Command;
import dev.belay.provisioner.command.CommandHandler;
import dev.belay.provisioner.command.Operation;
import dev.belay.provisioner.command.Resource;
import dev.belay.provisioner.command.Settings;
import dev.belay.provisioner.secrets.Secrets;
import dev.belay.provisioner.trigger.Fields;
import dev.belay.provisioner.trigger.Release;
import dev.belay.provisioner.trigger.Trigger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Makes a dataset's schema, tables, indexes and roles. Each command is one transaction. */
public final class PostgisHandler implements CommandHandler {
  /** A role goes last, as it cannot go while it has rights. */
  private static final List<String> DROP_ORDER =
      List.of(PrivilegePart.KIND, IndexPart.KIND, TablePart.KIND, SchemaPart.KIND, RolePart.KIND);

  private final Database database;
  private final Secrets secrets;

  public PostgisHandler(Settings settings, Secrets secrets) {
    this.database = new Database(settings);
    this.secrets = secrets;
  }

  @Override
  public String adapter() {
    return "postgis";
  }

  @Override
  public void check(Trigger trigger) {
    if (trigger instanceof Release) {
      new Layout(trigger, secrets);
    }
  }

  @Override
  public List<Change> intent(Command command) {
    Trigger trigger = command.trigger();
    return database.inTransaction(
        schema(trigger).resource(),
        transaction ->
            command.operation() == Operation.PROVISION_SINK
                ? missing(transaction, trigger)
                : remaining(transaction, trigger).stream().map(Change::delete).toList());
  }

  @Override
  public Map<String, Object> handle(Command command) {
    return database.inTransaction(
        schema(command.trigger()).resource(),
        transaction ->
            command.operation() == Operation.PROVISION_SINK
                ? provision(transaction, command.trigger())
                : deprovision(transaction, command));
  }

  private List<Change> missing(Transaction transaction, Trigger trigger) {
    return new Layout(trigger, secrets)
        .parts().stream()
            .filter(part -> !part.exists(transaction.about(part.resource())))
            .map(part -> Change.create(part.resource()))
            .toList();
  }

  /** Includes the tables and roles of sinks that the dataset had in an earlier release. */
  private static List<Resource> remaining(Transaction transaction, Trigger trigger) {
    SchemaPart schema = schema(trigger);
    if (!schema.exists(transaction)) {
      return List.of();
    }
    List<String> named =
        trigger.postgisSinks().stream()
            .map(sink -> Fields.get(sink.configuration(), "tableName").asString(""))
            .toList();
    List<Resource> remaining = new ArrayList<>();
    TablePart.find(transaction, schema.name(), named)
        .forEach(table -> remaining.add(TablePart.resource(schema.name(), table)));
    remaining.add(schema.resource());
    RolePart.find(transaction, schema.name())
        .forEach(role -> remaining.add(new Resource(RolePart.KIND, role)));
    return remaining;
  }

  private Map<String, Object> provision(Transaction transaction, Trigger trigger) {
    Layout layout = new Layout(trigger, secrets);
    for (Part part : layout.parts()) {
      Transaction about = transaction.about(part.resource());
      if (!part.exists(about)) {
        part.create(about);
      }
    }
    return Map.of("provisionedSinks", layout.sinks());
  }

  private Map<String, Object> deprovision(Transaction transaction, Command command) {
    command.changes().stream()
        .map(Change::resource)
        .sorted(Comparator.comparingInt(resource -> DROP_ORDER.indexOf(resource.kind())))
        .forEach(resource -> drop(transaction.about(resource), command.trigger()));
    return Map.of();
  }

  private void drop(Transaction transaction, Trigger trigger) {
    Resource resource = transaction.subject();
    switch (resource.kind()) {
      case PrivilegePart.KIND -> {
        for (Part part : new Layout(trigger, secrets).parts()) {
          if (part instanceof PrivilegePart privilege && part.resource().equals(resource)) {
            privilege.revoke(transaction);
          }
        }
      }
      case IndexPart.KIND ->
          transaction.execute("DROP INDEX IF EXISTS " + Part.qualified(resource));
      case TablePart.KIND ->
          transaction.execute("DROP TABLE IF EXISTS " + Part.qualified(resource));
      case SchemaPart.KIND -> new SchemaPart(resource.name()).drop(transaction);
      case RolePart.KIND -> RolePart.drop(transaction, resource.name());
      default -> throw transaction.refusal("this adapter has no such kind of resource");
    }
  }

  private static SchemaPart schema(Trigger trigger) {
    return new SchemaPart(trigger.workspace());
  }

  @Override
  public void close() {
    database.close();
  }
}
