package dev.belay.internal.operations;

import dev.belay.Execution;
import dev.belay.ExecutionStatus;
import dev.belay.InvalidInputException;
import dev.belay.Search;
import dev.belay.internal.client.Backstage;
import dev.belay.internal.client.Found;
import dev.belay.operations.DeadLetterSummary;
import dev.belay.operations.ExecutionSummary;
import dev.belay.operations.Filter;
import dev.belay.operations.Listing;
import dev.belay.operations.Trouble;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the executions that a filter asks for. */
final class Finder {
  private static final Pattern SCALAR =
      Pattern.compile("true|false|-?(0|[1-9][0-9]{0,99})(\\.[0-9]{1,99})?|\".*\"");

  private final Backstage backstage;
  private final Routes routes;
  private final Views views;

  Finder(Backstage backstage, Routes routes, Views views) {

    this.backstage = backstage;
    this.routes = routes;
    this.views = views;
  }

  Listing<ExecutionSummary> executions(Filter filter) {
    if (filter.trouble() == Trouble.STALE) {
      return stale(filter);
    }
    Found page = states(filter, Stream.empty());
    return new Listing<>(
        page.readable().stream().map(views::execution).map(views::summary).toList(),
        page.next().orElse(null),
        views.unreadable(page));
  }

  Listing<DeadLetterSummary> deadLetters(Filter filter) {
    if (filter.trouble() == Trouble.STALE) {
      throw new InvalidInputException(
          "Dead letters cannot be filtered by STALE. List executions instead.");
    }
    Found page = states(filter, Stream.of(Trouble.DEAD_LETTER));
    return new Listing<>(
        page.readable().stream().flatMap(state -> views.deadLetter(state).stream()).toList(),
        page.next().orElse(null),
        views.unreadable(page));
  }

  private Found states(Filter filter, Stream<Trouble> more) {
    List<String> tags =
        Stream.concat(Stream.ofNullable(filter.trouble()), more)
            .distinct()
            .flatMap(trouble -> Figures.tag(trouble).stream())
            .toList();
    return backstage.states(search(filter), tags);
  }

  private Search search(Filter filter) {
    Search search =
        Search.all()
            .status(filter.statuses().toArray(ExecutionStatus[]::new))
            .limit(filter.limit());
    if (filter.name() != null) {
      routes.checkKnown(filter.name());
      search = search.name(filter.name());
    }
    for (Map.Entry<String, String> attribute : filter.attributes().entrySet()) {
      search =
          search.attribute(attribute.getKey(), value(attribute.getKey(), attribute.getValue()));
    }
    return filter.cursor() == null ? search : search.after(filter.cursor());
  }

  /** Whoever types an order number does not know whether the code stored a number or text. */
  private Object value(String name, String text) {
    if (!SCALAR.matcher(text).matches()) {
      return text;
    }
    Object typed =
        Objects.requireNonNull(
            Wire.read(
                text.getBytes(StandardCharsets.UTF_8), Object.class, "Attribute '" + name + "'"));
    return typed instanceof String
            || !backstage
                .states(Search.all().attribute(name, typed).limit(1), List.of())
                .readable()
                .isEmpty()
        ? typed
        : text;
  }

  /** No index holds these, so they are paged by position within the bounded list of the stale. */
  private Listing<ExecutionSummary> stale(Filter filter) {
    Search search = search(filter);
    Found stale = backstage.staleStates();
    List<Execution> matches =
        stale.readable().reversed().stream()
            .map(views::execution)
            .filter(e -> search.name() == null || e.name().equals(search.name()))
            .filter(e -> search.statuses().isEmpty() || search.statuses().contains(e.status()))
            .filter(
                e ->
                    filter.attributes().keySet().stream()
                        .allMatch(
                            name ->
                                String.valueOf(search.attributes().get(name))
                                    .equals(String.valueOf(e.searchAttributes().get(name)))))
            .toList();
    String cursor = Objects.requireNonNullElse(filter.cursor(), "0");
    if (!cursor.matches("[0-9]{1,4}")) {
      throw new InvalidInputException(
          "The cursor is not from this search. Pass the next of the page before.");
    }
    int from = Integer.parseInt(cursor);
    int to = from + filter.limit();
    return new Listing<>(
        matches.stream().skip(from).limit(filter.limit()).map(views::summary).toList(),
        to < matches.size() ? String.valueOf(to) : null,
        from == 0 ? views.unreadable(stale) : List.of());
  }
}
