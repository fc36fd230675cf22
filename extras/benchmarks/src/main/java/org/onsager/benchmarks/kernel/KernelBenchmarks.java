package org.onsager.benchmarks.kernel;

import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.benchmarks.data.Workload;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The kernels, on every processor: vectors of 2000, a dense matrix of 2000 × 1000 and its Gram
 * matrix, and a sparse one of 20000 × 50000 that is 0.1% filled.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 800, timeUnit = TimeUnit.MILLISECONDS)
public class KernelBenchmarks {
  public static final String ACCELERATED = "accelerated";
  public static final String PORTABLE = "portable";

  private static final int ROWS = 2000;
  private static final int COLUMNS = 1000;

  @Param({ACCELERATED, PORTABLE})
  public String backEnd = PORTABLE;

  private final RandomGenerator random = new SplittableRandom(0);
  private final double[][] dense =
      Stream.generate(() -> Vectors.gaussian(ROWS, random)).limit(COLUMNS).toArray(double[][]::new);
  private final double[] weights = Vectors.filled(ROWS, 1.0 / ROWS);
  private final double[] perRow = Vectors.gaussian(ROWS, random);
  private final double[] perColumn = Vectors.gaussian(COLUMNS, random);
  private final double[] rowResult = new double[ROWS];
  private final double[] columnResult = new double[COLUMNS];
  private final Matrix sparse = Workload.SPARSE.training(0).features();
  private final double[] perSparseRow = Vectors.gaussian(sparse.rows(), random);
  private final double[] perSparseColumn = Vectors.gaussian(sparse.columns(), random);

  // Symmetric, and positive definite because its diagonal dominates.
  private final double[][] symmetric =
      IntStream.range(0, COLUMNS)
          .mapToObj(j -> Vectors.of(COLUMNS, i -> i == j ? COLUMNS : Math.cos((double) i * j)))
          .toArray(double[][]::new);

  private LinearAlgebra algebra = LinearAlgebra.portable();

  @Setup
  public void chooseBackEnd() {
    if (backEnd.equals(ACCELERATED)) {
      algebra = LinearAlgebra.best(Runtime.getRuntime().availableProcessors());
    }
  }

  @Benchmark
  public double dot() {
    return algebra.dot(dense[0], perRow);
  }

  @Benchmark
  public double[] axpy() {
    algebra.addScaled(1e-3, perRow, rowResult);
    return rowResult;
  }

  /** The kernel works in place, so this includes a copy. */
  @Benchmark
  public double[] exp() {
    System.arraycopy(perRow, 0, rowResult, 0, ROWS);
    algebra.exp(rowResult);
    return rowResult;
  }

  @Benchmark
  public double[] times() {
    algebra.times(dense, perColumn, rowResult);
    return rowResult;
  }

  @Benchmark
  public double[] transposeTimes() {
    algebra.transposeTimes(dense, perRow, columnResult);
    return columnResult;
  }

  @Benchmark
  public double[] sparseTimes() {
    return sparse.times(perSparseColumn, algebra);
  }

  @Benchmark
  public double[] sparseTransposeTimes() {
    return sparse.transposeTimes(perSparseRow, algebra);
  }

  @Benchmark
  public double[][] gram() {
    return algebra.gram(dense, weights);
  }

  @Benchmark
  public double[][] cholesky() {
    return algebra.cholesky(symmetric).orElseThrow();
  }
}
