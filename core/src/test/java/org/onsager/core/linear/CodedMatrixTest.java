package org.onsager.core.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CodedMatrixTest {
  private static final int ROWS = 1500;
  private static final LinearAlgebra ALGEBRA = LinearAlgebra.portable();

  private final SplittableRandom random = new SplittableRandom(0);

  private CodedColumn column(int cells, boolean between) {
    char[] codes = new char[ROWS];
    float[] fractions = new float[ROWS];
    for (int i = 0; i < ROWS; i++) {
      codes[i] = (char) random.nextInt(cells - 1);
      fractions[i] = between ? random.nextFloat() : random.nextInt(2);
    }
    return CodedColumn.of(codes, fractions, cells);
  }

  private static double[] hat(CodedColumn column, int cell) {
    return Vectors.of(
        ROWS,
        i ->
            Math.max(
                0,
                1
                    - Math.abs(
                        column.codes()[i]
                            + (column.interpolates() ? (double) column.fractions()[i] : 0)
                            - cell)));
  }

  private void assertIs(CodedMatrix coded, double[][] columns) {
    Matrix dense = DenseMatrix.wrapColumns(ROWS, columns);
    double[] table = Vectors.gaussian(columns.length, random);
    double[] values = Vectors.gaussian(ROWS, random);
    assertThat(coded.times(table, ALGEBRA))
        .containsExactly(dense.times(table, ALGEBRA), within(1e-12));
    assertThat(coded.transposeTimes(values, ALGEBRA))
        .containsExactly(dense.transposeTimes(values, ALGEBRA), within(1e-11));
  }

  @ParameterizedTest
  @CsvSource({"false,false", "false,true", "true,false", "true,true"})
  void isTheMatrixOfItsHatFunctions(boolean first, boolean second) {
    CodedColumn slow = column(4, first);
    CodedColumn fast = column(7, second);
    CodedColumn outer = column(3, false);
    assertIs(new CodedMatrix(slow), Vectors.table(4, cell -> hat(slow, cell)));
    assertIs(
        new CodedMatrix(slow, fast),
        Vectors.table(28, cell -> Vectors.product(hat(slow, cell / 7), hat(fast, cell % 7))));
    assertIs(
        new CodedMatrix(outer.times(slow)),
        Vectors.table(12, cell -> Vectors.product(hat(outer, cell / 4), hat(slow, cell % 4))));
  }

  @Test
  void theInverseDiagonalIsThatOfSolving() {
    for (int size : new int[] {1, 30}) {
      double[][] gram =
          ALGEBRA.gram(
              Vectors.table(size, j -> Vectors.gaussian(2 * size, random)),
              Vectors.filled(2 * size, 1));
      Cholesky factor = Cholesky.of(gram, ALGEBRA).orElseThrow();
      assertThat(factor.inverseDiagonal())
          .containsExactly(
              Vectors.of(size, k -> factor.solve(Vectors.unit(size, k))[k]), within(1e-12));
    }
  }
}
