package dev.belay.bpmn;

import static dev.belay.bpmn.Xml.boundary;
import static dev.belay.bpmn.Xml.errorEnd;
import static dev.belay.bpmn.Xml.message;
import static dev.belay.bpmn.Xml.path;
import static dev.belay.bpmn.Xml.process;
import static dev.belay.bpmn.Xml.task;
import static dev.belay.bpmn.Xml.timer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.Execution;
import dev.belay.ExecutionStatus;
import dev.belay.Failure;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Retries, timeouts, boundaries and compensations, where the oracle has nothing to compare. */
class ErrorPathTest extends ProcessRuns {
  @Test
  void onlyATransientFailureIsRetriedWithGrowingPauses() {
    Instant start = belay.clock().instant();
    List<Long> seconds = new CopyOnWriteArrayList<>();
    TaskHandler flaky =
        task -> {
          seconds.add(since(start).toSeconds());
          throw task.execution().attempt() < 4
              ? new TransientException("503")
              : new IOException("400");
        };

    Execution execution =
        run(process(task("a", "retries='9' backoff='PT10S'"), path("start", "a")), flaky, Map.of());

    assertThat(seconds).containsExactly(0L, 10L, 30L, 70L);
    assertThat(execution.error().orElseThrow().message()).isEqualTo("400");
  }

  @Test
  void theBoundaryIsTakenOnceRetriesAreUsedUpAndACompensationHasItsOwn() {
    BpmnBuilder process =
        process(
                task("a"),
                boundary("x", "a", ""),
                task("undo", "compensates='a' retries='2'"),
                path("start", "a"),
                path("x", "undo"))
            .retry(1);
    TaskHandler down =
        task -> {
          note(task);
          throw new TransientException("503");
        };

    Execution execution = run(process, down, Map.of());

    assertThat(calls).containsExactly("a", "a", "undo", "undo", "undo");
    assertThat(execution.uncompensatedSteps()).containsExactly("a");
  }

  @Test
  void aRetryCycleRepeatsAnyExceptionButABpmnError() {
    String task =
        "<serviceTask id='a' camunda:type='external' camunda:topic='work'><extensionElements><camunda:failedJobRetryTimeCycle>R5/PT1M</camunda:failedJobRetryTimeCycle></extensionElements></serviceTask>";
    Instant start = belay.clock().instant();

    run(
        process(task, path("start", "a")),
        t -> {
          calls.add(since(start).toString());
          throw t.execution().attempt() < 3 ? new IOException() : new BpmnError("NO", "no");
        },
        Map.of());

    assertThat(calls).containsExactly("PT0S", "PT1M", "PT2M");
  }

  @Test
  void aCompensationGoesByItsOwnRetryCycle() {
    String undo =
        "<serviceTask id='undo' flowable:class='work'><extensionElements><belay:task compensates='a'/><flowable:failedJobRetryTimeCycle>R5/PT1M</flowable:failedJobRetryTimeCycle></extensionElements></serviceTask>";
    Instant start = belay.clock().instant();

    run(
        process(task("a"), boundary("x", "a", ""), undo, path("start", "a"), path("x", "undo")),
        t -> {
          calls.add(t.taskId() + " " + since(start));
          throw t.execution().attempt() < 3 ? new IOException() : new BpmnError("NO", "no");
        },
        Map.of());

    assertThat(calls).containsExactly("a PT0S", "undo PT0S", "undo PT1M", "undo PT2M");
  }

  @Test
  void aCompensationWaitsForItsTaskOnAParallelBranch() {
    BpmnBuilder process =
        process(
            task("a"),
            boundary("x", "a", ""),
            timer("later", "timeDuration", "PT1H"),
            task("b"),
            task("undo", "compensates='b'"),
            errorEnd("end", "E"),
            path("start", "a"),
            path("start", "later", "b"),
            path("x", "undo", "end"));
    belay.register(process.handler("work", this::note).build()).fail("a");

    assertThat(belay.run("p", Map.of()).status()).isEqualTo(ExecutionStatus.FAILED);
    assertThat(calls).containsExactly("b", "undo");
  }

  @Test
  void aTaskThatTimesOutIsCompensatedFromItsIntent() {
    IntentHandler work =
        new IntentHandler() {
          @Override
          public Object intent(TaskContext task) {
            return "before";
          }

          @Override
          public Object run(TaskContext task) {
            return calls.add(task.taskId() + " saw " + task.intent(String.class));
          }
        };
    BpmnBuilder process =
        process(
            task("a", "timeout='PT5S' retries='0'"),
            boundary("x", "a", ""),
            task("undo", "compensates='a'"),
            errorEnd("end", "E"),
            path("start", "a"),
            path("x", "undo", "end"));
    belay.register(process.handler("work", work).build()).hang("a");

    Execution execution = belay.run("p", Map.of());

    assertThat(calls).containsExactly("undo saw before");
    assertThat(execution.status()).isEqualTo(ExecutionStatus.FAILED);
    assertThat(execution.error().orElseThrow().type()).endsWith("TimedOutException");
  }

  @Test
  void aCompensationThatFailsOnTheWayToAPlainEndHoldsTheProcessUntilItIsResumed() {
    BpmnBuilder process =
        process(
            task("a"),
            task("undo", "compensates='a'"),
            boundary("x", "undo", ""),
            END,
            path("start", "a", "undo", "end"),
            path("x", "end"));
    belay.register(process.handler("work", this::note).build()).fail("undo a");
    String id = belay.submit("p", Map.of()).correlationId();
    assertThat(belay.get(id).blockedReason()).isPresent();

    belay.heal();

    assertThat(belay.deadLetters().resume(id).status()).isEqualTo(ExecutionStatus.COMPLETED);
    assertThat(calls).containsExactly("a", "undo");
  }

  @Test
  void aFailureThatNoBoundaryCatchesRollsBackThroughTheCompensations() {
    BpmnBuilder process =
        process(
            task("a"),
            task("b"),
            boundary("x", "b", "DECLINED"),
            task("undo", "compensates='a'"),
            path("start", "a", "b"),
            path("x", "undo"));
    belay
        .register(process.handler("work", this::note).build())
        .fail("b")
        .with(new BpmnError("OTHER", "Something else."));

    Execution execution = belay.run("p", Map.of());

    assertThat(calls).containsExactly("a", "undo");
    assertThat(execution.error().orElseThrow())
        .extracting(Failure::stepId, Failure::code)
        .containsExactly("b", "OTHER");
  }

  @Test
  void anErrorPathDoesNotWaitForAParallelBranchThatNeverEnds() {
    BpmnBuilder process =
        process(
            task("a"),
            boundary("x", "a", ""),
            message("wait", "never"),
            "<parallelGateway id='join'/>",
            task("b"),
            boundary("y", "b", ""),
            task("report"),
            errorEnd("end", "E"),
            path("start", "a", "join", "b"),
            path("start", "wait", "join"),
            path("x", "report", "end"),
            path("y", "report"));
    belay.register(process.handler("work", this::note).build()).fail("a");

    assertThat(belay.run("p", Map.of()).status()).isEqualTo(ExecutionStatus.FAILED);
    assertThat(calls).containsExactly("report");
  }

  @Test
  void theBuildersTaskTimeoutLimitsATaskThatSetsNone() {
    BpmnBuilder process = process(task("a"), END, path("start", "a", "end"));
    belay
        .register(
            process
                .handler("work", task -> null)
                .taskTimeout(Duration.ofSeconds(30))
                .retry(0)
                .build())
        .hang("a");

    Execution execution = belay.run("p", Map.of());

    assertThat(execution.error().orElseThrow().type()).endsWith("TimedOutException");
    assertThat(Duration.between(execution.startedAt(), execution.updatedAt()))
        .isBetween(Duration.ofSeconds(30), Duration.ofSeconds(60));
  }
}
