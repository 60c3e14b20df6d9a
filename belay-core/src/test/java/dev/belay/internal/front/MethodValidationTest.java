package dev.belay.internal.front;

import static dev.belay.internal.front.Refusals.assertExactly;
import static dev.belay.internal.front.Refusals.problems;

import dev.belay.CorrelationId;
import dev.belay.Execution;
import dev.belay.FromStep;
import dev.belay.Header;
import dev.belay.Input;
import dev.belay.Item;
import dev.belay.OnStepComplete;
import dev.belay.Variable;
import dev.belay.internal.front.Refusals.Receipt;
import dev.belay.saga.OnSagaComplete;
import dev.belay.saga.OnSagaError;
import dev.belay.saga.Saga;
import dev.belay.saga.SagaStep;
import dev.belay.tcc.FromTry;
import dev.belay.tcc.OnTccComplete;
import dev.belay.workflow.ContinueAsNew;
import dev.belay.workflow.FromSignal;
import dev.belay.workflow.WaitForAll;
import dev.belay.workflow.WaitForSignal;
import dev.belay.workflow.Workflow;
import dev.belay.workflow.WorkflowQuery;
import dev.belay.workflow.WorkflowStep;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class MethodValidationTest {
  /** Any annotation of this name counts. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface Nullable {}

  @Saga(name = "undos")
  static class BadUndos {
    @SagaStep(compensate = "nowhere")
    void missing() {}

    @SagaStep(compensate = "overloaded")
    void ambiguous() {}

    @SagaStep(compensate = "takesText")
    void nothing() {}

    @SagaStep(compensate = "takesText")
    Receipt misfit() {
      return new Receipt("r", 1);
    }

    @SagaStep(compensate = "takesText", compensateOnFailure = true)
    String doubtful() {
      return "";
    }

    @SagaStep(compensationRetry = 2)
    void idle() {}

    void overloaded() {}

    void overloaded(String text) {}

    void takesText(String text) {}
  }

  @Test
  void refusesCompensationsThatCannotRun() {
    assertExactly(
        problems(new BadUndos()),
        "step 'missing': its compensation 'nowhere' is not a method",
        "step 'ambiguous': its compensation 'overloaded' names several methods",
        "step 'nothing': parameter 1 of BadUndos.takesText reads the step's result, but that step returns nothing",
        "step 'misfit': parameter 1 of BadUndos.takesText reads the step's result as java.lang.String, but it is",
        "step 'doubtful': it is compensated on failure",
        "step 'idle': it has settings for a compensation, but no compensation");
  }

  @Workflow(id = "reads")
  static class BadReads {
    @WorkflowStep
    Receipt root() {
      return new Receipt("r", 1);
    }

    @WorkflowStep(async = true)
    String background() {
      return "";
    }

    @WorkflowStep
    void silent() {}

    @WorkflowStep
    void stranger(@FromStep("root") Optional<Receipt> receipt) {}

    @WorkflowStep
    void lost(@FromStep("ghost") String value) {}

    @WorkflowStep(dependsOn = "root")
    void misfit(@FromStep("root") int value) {}

    @WorkflowStep(dependsOn = "background")
    void eager(@FromStep("background") String value) {}

    @WorkflowStep(dependsOn = "silent")
    void hopeful(@FromStep("silent") String value) {}

    @WorkflowStep(condition = "results.root.cents > 0")
    void guarded() {}

    @WorkflowStep(dependsOn = {"eager", "hopeful", "misfit"})
    void fine(
        @FromStep("background") Optional<String> a,
        @FromStep("silent") @Nullable String b,
        @FromStep("root") Map<String, Object> c) {}

    @WorkflowQuery
    String peek(@FromStep("nobody") String value) {
      return value;
    }

    @OnStepComplete(stepIds = {"root", "absent"})
    void report(String id, List<String> result) {}
  }

  @Test
  void refusesResultsThatCannotBeThereOrCannotFit() {
    assertExactly(
        problems(new BadReads()),
        "BadReads.stranger reads the result of step 'root', which it does not depend on",
        "step 'ghost', but there is no such step",
        "BadReads.misfit reads the result of step 'root' as int",
        "BadReads.eager reads the result of step 'background', which is async",
        "BadReads.hopeful reads the result of step 'silent', but that step returns nothing",
        "step 'guarded': the condition reads the result of step 'root', which it does not depend on",
        "step 'nobody', but there is no such step",
        "a callback names the unknown step 'absent'",
        "parameter 2 of BadReads.report reads the step's result as java.util.List");
  }

  @Saga(name = "parameters")
  static class BadParameters {

    @SagaStep
    void extra(String input, String other) {}

    @SagaStep
    void both(@Input @Variable("v") String value) {}

    @SagaStep
    void early(@FromTry String value) {}

    @SagaStep
    void single(@Item String value) {}

    @SagaStep
    void numbered(@CorrelationId long id) {}

    @SagaStep
    @SuppressWarnings("NullablePrimitive")
    void primitive(@Input("n") @Nullable int n) {}

    @SagaStep
    void unnamed(@Header("") String value) {}

    @SagaStep
    void snapshot(Execution execution) {}

    @SagaStep
    @WaitForSignal("go")
    void waits() {}

    @SagaStep
    ContinueAsNew again() {
      return ContinueAsNew.with(1);
    }

    @OnSagaError
    void narrow(IOException error) {}

    @OnSagaComplete
    void happy(Throwable error) {}

    @OnSagaComplete
    void writes(Connection connection) {}

    @OnTccComplete
    void foreign() {}
  }

  @Test
  void refusesParametersAndAnnotationsThatMeanNothingWhereTheyAre() {
    assertExactly(
        problems(new BadParameters()),
        "parameter 2 of BadParameters.extra is one more without an annotation",
        "BadParameters.both has more than one",
        "BadParameters.early has @FromTry",
        "BadParameters.single reads the item, but the step is not a fan-out",
        "BadParameters.numbered is the correlation id",
        "BadParameters.primitive is Nullable but primitive",
        "BadParameters.unnamed reads is empty",
        "BadParameters.snapshot is an Execution",
        "@WaitForSignal on BadParameters.waits would have no effect",
        "step 'again': only a workflow step",
        "name the class in errorTypes",
        "BadParameters.happy is a Throwable, which only error callbacks get",
        "BadParameters.writes is a Connection",
        "@OnTccComplete on BadParameters.foreign would have no effect");
  }

  @Workflow(id = "signals")
  static class BadSignals {
    @WorkflowStep
    @WaitForSignal("decision")
    void misspelt(@Variable("signals.decisoin") String decision) {}

    @WorkflowStep
    @WaitForAll(signals = {"a", "b"})
    void ambiguous(@FromSignal String which) {}
  }

  @Test
  void refusesSignalsThatCannotBeThere() {
    assertExactly(
        problems(new BadSignals()),
        "the payload of signal 'decisoin', but no step waits for that signal",
        "BadSignals.ambiguous must name its signal");
  }
}
