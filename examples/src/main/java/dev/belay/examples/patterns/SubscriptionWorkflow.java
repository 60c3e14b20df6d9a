package dev.belay.examples.patterns;

import static dev.belay.Millis.DAY;

import dev.belay.ExecutionContext;
import dev.belay.Input;
import dev.belay.Variable;
import dev.belay.workflow.ContinueAsNew;
import dev.belay.workflow.WaitForAny;
import dev.belay.workflow.WaitForTimer;
import dev.belay.workflow.Workflow;
import dev.belay.workflow.WorkflowStep;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Bills every thirty days until the customer quits. Each month is a run of its own. */
@Workflow(id = "subscription")
public record SubscriptionWorkflow(Mailer mailer) {
  @WorkflowStep
  public void bill(@Input("month") int month, ExecutionContext context) {
    mailer.send(context.idempotencyKey(), "Invoice " + month);
  }

  @WorkflowStep(dependsOn = "bill")
  @WaitForAny(signals = "quit", timers = @WaitForTimer(timerId = "due", delayMs = 30 * DAY))
  public @Nullable ContinueAsNew renew(
      @Input("month") int month, @Variable("wait.trigger") String trigger) {
    return trigger.equals("quit") ? null : ContinueAsNew.with(Map.of("month", month + 1));
  }
}
