package dev.belay.provisioner.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * One call to an {@link Endpoint}. The path is a constant template; each {@code {}} in it takes one
 * value, encoded so that it cannot leave its path segment.
 */
public final class Request {
  final String method;
  final String path;
  final List<String> secrets = new ArrayList<>();
  private final List<String> query = new ArrayList<>();
  private int[] tolerated = {};
  String accept = "application/json";
  @Nullable String contentType;
  byte[] body = {};

  private Request(String method, String template, Object... values) {
    String[] parts = template.split("\\{}", -1);
    if (parts.length != values.length + 1) {
      throw new IllegalArgumentException(template + " does not take " + values.length + " values");
    }
    StringBuilder path = new StringBuilder(parts[0]);
    for (int i = 0; i < values.length; i++) {
      path.append(segment(values[i].toString())).append(parts[i + 1]);
    }
    this.method = method;
    this.path = path.toString();
  }

  public static Request get(String template, Object... values) {
    return new Request("GET", template, values);
  }

  public static Request post(String template, Object... values) {
    return new Request("POST", template, values);
  }

  public static Request put(String template, Object... values) {
    return new Request("PUT", template, values);
  }

  public static Request patch(String template, Object... values) {
    return new Request("PATCH", template, values);
  }

  public static Request delete(String template, Object... values) {
    return new Request("DELETE", template, values);
  }

  /** Adds a query parameter. The name is a constant; the value is encoded. */
  public Request query(String name, Object value) {
    query.add(name + "=" + encode(value.toString()));
    return this;
  }

  /** Sends a JSON tree, map, list or record. */
  public Request json(Object value) {
    return body("application/json; charset=utf-8", JsonMapper.shared().writeValueAsBytes(value));
  }

  public Request form(Map<String, String> fields) {
    String form =
        fields.entrySet().stream()
            .map(field -> encode(field.getKey()) + "=" + encode(field.getValue()))
            .collect(Collectors.joining("&"));
    return body("application/x-www-form-urlencoded", form.getBytes(UTF_8));
  }

  public Request body(String contentType, byte[] body) {
    this.contentType = contentType;
    this.body = body;
    return this;
  }

  public Request accept(String mediaType) {
    this.accept = mediaType;
    return this;
  }

  /** Statuses outside 2xx that the caller handles itself; any other fails the call. */
  public Request tolerate(int... statuses) {
    this.tolerated = statuses;
    return this;
  }

  /** Names secrets that the body carries, so that an error which echoes them does not. */
  public Request concealing(Iterable<String> values) {
    values.forEach(secrets::add);
    return this;
  }

  boolean accepts(int status) {
    return status / 100 == 2 || Arrays.stream(tolerated).anyMatch(other -> other == status);
  }

  String target() {
    return query.isEmpty() ? path : path + "?" + String.join("&", query);
  }

  /** The text as it may stand anywhere in a URL. */
  public static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private static String segment(String value) {
    // Servers resolve these even when percent-encoded, and the call would hit the parent resource.
    if (value.isEmpty() || value.equals(".") || value.equals("..")) {
      throw new IllegalArgumentException("'" + value + "' cannot name a resource in a URL");
    }
    return encode(value);
  }

  @Override
  public String toString() {
    return (method + " " + path).strip();
  }
}
