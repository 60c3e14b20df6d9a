package dev.belay.provisioner.nifi;

import static dev.belay.provisioner.nifi.Pipelines.LEVELS;
import static dev.belay.provisioner.nifi.Pipelines.MAPPING;
import static dev.belay.provisioner.nifi.Pipelines.SOURCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.belay.provisioner.command.CommandFailure;
import dev.belay.provisioner.fakes.FakeNifi;
import dev.belay.provisioner.http.Draft;
import dev.belay.provisioner.http.Rig;
import dev.belay.provisioner.nifi.flow.Flow;
import dev.belay.provisioner.nifi.flow.FlowCompiler;
import dev.belay.provisioner.nifi.flow.Secret;
import dev.belay.provisioner.secrets.Secrets;
import dev.belay.provisioner.trigger.Release;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** What cannot be deployed is refused by name, before NiFi is called. */
class NifiCheckTest {
  private static final FakeNifi FAKE = new FakeNifi();
  private static final Rig RIG = Pipelines.rig(FAKE.settings()::get);
  private static final String GRAPH = "/dataPipelines/0/data";
  private static final Draft MQTT = Pipelines.levels("create");
  private static final Draft SQL =
      MQTT.with(
          SOURCE, json("{'connectionType':'sql','dsn':'postgres://db:5432/water','table':'t'}"));

  @AfterAll
  static void close() {
    assertThat(FAKE.calls()).isEmpty();
    RIG.close();
    FAKE.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          connectionType   | 'http'                    | A source of type 'http' is not supported
          tls              | {'enabled':true}          | MQTT over TLS is not supported
          tls              | {'Enabled':'True'}        | MQTT over TLS is not supported
          tls              | {'enabled':'yes'}         | 'enabled' must be true or false
          tls              | true                      | 'tls' must be an object
          urls             | ['mqtts://broker:8883']   | MQTT over TLS is not supported
          urls             | ['mqtt://u:hunter2@b:1']  | without user or password
          urls             | 'mqtt://b:1'              | must be a list
          urls             | ['mqtt://a','ws://b']     | A mix of
          topics           | ['a','b']                 | 2 topics instead of one
          topics           | ['a/#/b']                 | not an MQTT topic filter
          topics           | ['${HOME}']               | which NiFi would evaluate
          user             | '#{secret}'               | which NiFi would evaluate
          client_id        | '${hostname()}'           | which NiFi would evaluate
          user             | null                      | both 'user' and 'password'
          password         | 'hunter2'                 | is not encrypted
          password         | 'ENC(hunter2)'            | not a valid ENC
          qos              | 3                         | The qos '3'
          qos              | 3.0                       | The qos '3' is
          qos              | 1.5                       | The qos '1.5'
          protocol_version | '4'                       | The protocol_version '4'
          keepalive        | '500ms'                   | like 30s
          """)
  void refusesAnMqttSource(String field, String value, String cause) {
    assertRefused(MQTT.with(SOURCE + "/" + field, json(value)), cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          driver         | 'mysql'                           | The SQL driver 'mysql'
          dsn            | 'postgres://u:hunter2@db/water'   | no password
          dsn            | 'postgres://db/w?socketFactory=x' | no parameter but sslmode
          table          | null                              | 'table' is missing
          table          | '${t}'                            | which NiFi would evaluate
          where          | 'true; SELECT 1'                  | A semicolon
          Where          | 'true; SELECT 1'                  | A semicolon
          init_statement | 'SET a = 1'                       | with 'init_statement'
          prefix         | 'WITH'                            | with 'prefix'
          """)
  void refusesAnSqlSource(String field, String value, String cause) {
    assertRefused(SQL.with(SOURCE + "/" + field, json(value)), cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          $.operator | '$.list[*].a'                  | Arrays, wildcards and filters
          $.operator | '$..a'                         | is not a path
          $.operator | 'a'                            | is not a path
          $.operator | '$.${a}'                       | which NiFi would evaluate
          $.operator | {'op':'lookup'}                | The operation 'lookup'
          $.operator | {'op':'toInt'}                 | needs 'input'
          $.operator | {'op':'concat','inputs':[]}    | needs a list
          $.operator | {'op':'toDate','input':'$.a','pattern':'bb'} | is no date pattern
          $.operator | {'op':'toDateTime','input':'$.a','pattern':'HH z'} | A time zone other than
          $.a.b      | '$.a'                          | The nested target
          $.unknown  | '$.a'                          | no column of 'gauge_levels'
          operator   | '$.a'                          | Two rules write 'operator'
          """)
  void refusesARule(String target, String rule, String cause) {
    assertRefused(MQTT.with(MAPPING + "/fields/" + target, json(rule)), cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /nodes/2/kind       | 'filter'                     | Node 'n-map' of kind 'filter'
          /nodes/2/kind       | 'sink'                       | The path is 'source sink sink'
          /nodes/2/id         | 'n-in'                       | Two nodes have the id
          /nodes/1/sourceRef  | 'urn:other'                  | does not contain 'urn:other'
          /nodes/2/mappingRef | 'urn:other'                  | does not contain 'urn:other'
          /nodes/3/sinkRef    | 'urn:other'                  | does not contain 'urn:other'
          /nodes              | [{'id':'a','type':'source'}] | The oldest form
          /nodes              | []                           | has 0 nodes
          /edges/3/target     | 'n-in'                       | form a loop
          /edges/3/target     | 'n-map'                      | branch or join
          /edges/1/target     | 'n-end'                      | not connected
          /edges/1/target     | 'nowhere'                    | does not exist
          """)
  void refusesAGraph(String pointer, String value, String cause) {
    assertRefused(MQTT.with(GRAPH + pointer, json(value)), cause);
  }

  @Test
  void refusesPartsThatDoNotFitTogether() {
    String frost = MQTT.json().at("/datasinks/1/id").asString();

    assertRefused(MQTT.with(GRAPH + "/nodes/3/sinkRef", frost), "before a FROST sink");
    assertRefused(scheduled(MQTT, "0 0 * * * ?"), "A cron node before an MQTT source");
    assertRefused(scheduled(SQL, "*/5 * * * *"), "six fields");
    assertRefused(
        SQL.with("/datasinks/0/dataStructure/properties/gauge_id", Map.of()),
        "needs a primary key");
    assertRefused(
        MQTT.with(MAPPING + "/fields", Map.of("$.gauge_id", "$.a")), "required column 'level_cm'");
    assertRefused(MQTT.with("/datasinks/0/configuration/tableName", "a\"b"), "A double quote");
  }

  @Test
  void refusesDeepNesting() {
    String rule = "{'op':'toInt','input':".repeat(100) + "'$.a'" + "}".repeat(100);

    assertRefused(MQTT.with(MAPPING + "/fields/$.operator", json(rule)), "more than 8");
  }

  @Test
  void refusesAPasswordThatNifiWouldEvaluate() {
    String password = Pipelines.SECRETS.encrypt("hunter2${a}", Secrets.Purpose.SOURCE_PASSWORD);

    assertRefused(MQTT.with(SOURCE + "/password", password), "which NiFi would evaluate");
  }

  @Test
  void findsSinksByAnOldVersionAndWithoutAnId() {
    Draft draft = Draft.of("create");
    String old = draft.json().at(GRAPH + "/nodes/3/sinkRef").asString().replace("1.0.0", "0.9.0");
    Draft loose =
        draft
            .with(GRAPH + "/nodes/3/sinkRef", old)
            .with("/datasinks/1/id", json("null"))
            .with("/datasinks/1/configuration", json("null"));

    assertThatNoException().isThrownBy(() -> RIG.handler().check(loose.trigger()));
  }

  @Test
  void aTriggerWithAnyOnePartDamagedCompilesOrIsRefused() {
    Random random = new Random(Long.getLong("belay.seed", 9));
    List<String> values =
        List.of(
            "null", "''", "7", "true", "[]", "[null]", "{}", "'n-in'", "'${x}'", "{'op':'concat'}");
    int refused = 0;
    for (int i = 0; i < 500; i++) {
      Draft draft = random.nextBoolean() ? MQTT : SQL;
      ObjectNode damaged = draft.json().deepCopy();
      List<JsonNode> objects = new ArrayList<>();
      collectObjects(damaged.at(List.of(GRAPH, SOURCE, MAPPING).get(random.nextInt(3))), objects);
      ObjectNode object = (ObjectNode) objects.get(random.nextInt(objects.size()));
      List<String> fields = List.copyOf(object.propertyNames());
      object.set(
          fields.get(random.nextInt(fields.size())),
          json(values.get(random.nextInt(values.size()))));
      Release release = (Release) new Draft(damaged).trigger();
      try {
        assertThat(compile(release).contents().toString()).doesNotContain("${x}");
      } catch (IllegalArgumentException e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(100, 450);
  }

  @Test
  void theOrderOfNodesAndEdgesDoesNotChangeTheFlow() {
    Random random = new Random(Long.getLong("belay.seed", 9));
    for (int i = 0; i < 20; i++) {
      Draft shuffled = MQTT;
      for (String list : List.of(GRAPH + "/nodes", GRAPH + "/edges")) {
        List<JsonNode> elements = new ArrayList<>(MQTT.json().at(list).values());
        Collections.shuffle(elements, random);
        shuffled = shuffled.with(list, elements);
      }
      assertThat(compile((Release) shuffled.trigger()))
          .isEqualTo(compile((Release) MQTT.trigger()));
    }
  }

  @Test
  void aFlowGetsNoSettingButItsOwn() {
    Secret edited = new Secret("PostGIS", "Database User", "nifi.oidc.client-secret");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> edited.reveal(FAKE.settings()::get, Pipelines.SECRETS))
        .withMessageContaining("flows may not use");
  }

  private static Flow compile(Release release) {
    return new FlowCompiler(FAKE.settings()::get)
        .compile(release, release.dataPipelines().getFirst(), () -> "17");
  }

  private static void collectObjects(JsonNode node, List<JsonNode> objects) {
    if (node.isObject()) {
      objects.add(node);
    }
    node.forEach(child -> collectObjects(child, objects));
  }

  private static Draft scheduled(Draft draft, String cron) {
    return draft
        .with(GRAPH + "/nodes/0/kind", "cron")
        .with(GRAPH + "/nodes/0/cronExpression", cron);
  }

  private static void assertRefused(Draft draft, String cause) {
    CommandFailure failure = Rig.failureOf(() -> RIG.handler().check(draft.trigger()));

    assertThat(failure.isTransient()).isFalse();
    assertThat(failure.getMessage())
        .startsWith("NiFi, pipeline " + LEVELS)
        .contains(cause)
        .doesNotContain("hunter2");
  }

  private static JsonNode json(String text) {
    return JsonMapper.shared().readTree(text.replace('\'', '"'));
  }
}
