package org.onsager.app.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.app.data.DataFile;

class ShortDecimalTest {
  private final SplittableRandom random = new SplittableRandom(7);

  private static double fast(String text, char mark) {
    return ShortDecimal.read(("1" + text + "1").toCharArray(), 1, text.length() + 1, mark);
  }

  /** Whether the fast path answered, after checking any answer against the JDK's. */
  private static boolean answers(String text) {
    double value = fast(text, '.');
    if (!Double.isNaN(value) && Double.compare(value, Double.parseDouble(text) + 0.0) != 0) {
      throw new AssertionError(text + " was read as " + value);
    }
    return !Double.isNaN(value);
  }

  @Test
  void readsNearlyAllNumbersOfAnyLengthAndSizeToTheLastBit() {
    int answered = 0;
    for (int i = 0; i < 100_000; i++) {
      String digits = Long.toString(random.nextLong() >>> random.nextInt(2, 64));
      int point = random.nextInt(digits.length() + 1);
      String text =
          (random.nextBoolean() ? "-" : "")
              + digits.substring(0, point)
              + "."
              + digits.substring(point)
              + (random.nextBoolean() ? "" : "e" + random.nextInt(-60, 81));
      answered += answers(text) ? 1 : 0;
    }
    assertThat(answered).isGreaterThan(99_000);
  }

  @Test
  void neverMisroundsBesideTheMidpointOfTwoDoubles() {
    int answered = 0;
    for (int i = 0; i < 5_000; i++) {
      double below =
          Math.scalb(
              1 + random.nextDouble(),
              i % 2 == 0 ? random.nextInt(50, 63) : random.nextInt(-190, 300));
      BigDecimal midpoint = new BigDecimal(below).add(new BigDecimal(Math.ulp(below) / 2));
      for (int digits = 17; digits <= 19; digits++) {
        for (RoundingMode mode : List.of(RoundingMode.FLOOR, RoundingMode.CEILING)) {
          answered += answers(midpoint.round(new MathContext(digits, mode)).toString()) ? 1 : 0;
        }
      }
    }
    assertThat(answered).isGreaterThan(10_000);
  }

  @ParameterizedTest
  @ValueSource(chars = {'.', ','})
  void changesNothingThatTheFullReaderMakesOfAwkwardText(char mark) {
    NumberReader reader =
        NumberReader.of(
            DataFile.of(Path.of("x")).withDecimal(mark),
            Collections.emptyIterator(),
            true,
            Optional.empty());
    String alphabet = "0001234999..,,--+eE −/:٣";
    int numbers = 0;
    for (int i = 0; i < 50_000; i++) {
      char[] text = new char[random.nextInt(8)];
      for (int k = 0; k < text.length; k++) {
        text[k] = alphabet.charAt(random.nextInt(alphabet.length()));
      }
      double expected = reader.readAny(text, 0, text.length);
      if (Double.compare(reader.read(text, 0, text.length), expected) != 0) {
        throw new AssertionError("The readers differ on " + new String(text));
      }
      numbers += Double.isNaN(expected) ? 0 : 1;
    }
    assertThat(numbers).isGreaterThan(5_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"9223372036854775808", "18446744073709551617", "1e81", "1e4294967297"})
  void declinesWhatWouldOverflow(String text) {
    assertThat(fast(text, '.')).isNaN();
  }
}
