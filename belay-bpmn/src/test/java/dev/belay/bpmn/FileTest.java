package dev.belay.bpmn;

import static dev.belay.bpmn.Xml.file;
import static dev.belay.bpmn.Xml.path;
import static dev.belay.bpmn.Xml.read;
import static dev.belay.bpmn.Xml.task;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.Execution;
import dev.belay.ExecutionStatus;
import dev.belay.StepStatus;
import dev.belay.StepSummary;
import dev.belay.TopologyValidationException;
import dev.belay.test.TestOrchestrator;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as modelers and editors save them, and the limits on them. */
class FileTest {
  private static final String GREETING = "Grüße, 世界";
  private static final String PLAIN =
      file(
          "p",
          "<startEvent id='start'/>",
          """
          <serviceTask id='a' flowable:class='work'><extensionElements>
            <flowable:field name='text'>
              <flowable:string><![CDATA[%s
          ${not an expression}]]></flowable:string>
            </flowable:field>
          </extensionElements></serviceTask>"""
              .formatted(GREETING),
          path("start", "a"));

  private static Execution run(BpmnBuilder process, Map<String, ?> input) {
    try (TestOrchestrator belay = new TestOrchestrator(process.build())) {
      return belay.run(process.name(), input);
    }
  }

  private static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8,UTF-8,false",
    "UTF-8,utf-8,true",
    "UTF-16LE,UTF-16,true",
    "UTF-16BE,UTF-16,true",
    "UTF-16LE,UTF-8,true",
    "UTF-8,UTF-16,true",
    "UTF-16LE,UTF-16,false",
    "GB18030,GB18030,false"
  })
  void encodingsMarksAndLineEndsChangeNothing(String saved, String declared, boolean mark) {
    String text = (mark ? "\uFEFF" : "") + PLAIN.replace("UTF-8", declared).replace("\n", "\r\n");

    Execution execution =
        run(
            read(text.getBytes(Charset.forName(saved))).handler("work", task -> task.field("text")),
            Map.of());

    assertThat(execution.result("a", String.class)).isEqualTo(GREETING + "\n${not an expression}");
  }

  @Test
  void aFileThatIsNotInItsDeclaredEncodingIsRefusedRatherThanMisread() {
    assertThatThrownBy(() -> read(PLAIN.getBytes(Charset.forName("windows-1252"))))
        .isInstanceOf(TopologyValidationException.class)
        .hasMessageContainingAll("test.bpmn", "UTF-8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"camunda", "flowable"})
  void aModelersFileRuns(String modeler) {
    BpmnBuilder process =
        BpmnBuilder.fromResource("/processes/" + modeler + ".bpmn")
            .handler("review", task -> task.field("level"));

    assertThat(run(process, Map.of("amount", 500)).result("review", String.class))
        .isEqualTo("strict");
    assertThat(run(process, Map.of("amount", 5)).steps())
        .filteredOn(step -> step.id().equals("review"))
        .extracting(StepSummary::status)
        .containsExactly(StepStatus.SKIPPED);
  }

  @Test
  void noEntityIsRead(@TempDir Path folder) throws IOException {
    Path other = Files.writeString(folder.resolve("other.txt"), "private");
    String doctype =
        "<!DOCTYPE definitions [<!ENTITY e SYSTEM '%s'>]><definitions ".formatted(other.toUri());

    assertThatThrownBy(
            () ->
                read(
                    utf8(
                        PLAIN
                            .replace("<definitions ", doctype)
                            .replace("<![CDATA[", "&e;<![CDATA["))))
        .isInstanceOf(TopologyValidationException.class)
        .hasMessageContaining("DOCTYPE")
        .hasMessageNotContaining("private");
  }

  @Test
  void aFilePastALimitIsRefused() {
    InputStream endless =
        new InputStream() {
          @Override
          public int read() {
            return ' ';
          }
        };

    assertThatThrownBy(() -> BpmnBuilder.allFrom(endless, "endless"))
        .hasMessageContaining("limit of 4 MiB");
    assertThatThrownBy(() -> read(utf8(file("p", "<a>".repeat(100_000) + "</a>".repeat(100_000)))))
        .hasMessageContainingAll("depth", "64");
    assertThatThrownBy(() -> read(utf8(file("p", task("a").repeat(5_001)))))
        .hasMessageContaining("5001 elements; the limit is 5000");
    assertThatThrownBy(() -> read(utf8(file("p", "<a/>".repeat(1_000_000)))))
        .hasMessageContaining("limit of 200000 XML elements and attributes");
  }

  @Test
  void theLongestProcessRuns() {
    String[] nodes =
        IntStream.range(0, 2_500).mapToObj(i -> i == 0 ? "start" : "g" + i).toArray(String[]::new);
    String gateways =
        Stream.of(nodes)
            .skip(1)
            .map(id -> "<exclusiveGateway id='" + id + "'/>")
            .collect(Collectors.joining());

    assertThat(run(Xml.process(gateways, path(nodes)), Map.of()).status())
        .isEqualTo(ExecutionStatus.COMPLETED);
  }

  @Test
  void whatIsNoProcessSaysWhy(@TempDir Path folder) {
    assertThatThrownBy(() -> read(new byte[0])).hasMessageContaining("test.bpmn: line 1");
    assertThatThrownBy(() -> read(utf8("<definitions/>")))
        .hasMessageContaining("not the <definitions> of BPMN 2.0");
    assertThatThrownBy(() -> read(utf8(file("p"))))
        .hasMessageContaining("no process with any element");
    assertThatThrownBy(() -> BpmnBuilder.fromFile(folder.resolve("gone.bpmn")))
        .hasMessageContaining("gone.bpmn");
    assertThatThrownBy(() -> BpmnBuilder.fromResource("gone.bpmn"))
        .hasMessageContaining("not on the class path");
  }

  @Test
  void aFileMayHoldSeveralProcessesAndPoolsThatAreNotExecutable(@TempDir Path folder)
      throws IOException {
    String more =
        "<process id='q' isExecutable='true'><startEvent id='s'/></process><process id='customer'><userTask id='u'/></process></definitions>";
    Path file =
        Files.writeString(folder.resolve("two.bpmn"), PLAIN.replace("</definitions>", more));

    assertThat(BpmnBuilder.allFrom(Files.newInputStream(file), "two"))
        .extracting(BpmnBuilder::name)
        .containsExactly("p", "q");
    assertThatThrownBy(() -> BpmnBuilder.fromFile(file))
        .hasMessageContaining("2 executable processes");
  }
}
