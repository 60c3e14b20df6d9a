package dev.belay.benchmarks.scenarios;

import dev.belay.Orchestrator;
import dev.belay.benchmarks.engines.BelaySagas;
import dev.belay.benchmarks.engines.FiveStepSaga;
import dev.belay.benchmarks.engines.Work;
import dev.belay.benchmarks.engines.Workload;
import dev.belay.benchmarks.harness.Check;
import dev.belay.benchmarks.harness.Contender;
import dev.belay.benchmarks.harness.Harness;
import dev.belay.benchmarks.harness.Race;
import dev.belay.benchmarks.harness.Scenario;
import dev.belay.benchmarks.harness.Settings;
import dev.belay.benchmarks.harness.Site;
import dev.belay.benchmarks.report.Report;
import dev.belay.benchmarks.report.Samples;
import dev.belay.kafka.KafkaTriggers;
import dev.belay.testbed.kafka.KafkaBroker;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A topic full of triggers is timed from the first step until its last saga has ended. */
public final class KafkaStarts implements Scenario {
  private record Topic(String title, String name, int records, Samples perSecond) {}

  @Override
  public void run(Harness harness) throws Exception {
    Settings settings = harness.settings();
    Report report = harness.report();
    int count = settings.scaled(30_000);
    report.condition(
        "One partition holds "
            + Report.number(count)
            + " CloudEvents, on a broker in the same JVM. Plain Belay has 64 callers.");
    Contender plain = BelaySagas.on(settings.store(), Workload.OK);
    report.condition(plain.settings());
    KafkaBroker kafka = harness.kafka();
    List<Topic> topics =
        List.of(
            fill(kafka, "From Kafka", count, false),
            fill(kafka, "From Kafka, in order by key", count, true));
    harness.warmUp(() -> Race.sprint(harness, plain, settings.round()));
    for (Topic topic : topics) {
      harness.warmUp(() -> drain(harness, kafka, topic));
    }
    Samples called = new Samples();
    for (int round = 0; round < settings.rounds(); round++) {
      called.add(Race.sprint(harness, plain, settings.round()));
      for (Topic topic : topics) {
        topic.perSecond().add(drain(harness, kafka, topic));
      }
    }
    report.bar(plain.title(), called, "sagas/s");
    topics.forEach(topic -> report.bar(topic.title(), topic.perSecond(), "sagas/s"));
    for (Topic topic : topics) {
      report.atLeast(
          topic.title() + " / plain", topic.perSecond().median() / called.median(), 0.5, "x");
    }
  }

  private static Topic fill(KafkaBroker kafka, String title, int count, boolean keyed) {
    String name = kafka.newTopic();
    kafka.send(IntStream.range(0, count).mapToObj(number -> trigger(name, number, keyed)).toList());
    return new Topic(title, name, count, new Samples());
  }

  private static ProducerRecord<byte[], byte[]> trigger(String topic, int number, boolean keyed) {
    return KafkaBroker.record(
        topic,
        keyed ? "order-" + number : null,
        "{\"number\":" + number + "}",
        "ce_specversion",
        "1.0",
        "ce_source",
        "/bench",
        "ce_id",
        String.valueOf(number),
        "ce_type",
        FiveStepSaga.NAME);
  }

  @SuppressWarnings("try") // A consumer works for as long as it is open.
  private static double drain(Harness harness, KafkaBroker kafka, Topic topic) throws Exception {
    Work work = new Work(Workload.OK);
    String group = UUID.randomUUID().toString();
    System.gc();
    try (Site site = harness.freshSite();
        Orchestrator belay = site.node(new FiveStepSaga(work));
        KafkaTriggers triggers =
            KafkaTriggers.start(belay, kafka.settings("group.id", group), List.of(topic.name()))) {
      Check.eventually(
          "the topic is drained",
          () -> work.lastSteps() >= topic.records() && Check.allEnded(belay));
      double perSecond = topic.records() * 1e9 / (System.nanoTime() - work.beganAt());
      Check.eventually(
          "every offset is committed",
          () -> kafka.committed(group, topic.name()) == topic.records());
      new BelaySagas(belay, work, Instant.EPOCH).check(topic.records());
      return perSecond;
    }
  }
}
