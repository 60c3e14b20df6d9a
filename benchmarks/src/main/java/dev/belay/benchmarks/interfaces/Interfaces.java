package dev.belay.benchmarks.interfaces;

import dev.belay.benchmarks.engines.Titles;
import dev.belay.benchmarks.features.Feature;
import dev.belay.benchmarks.harness.Harness;
import dev.belay.benchmarks.harness.Matrix;
import dev.belay.benchmarks.harness.Matrix.Column;
import dev.belay.benchmarks.harness.Matrix.Row;
import dev.belay.benchmarks.harness.Scenario;
import dev.belay.benchmarks.harness.Trial;
import dev.belay.testbed.Lane;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Each feature through each interface, on one store, in calls a second. */
public final class Interfaces implements Scenario {
  private static final int CALLERS = 16;

  /** As much as fits in a Kafka record by default. */
  private static final int LARGE_KIB = 1_000;

  private enum Way {
    ANNOTATIONS("Annotations"),
    BUILDERS("Builders"),
    SPRING("Spring"),
    REST("REST"),
    KAFKA("Kafka"),
    COMMAND("Command line");

    final String title;

    Way(String title) {
      this.title = title;
    }

    boolean offers(Use use) {
      return this == ANNOTATIONS ? use.hasAnnotations() : this != KAFKA || use != Use.SEARCH;
    }
  }

  @Override
  public void run(Harness harness) throws Exception {
    Lane store = harness.settings().store();
    harness
        .report()
        .condition(
            "The interfaces have %s, %d callers (the command line one), and one round of a quarter of the time, or of one call each, for each figure. A call lasts until its execution has ended. A saga and a process have three steps, a TCC two participants, and a composition two sagas."
                .formatted(Titles.belayOn(store), CALLERS));
    harness
        .report()
        .condition(
            "Spring, REST, Kafka and the command line run the annotated definitions where there are any. Spring has no meters. Kafka has one partition on a broker in the same JVM, and signals through a RecordHandler. The command line is a process for each start, signal or search, with --url.");
    List<Column<Way>> columns =
        Stream.of(Way.values()).map(way -> new Column<>(way, way.title, store)).toList();
    new Matrix<>(harness, Stream.of(Use.values()).map(use -> row(use, harness)).toList(), columns)
        .run(harness.settings().round().dividedBy(4));
  }

  private static Row<Way> row(Use use, Harness harness) {
    Function<Way, Optional<Trial>> trial =
        way -> way.offers(use) ? Optional.of(trial(use, way, harness)) : Optional.empty();
    return use.hasPayload()
        ? new Row<>(use.title, "KiB", 1, LARGE_KIB, "calls", trial)
        : new Row<>(use.title, use.hasItems() ? "items" : "stored", 10, 2_000, "calls", trial);
  }

  private static Trial trial(Use use, Way way, Harness harness) {
    return Feature.calledBy(
        way == Way.COMMAND ? 1 : CALLERS,
        (site, size) ->
            new Calls(
                use,
                size,
                tally ->
                    switch (way) {
                      case ANNOTATIONS -> JavaClient.plain(site, use.annotated(tally));
                      case BUILDERS -> JavaClient.plain(site, use.built(tally));
                      case SPRING -> JavaClient.spring(site, use.annotated(tally));
                      case REST -> new RestClient(site, use.annotated(tally));
                      case KAFKA -> new KafkaClient(site, use.annotated(tally), harness.kafka());
                      case COMMAND -> new CommandClient(site, use.annotated(tally));
                    }));
  }
}
