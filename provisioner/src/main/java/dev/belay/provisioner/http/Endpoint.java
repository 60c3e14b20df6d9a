package dev.belay.provisioner.http;

import dev.belay.provisioner.command.CommandFailure;
import dev.belay.provisioner.command.Resource;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** One outside system's HTTP API. Safe for use by many threads. */
public final class Endpoint implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Endpoint.class);

  private final String system;
  private final URI base;
  private final @Nullable Credentials credentials;
  private final Transport transport;
  private final HttpClient client;

  /**
   * Opens no connection yet.
   *
   * @param system the name that messages use, such as {@code GeoServer}
   * @param baseUrl what every request's path is appended to
   */
  public Endpoint(
      String system, String baseUrl, @Nullable Credentials credentials, Transport transport) {
    this.system = system;
    this.base = Urls.base("The address of " + system, baseUrl);
    this.credentials = credentials;
    this.transport = transport;
    this.client = transport.newClient();
  }

  /**
   * Sends the request and reads the whole answer.
   *
   * @param resource what the call is about, for messages
   * @throws CommandFailure unless the status is 2xx or one that the request tolerates. It is
   *     transient for a timeout, a broken connection, 408, 429 and 5xx
   */
  public Response send(Resource resource, Request request) {
    String sent = credentials == null ? null : credentials.value();
    Response response = exchange(resource, request, sent);
    if (response.status() == 401 && credentials != null && credentials.renewable()) {
      response = exchange(resource, request, credentials.renew(sent));
    }
    if (!request.accepts(response.status())) {
      throw response.failure();
    }
    return response;
  }

  /** The JSON answer, or nothing for a 404. */
  public Optional<JsonNode> find(Resource resource, Request request) {
    Response response = send(resource, request.tolerate(404));
    return response.status() == 404 ? Optional.empty() : Optional.of(response.json());
  }

  private Response exchange(Resource resource, Request request, @Nullable String authorization) {
    HttpRequest.Builder http =
        HttpRequest.newBuilder(URI.create(base + request.target()))
            .header("Accept", request.accept)
            .method(request.method, BodyPublishers.ofByteArray(request.body));
    if (request.contentType != null) {
      http.header("Content-Type", request.contentType);
    }
    List<String> secrets = new ArrayList<>(request.secrets);
    if (credentials != null && authorization != null) {
      http.header(credentials.header(), authorization);
      secrets.add(authorization);
      secrets.addAll(credentials.secrets());
    }
    Failures failures = new Failures(system, resource, request, secrets);
    BoundedBody body = new BoundedBody();
    // The client's own request timeout ends with the headers, so a stalled body would hang.
    Future<HttpResponse<byte[]>> pending = client.sendAsync(http.build(), head -> body);
    try {
      HttpResponse<byte[]> answer =
          pending.get(transport.timeout().toNanos(), TimeUnit.NANOSECONDS);
      LOG.debug("{} {}: {}", system, request, answer.statusCode());
      return new Response(failures, answer);
    } catch (TimeoutException e) {
      pending.cancel(true);
      throw failures.temporary("no answer within " + transport.timeout().toMillis() + " ms");
    } catch (InterruptedException e) {
      pending.cancel(true);
      Thread.currentThread().interrupt();
      throw failures.temporary("interrupted while waiting for the answer");
    } catch (ExecutionException e) {
      throw body.overflowed()
          ? failures.permanent("the answer is larger than " + BoundedBody.LIMIT_MIB + " MiB")
          : broken(failures, e);
    }
  }

  private CommandFailure broken(Failures failures, ExecutionException failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof CertificateException) {
        return failures.permanent(
            "the TLS certificate of " + base.getHost() + " is not trusted: " + cause.getMessage());
      }
      if (cause instanceof ConnectException) {
        return failures.temporary("cannot connect to " + base.getAuthority());
      }
    }
    return failures.temporary("the connection broke: " + failure.getMessage());
  }

  /** Abandons calls under way. */
  @Override
  public void close() {
    client.shutdownNow();
  }
}
