package dev.belay.benchmarks;

import static dev.belay.benchmarks.engines.Workload.OK;
import static dev.belay.benchmarks.engines.Workload.ROLLBACK;

import dev.belay.benchmarks.harness.Scenario;
import dev.belay.benchmarks.interfaces.Interfaces;
import dev.belay.benchmarks.operations.CommandLineList;
import dev.belay.benchmarks.operations.Pages;
import dev.belay.benchmarks.operations.RestStarts;
import dev.belay.benchmarks.scenarios.Backlog;
import dev.belay.benchmarks.scenarios.Bpmn;
import dev.belay.benchmarks.scenarios.Crowd;
import dev.belay.benchmarks.scenarios.FullStore;
import dev.belay.benchmarks.scenarios.Growth;
import dev.belay.benchmarks.scenarios.InMemory;
import dev.belay.benchmarks.scenarios.KafkaStarts;
import dev.belay.benchmarks.scenarios.Latency;
import dev.belay.benchmarks.scenarios.Parked;
import dev.belay.benchmarks.scenarios.Peers;
import dev.belay.benchmarks.scenarios.Purge;
import dev.belay.benchmarks.scenarios.Recovery;
import dev.belay.benchmarks.scenarios.RoundTrips;
import dev.belay.benchmarks.scenarios.ScaleOut;
import dev.belay.benchmarks.scenarios.SignalLatency;
import dev.belay.benchmarks.scenarios.SlowFlush;
import dev.belay.benchmarks.scenarios.Starter;
import dev.belay.benchmarks.scenarios.Stores;
import dev.belay.benchmarks.scenarios.Sustained;
import dev.belay.benchmarks.scenarios.Sweep;
import dev.belay.benchmarks.scenarios.Takeover;
import dev.belay.benchmarks.scenarios.Throughput;
import dev.belay.benchmarks.scenarios.Timers;
import java.util.List;
import java.util.Optional;

/** Every scenario, by the name that the command line gives it. */
final class Scenarios {
  record Entry(String name, String description, Scenario scenario) {}

  static final List<Entry> ALL =
      List.of(
          new Entry("ok", "Five durable steps, 64 callers", new Throughput(OK)),
          new Entry(
              "rollback",
              "The fifth step fails and four are undone, 64 callers",
              new Throughput(ROLLBACK)),
          new Entry("ok-256", "Five durable steps, 256 callers", new Crowd(OK)),
          new Entry(
              "rollback-256",
              "The fifth step fails and four are undone, 256 callers",
              new Crowd(ROLLBACK)),
          new Entry(
              "slow-flush",
              "Five durable steps, 64 callers, 1 ms added to each flush",
              new SlowFlush()),
          new Entry("latency", "Five durable steps, one caller", new Latency()),
          new Entry("queue", "A backlog of queued five-step sagas is drained", new Backlog()),
          new Entry("signals", "Signal round trips, 64 callers", new RoundTrips()),
          new Entry("memory", "Five steps, nothing durable, 64 callers", new InMemory()),
          new Entry("peers", "Five durable steps on every durable peer, 64 callers", new Peers(OK)),
          new Entry(
              "peers-rollback",
              "The rollback on every durable peer, 64 callers",
              new Peers(ROLLBACK)),
          new Entry("bpmn", "dataset-create.bpmn beside Flowable, 64 callers", new Bpmn()),
          new Entry(
              "stores", "Five steps on every store that is installed, 64 callers", new Stores()),
          new Entry("parked", "Heap and threads with a million workflows parked", new Parked()),
          new Entry(
              "wake",
              "From a signal to the next step, against one whole saga",
              new SignalLatency()),
          new Entry("timers", "A backlog of timers that are all due is drained", new Timers()),
          new Entry("fanout", "Ten times the items of a fan-out", Growth.ofFanOut()),
          new Entry(
              "growth",
              "Ten times the steps, payload, parked executions or definitions",
              Growth.ofTheRest()),
          new Entry(
              "takeover",
              "How long the sagas of a node that goes away stand still",
              new Takeover()),
          new Entry("nodes", "Three nodes against one, on steps that wait", new ScaleOut()),
          new Entry(
              "recovery", "The open executions of a killed node are finished", new Recovery()),
          new Entry("purge", "Ended executions are purged", new Purge()),
          new Entry(
              "full-store",
              "Five durable steps with millions of ended executions stored",
              new FullStore()),
          new Entry(
              "sustained",
              "Five durable steps after ten minutes of load with retention on",
              new Sustained()),
          new Entry(
              "console",
              "Every page and list call, with 10,000 and 1,000,000 executions",
              new Pages()),
          new Entry(
              "rest", "Five durable steps started through REST, 64 callers", new RestStarts()),
          new Entry(
              "cli", "belay list, from the start of the process to its end", new CommandLineList()),
          new Entry(
              "spring",
              "Five durable steps through the Spring Boot starter, with meters",
              new Starter()),
          new Entry(
              "kafka", "From a Kafka trigger to a finished five-step saga", new KafkaStarts()),
          new Entry(
              "sweep", "Every feature on every store, with a small and a large input", new Sweep()),
          new Entry(
              "interfaces",
              "Features through every interface, with a small and a large input",
              new Interfaces()));

  private Scenarios() {}

  static Optional<Entry> named(String name) {
    return ALL.stream().filter(entry -> entry.name().equals(name)).findFirst();
  }
}
