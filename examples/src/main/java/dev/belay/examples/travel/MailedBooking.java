package dev.belay.examples.travel;

import dev.belay.ExecutionContext;
import dev.belay.FromStep;
import dev.belay.examples.patterns.Mailer;
import dev.belay.workflow.Workflow;
import dev.belay.workflow.WorkflowStep;

/** A release that only adds a last step, so it can replace {@link Booking} and adopt its work. */
@Workflow(id = "booking", version = "1.1", maxRetries = 2)
public final class MailedBooking extends Booking {
  private final Mailer mailer;

  public MailedBooking(Supplier airline, Supplier hotels, Supplier cars, Mailer mailer) {
    super(airline, hotels, cars);
    this.mailer = mailer;
  }

  @WorkflowStep(dependsOn = "pay")
  public void itinerary(Trip trip, @FromStep("approve") String manager, ExecutionContext context) {
    mailer.send(context.idempotencyKey(), trip.city() + ", approved by " + manager);
  }
}
