package org.onsager.core.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ojalgo.matrix.MatrixR064;
import org.ojalgo.matrix.store.R064Store;
import org.ojalgo.matrix.store.SparseStore;
import org.onsager.core.numerics.ColumnMoments;

/** A sparse matrix behaves as its dense twin, also as a centred view. */
final class MatrixTest {
  private static final double TOLERANCE = 1e-12;

  /** With a full column, an empty column and a nearly empty row. */
  private static final double[][] ROWS = {
    {1, 0, 0, 2}, {2, 0, -3, 0}, {3, 0, 0, 0}, {5, 0, 4, -1}, {-1, 0, 0, 7}
  };

  private static final double[] CENTRES = {2, 0.5, -1, 1.6};
  private static final double[] SCALES = {2, 1, 0.5, 3};

  private static final LinearAlgebra ALGEBRA = LinearAlgebra.portable();

  private static Matrix sparse() {
    SparseBuilder builder = SparseMatrix.builder();
    for (int i = ROWS.length - 1; i >= 0; i--) {
      for (int j = 0; j < ROWS[i].length; j++) {
        builder.add(i, j, ROWS[i][j]);
      }
    }
    return builder.build(5, 4);
  }

  static Stream<UnaryOperator<Matrix>> views() {
    return Stream.of(
        a -> a,
        a -> a.standardized(CENTRES, SCALES, ALGEBRA),
        a ->
            a.standardized(CENTRES, SCALES, ALGEBRA)
                .standardized(SCALES, SCALES, ALGEBRA)
                .withOnes(),
        a ->
            a.standardized(CENTRES, SCALES, ALGEBRA)
                .selectRows(new int[] {1, 3})
                .standardized(CENTRES, SCALES, ALGEBRA),
        a ->
            a.standardized(CENTRES, SCALES, ALGEBRA).withOnes().selectColumns(new int[] {4, 2, 0}));
  }

  private static void assertClose(double[][] expected, double[][] actual) {
    assertThat(actual.length).isEqualTo(expected.length);
    for (int j = 0; j < expected.length; j++) {
      assertArrayEquals(expected[j], actual[j], TOLERANCE);
    }
  }

  private static double[][] columns(Matrix matrix) {
    return IntStream.range(0, matrix.columns()).mapToObj(matrix::column).toArray(double[][]::new);
  }

  @ParameterizedTest
  @MethodSource("views")
  void sparseAgreesWithDense(UnaryOperator<Matrix> view) {
    assertTwins(view.apply(DenseMatrix.ofRows(ROWS)), view.apply(sparse()));
  }

  /** Every operation gives the same on both. */
  static void assertTwins(Matrix dense, Matrix sparse) {
    SplittableRandom random = new SplittableRandom(1);
    double[] x = random.doubles(dense.columns()).toArray();
    double[] w = random.doubles(dense.rows(), 0, 2.0 / dense.rows()).toArray();
    w[1] = 0;
    assertThat(sparse.storedEntries()).isLessThan(dense.storedEntries());
    assertClose(columns(dense), columns(sparse));
    assertArrayEquals(dense.times(x, ALGEBRA), sparse.times(x, ALGEBRA), TOLERANCE);
    assertArrayEquals(
        dense.transposeTimes(w, ALGEBRA), sparse.transposeTimes(w, ALGEBRA), TOLERANCE);
    assertClose(dense.rowGram(x, ALGEBRA), sparse.rowGram(x, ALGEBRA));
    ColumnMoments[][] moments =
        Stream.of(dense, sparse)
            .map(a -> ColumnMoments.of(a, Vectors.scaled(1 / Vectors.sum(w), w), ALGEBRA))
            .toArray(ColumnMoments[][]::new);
    for (int j = 0; j < x.length; j++) {
      assertEquals(moments[0][j].mean(), moments[1][j].mean(), TOLERANCE);
      assertEquals(moments[0][j].deviation(), moments[1][j].deviation(), TOLERANCE);
      assertEquals(moments[0][j].constant(), moments[1][j].constant());
    }
    double[][] two = {x, Vectors.unit(x.length, 1)};
    assertClose(dense.timesEach(two, ALGEBRA), sparse.timesEach(two, ALGEBRA));
    assertArrayEquals(
        dense.squaredNorms(two, ALGEBRA), sparse.squaredNorms(two, ALGEBRA), TOLERANCE);
    double[][] gram = dense.gram(w, ALGEBRA);
    for (Matrix matrix : List.of(dense, sparse)) {
      assertClose(gram, matrix.gram(w, ALGEBRA));
      assertClose(
          new double[][] {gram[2], gram[0]}, matrix.gramColumns(new int[] {2, 0}, w, ALGEBRA));
      assertArrayEquals(
          Vectors.of(x.length, j -> gram[j][j]), matrix.columnSquares(w, ALGEBRA), TOLERANCE);
      Matrix.Combination combination = matrix.combination(w, ALGEBRA);
      for (int j = 0; j < x.length; j++) {
        combination.add(j, x[j]);
        Matrix.Entries entries = matrix.entries(j);
        double[] column = Vectors.filled(w.length, entries.background());
        for (int k = 0; k < entries.count(); k++) {
          column[entries.row(k)] = entries.value(k);
        }
        assertArrayEquals(dense.column(j), column, TOLERANCE);
      }
      assertArrayEquals(
          Vectors.of(x.length, j -> ALGEBRA.dot(gram[j], x)),
          Vectors.of(x.length, combination::dot),
          TOLERANCE);
    }
  }

  @Test
  void denseProductsAndStandardisationByHand() {
    Matrix a = DenseMatrix.ofRows(ROWS);
    assertThat(a.times(new double[] {1, 9, 1, 1}, ALGEBRA)).containsExactly(3, -1, 3, 8, 6);
    assertThat(a.transposeTimes(Vectors.filled(5, 1), ALGEBRA)).containsExactly(10, 0, 1, 8);
    assertThat(a.standardized(CENTRES, SCALES, ALGEBRA).column(2)).containsExactly(2, -4, 2, 10, 2);
  }

  @Test
  void copiesOjAlgoMatrices() {
    R064Store dense = R064Store.FACTORY.make(5, 4);
    SparseStore<Double> sparse = SparseStore.R064.make(5, 4);
    for (int i = 0; i < 5; i++) {
      for (int j = 0; j < 4; j++) {
        dense.set(i, j, ROWS[i][j]);
        if (ROWS[i][j] != 0) {
          sparse.set(i, j, ROWS[i][j]);
        }
      }
    }
    double[][] expected = columns(DenseMatrix.ofRows(ROWS));
    assertClose(expected, columns(DenseMatrix.copyOf(MatrixR064.FACTORY.copy(dense))));
    assertClose(expected, columns(DenseMatrix.copyOf(sparse)));
    assertClose(expected, columns(SparseMatrix.copyOf(dense)));
    assertClose(expected, columns(SparseMatrix.copyOf(sparse)));
    assertClose(ROWS, columns(SparseMatrix.copyOf(sparse.transpose())));
    assertThat(SparseMatrix.copyOf(dense).storedEntries()).isEqualTo(10);
  }

  @Test
  void refusesMisshapenInput() {
    assertThatThrownBy(() -> DenseMatrix.ofRows(new double[2], new double[3]))
        .hasMessage("Row 2 has 3 entries, not 2.");
    assertThatThrownBy(() -> SparseMatrix.builder().add(2, 0, 1).build(2, 2))
        .hasMessageContaining("(2, 0) lies outside");
    assertThatThrownBy(
            () -> SparseMatrix.builder().add(1, 0, 1).add(0, 0, 1).add(1, 0, 2).build(2, 2))
        .hasMessageContaining("(1, 0) is given twice");
  }
}
