package org.onsager.core.linear;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class SparseGramTest {
  /** The larger is shared out among several tasks; both have empty rows and a background. */
  @ParameterizedTest
  @ValueSource(ints = {40, 60_000})
  void agreesWithTwoProducts(int rows) {
    LinearAlgebra algebra = LinearAlgebra.portable();
    SplittableRandom random = new SplittableRandom(rows);
    SparseBuilder builder = SparseMatrix.builder();
    for (int i = 0; i < rows; i++) {
      int row = i;
      random
          .ints(0, 30)
          .distinct()
          .limit(i % 7)
          .forEach(j -> builder.add(row, j, random.nextGaussian()));
    }
    Matrix matrix =
        builder
            .build(rows, 30)
            .standardized(Vectors.gaussian(30, random), Vectors.filled(30, 2), algebra)
            .withOnes();
    double[] weights = random.doubles(rows).toArray();
    double[] x = Vectors.gaussian(31, random);
    double[] expected =
        matrix.transposeTimes(Vectors.product(weights, matrix.times(x, algebra)), algebra);
    assertArrayEquals(
        expected,
        matrix.gramProducts(weights, algebra).apply(x),
        1e-12 * Vectors.largest(expected));
  }
}
