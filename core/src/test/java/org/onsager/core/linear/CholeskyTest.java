package org.onsager.core.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

final class CholeskyTest {
  private final LinearAlgebra algebra = LinearAlgebra.portable();

  @Test
  void solvesAfterAnySequenceOfAppendsAndRemovals() {
    SplittableRandom random = new SplittableRandom(1);
    List<double[]> columns = new ArrayList<>();
    Cholesky factor = Cholesky.empty(algebra);
    for (int round = 0; round < 200; round++) {
      if (random.nextInt(20) < columns.size()) {
        int index = random.nextInt(columns.size());
        columns.remove(index);
        factor.remove(index);
      } else {
        double[] added = Vectors.gaussian(40, random);
        columns.add(added);
        factor.append(Vectors.of(columns.size(), j -> algebra.dot(columns.get(j), added)), 1e-12);
      }
      Matrix a = DenseMatrix.wrapColumns(40, columns.toArray(double[][]::new));
      double[] x = Vectors.gaussian(columns.size(), random);
      double[] b = a.transposeTimes(a.times(x, algebra), algebra);
      assertThat(factor.size()).isEqualTo(columns.size());
      assertArrayEquals(x, factor.solve(b), 1e-12);
      Cholesky fresh = Cholesky.of(a.gram(Vectors.filled(40, 1), algebra), algebra).orElseThrow();
      assertArrayEquals(fresh.solveLower(b), factor.solveLower(b), 1e-11);
      double[][] inverse = factor.inverse();
      assertArrayEquals(x, Vectors.of(x.length, j -> algebra.dot(inverse[j], b)), 1e-11);
    }
  }

  @Test
  void aDependentVariableGetsTheLeastPivot() {
    Cholesky factor = Cholesky.of(new double[][] {{4}}, algebra).orElseThrow();
    factor.append(new double[] {4, 4}, 1e-8);
    assertThat(factor.pivot(1)).isCloseTo(1e-8, within(1e-22));
  }

  @Test
  void solvesAConsistentSingularSystem() {
    double[][] singular = {{1, 1, 0}, {1, 1, 0}, {0, 0, 0}};
    double[] x =
        Cholesky.ofSemidefinite(singular, algebra).orElseThrow().solve(new double[] {2, 2, 0});
    assertThat(x[0] + x[1]).isCloseTo(2, within(1e-10));
    assertThat(x[2]).isZero();
  }

  @Test
  void neverFactorsANonFiniteMatrix() {
    assertThat(Cholesky.ofSemidefinite(new double[][] {{Double.NaN}}, algebra)).isEmpty();
    assertThat(Cholesky.ofSemidefinite(new double[][] {{1, Double.NaN}, {Double.NaN, 1}}, algebra))
        .isEmpty();
  }
}
