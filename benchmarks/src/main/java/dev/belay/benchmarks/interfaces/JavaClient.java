package dev.belay.benchmarks.interfaces;

import dev.belay.Execution;
import dev.belay.Orchestrator;
import dev.belay.Search;
import dev.belay.StartOptions;
import dev.belay.benchmarks.engines.StarterSagas;
import dev.belay.benchmarks.features.Runs;
import dev.belay.benchmarks.harness.Site;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

/** Calls the orchestrator itself. */
record JavaClient(Orchestrator node, Runnable stop) implements Client {
  static JavaClient plain(Site site, List<?> definitions) {
    Orchestrator node = site.node(definitions.toArray());
    return new JavaClient(node, node::close);
  }

  static JavaClient spring(Site site, List<?> beans) {
    AnnotationConfigApplicationContext app = StarterSagas.application(site, beans);
    return new JavaClient(app.getBean(Orchestrator.class), app::close);
  }

  @Override
  public Started start(Object input, @Nullable String key) {
    StartOptions options = StartOptions.defaults();
    Execution execution = node.start(Runs.NAME, input, key == null ? options : options.key(key));
    return new Started(execution.correlationId(), execution.status());
  }

  @Override
  public void signal(String id, String name, Object payload) {
    node.signal(id, name, payload);
  }

  @Override
  public List<String> search(String attribute, String value) {
    return node.search(Search.all().attribute(attribute, value)).items().stream()
        .map(Execution::correlationId)
        .toList();
  }

  @Override
  public void close() {
    stop.run();
  }
}
