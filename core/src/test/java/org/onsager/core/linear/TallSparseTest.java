package org.onsager.core.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.onsager.core.InvalidInputException;

/** Enough rows for several bands, blocks and tasks, beside the dense twin. */
final class TallSparseTest {
  private static final LinearAlgebra ALGEBRA = LinearAlgebra.portable();
  private static final int ROWS = 100_003;
  private static final int COLUMNS = 12;

  @Test
  void productsAgreeWithTheDenseOnes() {
    SplittableRandom random = new SplittableRandom(0);
    SparseBuilder builder = SparseMatrix.builder();
    for (int j = 0; j < COLUMNS; j++) {
      for (int i = 0; i < ROWS; i++) {
        builder.add(i, j, random.nextInt(COLUMNS - 1) < j ? random.nextGaussian() : 0);
      }
    }
    Matrix sparse =
        builder
            .build(ROWS, COLUMNS)
            .standardized(Vectors.filled(COLUMNS, 0.3), Vectors.filled(COLUMNS, 2), ALGEBRA);
    Matrix dense =
        DenseMatrix.wrapColumns(
            ROWS, IntStream.range(0, COLUMNS).mapToObj(sparse::column).toArray(double[][]::new));
    double[] x = Vectors.gaussian(COLUMNS, random);
    double[] weights = random.doubles(ROWS).toArray();
    int[] some = {11, 0, 3, 3, 7, 5};

    assertThat(Vectors.largest(Vectors.plus(sparse.times(x, ALGEBRA), -1, dense.times(x, ALGEBRA))))
        .isLessThan(1e-13);
    assertThat(sparse.transposeTimes(weights, ALGEBRA))
        .containsExactly(dense.transposeTimes(weights, ALGEBRA), within(1e-7));
    double[][] gram = dense.gram(weights, ALGEBRA);
    double[][] whole = sparse.gram(weights, ALGEBRA);
    double[][] part = sparse.gramColumns(some, weights, ALGEBRA);
    for (int k = 0; k < some.length; k++) {
      assertThat(whole[some[k]]).containsExactly(gram[some[k]], within(1e-7));
      assertThat(part[k]).containsExactly(gram[some[k]], within(1e-7));
    }
    Cholesky factor = Cholesky.ofSemidefinite(gram, ALGEBRA).orElseThrow();
    assertThat(
            Vectors.largest(
                Vectors.plus(factor.inverseForms(sparse), -1, factor.inverseForms(dense))))
        .isLessThan(1e-12);
  }

  @Test
  void compressedColumnsAreCheckedAndKept() {
    double[] values = {5, 6, 7};
    SparseMatrix matrix =
        SparseMatrix.wrapColumns(3, new int[] {0, 2, 2, 3}, new int[] {0, 2, 1}, values);
    assertThat(matrix.times(new double[] {1, 10, 100}, ALGEBRA)).containsExactly(5, 700, 6);
    assertThatThrownBy(
            () -> SparseMatrix.wrapColumns(3, new int[] {0, 2, 3}, new int[] {2, 0, 1}, values))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("column 0");
    assertThatThrownBy(
            () -> SparseMatrix.wrapColumns(3, new int[] {0, 2}, new int[] {0, 1, 2}, values))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("number of entries");
  }
}
