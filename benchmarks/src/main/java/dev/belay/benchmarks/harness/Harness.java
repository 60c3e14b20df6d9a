package dev.belay.benchmarks.harness;

import dev.belay.benchmarks.report.Report;
import dev.belay.benchmarks.report.Samples;
import dev.belay.testbed.Lane;
import dev.belay.testbed.kafka.KafkaBroker;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** What a scenario is given: the settings, the report, and empty stores. */
public final class Harness implements AutoCloseable {
  private static final String REDIS =
      "Redis has appendfsync=always. Its cluster is three masters on this one machine.";

  private final Settings settings;
  private final Report report;
  private final RedisPool redis = new RedisPool();
  private @Nullable Postgres postgres;
  private @Nullable KafkaBroker kafka;

  public Harness(Settings settings, Report report) {
    this.settings = settings;
    this.report = report;
  }

  public Settings settings() {
    return settings;
  }

  public Report report() {
    return report;
  }

  /** Runs a scenario under its heading, with what its figures depend on. */
  public void run(String name, String description, Scenario scenario) throws Exception {
    report.section(
        name,
        description,
        "./belay bench " + name + settings.arguments(),
        Hardware.flushMicros(),
        () -> {
          report.condition(Hardware.describe());
          report.condition(settings.describe());
          try {
            scenario.run(this);
          } finally {
            if (kafka != null) {
              kafka.close();
              kafka = null;
            }
          }
        });
  }

  /** An empty store of the kind that {@code --store} names. */
  public Site freshSite() throws IOException {
    return freshSite(settings.store());
  }

  /** As {@link #freshSite()}, but on SQLite in place of memory, so that it outlives a node. */
  public Site freshDurableSite() throws IOException {
    return freshSite(settings.durableStore());
  }

  public Site freshSite(Lane lane) throws IOException {
    return switch (lane) {
      case POSTGRESQL -> {
        report.condition(postgres().describe());
        yield postgres().freshDatabase();
      }
      case SQLITE -> Site.sqlite();
      case MYSQL, MARIADB -> {
        report.condition(
            "MySQL and MariaDB flush each commit, and have their default buffer pool, no binary log and no performance schema.");
        yield new Site(lane.freshUrl(), () -> {});
      }
      case REDIS, REDIS_CLUSTER -> {
        report.condition(REDIS);
        yield redis.freshSite(lane);
      }
      default -> new Site(lane.freshUrl(), () -> {});
    };
  }

  /** A broker in this JVM, which lasts until the scenario ends. */
  public KafkaBroker kafka() {
    if (kafka == null) {
      kafka = KafkaBroker.start();
    }
    return kafka;
  }

  /** Repeats a trial until the warm-up is over. */
  public void warmUp(Report.Body trial) throws Exception {
    long end = System.nanoTime() + settings.warmUp().toNanos();
    while (System.nanoTime() - end < 0) {
      trial.run();
    }
  }

  /** Takes a measurement once for each round. */
  public Samples rounds(Callable<Double> measurement) throws Exception {
    Samples samples = new Samples();
    for (int round = 0; round < settings.rounds(); round++) {
      samples.add(measurement.call());
    }
    return samples;
  }

  long walBytes(Lane lane) {
    return lane == Lane.POSTGRESQL ? postgres().walBytes() : 0;
  }

  private Postgres postgres() {
    if (postgres == null) {
      postgres = new Postgres();
    }
    return postgres;
  }

  @Override
  public void close() {
    redis.close();
    if (postgres != null) {
      postgres.close();
    }
  }
}
