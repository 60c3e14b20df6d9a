package dev.belay.spring;

import dev.belay.EventPublisher;
import dev.belay.Orchestrator;
import dev.belay.kafka.EventMapper;
import dev.belay.kafka.KafkaPublisher;
import dev.belay.kafka.KafkaTriggers;
import dev.belay.kafka.RecordHandler;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.internals.Topic;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.util.ClassUtils;

/** Publishes to Kafka and consumes triggers from it, when belay-kafka is on the class path. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(KafkaPublisher.class)
@ConditionalOnBooleanProperty(name = "belay.kafka.enabled", matchIfMissing = true)
final class KafkaConfiguration {
  private final BelayProperties.Kafka kafka;
  private final ListableBeanFactory beans;

  KafkaConfiguration(BelayProperties belay, ListableBeanFactory beans, Environment environment) {
    this.kafka = belay.kafka();
    this.beans = beans;
    Keys keys = new Keys(environment);
    keys.set("events.default-topic", belay.events().defaultTopic(), KafkaConfiguration::checkTopic);
    keys.set(
        "kafka.topics", kafka.topics(), topics -> topics.forEach(KafkaConfiguration::checkTopic));
    if (!kafka.bootstrapServers().stream().allMatch(server -> server.matches("\\S+:\\d{1,5}"))) {
      throw Keys.refusal("kafka.bootstrap-servers", "Give each broker as HOST:PORT.");
    }
  }

  private static void checkTopic(String topic) {
    Topic.validate(
        topic,
        "The topic's name",
        reason -> {
          throw new IllegalArgumentException(reason);
        });
  }

  @Bean
  @ConditionalOnMissingBean(EventPublisher.class)
  KafkaPublisher belayKafkaPublisher() {
    EventMapper mapper = beans.getBeanProvider(EventMapper.class).getIfAvailable(this::cloudEvents);
    Map<String, Object> settings = settings(kafka.producer());
    return Keys.make("kafka.producer", () -> new KafkaPublisher(settings, mapper));
  }

  private EventMapper cloudEvents() {
    String source = kafka.source();
    return source == null
        ? EventMapper.cloudEvents()
        : Keys.make("kafka.source", () -> EventMapper.cloudEvents(source));
  }

  @Bean
  @Nullable KafkaLifecycle belayKafkaTriggers(
      BelayProperties belay, Orchestrator orchestrator, Environment environment) {
    boolean wanted = belay.eventGateway().enabled() && !kafka.topics().isEmpty();
    return wanted ? new KafkaLifecycle(() -> consume(orchestrator, environment)) : null;
  }

  private KafkaTriggers consume(Orchestrator orchestrator, Environment environment) {
    Map<String, Object> settings = settings(kafka.consumer());
    if (kafka.groupId() != null) {
      settings.put("group.id", kafka.groupId());
    }
    settings.computeIfAbsent("group.id", key -> environment.getProperty("spring.application.name"));
    if (Objects.toString(settings.get("group.id"), "").isBlank()) {
      throw Keys.refusal(
          "kafka.group-id",
          null,
          "Triggers need a consumer group. Set this or spring.application.name.");
    }
    RecordHandler handler =
        beans
            .getBeanProvider(RecordHandler.class)
            .getIfAvailable(
                () ->
                    RecordHandler.byEventType()
                        .orderByKey(kafka.orderByKey())
                        .ignoreOtherTypes(kafka.ignoreOtherTypes()));
    return Keys.make(
        "kafka.consumer",
        () -> KafkaTriggers.start(orchestrator, settings, kafka.topics(), handler));
  }

  private Map<String, Object> settings(Map<String, String> ofClient) {
    Map<String, Object> settings = new HashMap<>();
    if (ClassUtils.isPresent("org.springframework.kafka.core.KafkaAdmin", null)) {
      // It holds all that Spring Boot resolves for spring.kafka: brokers, TLS bundles and SASL.
      KafkaAdmin admin = beans.getBeanProvider(KafkaAdmin.class).getIfUnique();
      if (admin != null) {
        settings.putAll(admin.getConfigurationProperties());
        settings.remove("client.id");
      }
    }
    if (!kafka.bootstrapServers().isEmpty()) {
      settings.put("bootstrap.servers", kafka.bootstrapServers());
    }
    settings.putAll(kafka.properties());
    settings.putAll(ofClient);
    if (!settings.containsKey("bootstrap.servers")) {
      throw Keys.refusal(
          "kafka.bootstrap-servers",
          null,
          "belay-kafka is on the class path. Name its brokers, or set belay.kafka.enabled=false.");
    }
    return settings;
  }
}
