package dev.belay.provisioner;

import com.zaxxer.hikari.HikariDataSource;
import dev.belay.Definition;
import dev.belay.Orchestrator;
import dev.belay.kafka.KafkaTriggers;
import dev.belay.operations.Operations;
import dev.belay.provisioner.command.Settings;
import dev.belay.provisioner.saga.Handlers;
import dev.belay.provisioner.saga.Intake;
import dev.belay.provisioner.saga.ResultPublisher;
import dev.belay.provisioner.saga.Sagas;
import dev.belay.spring.KafkaLifecycle;
import dev.belay.spring.OrchestratorCustomizer;
import java.time.Duration;
import java.util.List;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/**
 * The beans of the service. The starter adds the orchestrator and, if it is enabled, the console.
 */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
final class Wiring {
  private final Settings settings;
  private final KafkaSettings kafka;
  private final Handlers handlers;

  Wiring(Settings settings, KafkaSettings kafka, Handlers handlers) {
    this.settings = settings;
    this.kafka = kafka;
    this.handlers = handlers;
  }

  @Bean
  @ConditionalOnProperty("flowable.jdbc.url")
  HikariDataSource state() {
    HikariDataSource source = new HikariDataSource();
    source.setJdbcUrl(settings.require("flowable.jdbc.url"));
    settings.find("flowable.jdbc.username").ifPresent(source::setUsername);
    settings.find("flowable.jdbc.password").ifPresent(source::setPassword);
    return source;
  }

  @Bean
  OrchestratorCustomizer sagas(Orchestrator orchestrator, Environment environment) {
    Duration retention =
        Binder.get(environment).bind("belay.persistence.retention-period", Duration.class).get();
    List<Definition> definitions =
        new Sagas(handlers, orchestrator, retention)
            .definitions(
                settings.number("provisioner.retries", 5), millis("provisioner.backoff-ms", 1_000));
    // Results hang on the lifecycle events, so no setting may turn those off.
    return builder -> builder.events(true).register(definitions.toArray());
  }

  @Bean
  ResultPublisher results(Orchestrator orchestrator) {
    return new ResultPublisher(
        orchestrator, kafka.producer, kafka.consumer, kafka.topics.results(), kafka.statusTopic);
  }

  @Bean
  KafkaLifecycle triggers(Orchestrator orchestrator) {
    Intake intake = new Intake(handlers, millis("provisioner.result-delay-ms", 1_000));
    return new KafkaLifecycle(
        () ->
            KafkaTriggers.start(
                orchestrator, kafka.consumer, List.of(kafka.topics.triggers()), intake));
  }

  @Bean
  ServletRegistrationBean<HealthServlet> health(Operations operations, KafkaLifecycle triggers) {
    return new ServletRegistrationBean<>(
        new HealthServlet(operations, triggers), HealthServlet.PATHS);
  }

  private Duration millis(String key, int otherwise) {
    return Duration.ofMillis(settings.number(key, otherwise));
  }
}
