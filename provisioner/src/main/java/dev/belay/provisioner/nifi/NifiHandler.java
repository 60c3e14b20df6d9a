package dev.belay.provisioner.nifi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.belay.provisioner.command.Change;
import dev.belay.provisioner.command.Command;
import dev.belay.provisioner.command.CommandFailure;
import dev.belay.provisioner.command.CommandHandler;
import dev.belay.provisioner.command.Operation;
import dev.belay.provisioner.command.Resource;
import dev.belay.provisioner.command.Settings;
import dev.belay.provisioner.http.Credentials;
import dev.belay.provisioner.http.Endpoint;
import dev.belay.provisioner.http.Transport;
import dev.belay.provisioner.nifi.flow.Flow;
import dev.belay.provisioner.nifi.flow.FlowCompiler;
import dev.belay.provisioner.nifi.flow.Secret;
import dev.belay.provisioner.secrets.Secrets;
import dev.belay.provisioner.trigger.Pipeline;
import dev.belay.provisioner.trigger.Release;
import dev.belay.provisioner.trigger.Trigger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs each pipeline as a process group below NiFi's root. */
public final class NifiHandler implements CommandHandler {
  /** The kind of resource whose name is the id of a group that an update set aside. */
  private static final String UNSENT_GROUP = "group of unsent records";

  private final Settings settings;
  private final Secrets secrets;
  private final FlowCompiler compiler;
  private final Endpoint tokens;
  private final Nifi nifi;

  /**
   * Opens no connection yet. The setting {@code nifi.master-key}, if set, replaces the shared key.
   */
  public NifiHandler(Settings settings, Secrets shared) {
    this.settings = settings;
    secrets = settings.find("nifi.master-key").map(Secrets::withMasterKey).orElse(shared);
    compiler = new FlowCompiler(settings);
    Duration timeout = Duration.ofMillis(settings.number("nifi.timeout-ms", 60_000));
    tokens =
        new Endpoint(
            "NiFi's token issuer",
            settings.require("nifi.oidc.token-uri"),
            null,
            new Transport(timeout, true));
    Credentials credentials =
        Credentials.clientCredentials(
            tokens,
            settings.require("nifi.oidc.client-id"),
            secrets.setting("nifi.oidc.client-secret", settings.require("nifi.oidc.client-secret")),
            settings.find("nifi.oidc.scope").orElse(null));
    nifi =
        new Nifi(
            new Endpoint(
                Nifi.SYSTEM,
                settings.require("nifi.url").strip().replaceFirst("/*(/nifi-api/*)?$", "/nifi-api"),
                credentials,
                new Transport(timeout, !settings.flag("nifi.tls.insecure"))),
            new Nifi.Polling(
                settings.number("nifi.poll.tries", 120),
                Duration.ofMillis(settings.number("nifi.poll.interval-ms", 250))),
            new Resource("process group", "root"),
            List.of());
  }

  @Override
  public String adapter() {
    return "nifi";
  }

  @Override
  public void check(Trigger trigger) {
    if (trigger instanceof Release release) {
      for (Pipeline pipeline : release.dataPipelines()) {
        if (pipeline.action() != Pipeline.Action.DELETE) {
          // The project does not exist yet, and its id decides nothing.
          compile(release, pipeline, () -> "0");
        }
      }
    }
  }

  @Override
  public List<Change> intent(Command command) {
    List<Group> groups = nifi.groups();
    String datasetId = command.trigger().datasetId();
    if (command.operation() == Operation.DELETE_PIPELINES) {
      Stream<Resource> pipelines =
          pipelinesOf(command.trigger(), groups).stream()
              .filter(id -> deployment(id, groups).exists())
              .filter(id -> !deployment(id, groups).isForeignTo(datasetId))
              .map(NifiHandler::resource);
      Stream<Resource> unsent =
          unsent(datasetId, groups).stream().map(id -> new Resource(UNSENT_GROUP, id));
      return Stream.concat(pipelines, unsent).map(Change::delete).toList();
    }
    List<Change> changes = new ArrayList<>();
    for (Pipeline pipeline : command.release().dataPipelines()) {
      Resource resource = resource(pipeline.id());
      Deployment deployment = deployment(pipeline.id(), groups);
      if (deployment.isForeignTo(datasetId)) {
        throw CommandFailure.permanent(
            Nifi.SYSTEM, resource, "its flow belongs to another dataset");
      } else if (pipeline.action() == Pipeline.Action.DELETE) {
        if (deployment.exists()) {
          changes.add(Change.delete(resource, deployment.save()));
        }
      } else if (!deployment.exists()) {
        changes.add(Change.create(resource));
      } else if (!deployment.runs(compile(command, pipeline))) {
        changes.add(Change.update(resource, deployment.save()));
      }
    }
    return changes;
  }

  @Override
  public Map<String, Object> handle(Command command) {
    List<Group> groups = nifi.groups();
    return switch (command.operation()) {
      case DELETE_PIPELINES -> each(command, change -> remove(change.resource(), groups));
      case RESTORE_PIPELINES ->
          each(
              command,
              change -> deployment(change.resource().name(), groups).restore(change.before()));
      default -> deploy(command, groups);
    };
  }

  private Map<String, Object> deploy(Command command, List<Group> groups) {
    Set<Resource> changing =
        command.changes().stream().map(Change::resource).collect(Collectors.toSet());
    // A pipeline that an update does not mention stays, and the portal must not forget it.
    Map<String, String> groupIds = new LinkedHashMap<>();
    for (Pipeline pipeline : command.release().dataPipelines()) {
      Deployment deployment = deployment(pipeline.id(), groups);
      if (!changing.contains(resource(pipeline.id()))) {
        if (deployment.exists()) {
          groupIds.put(pipeline.id(), deployment.groupId());
        }
      } else if (pipeline.action() == Pipeline.Action.DELETE) {
        deployment.retire();
      } else {
        groupIds.put(pipeline.id(), deployment.deploy(compile(command, pipeline)));
      }
    }
    for (String id : command.trigger().pipelineIds()) {
      Deployment deployment = deployment(id, groups);
      if (!changing.contains(resource(id)) && deployment.exists()) {
        groupIds.putIfAbsent(id, deployment.groupId());
      }
    }
    Map<String, Object> outputs = new LinkedHashMap<>();
    outputs.put("pipelineIds", List.copyOf(groupIds.keySet()));
    outputs.put("nifiProcessGroupIds", List.copyOf(groupIds.values()));
    List<String> unsent = unsent(command.trigger().datasetId(), nifi.groups());
    if (!unsent.isEmpty()) {
      outputs.put("nifiUnsentGroupIds", unsent);
    }
    return outputs;
  }

  private void remove(Resource resource, List<Group> groups) {
    if (!resource.kind().equals(UNSENT_GROUP)) {
      deployment(resource.name(), groups).remove();
    } else if (groups.stream().map(Group::id).anyMatch(resource.name()::equals)) {
      new Shutdown(nifi.about(resource), resource.name()).remove();
    }
  }

  private static List<String> unsent(String datasetId, List<Group> groups) {
    return groups.stream()
        .filter(group -> group.name().startsWith(Group.UNSENT) && group.isOf(datasetId))
        .map(Group::id)
        .sorted()
        .toList();
  }

  /** One pipeline's failure does not keep the others from being removed or restored. */
  private static Map<String, Object> each(Command command, Consumer<Change> action) {
    List<CommandFailure> failures = new ArrayList<>();
    for (Change change : command.changes()) {
      try {
        action.accept(change);
      } catch (CommandFailure failure) {
        failures.add(failure);
      }
    }
    if (!failures.isEmpty()) {
      throw Collections.max(failures, Comparator.comparing(CommandFailure::isTransient));
    }
    return Map.of();
  }

  /**
   * Those that the portal knows of, and those that were deployed for the dataset without its
   * knowing.
   */
  private static Set<String> pipelinesOf(Trigger trigger, List<Group> groups) {
    Set<String> ids = new LinkedHashSet<>(trigger.pipelineIds());
    String prefix = FlowCompiler.groupName("");
    for (Group group : groups) {
      if (group.name().startsWith(prefix) && group.isOf(trigger.datasetId())) {
        ids.add(group.name().substring(prefix.length()));
      }
    }
    return ids;
  }

  private Flow compile(Command command, Pipeline pipeline) {
    return compile(
        command.release(),
        pipeline,
        () ->
            command
                .output("projectId")
                .or(() -> Optional.ofNullable(command.trigger().projectId()))
                .orElseThrow(
                    () -> new IllegalArgumentException("The dataset has no FROST project.")));
  }

  /** The flow, with its {@link Stamp}. */
  private Flow compile(Release release, Pipeline pipeline, Supplier<String> projectId) {
    return CommandFailure.refusing(
        Nifi.SYSTEM,
        resource(pipeline.id()),
        () -> {
          Flow flow = compiler.compile(release, pipeline, projectId);
          String identity =
              flow.contents()
                  + flow.secrets().stream()
                      .map(this::reveal)
                      .map(secrets::fingerprint)
                      .collect(joining());
          String hash = UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).toString();
          flow.contents()
              .put("comments", new Stamp(release.datasetId(), hash, flow.secrets()).comments());
          return flow;
        });
  }

  private Deployment deployment(String pipelineId, List<Group> groups) {
    return new Deployment(nifi, pipelineId, groups, this::reveal);
  }

  private String reveal(Secret secret) {
    return secret.reveal(settings, secrets);
  }

  private static Resource resource(String pipelineId) {
    return new Resource(Resource.PIPELINE, pipelineId);
  }

  @Override
  public void close() {
    nifi.endpoint().close();
    tokens.close();
  }
}
