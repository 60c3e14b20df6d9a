package dev.belay.cli;

import dev.belay.operations.Action;
import dev.belay.operations.Cause;
import dev.belay.operations.DeadLetterSummary;
import dev.belay.operations.Filter;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "dlq",
    description = "List dead letters, newest first, or repair some.",
    subcommands = {DlqCommand.Resume.class, DlqCommand.Retry.class, DlqCommand.Delete.class})
final class DlqCommand extends Subcommand {
  @Mixin private final FilterOptions options = new FilterOptions();

  @Option(names = "--by-cause", description = "Group the page by what went wrong.")
  private boolean byCause;

  @Override
  Exit run() {
    Filter filter = options.filter();
    return byCause
        ? show(
            ask(operations -> operations.causes(filter)),
            List.of("COUNT", "DEFINITION", "STEP", "EFFECTS", "NEWEST", "CAUSE"),
            DlqCommand::cause)
        : show(
            ask(operations -> operations.deadLetters(filter)),
            List.of("ID", "DEFINITION", "STATUS", "SINCE", "STEPS LEFT", "CAUSE"),
            DlqCommand::letter);
  }

  boolean isFiltered() {
    return !options.filter().equals(Filter.all());
  }

  private static List<String> letter(DeadLetterSummary letter) {
    return List.of(
        letter.id(),
        letter.name(),
        letter.status().name(),
        Terminal.time(letter.at()),
        String.valueOf(letter.stepsLeft().size()),
        Terminal.note(letter.error() == null ? letter.reason() : Terminal.cause(letter.error())));
  }

  private static List<String> cause(Cause cause) {
    return List.of(
        String.valueOf(cause.letters().size()),
        cause.name(),
        Objects.toString(cause.step(), "-"),
        cause.owed() ? "stand" : "-",
        cause.letters().getFirst().id(),
        Terminal.note(cause.message()));
  }

  @Command(
      name = "resume",
      description = "Continue with the undos, confirms or steps that are left.")
  static final class Resume extends ActionCommand {
    @Override
    Action action() {
      return Action.RESUME_DEAD_LETTER;
    }
  }

  @Command(name = "retry", description = "Start anew from the original input.")
  static final class Retry extends ActionCommand {
    @Option(names = "--force", description = "Even though effects of the earlier run may stand.")
    private boolean force;

    @Override
    Action action() {
      return force ? Action.FORCE_RETRY : Action.RETRY;
    }
  }

  @Command(name = "delete", description = "Resolve a dead letter without running anything.")
  static final class Delete extends ActionCommand {
    @Option(names = "--force", description = "Also end an open execution as it stands.")
    private boolean force;

    @Override
    Action action() {
      return force ? Action.FORCE_DELETE_DEAD_LETTER : Action.DELETE_DEAD_LETTER;
    }
  }
}
