package dev.belay.benchmarks.features;

import dev.belay.IncomingEvent;
import dev.belay.benchmarks.harness.Load;
import dev.belay.benchmarks.harness.Site;
import java.util.concurrent.atomic.AtomicLong;

/** A call hands in an event, and waits for the end of the saga that it starts. */
public final class Triggering implements Load {
  private final AtomicLong ids = new AtomicLong();
  private final String payload;
  private final Runs runs;

  public Triggering(Site site, int kib) {
    payload = "{\"text\":\"" + Inputs.text(kib) + "\"}";
    runs = Sagas.echoing(site, kib);
  }

  @Override
  public void call(long number) {
    IncomingEvent event = new IncomingEvent("event-" + ids.incrementAndGet(), Runs.NAME, payload);
    runs.finish(runs.belay().triggers().accept(event).getFirst());
  }

  @Override
  public void check(long calls) {
    runs.check(calls);
  }

  @Override
  public void close() {
    runs.close();
  }
}
