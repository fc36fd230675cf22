package org.onsager.scorer.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonValueTest {
  @Test
  void readsEscapesAndExactNumbers() {
    JsonValue root =
        JsonValue.parse(
            "\uFEFF{\"a\\u00e9\": \"\\\"\\\\\\/\\n"
                + "\", \"b\": [0.1, -2E+3, 100000000000000000000], \"c\": 9007199254740993}");
    assertThat(root.get("aé").text()).isEqualTo("\"\\/\n");
    assertThat(root.get("b").numbers()).containsExactly(0.1, -2000, 1e20);
    assertThat(root.get("c").whole()).isEqualTo(9_007_199_254_740_993L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[1,]",
        "[,1]",
        "[1 2]",
        "{\"a\": 1,}",
        "{a: 1}",
        "{\"a\" 1}",
        "01",
        "1.",
        "+1",
        "NaN",
        "nul",
        "\"a",
        "\"\\x\"",
        "\"\\u12\"",
        "\"\t\"",
        "{} {}",
        "{\"a\": 1, \"a\": 1}"
      })
  void refusesWhatIsNotJson(String text) {
    assertThatThrownBy(() -> JsonValue.parse(text))
        .hasMessageContaining("not valid JSON at line 1");
  }

  @Test
  void refusesWhatWouldOverflowTheStack() {
    assertThatThrownBy(() -> JsonValue.parse("[".repeat(100_000)))
        .hasMessageContaining("too deeply");
  }
}
