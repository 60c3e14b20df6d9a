package dev.belay.operations;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Part of a list.
 *
 * @param next the cursor of the next page; null on the last
 * @param unreadable the executions that belong on this page, but whose journals cannot be read
 */
public record Listing<T>(List<T> items, @Nullable String next, List<Unreadable> unreadable) {
  /** An execution that was written with another payload key or by a newer Belay, or is damaged. */
  public record Unreadable(String id, String reason) {}
}
