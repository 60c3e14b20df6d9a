package dev.belay.provisioner.nifi.flow;

/** Refuses what a flow cannot be given. */
final class Text {
  private Text() {}

  /**
   * Returns the value if NiFi takes it literally. The error does not show it, as it may be secret.
   */
  static String plain(String name, String value) {
    if (value.contains("${") || value.contains("#{")) {
      throw new IllegalArgumentException(name + " holds ${ or #{, which NiFi would evaluate.");
    }
    return value;
  }

  static IllegalArgumentException unsupported(String what) {
    return new IllegalArgumentException(what + " is not supported.");
  }
}
