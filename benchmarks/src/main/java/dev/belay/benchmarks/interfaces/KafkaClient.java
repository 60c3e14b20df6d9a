package dev.belay.benchmarks.interfaces;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.ExecutionPattern;
import dev.belay.ExecutionStatus;
import dev.belay.OrchestrationEvents;
import dev.belay.Orchestrator;
import dev.belay.benchmarks.features.Runs;
import dev.belay.benchmarks.harness.Site;
import dev.belay.internal.operations.Wire;
import dev.belay.kafka.KafkaTriggers;
import dev.belay.kafka.RecordHandler;
import dev.belay.kafka.Records;
import dev.belay.testbed.kafka.KafkaBroker;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Sends plain JSON to a topic of its own, on which a handler makes signals of some records. */
final class KafkaClient implements Client {
  private static final String SIGNAL = "signal";
  private static final String HELLO = "hello";

  private final BlockingQueue<String> started = new LinkedBlockingQueue<>();
  private final CountDownLatch consuming = new CountDownLatch(1);
  private final RecordHandler starts = RecordHandler.byEventType();
  private final Orchestrator node;
  private final String topic;
  private final KafkaProducer<byte[], byte[]> producer;
  private final KafkaTriggers triggers;

  /** Returns once the consumer has joined its group. */
  KafkaClient(Site site, List<?> definitions, KafkaBroker kafka) throws InterruptedException {
    OrchestrationEvents hook =
        new OrchestrationEvents() {
          @Override
          public void onStart(String name, String id, ExecutionPattern pattern) {
            if (name.equals(Runs.NAME)) {
              started.add(id);
            }
          }
        };
    node = site.builder(definitions.toArray()).register(hook).build();
    topic = kafka.newTopic();
    kafka.send(List.of(KafkaBroker.record(topic, null, "{}", HELLO, "")));
    producer =
        new KafkaProducer<>(
            kafka.settings("linger.ms", "0"), new ByteArraySerializer(), new ByteArraySerializer());
    triggers =
        KafkaTriggers.start(node, kafka.settings("group.id", topic), List.of(topic), this::handle);
    consuming.await();
  }

  private void handle(ConsumerRecord<byte[], byte[]> record, Orchestrator belay) throws Exception {
    if (record.headers().lastHeader(HELLO) != null) {
      consuming.countDown();
    } else if (record.headers().lastHeader(SIGNAL) != null) {
      belay.signal(
          new String(record.key(), UTF_8),
          new String(record.headers().lastHeader(SIGNAL).value(), UTF_8),
          Wire.MAPPER.readTree(record.value()),
          Records.id(record));
    } else {
      starts.handle(record, belay);
    }
  }

  @Override
  public Orchestrator node() {
    return node;
  }

  /** A producer is told no id. All starts are alike, so each caller takes the next to begin. */
  @Override
  public Started start(Object input, @Nullable String key) throws Exception {
    send(key, input, "type", Runs.NAME);
    return new Started(started.take(), ExecutionStatus.PENDING);
  }

  @Override
  public void signal(String id, String name, Object payload) throws Exception {
    send(id, payload, SIGNAL, name);
  }

  private void send(@Nullable String key, Object value, String... headers) throws Exception {
    producer
        .send(KafkaBroker.record(topic, key, Wire.MAPPER.writeValueAsString(value), headers))
        .get();
  }

  @Override
  public List<String> search(String attribute, String value) {
    throw new UnsupportedOperationException("A topic answers no search.");
  }

  @Override
  public void close() {
    producer.close();
    triggers.close();
    node.close();
  }
}
