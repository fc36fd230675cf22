package org.onsager.algorithms.inference;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Resampling;
import org.onsager.losses.Squared;

class ClusteredErrorsTest {
  /** A value for each unit, which keeps this share of the last one's, repeated for its rows. */
  private static double[] series(int units, int size, double memory, SplittableRandom random) {
    double[] values = Vectors.gaussian(units, random);
    for (int unit = 1; unit < units; unit++) {
      values[unit] += memory * values[unit - 1];
    }
    return Vectors.of(units * size, i -> values[i / size]);
  }

  private static Collection<Wald> unpenalised(Samples rows, Dependence dependence) {
    ClusteredErrors errors =
        new ClusteredErrors(
            Criterion.of(new Squared()),
            rows,
            true,
            Fixtures.estimator("squared", "none", "auto").fit(rows, 0).models(),
            (output, column) -> true,
            dependence,
            Fixtures.ALGEBRA);
    return IntStream.range(0, rows.features().columns()).mapToObj(j -> errors.of(0, j)).toList();
  }

  private static Collection<Wald> debiased(Samples rows, Dependence dependence) {
    int columns = rows.features().columns();
    return Debiasing.estimate(
            Criterion.of(new Squared()),
            rows,
            true,
            Vectors.filled(columns, 1),
            IntStream.range(0, columns).toArray(),
            List.of(),
            Optional.of(dependence),
            0,
            Fixtures.ALGEBRA)
        .estimates()
        .get(0)
        .values();
  }

  /** Inputs that move as the noise does, and have no effect, are significant 5% of the time. */
  @Tag("slow")
  @ParameterizedTest
  @CsvSource({
    "50, 4, 39, 0, false, 100",
    "8, 10, 2, 0, false, 400",
    "200, 1, 4, 1, false, 100",
    "200, 1, 4, 0.8, false, 100",
    "30, 4, 12, 0, true, 60",
    "100, 2, 4, 1, true, 60"
  })
  void nullsKeepTheirLevel(
      int units, int size, int columns, double memory, boolean debiased, int trials) {
    SplittableRandom random = new SplittableRandom(1);
    DoubleSummaryStatistics rejected = new DoubleSummaryStatistics();
    int[] codes = IntStream.range(0, units * size).map(i -> i / size).toArray();
    for (int trial = 0; trial < trials; trial++) {
      double[][] inputs =
          IntStream.range(0, columns)
              .mapToObj(j -> series(units, size, memory, random))
              .toArray(double[][]::new);
      Samples rows =
          Samples.of(
              DenseMatrix.wrapColumns(codes.length, inputs),
              Vectors.plus(
                  Vectors.gaussian(codes.length, random),
                  1.5,
                  series(units, size, memory, random)));
      int[] halves = Arrays.stream(codes).map(code -> 2 * code / units).toArray();
      Dependence dependence =
          Dependence.of(codes, memory > 0, rows, new Resampling.Groups(halves, memory > 0));
      (debiased ? debiased(rows, dependence) : unpenalised(rows, dependence))
          .forEach(wald -> rejected.accept(wald.p() < 0.05 ? 1 : 0));
    }
    assertThat(rejected.getAverage()).isBetween(0.005, 0.075);
  }
}
