package dev.belay.provisioner.trigger;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table as GeoServer publishes it.
 *
 * @param nativeName the table
 * @param attribute the only columns to publish; all of them if empty
 * @param cqlFilter limits the rows that are published
 */
public record Layer(
    @Nullable String id,
    String layerName,
    @Nullable String nativeName,
    @Nullable String title,
    @Nullable String description,
    @Nullable String crs,
    @Nullable String geometryColumnRef,
    @Nullable BoundingBox nativeBoundingBox,
    @Nullable BoundingBox latLonBoundingBox,
    @Nullable String defaultStyle,
    List<String> alternativeStyles,
    List<String> attribute,
    @Nullable String cqlFilter) {
  public Layer {
    alternativeStyles = Absent.asEmpty(alternativeStyles);
    attribute = Absent.asEmpty(attribute);
  }

  /** An extent in {@code crs}, or else in that of the layer. */
  public record BoundingBox(
      Double minX, Double minY, Double maxX, Double maxY, @Nullable String crs) {}
}
