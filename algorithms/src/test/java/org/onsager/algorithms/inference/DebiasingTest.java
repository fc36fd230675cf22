package org.onsager.algorithms.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.losses.Logistic;
import org.onsager.losses.Squared;

class DebiasingTest {
  private static final LinearAlgebra ALGEBRA = LinearAlgebra.portable();

  /** Neighbouring columns are correlated at 0.6, and the first three have the coefficient 1. */
  private static Samples wide(long seed) {
    Random random = new Random(seed);
    double[][] rows = new double[50][];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = Vectors.gaussian(70, random);
      for (int j = 1; j < 70; j++) {
        rows[i][j] = 0.6 * rows[i][j - 1] + 0.8 * rows[i][j];
      }
    }
    return Samples.of(
        DenseMatrix.ofRows(rows),
        Vectors.of(rows.length, i -> rows[i][0] + rows[i][1] + rows[i][2] + random.nextGaussian()));
  }

  private static Map<Integer, Wald> estimate(Samples rows, int columns) {
    return Debiasing.estimate(
            Criterion.of(new Squared()),
            rows,
            true,
            Vectors.filled(70, 1),
            IntStream.range(0, columns).toArray(),
            List.of(),
            Optional.empty(),
            0,
            ALGEBRA)
        .estimates()
        .get(0);
  }

  @Test
  void errorsInWideDataAreStandardNormal() {
    DoubleSummaryStatistics signals = new DoubleSummaryStatistics();
    DoubleSummaryStatistics squares = new DoubleSummaryStatistics();
    for (int seed = 0; seed < 20; seed++) {
      estimate(wide(seed), 20)
          .forEach(
              (j, wald) -> {
                double error = (wald.estimate() - (j < 3 ? 1 : 0)) / wald.standardError();
                squares.accept(error * error);
                if (j < 3) {
                  signals.accept(error);
                }
              });
    }
    assertThat(squares.getCount()).isEqualTo(400);
    assertThat(squares.getAverage()).isCloseTo(1, within(0.25));
    assertThat(signals.getAverage()).isCloseTo(0, within(0.5));
  }

  @Tag("slow")
  @Test
  void strongLogisticSignalsAreCovered() {
    DoubleSummaryStatistics covered = new DoubleSummaryStatistics();
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < 20; trial++) {
      double[][] rows =
          Stream.generate(() -> Vectors.gaussian(40, random)).limit(80).toArray(double[][]::new);
      double[] labels =
          Vectors.of(
              80,
              i ->
                  random.nextDouble() * (1 + Math.exp(-2 * Vectors.sum(Arrays.copyOf(rows[i], 4))))
                          < 1
                      ? 1
                      : -1);
      Debiasing.estimate(
              Criterion.of(new Logistic()),
              Samples.of(DenseMatrix.ofRows(rows), labels),
              true,
              Vectors.filled(40, 1),
              new int[] {0, 1, 2, 3},
              List.of(),
              Optional.empty(),
              0,
              ALGEBRA)
          .estimates()
          .get(0)
          .values()
          .forEach(wald -> covered.accept(wald.end(-1.96) < 2 && 2 < wald.end(1.96) ? 1 : 0));
    }
    assertThat(covered.getAverage()).isGreaterThan(0.9);
  }

  @Test
  void aColumnsEstimateDoesNotDependOnWhichOthersAreAskedFor() {
    Wald alone = estimate(wide(1), 1).get(0);
    Wald among = estimate(wide(1), 70).get(0);
    assertThat(alone.estimate()).isCloseTo(among.estimate(), within(1e-9));
    assertThat(alone.standardError()).isCloseTo(among.standardError(), within(1e-9));
  }

  /**
   * At a knot, Gm equals c where nothing is penalised, and is largest on the columns in use,
   * against their signs.
   */
  @Test
  void theNodewisePathEndsAtALassoSolution() {
    MeanLoss loss = new MeanLoss(Criterion.of(new Squared()), wide(2), true, ALGEBRA);
    LocalModel model = new LocalModel(loss, new double[71], new double[71]);
    double[] vector =
        new NodewiseLasso(model, model.lazyColumns(), new int[] {70}, ALGEBRA)
            .of(Contrast.of(9))
            .orElseThrow()
            .vector();
    double[] image = loss.matrix.gramProducts(loss.weights, ALGEBRA).apply(vector);
    assertThat(image[9]).isCloseTo(1, within(1e-9));
    image[9] = 0;
    double lambda = Vectors.largest(image);
    assertThat(Vectors.support(vector)).contains(8, 10);
    for (int j : Vectors.support(vector)) {
      assertThat(image[j])
          .isCloseTo(j == 9 || j == 70 ? 0 : -lambda * Math.signum(vector[j]), within(1e-9));
    }
  }

  @Test
  void adjustedValuesStepUp() {
    assertThat(Wald.adjusted(new double[] {0.04, 0.01, 0.5, 0.03}))
        .containsExactly(new double[] {0.16 / 3, 0.04, 0.5, 0.16 / 3}, within(1e-15));
  }
}
