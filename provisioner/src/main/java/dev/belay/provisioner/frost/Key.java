package dev.belay.provisioner.frost;

import tools.jackson.databind.JsonNode;

/** An entity's id. FROST uses numbers or strings, depending on how it was set up. */
public record Key(String id, boolean isNumber) {
  static Key of(JsonNode entity) {
    JsonNode id = entity.required("@iot.id");
    return new Key(id.asString(), id.isNumber());
  }

  /** The portal stores every id as a string. */
  public static Key parse(String id) {
    return new Key(id, id.matches("[0-9]+"));
  }

  /** The text as an OData string literal. */
  static String quoted(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** As it stands between the brackets of {@code Projects(…)}. */
  public String literal() {
    return isNumber ? id : quoted(id);
  }
}
