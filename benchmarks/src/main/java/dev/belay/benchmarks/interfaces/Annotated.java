package dev.belay.benchmarks.interfaces;

import dev.belay.ExecutionContext;
import dev.belay.Input;
import dev.belay.Item;
import dev.belay.benchmarks.features.Runs;
import dev.belay.saga.Saga;
import dev.belay.saga.SagaStep;
import dev.belay.tcc.CancelMethod;
import dev.belay.tcc.ConfirmMethod;
import dev.belay.tcc.FromTry;
import dev.belay.tcc.Tcc;
import dev.belay.tcc.TccParticipant;
import dev.belay.tcc.TryMethod;
import dev.belay.workflow.ChildWorkflow;
import dev.belay.workflow.ForEach;
import dev.belay.workflow.FromSignal;
import dev.belay.workflow.WaitForSignal;
import dev.belay.workflow.Workflow;
import dev.belay.workflow.WorkflowStep;
import java.util.List;
import java.util.Map;

/** The definitions as annotated classes. {@link Built} has the same steps. */
public final class Annotated {
  private Annotated() {}

  static List<?> tcc(Tally tally) {
    return List.of(new Transfer(), new Debit(tally), new Credit(tally));
  }

  static List<?> children(Tally tally) {
    return List.of(new Parent(), new Child(tally));
  }

  @Saga(name = Runs.NAME, triggerEventType = Runs.NAME)
  public record ThreeSteps(Tally tally) {
    @SagaStep(compensate = "undo")
    public String one(@Input("text") String text) {
      return tally.step(text);
    }

    @SagaStep(dependsOn = "one", compensate = "undo")
    public String two() {
      return tally.step();
    }

    @SagaStep(dependsOn = "two")
    public String three(ExecutionContext context) {
      return tally.last(context);
    }

    public void undo(String result) {
      tally.step();
    }
  }

  @Tcc(name = Runs.NAME, triggerEventType = Runs.NAME)
  public record Transfer() {}

  /** What both participants do. */
  public abstract static class Account {
    private final Tally tally;

    Account(Tally tally) {
      this.tally = tally;
    }

    @TryMethod
    public String hold(@Input("text") String text) {
      return tally.step(text);
    }

    @ConfirmMethod
    public void settle(@FromTry String hold) {
      tally.step();
    }

    @CancelMethod
    public void drop(@FromTry String hold) {}
  }

  @TccParticipant(tcc = Runs.NAME, id = "debit")
  public static final class Debit extends Account {
    Debit(Tally tally) {
      super(tally);
    }
  }

  @TccParticipant(tcc = Runs.NAME, id = "credit")
  public static final class Credit extends Account {
    Credit(Tally tally) {
      super(tally);
    }
  }

  @Workflow(id = Runs.NAME, triggerEventType = Runs.NAME)
  public record Signalled(Tally tally) {
    @WorkflowStep
    public String before() {
      return tally.step();
    }

    @WorkflowStep(dependsOn = "before")
    @WaitForSignal(Calls.SIGNAL)
    public String after(@FromSignal String text) {
      return tally.step(text);
    }
  }

  @Workflow(id = Runs.NAME, triggerEventType = Runs.NAME)
  public record FanOut(Tally tally) {
    @WorkflowStep
    @ForEach(input = "items")
    public String each(@Item int item) {
      return tally.step();
    }
  }

  @Workflow(id = Runs.NAME, triggerEventType = Runs.NAME)
  public record Parent() {
    @WorkflowStep
    @ForEach(input = "items")
    @ChildWorkflow(workflowId = "child")
    public Map<String, Integer> each(@Item int item) {
      return Map.of("item", item);
    }
  }

  @Workflow(id = "child")
  public record Child(Tally tally) {
    @WorkflowStep
    public String only() {
      return tally.step();
    }
  }

  @Workflow(id = Runs.NAME)
  public record Tagged(Tally tally) {
    @WorkflowStep
    public void tag(ExecutionContext context) {
      tally.tag(context);
    }
  }
}
