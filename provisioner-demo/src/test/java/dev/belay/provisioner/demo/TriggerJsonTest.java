package dev.belay.provisioner.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.provisioner.trigger.Trigger;
import dev.belay.provisioner.trigger.TriggerJson;
import dev.belay.provisioner.trigger.UnusableTriggerException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class TriggerJsonTest {
  private static final String CREATE = Dataset.example("trigger-create");
  private static final Dataset DATASET = new Dataset(Dataset.EXAMPLE_ID);

  private static Trigger read(Object json) {
    return TriggerJson.read(json.toString().getBytes(UTF_8));
  }

  private static void assertRefused(byte[] value, String reason) {
    assertThatThrownBy(() -> TriggerJson.read(value))
        .isInstanceOf(UnusableTriggerException.class)
        .hasMessageContaining(reason)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource({
    "create,CREATE",
    "create-form-b,CREATE",
    "update,UPDATE",
    "unrelease,UNRELEASE",
    "delete,DELETE"
  })
  void eachExampleSurvivesWritingAndReading(String name, String kind) {
    Trigger trigger = read(Dataset.example("trigger-" + name));

    assertThat(trigger.kind()).isEqualTo(kind);
    assertThat(trigger.workspace()).isEqualTo("ds_3f6c1a52_8d47_4b0e_9a15_7c2e5d90b4a1");
    assertThat(TriggerJson.read(TriggerJson.write(trigger))).isEqualTo(trigger);
  }

  @Test
  void aTriggerAsWindowsSavesItIsTheSameTrigger() {
    Trigger clean = read(CREATE);

    assertThat(read("\uFEFF" + CREATE.replace("\n", "\r\n") + "\r\n\r\n")).isEqualTo(clean);
    assertThat(TriggerJson.read(("\uFEFF" + CREATE).getBytes(StandardCharsets.UTF_16LE)))
        .isEqualTo(clean);
    assertThat(
            read(
                CREATE
                    .replace(DATASET.id, DATASET.id.toUpperCase(Locale.ROOT))
                    .replace("\"namedApis\"", "\"NamedApis\"")))
        .isEqualTo(clean);
    assertRefused(
        CREATE.replace("River gauges", "Pegel Süd").getBytes(StandardCharsets.ISO_8859_1), "UTF-8");
  }

  @Test
  void nullIsTheSameAsAbsent() {
    ObjectNode withNulls = DATASET.trigger("create").putNull("layers").putNull("description");
    withNulls.withArray("/namedApis").addNull();

    assertThat(read(withNulls))
        .isEqualTo(read(DATASET.trigger("create").without(List.of("layers", "description"))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      /sagaType | null | sagaType must be
      /datasetId | "../routes" | datasetId must be a UUID, not '../routes'
      /datasetName | " " | datasetName is missing
      /datasetName | {} | datasetName must be a string
      /datasinks | null | datasinks is missing
      /datasinks/0/type | "postgis" | datasinks[0].type must be POSTGIS or FROST, not 'postgis'
      /datasinks/0/configuration/readRole | {"password": "hunter2"} | datasinks[0].configuration.readRole.password must be encrypted
      /datasources | [{"dsn": "postgres://ada:hunter2@db/x"}] | datasources[0].dsn holds a password
      /datasources | [{"dsn": "host=db password=hunter2"}] | datasources[0].dsn holds a password
          /datasources | [{"url": "https://ada:hunter2@feed.example"}] | datasources[0].url holds a password
          /datasources | [{"auth": {"Password": "hunter2"}}] | datasources[0].auth.Password must be encrypted
          /namedApis/0/slug | "a/*" | namedApis[0].slug must be up to 32
      /namedApis/0/slug | "map" | namedApis has 'map' twice
      /layers/0/layerName | null | layers[0].layerName is missing
      /layers/0/nativeBoundingBox/minX | "7,1" | layers[0].nativeBoundingBox.minX must be a number
      /layers/0/nativeBoundingBox/minX | null | layers[0].nativeBoundingBox.minX must be a number
      /layers/0/nativeBoundingBox/minX | "NaN" | layers[0].nativeBoundingBox.minX must be a number
          /layers/0/latLonBoundingBox | {"minX": 7, "minY": 51, "maxX": 8} | layers[0].latLonBoundingBox.maxY must be a number
          /styles/0/sldContent | null | styles[0].sldContent is missing
      /dataPipelines/0/action | "add" | dataPipelines[0].action must be one of [ADD, UPDATE, DELETE]
      /dataPipelines/0/action | "DELETE" | must be ADD in a DATASET_CREATE
      /dataPipelines/0/data | null | dataPipelines[0].data must be a graph
      /dataPipelines/0/id | "7" | dataPipelines[0].id must be a UUID
      """)
  void aRefusalNamesTheField(String pointer, String value, String reason) {
    ObjectNode trigger = DATASET.trigger("create");
    int last = pointer.lastIndexOf('/');
    ((ObjectNode) trigger.at(pointer.substring(0, last)))
        .set(pointer.substring(last + 1), JsonMapper.shared().readTree(value));

    assertRefused(trigger.toString().getBytes(UTF_8), reason);
  }

  @Test
  void aDeleteIsNotRefusedForAPasswordButDropsIt() {
    ObjectNode trigger = DATASET.trigger("delete");
    trigger
        .withObject("/datasinks/0/configuration/readRole")
        .put("name", "reader")
        .put("password", "hunter2");

    trigger.withObject("/datasinks/0/configuration").put("Password", "hunter2");
    trigger.withObject("/datasinks/0/dataStructure/properties/password").put("title", "a column");

    assertThat(read(trigger).toString()).contains("reader", "a column").doesNotContain("hunter2");
  }

  @Test
  void whatIsAmbiguousOrPastALimitIsRefused() {
    assertRefused((CREATE + CREATE).getBytes(UTF_8), "not one JSON object");
    assertRefused(
        CREATE.replaceFirst("\\{", "{\"datasetId\": \"other\",").getBytes(UTF_8),
        "unique field names");
    assertRefused("{\"password\": hunter2}".getBytes(UTF_8), "line 1, column");
    assertRefused(
        (CREATE + " ".repeat(TriggerJson.MAX_BYTES)).getBytes(UTF_8), "the limit is 2097152");
    assertRefused(
        "{\"a\":".repeat(TriggerJson.MAX_DEPTH + 1).getBytes(UTF_8), "nested deeper than 100");
  }
}
