package org.onsager.app.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.core.InvalidInputException;

class GridTest {
  @Test
  void readsEveryForm() {
    assertThat(Grid.parse("0.5").values()).containsExactly(0.5);
    assertThat(Grid.parse("2, 0.5,1").values()).containsExactly(2.0, 0.5, 1.0);
    assertThat(Grid.parse("0,3..1/3").values()).containsExactly(0.0, 3.0, 2.0, 1.0);
    assertThat(Grid.parse("1e-3..1/4log")).isEqualTo(new Grid(List.of(1e-3, 0.01, 0.1, 1.0), true));
  }

  @Test
  void rangeHoldsTheNumbersAUserWouldType() {
    assertThat(Grid.parse("0.1..3/30").values())
        .isEqualTo(IntStream.rangeClosed(1, 30).mapToObj(k -> k / 10.0).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1..2 | not a grid",
        "1...2/3 | not a grid",
        "1,,2 | not a grid",
        "NaN | not a grid",
        "1..2/2.5 | not a grid",
        "1..2/1 | 2 values",
        "1..1/5 | different",
        "0..1/5log | above 0",
        "1..2/1000000000 | limit",
        "1..2/99999999999999999999 | limit",
        "1..2/60000,3..4/60000 | limit"
      })
  void refuses(String text, String words) {
    assertThatThrownBy(() -> Grid.parse(text))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(words);
  }
}
