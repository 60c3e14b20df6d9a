package dev.belay.kafka;

import static dev.belay.kafka.Broker.patiently;
import static dev.belay.testbed.kafka.KafkaBroker.record;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.Input;
import dev.belay.Orchestrator;
import dev.belay.saga.Saga;
import dev.belay.saga.SagaStep;
import dev.belay.saga.StepEvent;
import dev.belay.testbed.Jdk;
import dev.belay.testbed.Loopback;
import dev.belay.testbed.kafka.KafkaBroker;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Publisher and consumer against a listener that demands TLS and a password. */
class SecuredBrokerTest {
  private static final String LOGIN =
      "org.apache.kafka.common.security.plain.PlainLoginModule required ";

  @Saga(name = "order", triggerEventType = "orders")
  static class Order {
    @SagaStep
    @StepEvent(topic = "payments", type = "payment.captured")
    int charge(@Input("cents") int cents) {
      return cents;
    }
  }

  private final String address = "127.0.0.1:" + Loopback.freePort();
  @TempDir Path directory;

  @Test
  void aTriggerComesInAndAnEventGoesOutAndAWrongPasswordIsReported() throws Exception {
    try (KafkaBroker kafka = startBroker()) {
      kafka.create("orders", 1);
      kafka.create("payments", 1);
      kafka.send(List.of(record("orders", null, "{\"cents\":250}")));
      Map<String, String> producer = client("right");
      Map<String, String> consumer = client("right");
      consumer.put("group.id", "shop");

      try (KafkaPublisher publisher = new KafkaPublisher(producer);
          Orchestrator belay =
              Orchestrator.builder().store("memory:").register(new Order(), publisher).build();
          KafkaTriggers triggers = KafkaTriggers.start(belay, consumer, List.of("orders"))) {
        assertThat(kafka.readUntil("payments", all -> !all.isEmpty()))
            .map(Records::text)
            .containsExactly("250");
        patiently().until(() -> triggers.problem().isEmpty());

        consumer.putAll(client("wrong"));
        try (KafkaTriggers refused = KafkaTriggers.start(belay, consumer, List.of("orders"))) {
          patiently().until(() -> refused.problem().orElse("").contains("Authentication failed"));
        }
      }
    }
  }

  private String keys() {
    return directory.resolve("keys.p12").toString();
  }

  private KafkaBroker startBroker() throws Exception {
    Jdk.selfSign(Path.of(keys()), "throwaway", "ip:127.0.0.1");
    return KafkaBroker.start(
        Map.of(
            "listeners",
            "SASL_SSL://" + address,
            "listener.security.protocol.map",
            "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL",
            "ssl.keystore.location",
            keys(),
            "ssl.keystore.password",
            "throwaway",
            "sasl.enabled.mechanisms",
            "PLAIN",
            "listener.name.sasl_ssl.plain.sasl.jaas.config",
            LOGIN + "user_shop=\"right\";"));
  }

  private Map<String, String> client(String password) {
    return new HashMap<>(
        Map.of(
            "bootstrap.servers",
            address,
            "security.protocol",
            "SASL_SSL",
            "ssl.truststore.location",
            keys(),
            "ssl.truststore.password",
            "throwaway",
            "sasl.mechanism",
            "PLAIN",
            "sasl.jaas.config",
            LOGIN + "username=\"shop\" password=\"" + password + "\";"));
  }
}
