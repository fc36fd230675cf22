package org.onsager.scorer.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.scorer.row.CalendarField;

class TermValuesTest {
  private static double value(TermAxis axis, double[] table, double x) {
    return new TermValues(List.of(new AdditiveTerm(List.of(axis), table, table, table, 0, 0, 0)))
        .sum(new double[] {x});
  }

  /** The knots are even, skewed, or crowded by an outlier. A scan of them all is the slow twin. */
  @ParameterizedTest
  @ValueSource(ints = {1, 3, 31})
  void curvesAndStepsAgreeWithAScanAtAndAroundEveryKnot(int power) {
    SplittableRandom random = new SplittableRandom(power);
    Feature input = new Feature.Numeric("x", 0);
    for (int count = 0; count < 35; count++) {
      double[] knots =
          DoubleStream.concat(
                  DoubleStream.of(0), random.doubles(count, -1, 2).map(x -> Math.pow(x, power)))
              .sorted()
              .toArray();
      double[] table = random.doubles(count + 2).toArray();
      TermAxis curve = TermAxis.ofNumber(input, 0, TermAxis.Shape.CURVE, knots);
      TermAxis steps = TermAxis.ofNumber(input, 0, TermAxis.Shape.STEPS, knots);
      for (double knot : knots) {
        for (double x :
            new double[] {knot, -knot, Math.nextDown(knot), Math.nextUp(knot), 1.1 * knot}) {
          int passed = (int) Arrays.stream(knots).filter(each -> each <= x).count();
          int low = Math.max(0, passed - 1);
          int high = Math.min(count, passed);
          double share = low == high ? 0 : (x - knots[low]) / (knots[high] - knots[low]);
          assertThat(value(steps, table, x)).isEqualTo(table[passed]);
          assertThat(value(curve, table, x))
              .isCloseTo((1 - share) * table[low] + share * table[high], within(1e-15));
        }
      }
    }
  }

  @Test
  void aNumberThatIsNoDateHasNoMonth() {
    TermAxis month = TermAxis.ofPart("day", 0, CalendarField.MONTH);
    double[] table = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    assertThat(value(month, table, 31)).isEqualTo(2);
    assertThat(value(month, table, 1.7e12)).isZero();
  }
}
