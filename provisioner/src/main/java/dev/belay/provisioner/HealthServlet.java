package dev.belay.provisioner;

import dev.belay.operations.Operations;
import dev.belay.spring.KafkaLifecycle;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Answers probes. It needs no sign-in, so it says what is down and leaves the reason to the log.
 */
@SuppressWarnings("serial") // A servlet is never serialized.
final class HealthServlet extends HttpServlet {
  static final String LIVE = "/health/live";
  static final String[] PATHS = {"/health", "/health/ready", LIVE};

  private final Operations operations;
  private final KafkaLifecycle feed;

  HealthServlet(Operations operations, KafkaLifecycle feed) {
    this.operations = operations;
    this.feed = feed;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Map<String, Boolean> checks = new TreeMap<>();
    if (request.getServletPath().equals(LIVE)) {
      checks.put("consumer", !feed.hasDied());
    } else {
      checks.put("triggers", feed.isRunning() && feed.problem().isEmpty());
      checks.put("store", feed.isRunning() && operations.health().up());
    }
    boolean up = !checks.containsValue(false);
    ObjectNode body = JsonMapper.shared().createObjectNode().put("status", word(up));
    checks.forEach((name, passed) -> body.put(name, word(passed)));
    response.setStatus(up ? HttpServletResponse.SC_OK : HttpServletResponse.SC_SERVICE_UNAVAILABLE);
    response.setContentType("application/json");
    response.getOutputStream().write(JsonMapper.shared().writeValueAsBytes(body));
  }

  private static String word(boolean up) {
    return up ? "UP" : "DOWN";
  }
}
