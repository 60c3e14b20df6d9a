package dev.belay.internal.front;

import static dev.belay.ExecutionStatus.COMPLETED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.belay.Definition;
import dev.belay.Execution;
import dev.belay.InvalidInputException;
import dev.belay.Orchestrator;
import dev.belay.StartOptions;
import dev.belay.UnknownExecutionException;
import dev.belay.saga.SagaBuilder;
import dev.belay.workflow.WorkflowBuilder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.json.JsonMapper;

/** A field that the sender forgot or misspelt must not be read as 0 or false. */
class IncompleteValuesTest extends OnMemoryStore {
  record Line(String item, long cents, Integer discount) {}

  record Basket(List<Line> lines) {}

  record Decision(String manager, boolean approved) {}

  private static Definition reading(Class<?> type) {
    SagaBuilder saga = SagaBuilder.saga("read").requireInput(type);
    saga.step("echo", Object.class).handler(ctx -> ctx.input(type));
    return saga.build();
  }

  @Test
  void aStartThatLacksAPrimitiveAtAnyDepthIsRefusedAndStoresNothing() {
    register(reading(Basket.class));
    Object input = Map.of("lines", List.of(Map.of("item", "rope", "cent", 5)));

    assertThatThrownBy(() -> belay.start("read", input, StartOptions.id("b-1")))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("Cannot start 'read'", "$.lines[0].cents", "Missing");
    assertThatThrownBy(() -> belay.get("b-1")).isInstanceOf(UnknownExecutionException.class);
  }

  record Address(String city) {
    Address {
      Objects.requireNonNull(city, "An address needs a city.");
    }
  }

  @Test
  void aRecordsConstructorCanRefuseAStart() {
    register(reading(Address.class));

    assertThatThrownBy(() -> belay.start("read", Map.of("town", "Oslo")))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("An address needs a city.");
  }

  @Test
  void otherComponentsMayBeLeftOutAndUnknownFieldsAreIgnored() {
    register(reading(Line.class));

    Execution read = finish("read", Map.of("cents", 0, "colour", "red"));

    assertThat(read.result("echo", Line.class)).isEqualTo(new Line(null, 0, null));
  }

  @Test
  void anotherRecordIsNotTakenForASignalsPayload() {
    WorkflowBuilder flow = WorkflowBuilder.workflow("approval");
    flow.step("approve", Decision.class)
        .waitForSignal("decision", Decision.class)
        .handler(ctx -> ctx.signal("decision", Decision.class));
    register(flow.build());
    Execution waiting = belay.start("approval", null);
    String id = waiting.correlationId();

    assertThatThrownBy(() -> belay.signal(id, "decision", new Line("rope", 5, null)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("The payload of signal 'decision'", "$.approved");

    belay.signal(id, "decision", new Decision("grace", true));
    assertThat(end(waiting).result("approve", Decision.class).approved()).isTrue();
  }

  @Test
  void aStoredValueStillBindsToARecordThatHasGainedAPrimitive() {
    SagaBuilder saga = SagaBuilder.saga("grown");
    saga.step("old", Object.class).handler(ctx -> Map.of("item", "rope"));
    saga.step("new", Line.class).dependsOn("old").handler(ctx -> ctx.result("old", Line.class));
    register(saga.build());

    assertThat(finish("grown", null).result("new", Line.class))
        .isEqualTo(new Line("rope", 0, null));
  }

  @JsonInclude(Include.NON_DEFAULT)
  record Sparse(int count) {}

  record SparseField(@JsonInclude(Include.NON_DEFAULT) int count) {}

  record Ignored(String item, @JsonIgnore int count) {}

  @JsonIgnoreProperties("count")
  record IgnoredByName(String item, int count) {}

  record OwnAccessor(@JsonInclude(Include.NON_DEFAULT) int count) {
    @Override
    public int count() {
      return count;
    }
  }

  record Defaulted(int count) {
    @JsonCreator
    Defaulted(@JsonProperty("count") int count) {
      this.count = Math.max(1, count);
    }
  }

  @Test
  void aRecordWithACreatorDecidesWhatItNeeds() {
    register(reading(Defaulted.class));

    assertThat(finish("read", Map.of()).result("echo", Defaulted.class).count()).isEqualTo(1);
  }

  @Test
  void aChildTakesAStoredInputThatLacksAPrimitiveWhichItsRecordHasGained() {
    WorkflowBuilder parent = WorkflowBuilder.workflow("parent");
    parent.step("child").child("read", ctx -> ctx.input(Map.class));
    register(parent.build(), reading(Line.class));

    assertThat(finish("parent", Map.of("item", "rope")).status()).isEqualTo(COMPLETED);
  }

  static Stream<Object> recordsThatLeaveAPrimitiveOut() {
    return Stream.of(
        new Sparse(0),
        new OwnAccessor(0),
        new SparseField(0),
        new Ignored("a", 0),
        new IgnoredByName("a", 0));
  }

  @ParameterizedTest
  @MethodSource("recordsThatLeaveAPrimitiveOut")
  void aRecordAlwaysFitsItsOwnType(Object record) {
    register(reading(record.getClass()));

    assertThat(finish("read", record).status()).isEqualTo(COMPLETED);
  }

  @Test
  void aMapperThatLeavesZerosOutReadsWhatItWrote() {
    JsonMapper sparse =
        JsonMapper.builder()
            .changeDefaultPropertyInclusion(rule -> rule.withValueInclusion(Include.NON_DEFAULT))
            .build();
    belay =
        Orchestrator.builder()
            .store("memory:")
            .jsonMapper(sparse)
            .register(reading(Line.class))
            .build();

    assertThat(finish("read", new Line("rope", 0, null)).status()).isEqualTo(COMPLETED);
  }
}
