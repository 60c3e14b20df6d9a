package dev.belay.examples.travel;

import dev.belay.CorrelationId;
import dev.belay.ExecutionContext;
import dev.belay.examples.travel.Supplier.Ticket;
import dev.belay.workflow.Workflow;
import dev.belay.workflow.WorkflowStep;

/**
 * A release that insures each trip. A booking that already has its price does not fit it, so it is
 * deployed beside {@link Booking} until those have ended.
 */
@Workflow(id = "booking", version = "2", maxRetries = 2)
public final class InsuredBooking extends Booking {
  private final Supplier insurer;

  public InsuredBooking(Supplier airline, Supplier hotels, Supplier cars, Supplier insurer) {
    super(airline, hotels, cars);
    this.insurer = insurer;
  }

  @WorkflowStep(compensationMethod = "cancelInsurance")
  public Ticket insurance(Trip trip, @CorrelationId String id) {
    return insurer.book(id, trip);
  }

  public void cancelInsurance(@CorrelationId String id) {
    insurer.cancel(id);
  }

  @Override
  @WorkflowStep(dependsOn = {"flight", "hotel", "car", "insurance"})
  public long price(ExecutionContext context) {
    return super.price(context) + context.result("insurance", Ticket.class).cents();
  }
}
