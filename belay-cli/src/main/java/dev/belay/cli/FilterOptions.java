package dev.belay.cli;

import dev.belay.ExecutionStatus;
import dev.belay.operations.Filter;
import dev.belay.operations.Trouble;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options of the commands that list. {@link Filter#parse} checks them, as it does for REST. */
final class FilterOptions {
  @Option(names = "--name", paramLabel = "NAME", description = "Only those of this definition.")
  private List<String> name = new ArrayList<>();

  @Option(
      names = "--status",
      paramLabel = "STATUS",
      completionCandidates = Statuses.class,
      description = "Any of these, with commas between: ${COMPLETION-CANDIDATES}.")
  private List<String> status = new ArrayList<>();

  @Option(
      names = "--trouble",
      paramLabel = "KIND",
      completionCandidates = Troubles.class,
      description = "One of: ${COMPLETION-CANDIDATES}.")
  private List<String> trouble = new ArrayList<>();

  @Option(
      names = "--attribute",
      paramLabel = "NAME=VALUE",
      description = "A search attribute. May be repeated.")
  private List<String> attribute = new ArrayList<>();

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "From 1 to 1000 (default: " + Filter.DEFAULT_LIMIT + ").")
  private List<String> limit = new ArrayList<>();

  @Option(
      names = "--cursor",
      paramLabel = "CURSOR",
      description = "Continue where the page before ended.")
  private List<String> cursor = new ArrayList<>();

  Filter filter() {
    return Filter.parse(
        Map.of(
            "name",
            name,
            "status",
            status,
            "trouble",
            trouble,
            "attribute",
            attribute,
            "limit",
            limit,
            "cursor",
            cursor));
  }

  private static Stream<String> names(Enum<?>... constants) {
    return Stream.of(constants).map(constant -> constant.name().toLowerCase(Locale.ROOT));
  }

  static final class Statuses implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.concat(Stream.of("open", "ended"), names(ExecutionStatus.values())).iterator();
    }
  }

  static final class Troubles implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return names(Trouble.values()).iterator();
    }
  }
}
