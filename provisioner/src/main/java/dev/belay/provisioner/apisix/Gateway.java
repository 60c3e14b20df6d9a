package dev.belay.provisioner.apisix;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.provisioner.command.Command;
import dev.belay.provisioner.command.CommandFailure;
import dev.belay.provisioner.command.Resource;
import dev.belay.provisioner.command.Settings;
import dev.belay.provisioner.http.Credentials;
import dev.belay.provisioner.http.Urls;
import dev.belay.provisioner.secrets.Secrets;
import dev.belay.provisioner.trigger.NamedApi;
import dev.belay.provisioner.trigger.Release;
import dev.belay.provisioner.trigger.Trigger;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** What routes and upstreams look like on this gateway. Calls nothing. */
final class Gateway {
  private static final String STA = "STA";
  private static final String OWS = "OWS";
  private static final String CREDENTIAL_LABEL = "civitas-frost-upstream-auth-header";
  private static final String STANDARD_LABEL = "civitas-named-api-standard";
  private static final String ANY_ORIGIN = "https?://[^/\\s\"'<>]+";

  /**
   * Clients must not forge what the policy plugin sets, and filters cannot read compressed bodies.
   */
  private static final List<String> ALWAYS_REMOVED =
      List.of("X-Allowed-Scope-Ids", "X-Allowed-Pool-Ids", "Accept-Encoding");

  private final String host;
  private final URI publicUrl;
  private final String serviceId;
  private final String pluginConfigId;
  private final @Nullable Credentials frostCredentials;
  private final @Nullable URI geoserverUrl;
  private final List<String> removedHeaders = new ArrayList<>(ALWAYS_REMOVED);

  Gateway(Settings settings, Secrets secrets) {
    host = settings.require("apisix.api.host").strip();
    publicUrl = Urls.configured(settings, "apisix.api.public.url");
    serviceId = settings.require("apisix.service.id").strip();
    pluginConfigId = settings.require("apisix.plugin.config.id").strip();
    geoserverUrl = Urls.optional(settings, "apisix.geoserver.url").orElse(null);
    frostCredentials = Credentials.configured(settings, secrets, "apisix.frost").orElse(null);
    if (frostCredentials != null && frostCredentials.value().contains("$")) {
      throw Settings.invalid(
          "apisix.frost.api.key", "must not hold '$', which APISIX reads as a variable");
    }
    Arrays.stream(settings.find("apisix.proxy.rewrite.headers.remove").orElse("").split(",", -1))
        .map(String::strip)
        .filter(header -> !header.isEmpty())
        .forEach(removedHeaders::add);
  }

  static String path(Trigger trigger) {
    return "/v1/datasets/" + trigger.datasetId();
  }

  static String routeId(Trigger trigger, NamedApi api) {
    return UUID.nameUUIDFromBytes((trigger.datasetId() + "/" + api.slug()).getBytes(UTF_8))
        .toString();
  }

  static String upstreamId(Trigger trigger, NamedApi api) {
    return upstreamIds(trigger).get(api.standard().equals(OWS) ? 1 : 0);
  }

  /** Those for STA and for OWS. */
  static List<String> upstreamIds(Trigger trigger) {
    return List.of(trigger.datasetId(), trigger.datasetId() + "-ows");
  }

  String publicUrl(Trigger trigger) {
    return publicUrl + path(trigger);
  }

  /** The plugin config that authenticates and authorizes every request. */
  Resource protection() {
    return new Resource("plugin_config", pluginConfigId);
  }

  void check(Release release) {
    Set<String> slugs = new HashSet<>();
    for (NamedApi api : release.namedApis()) {
      if (!NamedApi.SLUG.matcher(api.slug()).matches()) {
        throw refusal(api, "a slug has " + NamedApi.SLUG_RULE);
      }
      if (!slugs.add(api.slug())) {
        throw refusal(api, "two APIs have this slug");
      }
      switch (api.standard()) {
        case OWS -> geoserverUrl(api);
        case STA -> {
          frostCredentials(api);
          if (release.frostSinks().isEmpty()) {
            throw refusal(api, "an STA API needs a FROST sink, and the dataset has none");
          }
        }
        default ->
            throw refusal(api, "the standard " + api.standard() + " has no route; use STA or OWS");
      }
    }
  }

  /** The upstream for an API, keeping what else an operator has set on the existing one. */
  ObjectNode upstream(Command command, NamedApi api, @Nullable ObjectNode existing) {
    URI target = target(command, api);
    String scheme = target.getScheme().toLowerCase(Locale.ROOT);
    int port = target.getPort() > 0 ? target.getPort() : scheme.equals("https") ? 443 : 80;
    ObjectNode upstream = copyOf(existing).put("id", upstreamId(command.trigger(), api));
    upstream
        .put("type", "roundrobin")
        .put("scheme", scheme)
        .remove(List.of("service_name", "discovery_type"));
    upstream.putObject("nodes").put(target.getHost() + ":" + port, 1);
    return upstream;
  }

  /**
   * The route for an API, keeping what else an operator has set on the existing one.
   *
   * @param guards the plugins of the {@link #protection}; a route's own would replace them
   */
  ObjectNode route(
      Command command,
      NamedApi api,
      String id,
      @Nullable ObjectNode existing,
      Collection<String> guards) {
    ObjectNode route = copyOf(existing).put("id", id).put("status", 1);
    route.remove(List.of("uri", "host", "methods", "upstream"));
    route.put("upstream_id", upstreamId(command.trigger(), api)).put("service_id", serviceId);
    route.putArray("hosts").add(host);
    protect(route.put("plugin_config_id", pluginConfigId));

    ObjectNode labels = route.withObjectProperty("labels");
    ObjectNode plugins = route.withObjectProperty("plugins");
    JsonNode oldHeaders = plugins.at("/proxy-rewrite/headers");
    ObjectNode headers = JsonNodeFactory.instance.objectNode();
    if (oldHeaders.get("add") instanceof ObjectNode added) {
      headers.set("add", added);
    }
    ObjectNode set =
        copyOf(oldHeaders.get("set")).without(labels.path(CREDENTIAL_LABEL).asString(""));
    Set<String> removed = new LinkedHashSet<>(removedHeaders);
    oldHeaders.path("remove").forEach(header -> removed.add(header.asString()));
    labels.remove(List.of(CREDENTIAL_LABEL, STANDARD_LABEL));
    plugins.remove(guards);

    String path = path(command.trigger()) + "/" + api.slug();
    String target = target(command, api).getPath();
    String parent = target.substring(0, target.lastIndexOf('/'));
    String link = Regex.replacement("https://" + host + path);
    ObjectNode rewrite = plugins.putObject("proxy-rewrite");
    ArrayNode uris = route.putArray("uris").add(path);
    ArrayNode rules =
        rewrite
            .putArray("regex_uri")
            .add("^" + Regex.literal(path) + "/?$")
            .add(Regex.replacement(target));
    ArrayNode filters = plugins.withObjectProperty("response-rewrite").putArray("filters");
    if (api.standard().equals(OWS)) {
      // No sub-paths: they would reach GeoServer's other services.
      uris.add(path + "/");
      labels.put(STANDARD_LABEL, OWS);
      filter(filters, Regex.literal(parent) + "/(?:wfs|wms|wcs|wps|wmts|ows|gwc)\\b", link);
    } else {
      uris.add(path + "/*");
      rules.add("^" + Regex.literal(path) + "(/.+)$").add(Regex.replacement(target) + "$1");
      Credentials credentials = frostCredentials(api);
      set.put(credentials.header(), credentials.value());
      // APISIX removes after it sets.
      removed.removeIf(credentials.header()::equalsIgnoreCase);
      labels.put(CREDENTIAL_LABEL, credentials.header());
      filter(filters, Regex.literal(target), link);
      filter(filters, Regex.literal(parent) + "(?=/[A-Z])", link);
    }
    if (!set.isEmpty()) {
      headers.set("set", set);
    }
    removed.forEach(headers.putArray("remove")::add);
    rewrite.set("headers", headers);
    return route;
  }

  /** Attaches the protection to a route that has none. A script would run in place of it. */
  void protect(ObjectNode route) {
    route.remove(List.of("script", "script_id"));
    if (!route.hasNonNull("plugin_config_id")) {
      route.put("plugin_config_id", pluginConfigId);
    }
  }

  private static void filter(ArrayNode filters, String pathPattern, String link) {
    filters
        .addObject()
        .put("regex", ANY_ORIGIN + pathPattern)
        .put("scope", "global")
        .put("options", "jo")
        .put("replace", link);
  }

  private URI target(Command command, NamedApi api) {
    if (api.standard().equals(OWS)) {
      return URI.create(geoserverUrl(api) + "/" + command.trigger().workspace() + "/ows");
    }
    return URI.create(
        command
            .output("baseUrl")
            .orElseThrow(() -> refusal(api, "no FROST project was made for it")));
  }

  private URI geoserverUrl(NamedApi api) {
    if (geoserverUrl == null) {
      throw refusal(api, "an OWS API needs the setting apisix.geoserver.url");
    }
    return geoserverUrl;
  }

  private Credentials frostCredentials(NamedApi api) {
    if (frostCredentials == null) {
      throw refusal(
          api, "an STA API needs the settings apisix.frost.basic.auth.* or apisix.frost.api.key");
    }
    return frostCredentials;
  }

  private static ObjectNode copyOf(@Nullable JsonNode existing) {
    return existing instanceof ObjectNode object
        ? object.deepCopy()
        : JsonNodeFactory.instance.objectNode();
  }

  private static CommandFailure refusal(NamedApi api, String reason) {
    return CommandFailure.permanent(AdminApi.SYSTEM, new Resource("API", api.slug()), reason);
  }
}
