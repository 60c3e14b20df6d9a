package dev.belay.cli;

import dev.belay.operations.ExecutionSummary;
import dev.belay.operations.Filter;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "list", description = "List executions, newest first.")
final class ListCommand extends Subcommand {
  @Mixin private final FilterOptions options = new FilterOptions();

  @Override
  Exit run() {
    Filter filter = options.filter();
    return show(
        ask(operations -> operations.executions(filter)),
        List.of("ID", "DEFINITION", "STATUS", "STARTED", "DETAIL"),
        ListCommand::row);
  }

  private static List<String> row(ExecutionSummary execution) {
    return List.of(
        execution.id(),
        execution.name(),
        execution.status().name(),
        Terminal.time(execution.startedAt()),
        Terminal.note(detail(execution)));
  }

  private static String detail(ExecutionSummary execution) {
    if (execution.blockedReason() != null) {
      return execution.blockedReason();
    }
    return execution.error() != null || execution.waitingOn().isEmpty()
        ? Terminal.cause(execution.error())
        : "waits on " + String.join(", ", execution.waitingOn());
  }
}
