package dev.belay.provisioner.nifi.flow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.provisioner.trigger.Fields;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Subscribes to one topic filter. Each message becomes a FlowFile. */
final class MqttSource {
  private static final Pattern BROKER =
      Pattern.compile(
          "(?i)(mqtt|tcp|ws)://([\\w.-]+|\\[[\\p{XDigit}:]+])(:\\d{1,5})?(/[\\w/.-]*)?");
  private static final Pattern DURATION = Pattern.compile("(?:(\\d{1,3})m(?!s))?(?:(\\d{1,5})s?)?");

  private MqttSource() {}

  static Output add(Canvas canvas, JsonNode source, String pipelineId) {
    // A broker drops a client when another connects under its id. And a resumed session keeps its
    // subscriptions, so another topic needs another id.
    String clientId =
        "%s-%s-%.8s"
            .formatted(
                Fields.find(source, "client_id").orElse("pipeline"),
                pipelineId,
                UUID.nameUUIDFromBytes(topic(source).getBytes(UTF_8)));
    if (Fields.find(source, "user").isPresent() != Fields.find(source, "password").isPresent()) {
      throw new IllegalArgumentException("NiFi needs both 'user' and 'password', or neither.");
    }
    Component consume =
        canvas
            .processor("Consume MQTT", "mqtt.ConsumeMQTT")
            .text("Broker URI", brokers(source))
            .text("Topic Filter", topic(source))
            .text("Client ID", clientId)
            // Not clean: the broker holds messages while the flow is replaced or NiFi is down.
            .text("Session state", "false")
            .text("Quality of Service(QoS)", choice(source, "qos", "1", "0", "2"))
            .text(
                "MQTT Specification Version",
                choice(source, "protocol_version", "3", "5").equals("5") ? "5" : "0")
            .text("Connection Timeout (seconds)", seconds(source, "connect_timeout", "30s"))
            .text("Keep Alive Interval (seconds)", seconds(source, "keepalive", "60s"))
            .text("Max Queue Size", "10000")
            .login(source, "Username")
            .onPrimaryNode();
    canvas.logFailures(consume, "parse.failure");
    return consume.output("Message");
  }

  private static String brokers(JsonNode source) {
    List<String> urls = Fields.texts(source, "urls").stream().map(String::strip).toList();
    if (Fields.flag(Fields.object(source, "tls"), "enabled", false)
        || urls.stream().anyMatch(url -> url.matches("(?i)(mqtts|ssl|tls|wss)://.*"))) {
      throw Text.unsupported("MQTT over TLS");
    }
    // The URL is not shown, as the usual fault is a password in it.
    if (urls.isEmpty() || !urls.stream().allMatch(BROKER.asMatchPredicate())) {
      throw new IllegalArgumentException(
          "'urls' must list brokers like mqtt://host:1883, without user or password.");
    }
    List<String> brokers =
        urls.stream()
            .map(
                url ->
                    url.replaceFirst("(?i)^(mqtt|tcp)(://[^/]+).*", "tcp$2")
                        .replaceFirst("(?i)^ws", "ws"))
            .toList();
    if (brokers.stream().map(url -> url.startsWith("ws")).distinct().count() > 1) {
      throw Text.unsupported("A mix of ws:// and mqtt:// brokers");
    }
    return String.join(",", brokers);
  }

  private static String topic(JsonNode source) {
    List<String> topics = Fields.texts(source, "topics");
    if (topics.size() != 1) {
      throw Text.unsupported("An MQTT source with " + topics.size() + " topics instead of one");
    }
    String topic = topics.getFirst();
    List<String> levels = List.of(topic.replaceFirst("(^|/)#$", "").split("/", -1));
    if (topic.isBlank() || !levels.stream().allMatch(level -> level.matches("\\+|[^+#\\p{Cc}]*"))) {
      throw new IllegalArgumentException("'" + topic + "' is not an MQTT topic filter.");
    }
    return topic;
  }

  /** The first choice is the default. */
  private static String choice(JsonNode source, String field, String... choices) {
    String value = Fields.find(source, field).orElse(choices[0]);
    if (!List.of(choices).contains(value)) {
      throw Text.unsupported("The " + field + " '" + value + "'");
    }
    return value;
  }

  private static String seconds(JsonNode source, String field, String otherwise) {
    String value = Fields.find(source, field).orElse(otherwise).strip();
    Matcher parts = DURATION.matcher(value);
    int seconds = parts.matches() ? 60 * number(parts.group(1)) + number(parts.group(2)) : 0;
    if (seconds == 0) {
      throw new IllegalArgumentException(
          "'" + field + "' is '" + value + "'. Write it like 30s or 1m30s, and above zero.");
    }
    return Integer.toString(seconds);
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
