package dev.belay.provisioner.nifi.flow;

import dev.belay.provisioner.secrets.Secrets;
import dev.belay.provisioner.trigger.Fields;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A processor or controller service on a {@link Canvas}. Properties have their names of NiFi 2.6; a
 * later NiFi renames them on import.
 */
record Component(ObjectNode json, List<Secret> secrets) {
  String name() {
    return json.path("name").asString();
  }

  String identifier() {
    return json.path("identifier").asString();
  }

  /** Sets a property to text that NiFi must not evaluate. */
  Component text(String property, String value) {
    return expression(property, Text.plain("The " + property + " of '" + name() + "'", value));
  }

  /** Sets a property to text of our own, which NiFi may evaluate. */
  Component expression(String property, String value) {
    json.withObjectProperty("properties").put(property, value);
    return this;
  }

  /** Without the descriptor, NiFi would not replace the identifier by the id that it assigns. */
  Component service(String property, Component service) {
    json.withObjectProperty("propertyDescriptors")
        .putObject(property)
        .put("name", property)
        .put("identifiesControllerService", true)
        .put("sensitive", false);
    return expression(property, service.identifier());
  }

  Component secret(String property, String origin) {
    secrets.add(new Secret(name(), property, origin));
    return this;
  }

  /** Takes the {@code user} and {@code password} of a source. */
  Component login(JsonNode source, String userProperty) {
    Fields.find(source, "user").ifPresent(user -> text(userProperty, user));
    Optional<String> password = Fields.find(source, "password");
    if (password.isPresent() && !Secrets.isEncrypted(password.get())) {
      throw new IllegalArgumentException("The password is not encrypted. Send it as ENC(...).");
    }
    return password.map(origin -> secret("Password", origin)).orElse(this);
  }

  /** In a cluster, every node would otherwise read the same records. */
  Component onPrimaryNode() {
    json.put("executionNode", "PRIMARY");
    return this;
  }

  Component cron(String expression) {
    json.put("schedulingStrategy", "CRON_DRIVEN").put("schedulingPeriod", expression);
    return this;
  }

  Component discard(String... relationships) {
    Stream.of(relationships).forEach(json.withArrayProperty("autoTerminatedRelationships")::add);
    return this;
  }

  /** NiFi tries again, with backoff, before it lets a FlowFile take these relationships. */
  Component retry(String... relationships) {
    Stream.of(relationships).forEach(json.withArrayProperty("retriedRelationships")::add);
    return this;
  }

  Output output(String... relationships) {
    return new Output(this, List.of(relationships));
  }
}
