package org.onsager.core.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.numerics.ColumnMoments;

/** A table of codes behaves as its indicators written out, and so does its arrowhead. */
final class TableMatrixTest {
  private static final LinearAlgebra ALGEBRA = LinearAlgebra.portable();
  private static final int ROWS = 700;

  /** The same columns in both layouts. */
  private record Twins(Matrix dense, Matrix table) {
    Twins map(UnaryOperator<Matrix> view) {
      return new Twins(view.apply(dense), view.apply(table));
    }
  }

  /**
   * Small categories that share a code, with a reference, with fills and with one dominant level;
   * and a large one.
   */
  private static Twins twins(int levels) {
    SplittableRandom random = new SplittableRandom(3);
    TableBuilder table = TableMatrix.builder(ROWS);
    List<double[]> columns = new ArrayList<>();
    BiConsumer<int[], double[]> category =
        (codes, fills) -> {
          table.category(codes, fills);
          IntStream.range(0, fills.length)
              .forEach(
                  k ->
                      columns.add(
                          Vectors.of(
                              ROWS,
                              i -> codes[i] == fills.length ? fills[k] : codes[i] == k ? 1 : 0)));
        };
    category.accept(random.ints(ROWS, 0, 3).toArray(), new double[3]);
    columns.add(Vectors.gaussian(ROWS, random));
    table.numbers(columns.get(3));
    category.accept(random.ints(ROWS, -1, 2).toArray(), new double[2]);
    category.accept(random.ints(ROWS, 0, 4).toArray(), new double[] {0.2, 0.5, 0.3});
    category.accept(
        IntStream.range(0, ROWS).map(i -> i % 200 == 0 ? 1 : 0).toArray(), new double[2]);
    category.accept(random.ints(ROWS, 0, levels).toArray(), new double[levels]);
    return new Twins(
        DenseMatrix.wrapColumns(ROWS, columns.toArray(double[][]::new)), table.build());
  }

  private static Matrix centred(Matrix a) {
    return a.standardized(
        a.transposeTimes(Vectors.filled(a.rows(), 1.0 / a.rows()), ALGEBRA),
        Vectors.of(a.columns(), j -> 1 + j % 3),
        ALGEBRA);
  }

  static Stream<UnaryOperator<Matrix>> views() {
    return Stream.of(
        a -> a,
        a -> centred(centred(a)).withOnes(),
        a -> centred(centred(a).selectRows(Vectors.where(ROWS, i -> i % 3 > 0))),
        a -> centred(a).withOnes().selectColumns(new int[] {40, a.columns(), 3, 7, 9, 12, 0, 40}),
        a -> centred(a).selectColumns(new int[] {20, 5, 30, 1}));
  }

  @ParameterizedTest
  @MethodSource("views")
  void agreesWithDense(UnaryOperator<Matrix> view) {
    Twins twins = twins(270).map(view);
    MatrixTest.assertTwins(twins.dense(), twins.table());
  }

  @Test
  void agreesWithDenseBesideManyNumbers() {
    SplittableRandom random = new SplittableRandom(4);
    int[] codes = random.ints(30, 0, 3).toArray();
    TableBuilder builder = TableMatrix.builder(30).category(codes, 3);
    double[][] columns =
        Vectors.table(
            43,
            j -> j < 3 ? Vectors.of(30, i -> codes[i] == j ? 1 : 0) : random.doubles(30).toArray());
    Arrays.stream(columns).skip(3).forEach(builder::numbers);
    Twins twins =
        new Twins(DenseMatrix.wrapColumns(30, columns), builder.build())
            .map(
                a ->
                    centred(a)
                        .selectColumns(IntStream.range(0, 43).map(j -> (j + 1) % 43).toArray()));
    MatrixTest.assertTwins(twins.dense(), twins.table());
  }

  @Test
  void aLevelWithNearlyAllTheWeightKeepsItsDigits() {
    double rare = 1e-12;
    double deviation = Math.sqrt(rare * (1 - rare));
    double[] weights = {1 - rare, rare};
    Matrix table = TableMatrix.builder(2).category(new int[] {0, -1}, 1).build();
    assertThat(ColumnMoments.deviations(table, weights)[0] / deviation).isCloseTo(1, within(1e-10));
    Matrix scaled = table.standardized(new double[] {1 - rare}, new double[] {deviation}, ALGEBRA);
    assertThat(scaled.gram(weights, ALGEBRA)[0][0]).isCloseTo(1, within(1e-10));
  }

  @Test
  void holdsMoreLevelsThanOneCodeCanNumber() {
    int levels = 70_000;
    Matrix table =
        TableMatrix.builder(4).category(new int[] {0, 65_534, levels - 1, -1}, levels).build();
    assertThat(table.times(Vectors.of(levels, j -> j + 1), ALGEBRA))
        .containsExactly(1, 65_535, levels, 0);
  }

  @Test
  void refusesACodeBeyondTheLevels() {
    assertThatThrownBy(() -> TableMatrix.builder(1).category(new int[] {3}, 2))
        .hasMessage("Row 1 has the code 3, in a category of 2 levels.");
  }

  /**
   * Without a ridge, each category's levels sum to the ones, and the factor is all but singular.
   */
  @Test
  void leveragesSumToTheRankOfDependentColumns() {
    Matrix table = centred(twins(4).table()).withOnes();
    double[] weights = Vectors.filled(ROWS, 1);
    double[][] gram = table.gram(weights, ALGEBRA);
    IntStream.range(0, gram.length).forEach(j -> gram[j][j] *= 1 + 1e-12);
    assertThat(Vectors.sum(Cholesky.of(gram, ALGEBRA).orElseThrow().inverseForms(table)))
        .isCloseTo(1 + 2 + 1 + 2 + 2 + 1 + 3, within(1e-8));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.7, Double.NaN})
  void anArrowheadSolvesAsTheWholeMatrixDoes(double ofOnes) {
    Twins twins = twins(150).map(a -> centred(a).withOnes());
    int width = twins.dense().columns();
    SplittableRandom random = new SplittableRandom(5);
    double[] weights = random.doubles(ROWS).toArray();
    double[] right = Vectors.gaussian(width, random);
    double[][] whole = twins.dense().gram(weights, ALGEBRA);
    ArrowGram gram = twins.table().arrowhead().orElseThrow().gram(weights, ALGEBRA);
    assertArrayEquals(
        Vectors.of(width, j -> ALGEBRA.dot(whole[j], right)), gram.times(right), 1e-10);
    assertArrayEquals(Vectors.of(width, j -> whole[j][j]), gram.columnSquares(), 1e-10);

    double[] extras =
        Vectors.append(Vectors.of(width - 1, j -> j % 7 == 1 ? Double.NaN : 0.1 + j % 2), ofOnes);
    ArrowFactor factor = gram.factor(1e-15).match(extras);
    extras[15] = 2;
    extras[16] = Double.NaN;
    factor.match(extras);
    for (int pinned : new int[] {20, 3, 33}) {
      factor.pin(pinned);
      extras[pinned] = Double.NaN;
    }
    int[] free = Vectors.where(width, j -> !Double.isNaN(extras[j]));
    double[][] system = Vectors.table(free.length, k -> Vectors.select(whole[free[k]], free));
    IntStream.range(0, free.length).forEach(k -> system[k][k] += extras[free[k]]);
    Cholesky expected = Cholesky.of(system, ALGEBRA).orElseThrow();
    assertArrayEquals(
        Vectors.spread(expected.solve(Vectors.select(right, free)), free, width),
        factor.solve(right),
        1e-9);
    assertArrayEquals(
        expected.inverseForms(twins.dense().selectColumns(free)), factor.inverseForms(), 1e-9);
  }
}
