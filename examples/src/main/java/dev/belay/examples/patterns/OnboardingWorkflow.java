package dev.belay.examples.patterns;

import static dev.belay.Millis.HOUR;

import dev.belay.CorrelationId;
import dev.belay.ExecutionContext;
import dev.belay.Input;
import dev.belay.workflow.FromSignal;
import dev.belay.workflow.WaitForSignal;
import dev.belay.workflow.WaitForTimer;
import dev.belay.workflow.Workflow;
import dev.belay.workflow.WorkflowQuery;
import dev.belay.workflow.WorkflowStep;

/** Opens an account, waits a day for its owner to verify it, and greets them an hour later. */
@Workflow(id = "onboarding")
public record OnboardingWorkflow(Vendor accounts, Mailer mailer) {
  public record Proof(String token) {}

  @WorkflowStep(compensationMethod = "close")
  public String register(@Input("email") String email, ExecutionContext context) {
    context.setSearchAttribute("email", email);
    return accounts.book(context.correlationId(), email);
  }

  public void close(@CorrelationId String id) {
    accounts.cancel(id);
  }

  @WorkflowStep(dependsOn = "register")
  @WaitForSignal(value = "email-verified", timeoutMs = 24 * HOUR)
  public String verify(@FromSignal Proof proof) {
    return proof.token();
  }

  @WorkflowStep(dependsOn = "verify")
  @WaitForTimer(delayMs = HOUR)
  public void welcome(@Input("email") String email, ExecutionContext context) {
    mailer.send(context.idempotencyKey(), "Welcome, " + email);
  }

  @WorkflowQuery
  public int progress(ExecutionContext context) {
    return context.results().size();
  }
}
