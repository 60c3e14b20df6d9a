package dev.belay.examples.travel;

import dev.belay.examples.patterns.Vendor;

/** Stands in for an airline, hotel, car hire or insurer that has one price. */
public record Supplier(Vendor vendor, long cents) {
  public record Ticket(String reference, long cents) {}

  public Supplier(long cents) {
    this(new Vendor(), cents);
  }

  /** Booking under the same reference again changes nothing. */
  Ticket book(String reference, Trip trip) {
    return new Ticket(vendor.book(reference, trip.city()), cents);
  }

  /** Does nothing if there is no such booking. */
  void cancel(String reference) {
    vendor.cancel(reference);
  }
}
