package dev.belay.testbed.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.testbed.Loopback;
import dev.belay.testbed.Scratch;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.jspecify.annotations.Nullable;

/**
 * A private Kafka broker in this JVM, on a free loopback port. It creates no topic by itself.
 * Closing it, or the JVM's exit, stops it and deletes its files.
 */
public final class KafkaBroker implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static @Nullable KafkaBroker shared;

  private final Path home = Scratch.create("belay-kafka");
  private final String address = "127.0.0.1:" + Loopback.freePort();
  private final String controller = "127.0.0.1:" + Loopback.freePort();
  private final AtomicInteger topics = new AtomicInteger();
  private final Map<String, String> extra;
  private final Admin admin;
  private @Nullable KafkaRaftServer server;

  private KafkaBroker(Map<String, String> extra) {
    this.extra = Map.copyOf(extra);
    format();
    startServer();
    admin = Admin.create(settings());
  }

  public static KafkaBroker start() {
    return start(Map.of());
  }

  /** As {@link #start()}, with more of the broker's settings. {@code listeners} adds to its own. */
  public static KafkaBroker start(Map<String, String> settings) {
    KafkaBroker broker = new KafkaBroker(settings);
    Runtime.getRuntime().addShutdownHook(new Thread(broker::close));
    return broker;
  }

  /** The one broker that a JVM's tests share, each with topics of its own. */
  public static synchronized KafkaBroker shared() {
    if (shared == null) {
      shared = start();
    }
    return shared;
  }

  private void format() {
    try {
      new Formatter()
          .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
          .setNodeId(1)
          .setClusterId(Uuid.randomUuid().toString())
          .setControllerListenerName("CONTROLLER")
          .addDirectory(home.toString())
          .setMetadataLogDirectory(home.toString())
          .run();
    } catch (Exception e) {
      throw new IllegalStateException("Could not prepare " + home + " for Kafka.", e);
    }
  }

  private synchronized void startServer() {
    Map<String, String> config = new HashMap<>();
    config.put("node.id", "1");
    config.put("process.roles", "broker,controller");
    config.put("log.dirs", home.toString());
    config.put("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller);
    config.put("controller.listener.names", "CONTROLLER");
    config.put("controller.quorum.voters", "1@" + controller);
    config.put("auto.create.topics.enable", "false");
    config.put("offsets.topic.replication.factor", "1");
    config.put("transaction.state.log.replication.factor", "1");
    config.put("transaction.state.log.min.isr", "1");
    // The rest makes it start quickly and stay small.
    config.put("offsets.topic.num.partitions", "1");
    config.put("transaction.state.log.num.partitions", "1");
    config.put("group.initial.rebalance.delay.ms", "0");
    config.put("broker.heartbeat.interval.ms", "200");
    config.put("log.cleaner.dedupe.buffer.size", "2097152");
    extra.forEach(
        (name, value) ->
            config.merge(
                name, value, (own, given) -> name.equals("listeners") ? own + "," + given : given));
    server = new KafkaRaftServer(new KafkaConfig(config, false), Time.SYSTEM);
    server.startup();
  }

  private synchronized void stopServer() {
    if (server != null) {
      server.shutdown();
      server.awaitShutdown();
      server = null;
    }
  }

  /** Host and port, for {@code bootstrap.servers}. */
  public String address() {
    return address;
  }

  /** A new map with the broker's address, and more settings as name, value, name, value. */
  public Map<String, Object> settings(String... more) {
    Map<String, Object> settings = new HashMap<>();
    settings.put("bootstrap.servers", address);
    for (int i = 0; i < more.length; i += 2) {
      settings.put(more[i], more[i + 1]);
    }
    return settings;
  }

  /** Creates a topic of one partition under a new name. */
  public String newTopic() {
    String topic = "topic-" + topics.incrementAndGet();
    create(topic, 1);
    return topic;
  }

  public void create(String topic, int partitions) {
    join(admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1))).all());
  }

  public void delete(String topic) {
    join(admin.deleteTopics(List.of(topic)).all());
  }

  /** Stops the broker, runs the work, and starts the broker again with its port and its records. */
  public void whileDown(Runnable work) {
    stopServer();
    try {
      work.run();
    } finally {
      startServer();
    }
  }

  /** A record of text, with headers as name, value, name, value. */
  public static ProducerRecord<byte[], byte[]> record(
      String topic, @Nullable String key, @Nullable String value, String... headers) {
    ProducerRecord<byte[], byte[]> record =
        new ProducerRecord<>(
            topic,
            key == null ? null : key.getBytes(UTF_8),
            value == null ? null : value.getBytes(UTF_8));
    for (int i = 0; i < headers.length; i += 2) {
      record.headers().add(headers[i], headers[i + 1].getBytes(UTF_8));
    }
    return record;
  }

  /** Returns once the broker has all the records. */
  public void send(List<ProducerRecord<byte[], byte[]>> records) {
    // One request at a time, because a topic that has just been created may refuse the first.
    try (KafkaProducer<byte[], byte[]> producer =
        new KafkaProducer<>(
            settings("max.in.flight.requests.per.connection", "1", "retry.backoff.ms", "10"),
            new ByteArraySerializer(),
            new ByteArraySerializer())) {
      List<Future<RecordMetadata>> sent = records.stream().map(producer::send).toList();
      producer.flush();
      sent.forEach(KafkaBroker::join);
    }
  }

  /** Reads every partition from its beginning until the records so far are enough, or a minute. */
  public List<ConsumerRecord<byte[], byte[]>> readUntil(
      String topic, Predicate<List<ConsumerRecord<byte[], byte[]>>> enough) {
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    try (KafkaConsumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(
            settings("auto.offset.reset", "earliest", "fetch.max.wait.ms", "20"),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer())) {
      long began = System.nanoTime();
      while (!enough.test(records)) {
        if (System.nanoTime() - began > PATIENCE.toNanos()) {
          throw new IllegalStateException(
              "Gave up reading '" + topic + "' after " + records.size() + " records.");
        }
        // The broker may not have heard of a topic that has just been created.
        if (consumer.assignment().isEmpty()) {
          consumer.assign(
              consumer.partitionsFor(topic).stream()
                  .map(partition -> new TopicPartition(topic, partition.partition()))
                  .toList());
        } else {
          consumer.poll(Duration.ofMillis(50)).forEach(records::add);
        }
      }
    }
    return records;
  }

  /** The sum of the group's committed offsets in the topic. */
  public long committed(String group, String topic) {
    return join(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
        .entrySet()
        .stream()
        .filter(partition -> partition.getKey().topic().equals(topic))
        .map(Map.Entry::getValue)
        .filter(Objects::nonNull)
        .mapToLong(OffsetAndMetadata::offset)
        .sum();
  }

  private static <T> T join(Future<T> future) {
    try {
      return future.get();
    } catch (ExecutionException e) {
      throw new IllegalStateException("Kafka refused: " + e.getCause(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while waiting for Kafka.", e);
    }
  }

  @Override
  public synchronized void close() {
    admin.close(Duration.ZERO);
    stopServer();
    if (Files.exists(home)) {
      Scratch.delete(home);
    }
  }
}
