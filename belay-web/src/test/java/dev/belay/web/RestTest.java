package dev.belay.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.ExecutionPattern;
import dev.belay.ExecutionStatus;
import dev.belay.Search;
import dev.belay.operations.Action;
import dev.belay.operations.ExecutionSummary;
import dev.belay.operations.Filter;
import dev.belay.operations.Listing;
import dev.belay.operations.Operations;
import dev.belay.operations.Start;
import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.SwaggerParseResult;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RestTest {
  private static Shop shop;
  private static ConsoleServer server;
  private static Operations local;
  private static Operations remote;

  @BeforeAll
  static void serve() {
    shop = new Shop();
    local = Operations.of(shop.belay);
    server = ConsoleServer.start(local, 0);
    remote = new RestOperations(server.url(), server.token());
  }

  @AfterAll
  static void stop() {
    server.close();
    shop.close();
  }

  private static Answer send(String method, String path, String body, String... headers)
      throws Exception {
    return Answer.to(
        method,
        server.url() + path,
        body,
        Stream.concat(Stream.of("Authorization", "Bearer " + server.token()), Stream.of(headers))
            .toArray(String[]::new));
  }

  @Test
  void aStartRepeatedWithItsIdempotencyKeyReturnsTheFirstExecution() throws Exception {
    String body =
        "{\"input\": {\"amount\": 12.50}, \"headers\": {\"tenant\": \"acme\"}, \"key\": \"k\"}";
    Answer first = send("POST", "/workflows/approval", body, "Idempotency-Key", "once");
    Answer again = send("POST", "/workflows/approval", body, "Idempotency-Key", "\"once\"");

    assertThat(first.at("/status")).isEqualTo("WAITING");
    assertThat(first.header("Location")).isEqualTo("/executions/once");
    assertThat(first.response().body()).contains("\"amount\":12.50", "\"tenant\":\"acme\"");
    assertThat(again.at("/startedAt")).isEqualTo(first.at("/startedAt"));
    assertThat(send("POST", "/workflows/approval", "{}", "Idempotency-Key", "once").at("/type"))
        .isEqualTo("urn:belay:id-conflict");
    assertThat(send("POST", "/workflows/approval", body).at("/type"))
        .isEqualTo("urn:belay:key-taken");
    assertThat(send("POST", "/workflows/approval", "", "Prefer", "respond-async").status())
        .isEqualTo(202);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      GET  | /executions?status=FAILD     |                | 400 | no status 'FAILD'
      GET  | /executions?state=FAILED     |                | 400 | no parameter 'state'
      GET  | /dlq?name=chekout            |                | 400 | chekout
      GET  | /executions/nobody           |                | 404 | nobody
      GET  | /nothing                     |                | 404 | no such path
      GET  | /console/Api.class           |                | 404 | no such file
      GET  | /tick                        |                | 405 | POST
      POST | /sagas/approval              |                | 400 | is a WORKFLOW
      POST | /sagas/checkout              | {"inptu": 1}   | 400 | unknown field 'inptu'
      POST | /sagas/checkout              | {"input": 1,   | 400 | line 1
      POST | /sagas/checkout              | {} {}          | 400 | line 1
      POST | /sagas/checkout              | {"key": "a", "key": "b"} | 400 | Duplicate
      POST | /sagas/checkout              | {"headers": {"a": null}} | 400 | not null
      POST | /dlq/any/retry               | {"force": true} | 400 | takes no body
      POST | /dlq/any/retry?force=yes     |                | 400 | true or false
      """)
  void aBadRequestIsAProblemThatNamesItsCause(
      String method, String path, String body, int status, String cause) throws Exception {
    Answer answer = send(method, path, body == null ? "" : body);

    assertThat(answer.status()).isEqualTo(status);
    assertThat(answer.header("Content-Type")).isEqualTo("application/problem+json");
    assertThat(answer.at("/detail")).contains(cause);
  }

  @Test
  void aBodyThatIsNotDeclaredAsJsonIsRefused() throws Exception {
    assertThat(
            send(
                    "POST",
                    "/sagas/checkout",
                    "{}",
                    "Content-Type",
                    "application/x-www-form-urlencoded")
                .status())
        .isEqualTo(415);
  }

  @Test
  void aBodyPastTheLimitIsRefusedBeforeItIsSent() throws Exception {
    assertThat(statusLine("POST /sagas/checkout", "localhost", "Content-Length: 5000000\r\n"))
        .contains("413");
  }

  @ParameterizedTest
  @ValueSource(strings = {"discount=50%", "city=K%F6ln"})
  void aQueryThatCannotBeDecodedIsTheCallersMistake(String attribute) throws Exception {
    assertThat(statusLine("GET /executions?attribute=" + attribute, "localhost", ""))
        .contains("400");
  }

  @Test
  void theClientTellsAWrongTokenFromAnOutageWhenItActs() {
    Operations stranger = new RestOperations(server.url(), "not-the-token");

    assertThatThrownBy(stranger::tick).hasMessageEndingWith("does not accept this token.");
    assertThatThrownBy(() -> stranger.signal("any", "decision", "yes", null))
        .hasMessageEndingWith("does not accept this token.");
  }

  @Test
  void theConsoleAnswersOnlyUnderLoopbacksNames() throws Exception {
    assertThat(statusLine("GET /overview", "localhost:1234", "")).contains("200");
    assertThat(statusLine("GET /overview", "rebound.example", "")).contains("403");
  }

  private static String statusLine(String request, String host, String more) throws IOException {
    try (Socket socket = new Socket(server.url().getHost(), server.url().getPort())) {
      socket
          .getOutputStream()
          .write(
              "%s HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\n%s\r\n"
                  .formatted(request, host, server.token(), more)
                  .getBytes(StandardCharsets.UTF_8));
      return new String(socket.getInputStream().readNBytes(12), StandardCharsets.UTF_8);
    }
  }

  @Test
  void everyEndpointNeedsTheToken() throws Exception {
    for (Endpoint endpoint : Api.ENDPOINTS) {
      String url = server.url() + Address.of(endpoint.path(), Map.of(), "a", "b");
      assertThat(Answer.to(endpoint.method(), url, "").status()).as(url).isEqualTo(401);
      assertThat(
              Answer.to(
                      endpoint.method(), url, "", "Authorization", "Bearer " + server.token() + "0")
                  .status())
          .as(url)
          .isEqualTo(401);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Sec-Fetch-Site,cross-site",
    "Sec-Fetch-Site,same-site",
    "Origin,https://other.example",
    "Origin,null"
  })
  void aPageOfAnotherOriginCannotAct(String header, String value) throws Exception {
    assertThat(send("POST", "/tick", "", header, value).at("/type"))
        .isEqualTo("urn:belay:cross-site");
    assertThat(send("POST", "/tick", "", "Origin", server.url().toString()).status())
        .isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain-1", "a/b", "..", "-", "50% off; #1?&+ \\ é😀"})
  void anyIdSurvivesTheWayThereAndBack(String id) {
    remote.start(
        ExecutionPattern.WORKFLOW, "approval", new Start(null, Map.of(), id, null, null, true));

    assertThat(remote.query(id, "stage")).isEqualTo("asked");
    assertThat(remote.act(id, Action.SUSPEND).status()).isEqualTo(ExecutionStatus.SUSPENDED);
    remote.act(id, Action.RESUME);
    remote.signal(id, "decision", "yes", id);
    assertThat(shop.belay.await(id, Shop.PATIENCE).result("decide", String.class)).isEqualTo("yes");
  }

  @Test
  void theClientSeesWhatTheNodeDoesAndRepairsThroughIt() {
    shop.start("checkout", "order-1");
    Filter filter =
        Filter.parse(
            Map.of(
                "name",
                List.of("checkout"),
                "status",
                List.of("ended"),
                "trouble",
                List.of("owed")));

    assertThat(remote.execution("order-1")).isEqualTo(local.execution("order-1"));
    assertThat(remote.history("order-1")).isEqualTo(local.history("order-1"));
    assertThat(remote.executions(filter)).isEqualTo(local.executions(filter));
    assertThat(remote.causes(filter)).isEqualTo(local.causes(filter));
    assertThat(remote.definitions()).isEqualTo(local.definitions());
    assertThat(remote.overview().nodes()).isEqualTo(local.overview().nodes());
    assertThatThrownBy(() -> remote.act("order-1", Action.RETRY))
        .hasMessageContaining("are not undone");
    assertThat(remote.act("order-1", Action.FORCE_RETRY).retryOf()).isEqualTo("order-1");
    assertThat(remote.act("order-1", Action.DELETE_DEAD_LETTER).deadLetter()).isNull();
  }

  @Test
  void theOpenApiDocumentIsValidAndDescribesTheRecords() throws Exception {
    Answer document = send("GET", "/openapi.json", "");
    SwaggerParseResult parsed =
        new OpenAPIV3Parser().readContents(document.response().body(), null, null);

    assertThat(parsed.getMessages()).isEmpty();
    assertThat(parsed.getOpenAPI().getPaths())
        .containsKeys("/tcc/{name}", "/executions/{id}/signals/{name}", "/dlq/{id}");
    assertThat(
            document.at("/components/schemas/ExecutionSummaryListing/properties/items/items/$ref"))
        .endsWith("/ExecutionSummary");
    assertThat(document.at("/components/schemas/ExecutionDetail/properties/key/anyOf/1/type"))
        .isEqualTo("null");
  }

  @Test
  void aTakenPortIsAClearError() {
    assertThatThrownBy(() -> ConsoleServer.start(local, server.url().getPort()))
        .hasMessageContaining("Cannot listen on port");
  }

  @Test
  void anUnreadableJournalIsNamedAndCostsNoOtherRow() {
    try (DamagedStore store = new DamagedStore()) {
      Operations remote = new RestOperations(store.server.url(), store.server.token());

      Listing<ExecutionSummary> page = remote.executions(Filter.all());
      assertThat(page.items())
          .extracting(ExecutionSummary::id)
          .containsExactlyInAnyOrder("first", "last");
      assertThat(page.unreadable())
          .extracting(Listing.Unreadable::id)
          .containsExactlyInAnyOrder("keyless", "garbled");
      assertThat(remote.deadLetters(Filter.all()).items()).hasSize(2);
      assertThat(remote.causes(Filter.all()).unreadable())
          .singleElement()
          .extracting(Listing.Unreadable::reason)
          .asString()
          .endsWith("'keyless' cannot be read. Its key is gone.");
      assertThat(remote.health().attention())
          .anyMatch(concern -> concern.advice().contains("'garbled' cannot be read"));
      assertThatThrownBy(() -> store.belay.search(Search.all()))
          .hasMessageContaining("cannot be read");
    }
  }
}
