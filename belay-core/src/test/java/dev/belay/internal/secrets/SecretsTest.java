package dev.belay.internal.secrets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.HistoryEntry;
import dev.belay.StoreException;
import dev.belay.internal.codec.Payloads;
import dev.belay.internal.machine.Json;
import dev.belay.internal.operations.Problem;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  private final Secrets secrets = new Secrets(List.of("contraseña"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      url=jdbc:x?user=a&password=p&ssl=true       | url=jdbc:x?user=a&password=******&ssl=true
      got {"secret": "a \\" b", "n": 1}           | got {"secret": ******, "n": 1}
      {"secret"  :   "a", "n": 1}                 | {"secret"  :   ******, "n": 1}
      {"tokens": ["a]", "b"], "n": 1}             | {"tokens": ******, "n": 1}
      {"auth": {"user": "a", "p": ["b"]}, "n": 1} | {"auth": ******, "n": 1}
      {"auth": {"user": "a", "p": "cut off        | {"auth": ******
      "{\\"token\\":\\"a b\\",\\"n\\":1}"         | "{\\"token\\":******,\\"n\\":1}"
      {'password': 'a b', 'n': 1}                 | {'password': ******, 'n': 1}
      {Authorization=[Basic YTpi], Accept=[x]}    | {Authorization=******, Accept=[x]}
      [Authorization:"Basic YTpi", Accept:"x"]    | [Authorization:******, Accept:"x"]
      sent Authorization: Basic YTpi twice        | sent Authorization: ****** twice
      Login[credentials=Pair[a=1, b=2], n=1]      | Login[credentials=******, n=1]
      where password = 'a b' and n = 1            | where password = ****** and n = 1
      contraseña=abc                              | contraseña=******
      sent Bearer abcdefghijklmnop.q twice        | sent Bearer ****** twice
      redis://:p4ss@host:6379                     | redis://:******@host:6379
      redis://ada:p@ss@host:6379/0                | redis://ada:******@host:6379/0
      InvalidTokenException: it expired           | InvalidTokenException: it expired
      Cannot get a token: connection refused      | Cannot get a token: connection refused
      step 'issue-token': it timed out            | step 'issue-token': it timed out
      shipping=fast author=ada                    | shipping=fast author=ada
      """)
  void credentialsInTextAreMaskedAndTheRestIsKept(String text, String shown) {
    assertThat(secrets.text(text)).isEqualTo(shown);
  }

  @Test
  void aLineOfHeadersOrYamlIsMaskedToItsEnd() {
    assertThat(secrets.text("401\r\nCookie: a=1; b=2\r\nHost: bank\n  password: a b\n\"pin\":\n 7"))
        .isEqualTo("401\r\nCookie: ******\r\nHost: bank\n  password: ******\n\"pin\":\n ******");
  }

  @Test
  void theItemsOfAFanOutGoByTheNameOfTheirStep() {
    Map<String, Object> details = Map.of("step", "revoke-tokens", "items", List.of("a"));

    assertThat(secrets.entry(new HistoryEntry(1, Instant.EPOCH, "fanned-out", details)).details())
        .containsEntry("items", Secrets.MASK);
  }

  @Test
  void aProblemHoldsNoCredentials() {
    assertThat(Problem.of(new StoreException("No jdbc:x?password=p", null)).detail())
        .isEqualTo("No jdbc:x?password=******");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "\\\"", "[", " ", "\n", "pin=[", "pin=\\\"", "://a:", " at $"})
  void aTextOfAnyShapeAndSizeIsMasked(String part) {
    assertThat(secrets.text("pwd=x " + part.repeat(100_000))).startsWith("pwd=****** ");
  }

  record Payment(long cardNumber) {}

  @Test
  void aSecretThatDoesNotFitItsFieldIsNotQuoted() {
    Payloads payloads = new Payloads(Payloads.defaultMapper());
    Json json = new Json("{\"cardNumber\": \"4111 1111\"}");

    assertThatThrownBy(() -> payloads.read(json, Payment.class, () -> "The input"))
        .hasMessageContaining("4111")
        .extracting(error -> secrets.text(error.getMessage()))
        .asString()
        .endsWith("at $.cardNumber: ******");
  }
}
