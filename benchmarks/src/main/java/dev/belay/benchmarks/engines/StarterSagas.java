package dev.belay.benchmarks.engines;

import com.zaxxer.hikari.HikariDataSource;
import dev.belay.Orchestrator;
import dev.belay.benchmarks.harness.Check;
import dev.belay.benchmarks.harness.Load;
import dev.belay.benchmarks.harness.Site;
import dev.belay.spring.BelayAutoConfiguration;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;

/** The five-step saga as a bean of a Spring application that has a Prometheus registry. */
public final class StarterSagas implements Load {
  private final AnnotationConfigApplicationContext app;
  private final PrometheusMeterRegistry meters =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final BelaySagas sagas;

  public StarterSagas(Site site) {
    Work work = new Work(Workload.OK);
    app = application(site, List.of(meters, new FiveStepSaga(work)));
    sagas = new BelaySagas(app.getBean(Orchestrator.class), work, Instant.EPOCH);
  }

  /** A running application with the starter, these beans, and on SQL a pool of its own. */
  public static AnnotationConfigApplicationContext application(Site site, List<?> beans) {
    AnnotationConfigApplicationContext app = new AnnotationConfigApplicationContext();
    Map<String, Object> keys = new HashMap<>(Map.of("belay.kafka.enabled", false));
    String url = site.url();
    if (url.startsWith("jdbc:")) {
      app.registerBean(HikariDataSource.class, () -> pool(url));
    } else if (url.startsWith("redis")) {
      keys.put("belay.persistence.cache-store", url);
    } else {
      keys.put("belay.persistence.provider", "memory");
    }
    app.getEnvironment().getPropertySources().addFirst(new MapPropertySource("bench", keys));
    for (int i = 0; i < beans.size(); i++) {
      Object bean = beans.get(i);
      RootBeanDefinition definition = new RootBeanDefinition(bean.getClass());
      definition.setInstanceSupplier(() -> bean);
      app.registerBeanDefinition("bean" + i, definition);
    }
    app.register(BelayAutoConfiguration.class);
    app.refresh();
    return app;
  }

  private static HikariDataSource pool(String url) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    return pool;
  }

  @Override
  public void call(long number) {
    sagas.call(number);
  }

  @Override
  public void check(long calls) {
    sagas.check(calls);
    Check.equal("timed executions", calls, meters.get("orchestration.executions").timer().count());
    Check.equal(
        "timed last steps",
        calls,
        meters.get("orchestration.steps").tag("step", "five").timer().count());
  }

  @Override
  public void close() {
    app.close();
  }
}
