package dev.belay.benchmarks.interfaces;

import dev.belay.benchmarks.features.Runs;
import dev.belay.benchmarks.harness.Site;
import dev.belay.benchmarks.operations.BelayCommand;
import dev.belay.internal.operations.Wire;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Runs {@code ./belay} against the REST API, once for each call. */
final class CommandClient extends RestClient {
  /** The exit code of a start whose execution ended without success. */
  private static final int UNSUCCESSFUL = 7;

  private final BelayCommand belay = BelayCommand.against(served.server());

  CommandClient(Site site, List<?> definitions) {
    super(site, definitions);
  }

  @Override
  public Started start(Object input, @Nullable String key) throws Exception {
    return started(
        key == null
            ? run(input, "start", Runs.NAME, "-", "--json")
            : run(input, "start", Runs.NAME, "-", "--json", "--key", key));
  }

  @Override
  public void signal(String id, String name, Object payload) throws Exception {
    run(payload, "signal", id, name, "-", "--json");
  }

  @Override
  public List<String> search(String attribute, String value) throws Exception {
    return ids(run(null, "list", "--json", "--attribute", attribute + "=" + value));
  }

  private JsonNode run(@Nullable Object payload, String... words) throws Exception {
    byte[] input = payload == null ? new byte[0] : Wire.MAPPER.writeValueAsBytes(payload);
    return Wire.MAPPER.readTree(belay.run(Set.of(0, UNSUCCESSFUL), input, words));
  }
}
