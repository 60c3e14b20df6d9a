package dev.belay.cli;

import dev.belay.operations.Listing;
import dev.belay.operations.Operations;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command below {@link Belay}. */
@Command(sortOptions = false, abbreviateSynopsis = true)
abstract class Subcommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  abstract Exit run();

  @Override
  public final Integer call() {
    return run().code();
  }

  final CommandSpec root() {
    return Objects.requireNonNull(spec).root();
  }

  final Object parent() {
    return Objects.requireNonNull(spec).parent().userObject();
  }

  final Belay belay() {
    return (Belay) root().userObject();
  }

  final Terminal terminal() {
    return belay().terminal;
  }

  final <T> T ask(Function<Operations, T> question) {
    return belay().target.with(question);
  }

  /** Prints a page. Remarks go to standard error, so that the table alone can be piped. */
  final <T> Exit show(Listing<T> page, List<String> heading, Function<T, List<String>> row) {
    show(
        page,
        answer -> {
          if (!page.items().isEmpty()) {
            terminal().table(heading, page.items(), row);
          }
          page.unreadable().forEach(execution -> terminal().complain(execution.reason()));
          if (page.next() != null) {
            terminal().complain("There are more. Add: --cursor " + page.next());
          } else if (page.items().isEmpty() && page.unreadable().isEmpty()) {
            terminal().complain("None found.");
          }
        });
    return page.unreadable().isEmpty() ? Exit.DONE : Exit.FAILED;
  }

  /** Prints an answer: as JSON for a script, or else in the given way. */
  final <T> Exit show(T answer, Consumer<T> forPeople) {
    if (belay().json) {
      terminal().print(Terminal.json(answer));
    } else {
      forPeople.accept(answer);
    }
    return Exit.DONE;
  }
}
