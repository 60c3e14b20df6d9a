package dev.belay.internal.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.InvalidInputException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WireTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"a":1e99999999999} | has a number whose exponent is out of range.
          {"a":NaN}           | line 1, column 9: Non-standard token 'NaN'
          // orders           | maybe a (non-standard) comment?
          {"a":[1             | expected close marker for Array
          {} {}               | found after value
          """)
  void aRefusalEndsWithTheCauseAndNoAdviceOnTheParsersSettings(String json, String cause) {
    assertThatThrownBy(() -> Wire.read(json.getBytes(UTF_8), Object.class, "The body"))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageEndingWith(cause);
  }
}
