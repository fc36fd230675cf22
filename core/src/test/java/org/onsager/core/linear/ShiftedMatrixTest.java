package org.onsager.core.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The view against the copy that it stands for. */
final class ShiftedMatrixTest {
  private static final int ROWS = 150;
  private static final int COLUMNS = 70;

  private final LinearAlgebra algebra = LinearAlgebra.portable();
  private final SplittableRandom random = new SplittableRandom(3);
  private final double[] x = Vectors.gaussian(COLUMNS + 1, random);
  private final double[] weights = random.doubles(ROWS).toArray();
  private final Matrix view;
  private final Matrix copy;

  ShiftedMatrixTest() {
    // Besides ordinary columns: a mean far above the spread, and units whose squares leave the
    // doubles.
    double[] scales = Vectors.of(COLUMNS, j -> j == 1 ? 1e200 : j == 2 ? 1e-200 : 0.1 + j);
    double[] centres =
        Vectors.of(COLUMNS, j -> scales[j] * (j == 0 ? 1e9 : random.nextDouble(-1.5, 1.5)));
    double[][] columns = new double[COLUMNS][];
    Arrays.setAll(
        columns, j -> Vectors.of(ROWS, i -> centres[j] + scales[j] * random.nextGaussian()));
    view = ShiftedMatrix.of(ROWS, columns, centres, scales, algebra).withOnes();
    copy = DenseMatrix.wrapColumns(ROWS, columns).standardized(centres, scales, algebra).withOnes();
    weights[4] = 0;
  }

  private void agree(Function<Matrix, double[]> operation) {
    double[] expected = operation.apply(copy);
    assertArrayEquals(expected, operation.apply(view), 1e-13 * Vectors.largest(expected));
  }

  private static double[] flat(double[][] columns) {
    return Arrays.stream(columns).flatMapToDouble(Arrays::stream).toArray();
  }

  @Test
  void products() {
    assertThat(copy).isInstanceOf(DenseMatrix.class);
    agree(a -> a.times(x, algebra));
    agree(a -> a.times(Vectors.unit(x.length, 5), algebra));
    agree(a -> flat(a.timesEach(new double[][] {x, Vectors.product(x, x)}, algebra)));
    agree(a -> a.transposeTimes(weights, algebra));
    agree(a -> a.transposeTimes(new int[] {9, 0, 2}, weights, algebra));
  }

  @Test
  void secondMoments() {
    agree(a -> a.columnSquares(weights, algebra));
    agree(a -> flat(a.gram(weights, algebra)));
    agree(a -> flat(a.gramColumns(new int[] {7, 1, COLUMNS}, weights, algebra)));
    agree(a -> flat(a.rowGram(Vectors.product(x, x), algebra)));
    agree(
        a -> {
          Matrix.Combination sum = a.combination(weights, algebra);
          IntStream.range(0, x.length).forEach(j -> sum.add(j, x[j]));
          return Vectors.of(x.length, sum::dot);
        });
  }

  @Test
  void columnSquaresSurviveChangesToTheCallersArrays() {
    Arrays.fill(view.columnSquares(weights, algebra), 0);
    agree(a -> a.columnSquares(weights, algebra));
    weights[4] = 3;
    agree(a -> a.columnSquares(weights, algebra));
  }

  @Test
  void selections() {
    agree(a -> a.selectColumns(new int[] {5, 0}).column(0));
    agree(a -> a.selectRows(new int[] {1, 8, 9}).times(x, algebra));
    agree(a -> Vectors.of(ROWS, a.entries(6)::value));
    agree(a -> a.standardized(x, Vectors.filled(x.length, 3), algebra).column(8));
  }

  @Test
  void inverseFormsMatchOneSolvePerRow() {
    Cholesky factor = Cholesky.of(copy.gram(weights, algebra), algebra).orElseThrow();
    double[] expected =
        Vectors.of(
            ROWS,
            i ->
                Math.pow(
                    Vectors.norm(
                        factor.solveLower(Vectors.of(x.length, j -> copy.entries(j).value(i)))),
                    2));
    assertArrayEquals(expected, factor.inverseForms(view), 1e-11);
    assertArrayEquals(expected, factor.inverseForms(copy), 1e-11);
  }
}
