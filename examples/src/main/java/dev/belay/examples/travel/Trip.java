package dev.belay.examples.travel;

/** What a traveller asks for. The department pays, but for {@code ownCents} of private extras. */
public record Trip(String traveller, String department, String city, long ownCents) {}
