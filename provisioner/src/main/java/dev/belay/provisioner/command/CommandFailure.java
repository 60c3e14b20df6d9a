package dev.belay.provisioner.command;

import java.util.function.Supplier;

/**
 * Why a handler refused a trigger or could not finish a command. The message reaches the journal,
 * the log and the portal, so neither it nor a cause may hold a secret.
 */
public final class CommandFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Resource resource;
  private final boolean isTransient;

  private CommandFailure(String system, Resource resource, String reason, boolean isTransient) {
    super(system + ", " + resource + ": " + reason);
    this.resource = resource;
    this.isTransient = isTransient;
  }

  /** A failure that another attempt would meet again. */
  public static CommandFailure permanent(String system, Resource resource, String reason) {
    return new CommandFailure(system, resource, reason, false);
  }

  /** A failure that may pass: a timeout, a lost connection, HTTP 429 or 5xx. */
  public static CommandFailure temporary(String system, Resource resource, String reason) {
    return new CommandFailure(system, resource, reason, true);
  }

  /**
   * Does the work, and reports an {@link IllegalArgumentException} as unusable input for the
   * resource.
   */
  public static <T> T refusing(String system, Resource resource, Supplier<T> work) {
    try {
      return work.get();
    } catch (IllegalArgumentException e) {
      throw permanent(system, resource, String.valueOf(e.getMessage()));
    }
  }

  public CommandFailure causedBy(Throwable cause) {
    initCause(cause);
    return this;
  }

  public Resource resource() {
    return resource;
  }

  public boolean isTransient() {
    return isTransient;
  }
}
