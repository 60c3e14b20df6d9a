package dev.belay.provisioner.trigger;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One public API of a dataset.
 *
 * @param slug the last segment of its path: lower-case letters, digits and inner hyphens
 * @param standard {@code STA}, {@code OWS} or {@code CUSTOM}; a blank one becomes {@code STA}
 */
public record NamedApi(String slug, String standard, @Nullable String version) {
  public static final Pattern SLUG = Pattern.compile("[a-z0-9]([a-z0-9-]{0,30}[a-z0-9])?");
  public static final String SLUG_RULE = "up to 32 lower-case letters, digits and inner hyphens";

  public NamedApi {
    standard = standard == null || standard.isBlank() ? "STA" : standard;
  }
}
