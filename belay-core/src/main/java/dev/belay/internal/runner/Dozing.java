package dev.belay.internal.runner;

import dev.belay.internal.machine.Machine;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * The long executions that this node parked last. One that wakes often, such as the parent of many
 * children, would else be loaded and planned anew each time. The store still decides: an entry is
 * used only if a read shows that its journal ends where it did.
 */
final class Dozing {
  /** Of journal bytes. The newest entry is kept whatever it weighs. */
  private static final long MAX_WEIGHT = 8 << 20;

  private static final long MAX_AGE_MS = 60_000;

  private final Node node;
  private final SequencedMap<String, Entry> entries = new LinkedHashMap<>();
  private long weight;

  /** What a run had when it ended. */
  record Entry(Tip tip, Machine machine, long since) {}

  Dozing(Node node) {
    this.node = node;
  }

  /** Nothing else may read the state from now on. */
  void offer(Tip tip, Machine machine) {
    if (node.settings().isLong(tip.state())) {
      put(new Entry(tip, machine, node.scheduler().uptime()));
    }
  }

  private synchronized void put(Entry entry) {
    String id = entry.tip.state().id();
    take(id);
    while (!entries.isEmpty() && weight + entry.tip.weight() > MAX_WEIGHT) {
      take(entries.firstEntry().getKey());
    }
    entries.put(id, entry);
    weight += entry.tip.weight();
  }

  synchronized @Nullable Entry take(String id) {
    Entry entry = entries.remove(id);
    weight -= entry == null ? 0 : entry.tip.weight();
    return entry;
  }

  synchronized void forgetOld() {
    long oldest = node.scheduler().uptime() - MAX_AGE_MS;
    while (!entries.isEmpty() && entries.firstEntry().getValue().since < oldest) {
      take(entries.firstEntry().getKey());
    }
  }
}
