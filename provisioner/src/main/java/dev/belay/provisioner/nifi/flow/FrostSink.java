package dev.belay.provisioner.nifi.flow;

import static java.util.stream.Collectors.joining;

import dev.belay.provisioner.command.Settings;
import dev.belay.provisioner.frost.Key;
import dev.belay.provisioner.http.Request;
import dev.belay.provisioner.http.Urls;
import java.util.Map;
import java.util.TreeMap;

/**
 * Passes SensorThings messages to the dataset's FROST project: each of {@code things} is created
 * unless its reference is known, and each of {@code observations} is added to its Datastream.
 */
final class FrostSink {
  private static final String URL = "nifi.frost.url";
  private static final String USERNAME = "nifi.frost.basic.auth.username";
  private static final String PASSWORD = "nifi.frost.basic.auth.password";
  private static final String MATCHES = "answer:jsonPath('$.value.length()')";

  private final Canvas canvas;
  private final String base;
  private final String projectKey;
  private final boolean authenticates;

  FrostSink(Canvas canvas, String projectId, Settings settings) {
    this.canvas = canvas;
    base = Urls.base("The setting " + URL, settings.require(URL)).toString();
    projectKey = Request.encode(Key.parse(projectId).literal());
    authenticates = settings.find(USERNAME).isPresent();
  }

  void add(Output messages) {
    Output counted =
        read(
            messages,
            "Count entries",
            Map.of("things", "$.things.length()", "observations", "$.observations.length()"));
    Component route =
        route(
            counted,
            "Route entries",
            Map.of("things", "${things:gt(0)}", "observations", "${observations:gt(0)}"));
    canvas.logFailures(route, "unmatched");
    things(entries(route, "things", Map.of("reference", "$.properties.reference")));
    observations(
        entries(
            route,
            "observations",
            Map.of("reference", "$.parameters.reference", "name", "$.parameters.name")));
  }

  private void things(Output things) {
    // Two messages in a row would otherwise both miss the Thing, and both create it.
    Component once =
        canvas
            .after(things, "Skip repeated Things", "standard.ControlRate")
            .text("Rate Control Criteria", "flowfile count")
            .text("Maximum Rate", "1")
            .text("Time Duration", "1 min")
            .text("Grouping Attribute", "reference")
            .text("Rate Exceeded Strategy", "Route to 'rate exceeded'")
            .discard("rate exceeded");
    canvas.logFailures(once, "failure");
    String collection = "/Projects(" + projectKey + ")/Things";
    Component find =
        find(
            once.output("success"),
            "Find Thing",
            collection,
            is("properties/reference", "reference"));
    Component route =
        route(
                find.output("Original"),
                "Is the Thing new",
                Map.of("new", "${" + MATCHES + ":equals(0)}"))
            .discard("unmatched");
    post(route.output("new"), "Create Thing", collection);
  }

  private void observations(Output observations) {
    String filter =
        String.join(
            "%20and%20",
            is("properties/reference", "reference"),
            is("name", "name"),
            "Thing/Projects/id%20eq%20" + projectKey);
    Component find = find(observations, "Find Datastream", "/Datastreams", filter);
    Component route =
        route(
            find.output("Original"),
            "Is the Datastream known",
            Map.of("known", "${" + MATCHES + ":gt(0)}"));
    // The Datastream may be on its way, inside a Thing of the same message.
    Component again =
        canvas
            .after(route.output("unmatched"), "Wait for Datastream", "standard.RetryFlowFile")
            .text("maximum-retries", "6");
    canvas.connect(again.output("retry"), find);
    canvas.logFailures(again, "retries_exceeded", "failure");
    // The link's last segment has the id in the form that a URL needs; its host may be a public
    // one.
    String datastream =
        "${answer:jsonPath(\"$.value[0]['@iot.selfLink']\"):substringAfterLast('/')}";
    post(route.output("known"), "Create Observation", "/" + datastream + "/Observations");
  }

  /** The elements of one of the message's lists that have all of these keys. */
  private Output entries(Component route, String list, Map<String, String> keys) {
    Component split =
        canvas
            .after(route.output(list), "Split " + list, "standard.SplitJson")
            .text("JsonPath Expression", "$." + list)
            .discard("original");
    canvas.logFailures(split, "failure");
    String present =
        keys.keySet().stream()
            .sorted()
            .map(key -> "'" + key + "'")
            .collect(joining(", ", "${allAttributes(", "):isEmpty():not()}"));
    Component check =
        route(
            read(split.output("split"), "Read keys of " + list, keys),
            "Check keys of " + list,
            Map.of("complete", present));
    canvas.logFailures(check, "unmatched");
    return check.output("complete");
  }

  private Output read(Output input, String title, Map<String, String> attributes) {
    Component read =
        canvas
            .after(input, title, "standard.EvaluateJsonPath")
            .text("Destination", "flowfile-attribute");
    new TreeMap<>(attributes).forEach(read::text);
    canvas.logFailures(read, "failure", "unmatched");
    return read.output("matched");
  }

  private Component route(Output input, String title, Map<String, String> conditions) {
    Component route = canvas.after(input, title, "standard.RouteOnAttribute");
    new TreeMap<>(conditions).forEach(route::expression);
    return route;
  }

  private Component find(Output input, String title, String collection, String filter) {
    return call(input, title, "GET", collection + "?$top=1&$select=@iot.selfLink&$filter=" + filter)
        .text("Response Body Attribute Name", "answer")
        .text("Response Body Attribute Size", "4096");
  }

  private void post(Output input, String title, String path) {
    call(input, title, "POST", path)
        .text("Request Content-Type", "application/json")
        .discard("Original");
  }

  private Component call(Output input, String title, String method, String target) {
    Component call =
        canvas
            .after(input, title, "standard.InvokeHTTP")
            .text("HTTP Method", method)
            .expression("HTTP URL", base + target)
            .text("Response Redirects Enabled", "False")
            .retry("Retry", "Failure")
            .discard("Response");
    canvas.logFailures(call, "Retry", "No Retry", "Failure");
    return authenticates
        ? call.secret("Request Username", USERNAME).secret("Request Password", PASSWORD)
        : call;
  }

  /** An OData comparison in which the attribute stays a string, whatever a message puts in it. */
  private static String is(String path, String attribute) {
    return path + "%20eq%20%27${" + attribute + ":replace(\"'\", \"''\"):urlEncode()}%27";
  }
}
