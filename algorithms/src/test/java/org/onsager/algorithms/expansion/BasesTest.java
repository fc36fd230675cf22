package org.onsager.algorithms.expansion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.expansion.Basis;
import org.onsager.core.expansion.Expansion;
import org.onsager.core.linear.Vectors;

class BasesTest {
  private static final double[] VALUES = {0, 1, 3, 4, 9, 20};

  @Test
  void knotsAreQuantilesOfTheCountedRows() {
    // In R: quantile(rep(c(0, 1, 3, 4, 9, 20), c(1, 2, 1, 3, 1, 2)), 0:4/4)
    assertThat(new NaturalSpline(4).learn(VALUES, new double[] {1, 2, 1, 3, 1, 2}).get("knots"))
        .containsExactly(0.0, 1.5, 4.0, 7.75, 20.0);
  }

  @Test
  void tiedKnotsGiveWayToThoseOfTheDistinctValues() {
    assertThat(new NaturalSpline(4).learn(VALUES, new double[] {90, 2, 1, 3, 1, 2}).get("knots"))
        .containsExactly(0.0, 1.5, 3.5, 7.75, 20.0);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-200, 1, 1e200})
  void polynomialsAreOrthonormalInAnyUnit(double unit) {
    double[] counts = {1, 2, 1, 3, 1, 2};
    double[] values = Vectors.scaled(unit, VALUES);
    Expansion poly = new OrthogonalPolynomial(5);
    Basis.Columns basis = (Basis.Columns) poly.basis(poly.learn(values, counts));
    double[][] rows = Arrays.stream(values).mapToObj(basis.values()).toArray(double[][]::new);
    for (int j = 0; j < 4; j++) {
      for (int k = 0; k < 4; k++) {
        double mean = 0;
        for (int i = 0; i < rows.length; i++) {
          mean += counts[i] / 10 * rows[i][j] * rows[i][k];
        }
        assertThat(mean).isCloseTo(j == k ? 1 : 0, within(1e-11));
      }
    }
  }

  @Test
  void everyWholeHourIsItsOwnBeforeAndAfter1970() {
    Basis.Category hours = (Basis.Category) DatePart.HOUR.basis(Map.of());
    for (int day : new int[] {-40_000, -1, 0, 19_753, 900_000}) {
      for (int hour = 0; hour < 24; hour++) {
        assertThat(hours.position().applyAsInt(day + hour / 24.0)).isEqualTo(hour);
        assertThat(hours.position().applyAsInt(day + (hour * 3600 + 3599) / 86400.0))
            .isEqualTo(hour);
      }
    }
  }

  @Test
  void weeksAreThoseOfIso() {
    Basis.Category weeks = (Basis.Category) DatePart.WEEK.basis(Map.of());
    assertThat(Stream.of("2021-01-03", "2021-01-04", "2024-12-30"))
        .map(day -> weeks.position().applyAsInt((double) LocalDate.parse(day).toEpochDay()))
        .map(weeks.levels()::get)
        .containsExactly("53", "1", "1");
  }
}
