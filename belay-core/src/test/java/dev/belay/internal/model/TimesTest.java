package dev.belay.internal.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimesTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0 ms",
    "1500, 1500 ms",
    "90000, 90 s",
    "300000, 5 min",
    "129600000, 36 h",
    "5184000000, 60 d"
  })
  void aTimeIsSpeltInTheLargestUnitThatLosesNothing(long ms, String spelt) {
    assertThat(Times.describe(ms)).isEqualTo(spelt);
  }
}
