package dev.belay.examples.travel;

import static dev.belay.ExecutionStatus.CANCELLED;
import static dev.belay.ExecutionStatus.COMPLETED;
import static dev.belay.ExecutionStatus.FAILED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.Execution;
import dev.belay.Failure;
import dev.belay.Orchestrator;
import dev.belay.StartOptions;
import dev.belay.TimedOutException;
import dev.belay.examples.patterns.Bank;
import dev.belay.examples.patterns.Mailer;
import dev.belay.examples.travel.Booking.Decision;
import dev.belay.test.Drill;
import dev.belay.test.TestOrchestrator;
import dev.belay.testbed.EveryLane;
import dev.belay.testbed.Lane;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

class TravelTest {
  private static final Trip OSLO = new Trip("ada", "research", "Oslo", 50);
  private static final Decision YES = new Decision("grace", true);
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  /** The services that a trip touches. */
  private static final class World {
    final Supplier airline = new Supplier(300);
    final Supplier hotels = new Supplier(200);
    final Supplier cars = new Supplier(100);
    final Supplier insurer = new Supplier(20);
    final Bank bank = new Bank(Map.of("research", 2_000L, "ada", 100L));
    final Mailer mailer = new Mailer();

    Object[] firstRelease() {
      return new Object[] {new Booking(airline, hotels, cars), Payment.through(bank)};
    }

    Object[] mailedRelease() {
      return new Object[] {new MailedBooking(airline, hotels, cars, mailer), Payment.through(bank)};
    }

    InsuredBooking insured() {
      return new InsuredBooking(airline, hotels, cars, insurer);
    }

    void assertBookedAndPaid(boolean travels) {
      assertThat(List.of(airline, hotels, cars))
          .allSatisfy(supplier -> assertThat(supplier.vendor().booked()).hasSize(travels ? 1 : 0));
      assertThat(bank.balance("research")).isEqualTo(travels ? 1_450 : 2_000);
      assertThat(bank.balance("ada")).isEqualTo(travels ? 50 : 100);
      assertThat(bank.openHolds()).isZero();
    }
  }

  private final World world = new World();

  @RegisterExtension final TestOrchestrator belay = new TestOrchestrator(world.firstRelease());

  @Test
  void anApprovedTripIsBookedAndPaid() {
    Execution waiting = belay.start("booking", OSLO);
    assertThat(waiting.waitingOn()).containsExactly("signal:decision");

    belay.signal(waiting.correlationId(), "decision", YES);

    assertThat(belay.get(waiting.correlationId()).status()).isEqualTo(COMPLETED);
    belay.assertOrder("price", "approve", "budget", "card", "confirm budget", "confirm card");
    world.assertBookedAndPaid(true);
  }

  @Test
  void theHotelAndTheCarDoNotWaitForTheFlight() {
    belay.hang("flight");

    belay.submit("booking", OSLO);

    assertThat(world.airline.vendor().booked()).isEmpty();
    assertThat(world.hotels.vendor().booked()).containsExactly("Oslo");
    assertThat(world.cars.vendor().booked()).containsExactly("Oslo");
  }

  @Test
  void aFullHotelCancelsTheFlightAndTheCar() {
    belay.fail("hotel");

    assertThat(belay.run("booking", OSLO).status()).isEqualTo(FAILED);

    assertThat(belay.calls()).contains("undo flight", "undo car");
    world.assertBookedAndPaid(false);
  }

  @Test
  void aTravellerWhoCannotPayCostsTheDepartmentNothing() {
    String id = belay.start("booking", new Trip("ada", "research", "Oslo", 500)).correlationId();

    belay.signal(id, "decision", YES);

    Failure failure = belay.get(id).error().orElseThrow();
    assertThat(failure.stepId()).isEqualTo("pay");
    assertThat(failure.is(Bank.Overdrawn.class)).isTrue();
    assertThat(failure.message()).endsWith("at its step 'card': Account 'ada' has too little.");
    world.assertBookedAndPaid(false);
  }

  @Test
  void aRejectionCancelsTheBookings() {
    String id = belay.start("booking", OSLO).correlationId();

    belay.signal(id, "decision", new Decision("grace", false));

    assertThat(belay.get(id).error().orElseThrow().message()).isEqualTo("Rejected by grace.");
    assertThat(belay.calls()).containsOnlyOnce("approve");
    assertThat(belay.deadLetters().find(id)).isPresent();
    world.assertBookedAndPaid(false);
  }

  @Test
  void aWithdrawnTripIsUndoneWithoutADeadLetter() {
    String id = belay.start("booking", OSLO).correlationId();

    belay.compensate(id);

    assertThat(belay.get(id).status()).isEqualTo(CANCELLED);
    assertThat(belay.deadLetters().find(id)).isEmpty();
    world.assertBookedAndPaid(false);
  }

  @Test
  void twoDaysOfSilenceCancelTheBookingsEvenAcrossARedeploy() {
    String id = belay.start("booking", OSLO).correlationId();
    belay.skip(Duration.ofDays(1));
    belay.redeploy(world.mailedRelease());

    belay.skip(Duration.ofDays(1));

    Execution booking = belay.get(id);
    assertThat(booking.status()).isEqualTo(FAILED);
    Failure failure = booking.error().orElseThrow();
    assertThat(failure.is(TimedOutException.class)).isTrue();
    assertThat(failure.message()).isEqualTo("Step 'approve' waited 2 d for decision.");
    world.assertBookedAndPaid(false);
  }

  @Test
  void aTimeoutNamesTheSignalThatWasMisspelt() {
    String id = belay.start("booking", OSLO).correlationId();

    belay.signal(id, "verdict", YES);

    assertThat(belay.finish(id).error().orElseThrow().message())
        .endsWith("It was sent [verdict], for which no step waits.");
  }

  @ParameterizedTest
  @EveryLane
  void aTripThatAwaitsApprovalGoesOnWithAReleaseThatFits(Lane lane) {
    belay.configure(settings -> settings.store(lane.freshUrl()));
    String id = belay.start("booking", OSLO).correlationId();
    belay.skip(Duration.ofDays(1));

    belay.redeploy(world.mailedRelease());
    belay.signal(id, "decision", YES);

    assertThat(belay.get(id).status()).isEqualTo(COMPLETED);
    assertThat(belay.get(id).version()).isEqualTo("1.1");
    assertThat(belay.calls()).containsOnlyOnce("flight", "hotel", "car");
    assertThat(world.mailer.sent()).containsExactly("Oslo, approved by grace");
    belay.assertOrder("budget", "card", "itinerary", "confirm budget");
    world.assertBookedAndPaid(true);
  }

  @Test
  void aReleaseThatDoesNotFitBlocksATripUntilTheOldOneIsBack() {
    String id = belay.start("booking", OSLO).correlationId();

    belay.redeploy(world.insured(), Payment.through(world.bank));
    belay.signal(id, "decision", YES);
    assertThat(belay.get(id).toString()).contains("blocked: ", "now depends on 'insurance'");

    belay.redeploy(world.firstRelease());
    assertThat(belay.finish(id).status()).isEqualTo(COMPLETED);
    world.assertBookedAndPaid(true);
  }

  @Test
  void aNewNodeWithBothVersionsFinishesEachTripOnItsOwn(@TempDir Path directory) {
    String url = "jdbc:sqlite:" + directory.resolve("trips.db");
    try (Orchestrator node =
        Orchestrator.builder().store(url).register(world.firstRelease()).build()) {
      node.start("booking", OSLO, StartOptions.id("old"));
    }

    try (Orchestrator node =
        Orchestrator.builder()
            .store(url)
            .register(world.firstRelease())
            .register(world.insured())
            .build()) {
      node.start("booking", new Trip("ada", "research", "Rome", 50), StartOptions.id("new"));
      node.signal("old", "decision", YES);
      node.signal("new", "decision", YES);

      assertThat(node.await("old", PATIENCE))
          .returns(COMPLETED, Execution::status)
          .returns("1", Execution::version);
      assertThat(node.await("new", PATIENCE))
          .returns(COMPLETED, Execution::status)
          .returns("2", Execution::version);
    }
    assertThat(world.airline.vendor().booked()).containsExactly("Oslo", "Rome");
    assertThat(world.insurer.vendor().booked()).containsExactly("Rome");
    assertThat(world.bank.balance("research")).isEqualTo(2_000 - 550 - 570);
    assertThat(world.bank.balance("ada")).isZero();
  }

  @Test
  void aTripIsAllOrNothingWhateverHappens() {
    Drill.everyFault(
        drilled -> {
          World fresh = new World();
          String id = drilled.register(fresh.firstRelease()).start("booking", OSLO).correlationId();
          drilled.redeploy(fresh.mailedRelease());
          if (!drilled.get(id).status().isEnded()) {
            drilled.signal(id, "decision", YES);
          }

          boolean travels = drilled.finish(id).status().isSuccess();

          fresh.assertBookedAndPaid(travels);
          assertThat(fresh.mailer.sent()).hasSize(travels ? 1 : 0);
        });
  }
}
