package org.onsager.algorithms.newton;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.onsager.algorithms.Fixtures;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

final class GradientScreenTest {
  @Test
  void everyEntryIsTrueOrTrulyWithinItsSlack() {
    LinearAlgebra algebra = Fixtures.ALGEBRA;
    SplittableRandom random = new SplittableRandom(2);
    Matrix matrix = Fixtures.synthetic(40, 300, 1, 2).features();
    double[] weights = random.doubles(40).toArray();
    double[] squares = matrix.columnSquares(weights, algebra);
    GradientScreen screen =
        new GradientScreen(matrix, weights, Vectors.of(300, j -> Math.sqrt(squares[j])), algebra);
    double[] slopes = Vectors.gaussian(40, random);
    int spared = 0;
    for (int step = 0; step < 60; step++) {
      slopes =
          Vectors.plus(
              Vectors.scaled(0.97, slopes),
              step % 20 == 0 ? 1 : 0.01,
              Vectors.gaussian(40, random));
      double[] slack = Vectors.of(300, j -> j % 10 == 0 ? 0 : random.nextDouble(8));
      double[] truth = matrix.transposeTimes(Vectors.product(weights, slopes), algebra);
      double[] screened = screen.gradient(slopes, slack);
      for (int j = 0; j < truth.length; j++) {
        if (Math.abs(screened[j] - truth[j]) > 1e-12) {
          spared++;
          assertThat(Math.max(Math.abs(truth[j]), Math.abs(screened[j]))).isLessThan(slack[j]);
        }
      }
    }
    assertThat(spared).isGreaterThan(60 * 300 / 4);
  }
}
