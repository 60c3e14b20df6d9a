package dev.belay.internal.client;

import dev.belay.StartOptions;
import dev.belay.internal.machine.Digests;
import dev.belay.internal.machine.Event;
import dev.belay.internal.machine.Json;
import dev.belay.internal.machine.Request;
import dev.belay.internal.model.Names;
import dev.belay.internal.runner.Deployment;
import dev.belay.internal.runner.Node;
import dev.belay.internal.runner.Probe;
import dev.belay.internal.store.Header;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Checks what callers hand in and makes requests of it. Nothing invalid gets further. */
final class Requests {
  private final Node node;

  Requests(Node node) {
    this.node = node;
  }

  /** A start that has passed all checks. */
  record Start(String id, Request.Start request, boolean queued) {
    String key() {
      return Objects.requireNonNull(request.started().key());
    }
  }

  Start start(String name, @Nullable Object input, StartOptions options) {
    Deployment deployment = node.deployments().toStart(name, options.version().orElse(null));
    long now = node.scheduler().now();
    String id =
        options
            .id()
            .map(given -> Names.check("The id", given))
            .orElseGet(() -> Digests.uuid(now, node.scheduler().random()).toString());
    String key = options.key().map(given -> Names.check("The key", given)).orElse(null);
    Map<String, String> headers = options.headers();
    for (Probe probe : node.settings().probes) {
      headers = probe.headers(name, id, headers);
    }
    Json json = node.payloads().write(input, () -> "The input");
    deployment.check(json, node.payloads().strict());
    long delayMs = Math.min(TimeUnit.MILLISECONDS.convert(options.delay()), Header.NEVER - now);
    Event.Started started =
        new Event.Started(
            deployment.target(),
            json,
            headers(headers),
            key,
            delayMs == 0 ? 0 : now + delayMs,
            null,
            null,
            List.of());
    boolean takeKey = key != null && options.whenKeyTaken() == StartOptions.WhenKeyTaken.REFUSE;
    return new Start(
        id, new Request.Start(started, List.of(), takeKey), deployment.graph().rules().queued());
  }

  Map<String, String> headers(Map<String, String> headers) {
    if (headers.isEmpty()) {
      return headers;
    }
    headers.keySet().forEach(header -> Names.check("The name of a header", header));
    node.payloads().write(headers, () -> "The set of headers");
    return new TreeMap<>(headers);
  }

  Request.Signal signal(String name, @Nullable Object payload, @Nullable String signalId) {
    return new Request.Signal(
        new Event.Signalled(
            Names.check("The name of the signal", name),
            signalId == null ? null : Names.check("The signal id", signalId),
            node.payloads().write(payload, () -> "The payload of signal '" + name + "'")));
  }

  Request.SetAttributes attributes(Map<String, ? extends @Nullable Object> attributes) {
    Map<String, Json> values = new TreeMap<>();
    attributes.forEach((name, value) -> values.put(name, node.payloads().attribute(name, value)));
    return new Request.SetAttributes(values);
  }
}
