package dev.belay.internal.machine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LayeredMapTest {
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void everyVersionStaysWhatACopyWouldBe(long seed) {
    Random random = new Random(seed);
    List<Map<String, Json>> versions = new ArrayList<>(List.of(Map.of()));
    List<Map<String, Json>> copies = new ArrayList<>(List.of(Map.of()));
    for (int i = 0; i < 400; i++) {
      Map<String, Json> changes = new LinkedHashMap<>();
      for (int left = random.nextInt(4); left > 0; left--) {
        changes.put(
            "v" + random.nextInt(150),
            random.nextInt(100) == 0 ? Json.NULL : Json.string("at " + i));
      }
      Map<String, Json> copy = new LinkedHashMap<>(copies.getLast());
      copy.putAll(changes);
      copy.values().removeIf(Json::isNull);
      copies.add(copy);
      versions.add(Values.merge(versions.getLast(), changes));
    }

    for (int i = 0; i < versions.size(); i++) {
      assertThat(List.copyOf(versions.get(i).entrySet()))
          .isEqualTo(List.copyOf(copies.get(i).entrySet()));
      for (int name = 0; name < 150; name++) {
        assertThat(versions.get(i).get("v" + name)).isEqualTo(copies.get(i).get("v" + name));
      }
    }
  }
}
