package org.onsager.algorithms.joint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Penalty;

/** The multinomial Hessian and each row's step, beside sums over single rows and plain solves. */
final class JointInfluenceTest {
  private static final LinearAlgebra ALGEBRA = Fixtures.ALGEBRA;
  private static final int ROWS = 60;
  private static final double LAMBDA = 0.01;

  /**
   * In turn: by pairs of columns, in one batch and in two; and by Gram matrices, dense and sparse.
   */
  @ParameterizedTest
  @CsvSource({"6, 4, 1, true", "24, 2, 1, true", "3, 8, 1, false", "2, 300, 0.1, false"})
  void stepsAreThoseOfTheHessianWithoutTheRow(
      int classes, int width, double filled, boolean paired) {
    Matrix matrix = Fixtures.synthetic(ROWS, width, filled, 1).features();
    double[] weights = Vectors.of(ROWS, i -> (1 + i % 3) / (2.0 * ROWS));
    double[][] indicators =
        Vectors.table(classes, k -> Vectors.of(ROWS, i -> i % classes == k ? 1 : 0));
    JointObjective objective =
        new JointObjective(
            Fixtures.CONTEXT.create(JointLoss.KIND, "multinomial"),
            matrix,
            new Responses(indicators, weights, Vectors.filled(ROWS, 1), ROWS),
            new double[ROWS],
            ALGEBRA);
    int size = classes * width;
    double[] x = Vectors.scaled(0.3, Vectors.gaussian(size, new SplittableRandom(2)));
    double[][] links = objective.at(x).links();
    double[][] columns = Vectors.table(width, matrix::column);
    assertThat(ColumnPairs.pay(matrix, classes, size)).isEqualTo(paired);

    double[][] whole = hessian(columns, links, weights);
    int[] some = Vectors.where(size, c -> c % 5 != 1);
    int[] mixed =
        IntStream.range(0, some.length)
            .map(k -> some[k % 2 == 0 ? k / 2 : some.length - 1 - k / 2])
            .toArray();
    for (int from : new int[] {0, mixed.length / 2, mixed.length - 1}) {
      JointHessian hessian = (JointHessian) objective.at(x).hessian();
      for (double[][] border : List.of(hessian.border(mixed, from), hessian.byGrams(mixed, from))) {
        for (int k = from; k < mixed.length; k++) {
          assertArrayEquals(Vectors.select(whole[mixed[k]], mixed), border[k - from], 1e-14);
        }
      }
    }

    Penalty ridge = new Penalty(Fixtures.penalty("ridge"), Vectors.filled(size, 1));
    JointInfluence influence = new JointInfluence(objective, ridge, LAMBDA, x);
    double[][] leftOut = influence.links(influence.influence().leftOut(1));
    for (int row = 0; row < ROWS; row += 7) {
      int i = row;
      double[][] without = hessian(columns, links, Vectors.of(ROWS, r -> r == i ? 0 : weights[r]));
      IntStream.range(0, size).forEach(c -> without[c][c] += LAMBDA);
      double[] shares = shares(links, i);
      double[] step =
          Cholesky.of(without, ALGEBRA)
              .orElseThrow()
              .solve(
                  Vectors.of(
                      size,
                      c ->
                          weights[i]
                              * (shares[c / width] - indicators[c / width][i])
                              * columns[c % width][i]));
      assertArrayEquals(
          Vectors.of(
              classes,
              k ->
                  links[k][i]
                      + Vectors.sum(Vectors.of(width, j -> step[k * width + j] * columns[j][i]))),
          Vectors.of(classes, k -> leftOut[k][i]),
          1e-8);
    }
  }

  private static double[] shares(double[][] links, int row) {
    double[] odds = Vectors.of(links.length, k -> Math.exp(links[k][row]));
    return Vectors.scaled(1 / Vectors.sum(odds), odds);
  }

  private static double[][] hessian(double[][] columns, double[][] links, double[] weights) {
    int width = columns.length;
    double[][] hessian = new double[links.length * width][links.length * width];
    for (int i = 0; i < ROWS; i++) {
      double[] shares = shares(links, i);
      for (int a = 0; a < hessian.length; a++) {
        for (int b = 0; b < hessian.length; b++) {
          double bend = shares[a / width] * ((a / width == b / width ? 1 : 0) - shares[b / width]);
          hessian[a][b] += weights[i] * bend * columns[a % width][i] * columns[b % width][i];
        }
      }
    }
    return hessian;
  }
}
