package dev.belay.provisioner.nifi;

import dev.belay.provisioner.command.CommandFailure;
import dev.belay.provisioner.command.Resource;
import dev.belay.provisioner.nifi.flow.Flow;
import dev.belay.provisioner.nifi.flow.FlowCompiler;
import dev.belay.provisioner.nifi.flow.Secret;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** The process group of one pipeline. Every method can be repeated after any part of its work. */
final class Deployment {
  private final Nifi nifi;
  private final String name;
  private final List<Group> groups;
  private final List<Group> unsent;
  private final Function<Secret, String> reveal;

  /** Several of {@code all} can be this pipeline's, if an upload arrived after its timeout. */
  Deployment(Nifi nifi, String pipelineId, List<Group> all, Function<Secret, String> reveal) {
    this.nifi = nifi.about(new Resource(Resource.PIPELINE, pipelineId));
    this.name = FlowCompiler.groupName(pipelineId);
    this.groups = all.stream().filter(group -> group.name().equals(name)).toList();
    this.unsent = all.stream().filter(group -> group.name().equals(Group.UNSENT + name)).toList();
    this.reveal = reveal;
  }

  boolean exists() {
    return !groups.isEmpty();
  }

  /** Whether it was deployed for a dataset other than this one. */
  boolean isForeignTo(String datasetId) {
    return groups.stream().anyMatch(group -> group.stamp().isPresent() && !group.isOf(datasetId));
  }

  /** Whether there is one group, and it runs this flow. */
  boolean runs(Flow flow) {
    return groups.size() == 1
        && groups.getFirst().running()
        && isSame(groups.getFirst(), flow.contents());
  }

  String groupId() {
    return groups.getFirst().id();
  }

  /** What {@link #restore} needs. */
  JsonNode save() {
    Group group = groups.stream().filter(Group::running).findFirst().orElse(groups.getFirst());
    return JsonNodeFactory.instance
        .objectNode()
        .put("groupId", group.id())
        .put("running", group.running())
        .set("definition", new Definitions(nifi).download(group));
  }

  /** Returns the id of the group, which is running. */
  String deploy(Flow flow) {
    Map<Secret, String> secrets = reveal(flow.secrets());
    String id =
        findOrUpload(
            group -> isSame(group, flow.contents()),
            () -> new Definitions(nifi).of(flow.contents()));
    Startup startup = prepare(id, secrets);
    // First, so that a flow that NiFi refuses does not cost the one that runs.
    startup.validate();
    retireAllBut(id);
    startup.start();
    return id;
  }

  void restore(JsonNode saved) {
    String originalId = saved.path("groupId").asString();
    JsonNode contents = saved.path("definition").path("flowContents");
    Optional<Stamp> stamp = Stamp.read(contents.path("comments").asString(""));
    Map<Secret, String> secrets = reveal(stamp.map(Stamp::secrets).orElse(List.of()));
    String id = originalId;
    if (unsent.stream().map(Group::id).anyMatch(originalId::equals)) {
      new Shutdown(nifi, id).rename(name);
    } else {
      id =
          findOrUpload(
              group -> group.id().equals(originalId) || isSame(group, contents),
              () -> saved.path("definition"));
    }
    retireAllBut(id);
    Startup startup = prepare(id, secrets);
    if (!saved.path("running").asBoolean()) {
      new Shutdown(nifi, id).stop();
    } else if (stamp.isPresent() || id.equals(originalId)) {
      startup.validate();
      startup.start();
    } else {
      throw CommandFailure.permanent(
          Nifi.SYSTEM,
          nifi.subject(),
          "the earlier flow is back but stopped: something else deployed it, so its passwords are"
              + " unknown. Enter them in NiFi and start it, or release the dataset again");
    }
  }

  void remove() {
    groups.forEach(group -> new Shutdown(nifi, group.id()).remove());
  }

  /** Takes the pipeline out of use, and loses no record. */
  void retire() {
    retireAllBut("");
  }

  private void retireAllBut(String kept) {
    for (Group group : groups) {
      if (!group.id().equals(kept)) {
        new Shutdown(nifi, group.id()).retire(Group.UNSENT + name);
      }
    }
  }

  private String findOrUpload(Predicate<Group> wanted, Supplier<JsonNode> definition) {
    return groups.stream()
        .filter(wanted)
        .max(Comparator.comparing(Group::running))
        .map(Group::id)
        .orElseGet(() -> new Definitions(nifi).upload(name, definition.get()));
  }

  private Startup prepare(String group, Map<Secret, String> secrets) {
    Startup startup = new Startup(nifi.concealing(secrets.values()), group);
    startup.setSecrets(secrets);
    return startup;
  }

  private Map<Secret, String> reveal(List<Secret> secrets) {
    return CommandFailure.refusing(
        Nifi.SYSTEM,
        nifi.subject(),
        () -> secrets.stream().collect(Collectors.toMap(secret -> secret, reveal)));
  }

  private static boolean isSame(Group group, JsonNode contents) {
    return group.comments().equals(contents.path("comments").asString(""));
  }
}
