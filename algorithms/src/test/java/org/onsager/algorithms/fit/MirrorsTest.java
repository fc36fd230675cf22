package org.onsager.algorithms.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Vectors;

class MirrorsTest {
  private static final int ROWS = 200;

  private static LinearModel fit(Regularizer penalty, double[] labels, double[]... columns) {
    return Fixtures.estimator("squared", "lasso", "auto")
        .design(Samples.of(DenseMatrix.wrapColumns(ROWS, columns), labels))
        .fit(penalty, 0.02)
        .model();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void theLassoGivesTwoLevelsTheFitOfTheSecondAlone(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double[] x = Vectors.gaussian(ROWS, random);
    double[] yes = Vectors.of(ROWS, i -> x[i] + random.nextGaussian() > 0.5 ? 1 : 0);
    double[] no = Vectors.of(ROWS, i -> 1 - yes[i]);
    double[] labels = Vectors.of(ROWS, i -> x[i] - yes[i] + random.nextGaussian());

    LinearModel alone = fit(Fixtures.penalty("lasso"), labels, x, yes);
    LinearModel both = fit(Fixtures.penalty("lasso"), labels, x, no, yes);
    assertThat(both.nonzeros()).isEqualTo(2);
    assertThat(both.coefficients())
        .containsExactly(
            new double[] {alone.coefficients()[0], 0, alone.coefficients()[1]}, within(1e-6));
    assertThat(both.intercept()).isCloseTo(alone.intercept(), within(1e-6));

    double[] ridge = fit(Fixtures.penalty("ridge"), labels, x, no, yes).coefficients();
    assertThat(ridge[1]).isPositive().isCloseTo(-ridge[2], within(1e-6));
  }
}
