package dev.belay.internal.operations;

import dev.belay.Execution;
import dev.belay.ExecutionPattern;
import dev.belay.HistoryEntry;
import dev.belay.InvalidInputException;
import dev.belay.Orchestrator;
import dev.belay.StartOptions;
import dev.belay.UnknownExecutionException;
import dev.belay.internal.client.Backstage;
import dev.belay.internal.machine.Json;
import dev.belay.internal.machine.State;
import dev.belay.internal.runner.Deployments;
import dev.belay.internal.secrets.Secrets;
import dev.belay.operations.Action;
import dev.belay.operations.Cause;
import dev.belay.operations.DeadLetterSummary;
import dev.belay.operations.DefinitionDetail;
import dev.belay.operations.ExecutionDetail;
import dev.belay.operations.ExecutionSummary;
import dev.belay.operations.Filter;
import dev.belay.operations.Health;
import dev.belay.operations.Listing;
import dev.belay.operations.Operations;
import dev.belay.operations.Overview;
import dev.belay.operations.Start;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** {@link Operations} on a node of this process. */
public final class NodeOperations implements Operations {
  private static final String UNNAMED = "operator";

  private final Parts parts;
  private final String operator;

  /** What all operators of a node share. */
  private record Parts(
      Backstage backstage,
      Secrets secrets,
      Routes routes,
      Views views,
      Finder finder,
      Figures figures) {}

  private NodeOperations(Parts parts, String operator) {
    this.parts = parts;
    this.operator = operator;
  }

  public static Operations of(Orchestrator orchestrator, List<String> secretWords) {
    if (!(orchestrator instanceof Backstage backstage)) {
      throw new IllegalArgumentException(
          "Operations need the orchestrator that the builder returned, not a wrapper around it.");
    }
    Secrets secrets = new Secrets(secretWords);
    Routes routes = new Routes(backstage);
    Views views = new Views(backstage, routes, secrets);
    Finder finder = new Finder(backstage, routes, views);
    Figures figures = new Figures(backstage, routes, secrets);
    return new NodeOperations(
        new Parts(backstage, secrets, routes, views, finder, figures), UNNAMED);
  }

  @Override
  public Operations as(String operator) {
    return new NodeOperations(parts, operator);
  }

  @Override
  public Overview overview() {
    return parts.figures.overview();
  }

  @Override
  public Health health() {
    return parts.figures.health();
  }

  @Override
  public List<DefinitionDetail> definitions() {
    return parts.routes.definitions();
  }

  @Override
  public Listing<ExecutionSummary> executions(Filter filter) {
    return parts.finder.executions(filter);
  }

  @Override
  public ExecutionDetail execution(String id) {
    return parts.views.detail(state(id), acting().history(id));
  }

  private Orchestrator acting() {
    return parts.backstage.as(operator);
  }

  private State state(String id) {
    return parts.backstage.state(id).orElseThrow(() -> new UnknownExecutionException(id));
  }

  @Override
  public List<HistoryEntry> history(String id) {
    return acting().history(id).stream().map(parts.secrets::entry).toList();
  }

  @Override
  public Listing<DeadLetterSummary> deadLetters(Filter filter) {
    return parts.finder.deadLetters(filter);
  }

  @Override
  public Listing<Cause> causes(Filter filter) {
    Listing<DeadLetterSummary> letters = deadLetters(filter);
    return new Listing<>(Causes.of(letters.items()), letters.next(), letters.unreadable());
  }

  @Override
  public ExecutionDetail start(@Nullable ExecutionPattern pattern, String name, Start start) {
    ExecutionPattern actual =
        deployments("start").toStart(name, start.version()).target().pattern();
    if (pattern != null && pattern != actual) {
      throw new InvalidInputException("'%s' is a %s, not a %s.".formatted(name, actual, pattern));
    }
    StartOptions options =
        start.correlationId() == null
            ? StartOptions.defaults()
            : StartOptions.id(start.correlationId());
    for (Map.Entry<String, String> header : start.headers().entrySet()) {
      options = options.header(header.getKey(), header.getValue());
    }
    options = start.key() == null ? options : options.key(start.key());
    options = start.version() == null ? options : options.version(start.version());
    Execution started =
        start.attend()
            ? acting().start(name, start.input(), options)
            : acting().submit(name, start.input(), options);
    return execution(started.correlationId());
  }

  @Override
  public ExecutionDetail signal(
      String id, String name, @Nullable Object payload, @Nullable String signalId) {
    if (signalId == null) {
      acting().signal(id, name, payload);
    } else {
      acting().signal(id, name, payload, signalId);
    }
    return execution(id);
  }

  @Override
  public @Nullable Object query(String id, String name) {
    deployments("query");
    JsonNode answer = acting().query(id, name, JsonNode.class);
    return parts.secrets.named(name, parts.views.plain(new Json(answer.toString())));
  }

  @Override
  public ExecutionDetail act(String id, Action action) {
    return switch (action) {
      case RETRY -> execution(acting().deadLetters().retry(id).correlationId());
      case FORCE_RETRY -> execution(acting().deadLetters().forceRetry(id).correlationId());
      default -> {
        parts.backstage.request(operator, id, Actions.request(action, state(id)));
        yield execution(id);
      }
    };
  }

  @Override
  public int tick() {
    deployments("tick");
    return acting().tick();
  }

  private Deployments deployments(String verb) {
    Deployments deployments = parts.backstage.node().deployments();
    if (deployments.names().isEmpty()) {
      throw new InvalidInputException(
          "To %s takes the application's code, and only its store is open here. Ask the running application."
              .formatted(verb));
    }
    return deployments;
  }
}
