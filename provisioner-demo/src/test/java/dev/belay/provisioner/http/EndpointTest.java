package dev.belay.provisioner.http;

import static dev.belay.provisioner.http.Rig.failureOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.belay.provisioner.command.CommandFailure;
import dev.belay.provisioner.command.Resource;
import dev.belay.provisioner.fakes.Call;
import dev.belay.provisioner.fakes.FakeServer;
import dev.belay.provisioner.fakes.Fault;
import dev.belay.provisioner.fakes.Reply;
import dev.belay.testbed.Jdk;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class EndpointTest {
  static final Resource THING = new Resource("thing", "one");
  static final String PASSWORD = "p\"ä&<ss/word";

  static final class Stub extends FakeServer {
    volatile Function<Call, Reply> answer = call -> Reply.empty(204);
    int tokens;

    Stub() {
      super("/api");
      on("GET", "/things/{}", call -> answer.apply(call));
      on(
          "POST",
          "/token",
          call ->
              call.form().get("client_secret").equals(PASSWORD)
                  ? Reply.json(200, Map.of("access_token", "jwt-" + ++tokens))
                  : Reply.text(400, "bad " + call.text()));
    }

    @Override
    protected boolean admits(Call call) {
      return true;
    }

    @Override
    protected Object state() {
      return tokens;
    }
  }

  @AutoClose final Stub stub = new Stub();

  @AutoClose
  final Endpoint endpoint =
      new Endpoint(
          "Stub", stub.url() + "/", Credentials.basic("user", PASSWORD), Transport.DEFAULT);

  static Response get(Endpoint endpoint) {
    return endpoint.send(THING, Request.get("/things/1"));
  }

  @Test
  void textStaysInItsSegmentAndParameter() {
    endpoint.send(THING, Request.get("/things/{}", Draft.HOSTILE).query("q", Draft.HOSTILE));
    var call = stub.calls().getLast();
    assertThat(call.part(0)).isEqualTo(Draft.HOSTILE);
    assertThat(call.query()).isEqualTo(Map.of("q", Draft.HOSTILE));
    assertThat(call.hasBasic("user", PASSWORD)).isTrue();
    for (String parent : List.of("", ".", "..")) {
      assertThatThrownBy(() -> Request.delete("/things/{}", parent))
          .hasMessageContaining("cannot name a resource");
    }
  }

  @Test
  void onlyTimeoutsThrottlingAndServerErrorsAreTransient() {
    for (int status : List.of(400, 401, 403, 404, 408, 409, 429, 500, 503)) {
      stub.answer = call -> Reply.text(status, "no\r\n luck");
      var failure = failureOf(() -> get(endpoint));
      assertThat(failure).hasMessage("Stub, thing one: GET /things/1: HTTP %d: no luck", status);
      assertThat(failure.isTransient()).isEqualTo(Set.of(408, 429, 500, 503).contains(status));
    }
  }

  @Test
  void silenceALostReplyAndAClosedPortAreTransient() {
    try (var impatient =
        new Endpoint("Stub", stub.url(), null, new Transport(Duration.ofMillis(100), true))) {
      stub.failAt(1, Fault.LOST_REPLY);
      assertThat(failureOf(() -> get(endpoint)))
          .hasMessageContaining("connection broke")
          .matches(CommandFailure::isTransient);
      stub.failWhen(call -> true, Fault.TIMEOUT);
      assertThat(failureOf(() -> get(impatient)))
          .hasMessageContaining("no answer within 100 ms")
          .matches(CommandFailure::isTransient);
    }
    stub.close();
    assertThat(failureOf(() -> get(endpoint)))
        .hasMessageContaining("cannot connect to")
        .matches(CommandFailure::isTransient);
  }

  @Test
  void theTimeoutCoversABodyThatStalls() throws Exception {
    try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        var impatient =
            new Endpoint(
                "Stub",
                "http://localhost:" + server.getLocalPort(),
                null,
                new Transport(Duration.ofMillis(300), true))) {
      var failure = CompletableFuture.supplyAsync(() -> failureOf(() -> get(impatient)));
      try (var socket = server.accept()) {
        socket
            .getOutputStream()
            .write("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n{".getBytes(UTF_8));
        assertThat(failure.get()).hasMessageContaining("no answer within");
      }
    }
  }

  @Test
  void aRedirectIsNotFollowed() {
    stub.answer = call -> Reply.empty(307).header("Location", stub.url() + "/things/2");
    assertThat(failureOf(() -> get(endpoint)))
        .hasMessageContaining("redirect")
        .matches(failure -> !failure.isTransient());
    assertThat(stub.calls()).hasSize(1);
  }

  @Test
  void anOversizedOrMalformedAnswerFailsForGood() {
    stub.answer = call -> Reply.bytes(200, "application/json", new byte[(16 << 20) + 1]);
    assertThat(failureOf(() -> get(endpoint)))
        .hasMessageContaining("larger than 16 MiB")
        .matches(failure -> !failure.isTransient());
    for (String body : List.of("<html>" + PASSWORD, "", "[]", "[".repeat(5000))) {
      stub.answer = call -> Reply.text(200, body);
      assertThat(failureOf(() -> get(endpoint).json()))
          .hasMessageContaining("the answer is not")
          .hasNoCause();
    }
  }

  @Test
  void anEchoedSecretIsMaskedInEverySpelling() {
    stub.answer =
        call ->
            Reply.text(
                500,
                String.join(
                    " | ",
                    PASSWORD,
                    JsonMapper.shared().writeValueAsString(PASSWORD),
                    Request.encode(PASSWORD),
                    "p&quot;ä&amp;&lt;ss/word",
                    call.header("Authorization"),
                    "carried",
                    "{\"client_secret\": \"a \\\"b\"}",
                    "passwd=other, port=1"));
    assertThat(
            failureOf(
                () ->
                    endpoint.send(THING, Request.get("/things/1").concealing(List.of("carried")))))
        .hasMessageEndingWith(
            "*** | \"***\" | *** | *** | *** | *** | {\"client_secret\": ***} | passwd=***, port=1");
  }

  @Test
  void cuttingALongErrorLeavesNoHalfOfASecret() {
    stub.answer = call -> Reply.text(500, "x".repeat(384) + PASSWORD.repeat(1000));
    assertThat(failureOf(() -> get(endpoint))).hasMessageEndingWith("x******…");
  }

  @Test
  void aTokenIsKeptUntilItIsRejectedAndThenRenewedOnce() {
    try (var tokens = new Endpoint("Login", stub.url() + "/token", null, Transport.DEFAULT);
        var api =
            new Endpoint(
                "Stub",
                stub.url(),
                Credentials.clientCredentials(tokens, "id", PASSWORD, null),
                Transport.DEFAULT)) {
      get(api);
      get(api);
      assertThat(stub.snapshot().asInt()).isEqualTo(1);
      stub.answer =
          call -> Reply.empty(call.header("Authorization").equals("Bearer jwt-2") ? 200 : 401);
      assertThat(get(api).status()).isEqualTo(200);
      stub.answer = call -> Reply.text(401, "expired " + call.header("Authorization").substring(7));
      assertThat(failureOf(() -> get(api))).hasMessageEndingWith("HTTP 401: expired ***");
      assertThat(stub.snapshot().asInt()).isEqualTo(3);
      assertThat(failureOf(Credentials.clientCredentials(tokens, "id", "wrong one", null)::value))
          .hasMessageContaining("Login")
          .hasMessageNotContaining("wrong");
    }
  }

  @Test
  void badSettingsAreRefusedWithoutBeingQuoted() {
    for (String url :
        List.of(
            "http://u:hush@localhost",
            "ftp://localhost/hush",
            "http://localhost/?hush",
            "localhost:1/hush",
            "http://localhost/ hush")) {
      assertThatThrownBy(() -> Urls.configured(key -> url, "frost.url"))
          .hasMessageContaining("frost.url")
          .hasMessageNotContaining("hush")
          .hasNoCause();
    }
    assertThatThrownBy(() -> Credentials.apiKey("X-Key", "hush\r\nX-Admin: 1"))
        .hasMessageContaining("X-Key")
        .hasMessageNotContaining("hush");
  }

  @Test
  void anUntrustedCertificateIsRefusedUnlessVerificationIsOff(@TempDir Path directory)
      throws Exception {
    var file = directory.resolve("server.p12");
    Jdk.selfSign(file, "changeit", "dns:localhost");
    var keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(
        KeyStore.getInstance(file.toFile(), "changeit".toCharArray()), "changeit".toCharArray());
    var context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    var server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(context));
    server.createContext("/", exchange -> exchange.sendResponseHeaders(204, -1));
    server.start();
    var url = "https://localhost:" + server.getAddress().getPort();
    try (var strict = new Endpoint("Stub", url, null, Transport.DEFAULT);
        var lax = new Endpoint("Stub", url, null, new Transport(Duration.ofSeconds(30), false))) {
      assertThat(failureOf(() -> get(strict)))
          .hasMessageContaining("is not trusted")
          .matches(failure -> !failure.isTransient());
      assertThat(get(lax).status()).isEqualTo(204);
    } finally {
      server.stop(0);
    }
  }
}
