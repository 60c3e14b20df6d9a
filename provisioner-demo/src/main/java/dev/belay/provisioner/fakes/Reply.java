package dev.belay.provisioner.fakes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** A fake's answer. */
public final class Reply {
  final int status;
  final byte[] body;
  final Map<String, String> headers = new LinkedHashMap<>();

  private Reply(int status, byte[] body) {
    this.status = status;
    this.body = body;
  }

  public static Reply empty(int status) {
    return new Reply(status, new byte[0]);
  }

  public static Reply text(int status, String text) {
    return bytes(status, "text/plain; charset=utf-8", text.getBytes(UTF_8));
  }

  /** Answers with a JSON tree, map, list or record, as it is now. */
  public static Reply json(int status, Object value) {
    return bytes(status, "application/json", JsonMapper.shared().writeValueAsBytes(value));
  }

  public static Reply bytes(int status, String contentType, byte[] body) {
    return new Reply(status, body).header("Content-Type", contentType);
  }

  public Reply header(String name, String value) {
    headers.put(name, value);
    return this;
  }

  /** An exception that ends the call with this reply, from any depth of a route. */
  public RuntimeException refusal() {
    return new Refusal(this);
  }

  /** Ends the call with this status and text, unless the condition holds. */
  static void require(boolean condition, int status, String otherwise) {
    if (!condition) {
      throw text(status, otherwise).refusal();
    }
  }

  static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final transient Reply reply;

    private Refusal(Reply reply) {
      super("HTTP " + reply.status, null, false, false);
      this.reply = reply;
    }
  }
}
