package dev.belay.provisioner.geoserver;

import dev.belay.provisioner.command.Change;
import dev.belay.provisioner.command.Command;
import dev.belay.provisioner.command.CommandFailure;
import dev.belay.provisioner.command.CommandHandler;
import dev.belay.provisioner.command.Operation;
import dev.belay.provisioner.command.Resource;
import dev.belay.provisioner.command.Settings;
import dev.belay.provisioner.http.BestEffort;
import dev.belay.provisioner.http.Credentials;
import dev.belay.provisioner.http.Endpoint;
import dev.belay.provisioner.http.Transport;
import dev.belay.provisioner.http.Urls;
import dev.belay.provisioner.secrets.Secrets;
import dev.belay.provisioner.trigger.Layer;
import dev.belay.provisioner.trigger.Release;
import dev.belay.provisioner.trigger.Style;
import dev.belay.provisioner.trigger.Trigger;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** Publishes a dataset's tables as the layers of a workspace of its own. */
public final class GeoServerHandler implements CommandHandler {
  private static final Logger LOG = LoggerFactory.getLogger(GeoServerHandler.class);

  private final Endpoint rest;
  private final URI publicUrl;
  private final Workspaces workspaces;
  private final WmsSettings wmsSettings;
  private final Datastores datastores;
  private final Styles styles;
  private final Layers layers;

  /** Reads the {@code geoserver.*} settings, and calls nothing yet. */
  public GeoServerHandler(Settings settings, Secrets secrets) {
    URI url = Urls.configured(settings, "geoserver.url");
    publicUrl = Urls.optional(settings, "geoserver.public.url").orElse(url);
    String password =
        secrets.setting("geoserver.admin.password", settings.require("geoserver.admin.password"));
    Credentials admin = Credentials.basic(settings.require("geoserver.admin.user"), password);
    rest =
        new Endpoint(
            Catalog.SYSTEM, url + "/rest", admin, Transport.configured(settings, "geoserver"));
    workspaces = new Workspaces(rest);
    wmsSettings = new WmsSettings(rest);
    datastores = new Datastores(rest, settings, secrets);
    styles = new Styles(rest);
    layers = new Layers(rest);
  }

  @Override
  public String adapter() {
    return "geoserver";
  }

  @Override
  public void check(Trigger trigger) {
    if (trigger instanceof Release release) {
      Set<Resource> seen = new HashSet<>();
      for (Style style : release.styles()) {
        check(named(Styles.KIND, release, style.name()), seen, () -> Sld.of(style));
      }
      for (Layer layer : release.layers()) {
        check(
            named(Layers.KIND, release, layer.layerName()),
            seen,
            () -> FeatureType.of(layer, release));
      }
    }
  }

  private static void check(Resource resource, Set<Resource> seen, Supplier<Object> derivation) {
    if (!Catalog.localName(resource).matches("[A-Za-z0-9_-]+")) {
      throw CommandFailure.permanent(
          Catalog.SYSTEM, resource, "a name has only the letters A to Z, digits, '_' and '-'");
    }
    if (!seen.add(resource)) {
      throw CommandFailure.permanent(Catalog.SYSTEM, resource, "the dataset has two of this name");
    }
    CommandFailure.refusing(Catalog.SYSTEM, resource, derivation);
  }

  @Override
  public List<Change> intent(Command command) {
    Resource workspace = new Resource(Workspaces.KIND, command.trigger().workspace());
    if (command.operation() == Operation.DELETE_WORKSPACE) {
      return workspaces.isListed(workspace) ? List.of(Change.delete(workspace)) : List.of();
    }
    Release release = command.release();
    List<Resource> frame = List.of(workspace, new Resource(WmsSettings.KIND, workspace.name()));
    List<Resource> store = List.of(store(release));
    List<Change> changes = new ArrayList<>();
    switch (command.operation()) {
      case CREATE_WORKSPACE -> {
        changes.addAll(toProvide(frame, release));
        // Layers dropped while the dataset was unreleased must not come back with it.
        for (Resource layer : staleLayers(release)) {
          layers.read(layer).ifPresent(before -> changes.add(Change.delete(layer, before)));
        }
      }
      case CREATE_DATASTORE -> changes.addAll(toProvide(store, release));
      case PROVISION_LAYERS -> changes.addAll(toProvide(content(release), release));
      case UPDATE_WORKSPACE ->
          List.of(frame, store, content(release))
              .forEach(part -> changes.addAll(toProvide(part, release)));
      case PRUNE_FEATURE_TYPES ->
          staleLayers(release).forEach(layer -> changes.add(Change.delete(layer)));
      default ->
          throw new IllegalArgumentException(command.operation() + " has no intent in GeoServer");
    }
    return changes;
  }

  @Override
  public Map<String, Object> handle(Command command) {
    List<Change> changes = command.changes();
    switch (command.operation()) {
      case CREATE_WORKSPACE, CREATE_DATASTORE, PROVISION_LAYERS, UPDATE_WORKSPACE -> {
        return provide(command);
      }
      case PRUNE_FEATURE_TYPES -> {
        return Map.of("staleFeatureTypes", prune(changes));
      }
      case RESTORE_WORKSPACE ->
          BestEffort.each(
              changes,
              change -> catalog(change.resource()).restore(change.resource(), change.before()));
      case DELETE_WORKSPACE -> BestEffort.each(changes, this::delete);
      default -> throw new IllegalArgumentException(command.operation() + " is not for GeoServer");
    }
    return Map.of();
  }

  private Map<String, Object> provide(Command command) {
    for (Change change : command.changes()) {
      if (change.action() == Change.Action.DELETE) {
        delete(change);
      } else {
        catalog(change.resource()).provide(change.resource(), command.release());
      }
    }
    String workspace = command.trigger().workspace();
    Map<String, Object> outputs = new LinkedHashMap<>();
    outputs.put("workspaceName", workspace);
    if (command.operation() != Operation.CREATE_WORKSPACE) {
      outputs.put("datastoreName", Datastores.nameIn(workspace));
    }
    outputs.put("wfsUrl", publicUrl + "/" + workspace + "/wfs");
    outputs.put("wmsUrl", publicUrl + "/" + workspace + "/wms");
    return outputs;
  }

  /** The layers that GeoServer refuses to delete. */
  private List<String> prune(List<Change> changes) {
    List<String> stale = new ArrayList<>();
    for (CommandFailure failure : BestEffort.failures(changes, this::delete)) {
      if (failure.isTransient()) {
        throw failure;
      }
      LOG.warn("A layer stays published. {}", failure.getMessage());
      stale.add(Catalog.localName(failure.resource()));
    }
    return stale;
  }

  private List<Change> toProvide(List<Resource> resources, Release release) {
    List<Change> changes = new ArrayList<>();
    for (Resource resource : resources) {
      Catalog catalog = catalog(resource);
      Optional<JsonNode> state = catalog.read(resource);
      if (state.isEmpty()) {
        changes.add(Change.create(resource));
      } else if (!catalog.isCurrent(resource, state.get(), release)) {
        changes.add(Change.update(resource, state.get()));
      }
    }
    return changes;
  }

  private List<Resource> staleLayers(Release release) {
    if (datastores.read(store(release)).isEmpty()) {
      return List.of();
    }
    List<Resource> wanted = content(release);
    return layers.in(store(release)).stream()
        .map(name -> named(Layers.KIND, release, name))
        .filter(layer -> !wanted.contains(layer))
        .toList();
  }

  /** Styles first, as layers refer to them. */
  private static List<Resource> content(Release release) {
    return Stream.concat(
            release.styles().stream().map(style -> named(Styles.KIND, release, style.name())),
            release.layers().stream().map(layer -> named(Layers.KIND, release, layer.layerName())))
        .toList();
  }

  private static Resource store(Release release) {
    return named(Datastores.KIND, release, Datastores.nameIn(release.workspace()));
  }

  private static Resource named(String kind, Release release, String name) {
    return new Resource(kind, release.workspace() + ":" + name);
  }

  private void delete(Change change) {
    catalog(change.resource()).delete(change.resource());
  }

  private Catalog catalog(Resource resource) {
    return switch (resource.kind()) {
      case Workspaces.KIND -> workspaces;
      case WmsSettings.KIND -> wmsSettings;
      case Datastores.KIND -> datastores;
      case Styles.KIND -> styles;
      case Layers.KIND -> layers;
      default -> throw new IllegalArgumentException("GeoServer has no " + resource);
    };
  }

  @Override
  public void close() {
    rest.close();
  }
}
