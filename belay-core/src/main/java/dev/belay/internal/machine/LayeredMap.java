package dev.belay.internal.machine;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A map that never changes, in the order in which its keys first came. Adding to it copies only
 * layers that are not much larger than the addition, so n additions cost n log n and not n².
 */
final class LayeredMap<V> extends AbstractMap<String, V> {
  private final Map<String, V> top;
  private final Map<String, V> below;

  private LayeredMap(Map<String, V> top, Map<String, V> below) {
    this.top = top;
    this.below = below;
  }

  /** The entries with more added or replaced. Neither map may change afterwards. */
  static <V> Map<String, V> plus(Map<String, V> entries, Map<String, V> more) {
    Map<String, V> last = entries instanceof LayeredMap<V> layers ? layers.top : entries;
    if (last.size() > 2 * more.size()) {
      return new LayeredMap<>(more, entries);
    }
    Map<String, V> merged = new LinkedHashMap<>(last);
    merged.putAll(more);
    return entries instanceof LayeredMap<V> layers ? plus(layers.below, merged) : merged;
  }

  @Override
  public @Nullable V get(Object key) {
    V value = top.get(key);
    return value != null ? value : below.get(key);
  }

  @Override
  public boolean containsKey(Object key) {
    return get(key) != null;
  }

  @Override
  public Set<Entry<String, V>> entrySet() {
    Map<String, V> all = new LinkedHashMap<>();
    copyTo(all);
    return Collections.unmodifiableMap(all).entrySet();
  }

  private void copyTo(Map<String, V> all) {
    if (below instanceof LayeredMap<V> layers) {
      layers.copyTo(all);
    } else {
      all.putAll(below);
    }
    all.putAll(top);
  }
}
