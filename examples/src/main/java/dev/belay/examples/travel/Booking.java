package dev.belay.examples.travel;

import static dev.belay.Millis.DAY;

import dev.belay.CorrelationId;
import dev.belay.ExecutionContext;
import dev.belay.FromStep;
import dev.belay.examples.travel.Payment.Bill;
import dev.belay.examples.travel.Payment.Share;
import dev.belay.examples.travel.Supplier.Ticket;
import dev.belay.workflow.ChildWorkflow;
import dev.belay.workflow.FromSignal;
import dev.belay.workflow.WaitForSignal;
import dev.belay.workflow.Workflow;
import dev.belay.workflow.WorkflowStep;
import java.util.stream.Stream;

/**
 * Books a flight, a hotel and a car at once, gives a manager two days to approve, and pays. A
 * rejection, silence or an empty account cancels all that was booked.
 */
@Workflow(id = "booking", maxRetries = 2)
public class Booking {
  /** The payload of the signal {@code decision}. */
  public record Decision(String manager, boolean approved) {}

  /** The manager said no. */
  public static final class Rejected extends RuntimeException {
    private static final long serialVersionUID = 1;

    Rejected(String manager) {
      super("Rejected by " + manager + ".");
    }
  }

  private final Supplier airline;
  private final Supplier hotels;
  private final Supplier cars;

  public Booking(Supplier airline, Supplier hotels, Supplier cars) {
    this.airline = airline;
    this.hotels = hotels;
    this.cars = cars;
  }

  @WorkflowStep(compensationMethod = "cancelFlight")
  public Ticket flight(Trip trip, @CorrelationId String id) {
    return airline.book(id, trip);
  }

  public void cancelFlight(@CorrelationId String id) {
    airline.cancel(id);
  }

  @WorkflowStep(compensationMethod = "cancelHotel")
  public Ticket hotel(Trip trip, @CorrelationId String id) {
    return hotels.book(id, trip);
  }

  public void cancelHotel(@CorrelationId String id) {
    hotels.cancel(id);
  }

  @WorkflowStep(compensationMethod = "cancelCar")
  public Ticket car(Trip trip, @CorrelationId String id) {
    return cars.book(id, trip);
  }

  public void cancelCar(@CorrelationId String id) {
    cars.cancel(id);
  }

  @WorkflowStep(dependsOn = {"flight", "hotel", "car"})
  public long price(ExecutionContext context) {
    return Stream.of("flight", "hotel", "car")
        .mapToLong(step -> context.result(step, Ticket.class).cents())
        .sum();
  }

  @WorkflowStep(dependsOn = "price", noRetryOn = Rejected.class)
  @WaitForSignal(value = "decision", timeoutMs = 2 * DAY)
  public String approve(@FromSignal Decision decision) {
    if (!decision.approved()) {
      throw new Rejected(decision.manager());
    }
    return decision.manager();
  }

  @WorkflowStep(dependsOn = "approve")
  @ChildWorkflow(workflowId = Payment.NAME)
  public Bill pay(Trip trip, @FromStep("price") long cents) {
    return new Bill(
        new Share(trip.department(), cents - trip.ownCents()),
        new Share(trip.traveller(), trip.ownCents()));
  }
}
