package org.onsager.app.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumberReaderTest {
  private static double read(String text) {
    return NumberReader.plain().read(("#" + text + "#").toCharArray(), 1, text.length() + 1);
  }

  @Test
  void agreesWithTheJdkToTheLastBit() {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 20_000; i++) {
      String text =
          i % 2 == 0
              ? Double.toString(random.nextGaussian())
              : random.nextLong()
                  + "."
                  + random.nextLong(Long.MAX_VALUE)
                  + "e"
                  + random.nextInt(-330, 280);
      assertThat(read(text)).as(text).isEqualTo(Double.parseDouble(text) + 0.0);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        ".",
        "-",
        "e5",
        "1e",
        "1e+",
        "1d",
        "0x10",
        "1.2.3",
        "1 2",
        "1,5",
        "NaN",
        "Infinity",
        "1e400"
      })
  void refusesWhatIsNoFiniteDecimal(String text) {
    assertThat(read(text)).isNaN();
  }
}
