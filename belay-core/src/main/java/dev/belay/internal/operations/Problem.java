package dev.belay.internal.operations;

import dev.belay.BelayException;
import dev.belay.EffectsRemainException;
import dev.belay.IdConflictException;
import dev.belay.InvalidInputException;
import dev.belay.OverloadedException;
import dev.belay.SagaInFlightException;
import dev.belay.StoreException;
import dev.belay.TooLateException;
import dev.belay.UnknownExecutionException;
import dev.belay.internal.secrets.Secrets;

/**
 * A refusal, as RFC 9457 has it. The command line derives its exit code from the status.
 *
 * @param type {@code urn:belay:} and a name that scripts can rely on
 */
public record Problem(String type, String title, int status, String detail) {

  public static Problem of(int status, String name, String detail) {
    String words = name.replace('-', ' ');
    return new Problem(
        "urn:belay:" + name,
        Character.toUpperCase(words.charAt(0)) + words.substring(1),
        status,
        detail);
  }

  /** Credentials in the error's message are masked. */
  public static Problem of(BelayException error) {
    String detail = Secrets.STANDARD.text(String.valueOf(error.getMessage()));
    return switch (error) {
      case Raised raised -> raised.problem;
      case InvalidInputException e -> of(400, "invalid-input", detail);
      case UnknownExecutionException e -> of(404, "unknown-execution", detail);
      case IdConflictException e -> of(409, "id-conflict", detail);
      case SagaInFlightException e -> of(409, "key-taken", detail);
      case TooLateException e -> of(409, "too-late", detail);
      case EffectsRemainException e -> of(409, "effects-remain", detail);
      case OverloadedException e -> of(429, "overloaded", detail);
      case StoreException e -> of(503, "store-unavailable", detail);
      default -> of(500, "failed", detail);
    };
  }

  public Raised raise() {
    return new Raised(this);
  }

  /** Carries a problem that has no exception of its own. */
  public static final class Raised extends BelayException {
    private static final long serialVersionUID = 1;

    private final transient Problem problem;

    private Raised(Problem problem) {
      super(problem.detail);
      this.problem = problem;
    }
  }
}
