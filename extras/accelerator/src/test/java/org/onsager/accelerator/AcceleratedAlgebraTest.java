package org.onsager.accelerator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/** Every operation against its portable twin, on each route and with several thread counts. */
final class AcceleratedAlgebraTest {
  private static final LinearAlgebra PORTABLE = LinearAlgebra.portable();
  private static final LinearAlgebra TUNED = LinearAlgebra.best(2);
  private static final LinearAlgebra BARE =
      new AcceleratedAlgebra(new PlainKernels("plain loops"), () -> false, new Workers(2));
  private static final List<LinearAlgebra> OTHER_THREAD_COUNTS =
      List.of(TUNED.serial(), LinearAlgebra.best(5));

  private final SplittableRandom random = new SplittableRandom(1);

  private double[][] matrix(int rows, int columns) {
    double[][] result = new double[columns][];
    Arrays.setAll(result, j -> vector(rows));
    return result;
  }

  private double[] vector(int length) {
    return random.doubles(length, -1, 1).toArray();
  }

  private double[] weights(int length, double zeroShare) {
    return Vectors.of(length, i -> random.nextDouble() < zeroShare ? 0 : random.nextDouble());
  }

  /** Symmetric and diagonally dominant, with eigenvalues about 1 apart. */
  private double[][] definite(int size) {
    double[][] result = new double[size][size];
    for (int j = 0; j < size; j++) {
      for (int i = 0; i < j; i++) {
        result[j][i] = random.nextDouble(-1, 1) / size;
        result[i][j] = result[j][i];
      }
      result[j][j] = 2 + j;
    }
    return result;
  }

  @Test
  void squaredDistances() {
    for (int size : new int[] {9, 250}) {
      double[][] columns = matrix(1100, size);
      double[] centre = vector(size);
      double[][] lower = PORTABLE.cholesky(definite(size)).orElseThrow();
      agree(algebra -> new double[][] {algebra.squaredDistances(columns, centre, lower)});
    }
  }

  @Test
  void gramWithEqualWeights() {
    double[][] columns = matrix(2500, 500);
    agree(algebra -> algebra.gram(columns, Vectors.filled(2500, 0.3)));
  }

  private static double[][] agree(Function<LinearAlgebra, double[][]> operation) {
    double[][] expected = operation.apply(PORTABLE);
    double[][] tuned = operation.apply(TUNED);
    assertClose(expected, tuned);
    assertClose(expected, operation.apply(BARE));
    OTHER_THREAD_COUNTS.forEach(other -> assertArrayEquals(tuned, operation.apply(other)));
    return tuned;
  }

  private static void agreeInPlace(double[] start, BiConsumer<LinearAlgebra, double[]> operation) {
    agree(
        algebra -> {
          double[] target = start.clone();
          operation.accept(algebra, target);
          return new double[][] {target};
        });
  }

  private static void assertClose(double[][] expected, double[][] actual) {
    assertThat(actual.length).isEqualTo(expected.length);
    double size = Arrays.stream(expected).mapToDouble(Vectors::largest).max().orElse(0);
    assertThat(size).isFinite();
    for (int j = 0; j < expected.length; j++) {
      assertArrayEquals(expected[j], actual[j], 1e-12 * (1 + size));
    }
  }

  private static void assertSymmetric(double[][] square) {
    for (int j = 0; j < square.length; j++) {
      int row = j;
      assertArrayEquals(square[j], Vectors.of(square.length, i -> square[i][row]));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 6, 37, 1203})
  void aSymmetricProductReadsOneTriangle(int size) {
    double[][] square = definite(size);
    double[][] lower = new double[size][];
    Arrays.setAll(lower, i -> Arrays.copyOf(square[i], i + 1));
    double[][] right = matrix(size, 3);

    double[][] product = agree(algebra -> algebra.symmetricProduct(lower, right));

    assertClose(PORTABLE.cross(square, right), product);
    assertArrayEquals(product[2], TUNED.symmetricProduct(square, new double[][] {right[2]})[0]);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 4, 7})
  void twoLongVectorsShareOnePass(int columns) {
    double[][] left = matrix(TallCross.ROWS + 1001, columns);
    double[][] right = matrix(TallCross.ROWS + 1001, 2);
    agree(algebra -> algebra.cross(left, right));
  }

  @Test
  void describesWhatIsInUse() {
    assertThat(TUNED.description()).contains("OpenBLAS", "Vector API", "2 threads");
    assertThat(TUNED.serial().description()).contains("1 thread");
    assertThat(BARE.description()).contains("ojAlgo", "plain loops").doesNotContain("OpenBLAS");
  }

  @Test
  void aProcessorWithoutFusedMultiplyAddGetsPlainLoops() throws IOException {
    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:-UseFMA",
                "--add-modules=jdk.incubator.vector",
                "-cp",
                System.getProperty("java.class.path"),
                Describe.class.getName())
            .redirectErrorStream(true)
            .start();
    try (InputStream output = java.getInputStream()) {
      assertThat(new String(output.readAllBytes(), StandardCharsets.UTF_8))
          .contains("no fused multiply-add");
    }
  }

  static final class Describe {
    private Describe() {}

    public static void main(String[] arguments) {
      System.out.println(Kernels.best().description());
    }
  }

  @Test
  void noBackEndChangesTheThreadsOfOpenBlas() {
    LinearAlgebra.best(5).cholesky(definite(AcceleratedAlgebra.LARGE_CHOLESKY));
    assertThat(org.bytedeco.openblas.global.openblas.blas_get_num_threads()).isOne();
  }

  @Test
  void refusesWhatLapackCannotCountOrTheMachineCannotHold() {
    long most = Lapack.MAX_EIGENVECTORS;
    LongUnaryOperator work = n -> 1 + 6 * n + 2 * n * n;
    assertThat((long) Integer.MAX_VALUE)
        .isBetween(work.applyAsLong(most), work.applyAsLong(most + 1) - 1);
    assertThatThrownBy(() -> TUNED.eigensystem(new double[Lapack.MAX_EIGENVECTORS + 1][]))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("at most 32766 rows");
    assertThatThrownBy(() -> TUNED.eigenvalues(new double[3_000_000][]))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("outside the Java heap");
  }

  @Test
  void smallProblemsNeverLoadOpenBlas() {
    AtomicInteger loads = new AtomicInteger();
    LinearAlgebra algebra =
        new AcceleratedAlgebra(Kernels.best(), () -> loads.incrementAndGet() < 0, Workers.SERIAL);
    double[][] gram = algebra.gram(matrix(569, 31), weights(569, 0));
    algebra.cholesky(gram);
    algebra.eigensystem(gram);
    algebra.orthonormalize(gram);
    assertThat(loads).hasValue(0);
    algebra.cholesky(definite(AcceleratedAlgebra.LARGE_CHOLESKY));
    assertThat(loads).hasValue(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3, 7, 8, 9, 15, 16, 17, 31, 32, 33, 47, 1999, 200_001})
  void vectors(int length) {
    double[] a = vector(length + 5);
    double[] b = vector(length + 5);
    double[] start = vector(length + 5);
    agree(algebra -> new double[][] {{algebra.dot(a, b, length), algebra.dot(a, b)}});
    agreeInPlace(start, (algebra, target) -> algebra.addScaled(0.3, a, target, length));
    agreeInPlace(start, (algebra, target) -> algebra.addProduct(-0.7, a, b, target));
    agreeInPlace(vector(length), LinearAlgebra::exp);
  }

  @Test
  void exponentialIsRightToTheLastPlaceOverItsWholeRange() {
    double[] points = random.doubles(100_003, -760, 720).toArray();
    double[] values = points.clone();
    TUNED.exp(values);
    for (int i = 0; i < points.length; i++) {
      long apart =
          Double.doubleToLongBits(values[i]) - Double.doubleToLongBits(StrictMath.exp(points[i]));
      assertThat(apart).isBetween(-1L, 1L);
    }
    double[] special = {
      0, Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, -1e300, 1e-300
    };
    TUNED.exp(special);
    assertArrayEquals(new double[] {1, Double.NaN, 0, Double.POSITIVE_INFINITY, 0, 1}, special);
  }

  @ParameterizedTest
  @CsvSource({
    "0,0",
    "0,3",
    "5,0",
    "1,1",
    "37,11",
    "511,511",
    "501,2003",
    "4096,131",
    "4097,131",
    "200001,1",
    "200001,3"
  })
  void matrixTimesVector(int rows, int columns) {
    double[][] a = matrix(rows, columns);
    double[] r = vector(rows);
    double[] x = weights(columns, 0.2);
    agreeInPlace(vector(columns), (algebra, result) -> algebra.transposeTimes(a, r, result));
    Arrays.setAll(a, j -> x[j] == 0 ? null : a[j]);
    agreeInPlace(vector(rows), (algebra, result) -> algebra.times(a, x, result));
  }

  @ParameterizedTest
  @CsvSource({
    "0,3,0",
    "9,4,1",
    "1,1,0",
    "37,11,0.3",
    "200001,1,0",
    "20001,13,0.5",
    "1031,259,0",
    "1031,259,0.3",
    "3001,407,0",
    "3001,409,0",
    "2501,531,0.2"
  })
  void gramMatrices(int terms, int size, double zeroShare) {
    double[] weights = weights(terms, zeroShare);
    double[][] tall = matrix(terms, size);
    double[][] gram = agree(algebra -> algebra.gram(tall, weights));
    assertSymmetric(gram);
    if (terms > 0) {
      double[][] wide = new double[terms][];
      Arrays.setAll(wide, t -> Vectors.of(size, j -> weights[t] == 0 ? Double.NaN : tall[j][t]));
      double[][] rowGram = TUNED.rowGram(wide, weights);
      assertSymmetric(rowGram);
      assertClose(gram, rowGram);
      assertClose(gram, BARE.rowGram(wide, weights));
      OTHER_THREAD_COUNTS.forEach(
          other -> assertArrayEquals(rowGram, other.rowGram(wide, weights)));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0,4,3",
    "5,0,3",
    "5,4,0",
    "7,1,1",
    "37,11,1",
    "37,11,5",
    "9001,3,2",
    "131,263,133",
    "5001,1101,47",
    "5001,1101,48",
    "901,515,517",
    "951,515,517"
  })
  void products(int terms, int height, int width) {
    double[][] right = matrix(terms, width);
    double[][] transposed = matrix(terms, height);
    agree(algebra -> algebra.cross(transposed, right));
    if (terms > 0) {
      double[][] left = matrix(height, terms);
      agree(algebra -> algebra.product(left, right));
    }
  }

  @ParameterizedTest
  @ValueSource(
      ints = {0, 1, 37, AcceleratedAlgebra.LARGE_CHOLESKY - 1, AcceleratedAlgebra.LARGE_CHOLESKY})
  void cholesky(int size) {
    double[][] a = definite(size);
    agree(algebra -> algebra.cholesky(a).orElseThrow());
    for (double bad : new double[] {-1, 0, Double.NaN, Double.POSITIVE_INFINITY}) {
      if (size > 0) {
        a[size / 2][size / 2] = bad;
        assertThat(TUNED.cholesky(a)).isEmpty();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      ints = {
        0,
        1,
        37,
        AcceleratedAlgebra.LARGE_EIGENSYSTEM - 1,
        AcceleratedAlgebra.LARGE_EIGENSYSTEM,
        201
      })
  void eigensystems(int size) {
    double[][] a = definite(size);
    agree(algebra -> new double[][] {algebra.eigenvalues(a), algebra.eigensystem(a).values()});
    agree(
        algebra -> {
          double[][] vectors = algebra.eigensystem(a).vectors();
          Arrays.setAll(vectors, k -> Vectors.scaled(Math.signum(vectors[k][k]), vectors[k]));
          return vectors;
        });
    for (double bad : new double[] {Double.NaN, Double.POSITIVE_INFINITY}) {
      if (size > 0) {
        a[0][0] = bad;
        assertThatThrownBy(() -> TUNED.eigensystem(a)).isInstanceOf(NoAnswerException.class);
        assertThatThrownBy(() -> TUNED.eigenvalues(a)).isInstanceOf(NoAnswerException.class);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"3,0", "1,1", "37,11", "999,100", "1001,100", "217,217"})
  void orthonormalize(int rows, int columns) {
    double[][] a = matrix(rows, columns);
    agree(algebra -> algebra.orthonormalize(a));
  }

  @Test
  void overlappingCallsGiveTheSameBits() {
    double[][] a = matrix(3001, 409);
    double[] weights = weights(3001, 0);
    Supplier<double[][]> work = () -> TUNED.eigensystem(TUNED.gram(a, weights)).vectors();
    double[][] alone = work.get();
    LinearAlgebra.best(4).forEach(4, k -> assertArrayEquals(alone, work.get()));
  }

  @Test
  void theNativeInverseDiagonalIsThatOfThePlainLoops() {
    LinearAlgebra algebra = LinearAlgebra.best(1);
    double[][] lower = algebra.cholesky(definite(AcceleratedAlgebra.LARGE_CHOLESKY)).orElseThrow();
    double[] plain = LinearAlgebra.portable().inverseDiagonal(lower);
    assertThat(algebra.inverseDiagonal(lower))
        .containsExactly(plain, within(1e-10 * Vectors.largest(plain)));
  }
}
