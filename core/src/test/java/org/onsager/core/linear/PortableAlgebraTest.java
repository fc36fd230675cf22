package org.onsager.core.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class PortableAlgebraTest {
  private static final double[][] A = {{1, 2, 3}, {4, 5, 6}};

  private final LinearAlgebra algebra = LinearAlgebra.portable();

  /** 2 on the diagonal and −1 beside it, whose factors are known in closed form. */
  private static double[][] secondDifference(int size) {
    double[][] matrix = new double[size][];
    Arrays.setAll(matrix, j -> Vectors.of(size, i -> i == j ? 2 : Math.abs(i - j) == 1 ? -1 : 0));
    return matrix;
  }

  @Test
  void vectors() {
    assertThat(algebra.dot(A[0], A[1])).isEqualTo(32);
    assertThat(algebra.dot(A[0], A[1], 2)).isEqualTo(14);
    double[] target = {1, 1, 1};
    algebra.addScaled(2, A[0], target, 2);
    algebra.addProduct(-1, A[0], A[1], target);
    assertThat(target).containsExactly(-1, -5, -17);
    double[] values = {0, 1};
    algebra.exp(values);
    assertArrayEquals(new double[] {1, Math.E}, values, 1e-15);
  }

  @Test
  void products() {
    assertArrayEquals(
        new double[][] {{37, 76}, {76, 160}}, algebra.gram(A, new double[] {1, 0, 4}));
    assertArrayEquals(
        new double[][] {{20, 28, 36}, {28, 41, 54}, {36, 54, 72}},
        algebra.rowGram(A, new double[] {4, 1}));
    assertArrayEquals(new double[][] {{4, 10}}, algebra.cross(A, new double[][] {{1, 0, 1}}));
    assertArrayEquals(
        new double[][] {{3, 3, 3}, {2, 4, 6}},
        algebra.product(A, new double[][] {{-1, 1}, {2, 0}}));
  }

  @Test
  void gramOverSeveralPanelsGivesPowerSums() {
    int n = 1300;
    double[] ones = Vectors.filled(n, 1);
    double sum = n * (n + 1) / 2.0;
    assertArrayEquals(
        new double[][] {{n, sum}, {sum, sum * (2 * n + 1) / 3}},
        algebra.gram(new double[][] {ones, Vectors.of(n, i -> i + 1)}, ones));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 9, 70})
  void factorsOfTheSecondDifference(int size) {
    double[][] matrix = secondDifference(size);
    double[][] lower = algebra.cholesky(matrix).orElseThrow();
    Eigensystem system = algebra.eigensystem(matrix);
    double angle = Math.PI / (size + 1);
    double[] values = Vectors.of(size, k -> 2 - 2 * Math.cos((k + 1) * angle));
    assertArrayEquals(values, system.values(), 1e-13);
    assertArrayEquals(values, algebra.eigenvalues(matrix), 1e-13);
    for (int k = 0; k < size; k++) {
      int order = k + 1;
      assertThat(lower[k]).hasSize(order);
      assertThat(lower[k][k]).isCloseTo(Math.sqrt((order + 1.0) / order), within(1e-14));
      double height = Math.signum(system.vectors()[k][0]) * Math.sqrt(2.0 / (size + 1));
      assertArrayEquals(
          Vectors.of(size, i -> height * Math.sin((i + 1) * order * angle)),
          system.vectors()[k],
          1e-11);
    }
    assertArrayEquals(secondDifference(size), matrix);
  }

  @ParameterizedTest
  @ValueSource(doubles = {-1, 0.5, 1, Double.NaN, Double.POSITIVE_INFINITY})
  void choleskyRefusesWhatIsNotDefinite(double corner) {
    assertThat(algebra.cholesky(new double[][] {{1, 1}, {1, corner}})).isEmpty();
    assertThat(algebra.cholesky(new double[][] {{corner, 1}, {1, 1}})).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"1e-40,1e-40", "1e40,1e40", "1e-12,1e12", "1e12,1e-12"})
  void choleskyDoesNotDependOnTheVariablesUnits(double first, double second) {
    double[][] matrix = {
      {first * first, 0.6 * first * second}, {0.6 * first * second, second * second}
    };
    assertThat(algebra.cholesky(matrix).orElseThrow()[1][1])
        .isCloseTo(0.8 * second, withinPercentage(1e-12));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-40, 1e40})
  void eigenvaluesScaleWithTheMatrix(double scale) {
    double[][] matrix = secondDifference(3);
    Arrays.setAll(matrix, j -> Vectors.scaled(scale, matrix[j]));
    double[] expected = {2 - Math.sqrt(2), 2, 2 + Math.sqrt(2)};
    assertArrayEquals(expected, Vectors.scaled(1 / scale, algebra.eigenvalues(matrix)), 1e-14);
    assertArrayEquals(
        expected, Vectors.scaled(1 / scale, algebra.eigensystem(matrix).values()), 1e-14);
  }

  @Test
  void orthonormalizedPowersAreTheDiscreteLegendrePolynomials() {
    double[][] basis = algebra.orthonormalize(new double[][] {{1, 1, 1}, {1, 2, 3}, {1, 4, 9}});
    assertArrayEquals(Vectors.scaled(1 / Math.sqrt(2), new double[] {-1, 0, 1}), basis[1], 1e-15);
    assertArrayEquals(Vectors.scaled(1 / Math.sqrt(6), new double[] {1, -2, 1}), basis[2], 1e-15);
  }
}
