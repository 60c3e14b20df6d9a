package dev.belay.benchmarks.operations;

import dev.belay.Orchestrator;
import dev.belay.internal.operations.Wire;
import dev.belay.operations.Operations;
import dev.belay.web.ConsoleServer;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import tools.jackson.databind.JsonNode;

/** A node behind its REST API on loopback, and an HTTP client for it. */
public final class ServedNode implements AutoCloseable {
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Orchestrator node;
  private final ConsoleServer server;

  /** The node is closed with this. */
  public ServedNode(Orchestrator node) {
    this.node = node;
    server = ConsoleServer.start(Operations.of(node), 0);
  }

  public Orchestrator node() {
    return node;
  }

  public ConsoleServer server() {
    return server;
  }

  public JsonNode get(String path) throws IOException, InterruptedException {
    return send(path, HttpRequest.newBuilder());
  }

  public JsonNode post(String path, Object body) throws IOException, InterruptedException {
    return send(
        path,
        HttpRequest.newBuilder()
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofByteArray(Wire.MAPPER.writeValueAsBytes(body))));
  }

  private JsonNode send(String path, HttpRequest.Builder request)
      throws IOException, InterruptedException {
    request.uri(server.url().resolve(path)).header("Authorization", "Bearer " + server.token());
    HttpResponse<byte[]> response =
        http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    JsonNode answer = Wire.MAPPER.readTree(response.body());
    if (response.statusCode() / 100 != 2) {
      throw new IllegalStateException(path + " was refused: " + answer);
    }
    return answer;
  }

  @Override
  public void close() {
    http.close();
    server.close();
    node.close();
  }
}
