package org.onsager.algorithms.spectral;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.algorithms.kernel.GaussianKernel;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.RowVectors;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.validation.Resampling;

/**
 * Iterations that reuse Krylov images against those that multiply by the whole kernel each time.
 */
class KrylovSpaceTest {
  private static final int ROWS = 400;
  private static final int STAGES = 300;
  private static final LinearAlgebra ALGEBRA = LinearAlgebra.portable();
  private static final Context CONTEXT = new Context(Catalogue.load(), ALGEBRA);

  private final SplittableRandom random = new SplittableRandom(1);
  private final double[][] points =
      Stream.generate(() -> Vectors.gaussian(3, random)).limit(ROWS).toArray(double[][]::new);
  private final AtomicInteger passes = new AtomicInteger();

  /** The rough kernel fills the spaces up, and the linear one exhausts them at once. */
  @ParameterizedTest
  @CsvSource({
    "nu, gaussian:width=3",
    "nesterov, gaussian:width=2",
    "gradient-descent, matern:width=2",
    "nu, laplacian:width=0.5",
    "nu, linear",
    "tikhonov, linear"
  })
  void givesTheErrorsOfPlainProducts(String filter, String kernelName) {
    Kernel kernel = CONTEXT.create(Kernel.KIND, kernelName);
    double[][] square = new KernelRows(kernel, points, ALGEBRA).at(points);
    Targets targets = targets();

    assertThat(errors(filter, new KernelFeatures(kernel, points, ALGEBRA), targets))
        .containsExactly(errors(filter, new Square(square), targets), within(1e-8));
  }

  @Test
  void aSmoothKernelNeedsFewPasses() {
    errors("nu", counted(), targets());
    assertThat(passes.get()).isLessThan(4 * STAGES / 10);
  }

  @Test
  void manyIteratesAreMappedThroughFewVectors() {
    KernelFeatures features = counted();
    Objective objective = new RowDataset(features, targets(), false, ALGEBRA).whole();
    FilterPath path =
        new FilterPath(
            CONTEXT.create(SpectralFilter.KIND, "nu"), objective, OptionalDouble.empty(), ALGEBRA);
    double[][] iterates = Stream.generate(path.stages()).limit(100).toArray(double[][]::new);
    List<Integer> counts = new ArrayList<>();
    UnaryOperator<double[][]> linear =
        vectors -> {
          counts.add(vectors.length);
          return features.images(vectors);
        };

    double[][] mapped = objective.map(iterates, linear);
    for (int stage = 0; stage < iterates.length; stage++) {
      assertThat(mapped[stage]).containsExactly(features.image(iterates[stage]), within(1e-9));
    }
    assertThat(counts.get(0)).isLessThan(50);

    iterates[7] = Vectors.unit(ROWS, 0);
    assertThat(objective.map(iterates, linear)[7]).containsExactly(features.image(iterates[7]));
  }

  @Test
  void anyOtherVectorIsMultipliedInFull() {
    KernelFeatures features = counted();
    double[] weights = Vectors.of(ROWS, i -> i == 0 ? 0 : 1.0 / ROWS);
    double[] start = Vectors.product(weights, Vectors.gaussian(ROWS, random));
    KrylovSpace space = new KrylovSpaces(features, ALGEBRA).open(weights, start, 1);
    space.image(start);
    space.image(Vectors.scaled(3, start));
    assertThat(passes.get()).isEqualTo(1);

    for (int row : new int[] {0, 1}) {
      double[] other = Vectors.plus(start, 1e-6, Vectors.unit(ROWS, row));
      assertThat(space.image(other)).containsExactly(features.image(other));
    }
  }

  private KernelFeatures counted() {
    Object counting =
        Proxy.newProxyInstance(
            LinearAlgebra.class.getClassLoader(),
            new Class<?>[] {LinearAlgebra.class},
            (proxy, method, arguments) -> {
              passes.addAndGet(method.getName().equals("symmetricProduct") ? 1 : 0);
              return method.invoke(ALGEBRA, arguments);
            });
    return new KernelFeatures(new GaussianKernel(3), points, (LinearAlgebra) counting);
  }

  private Targets targets() {
    double[] weights = random.doubles(ROWS, 0.1, 2).toArray();
    return new Targets(
        Vectors.of(ROWS, i -> Math.sin(points[i][0]) + 0.3 * random.nextGaussian()),
        Vectors.scaled(1 / Vectors.sum(weights), weights),
        Vectors.of(ROWS, i -> 0.1 * points[i][1]),
        new Scorer(CONTEXT.create(Loss.KIND, "squared"), Metric.MSE),
        unused -> 0.2);
  }

  /** Of three folds, and then of all rows. */
  private static double[] errors(String filter, Features features, Targets targets) {
    FilterTraining training =
        new FilterTraining(
            CONTEXT.create(SpectralFilter.KIND, filter),
            new RowDataset(features, targets, false, ALGEBRA),
            targets,
            new FilterTraining.Settings(
                OptionalDouble.empty(), STAGES, true, false, 0, stage -> {}, asked -> asked),
            ALGEBRA);
    int stages = training.filter() instanceof DirectFilter ? 40 : STAGES;
    return DoubleStream.concat(
            Stream.generate(training.validate(new Resampling.Folds(3)))
                .limit(stages)
                .mapToDouble(errors -> errors.heldOut().orElseThrow().value()),
            Stream.generate(training.onAllRows())
                .limit(stages)
                .mapToDouble(errors -> errors.training().value()))
        .toArray();
  }

  private record Square(double[][] matrix) implements Features {
    @Override
    public RowVectors byRows() {
      throw new AssertionError("These filters take full gradients.");
    }

    @Override
    public int size() {
      return matrix.length;
    }

    @Override
    public double[] image(double[] coefficients) {
      double[] image = new double[size()];
      ALGEBRA.times(matrix, coefficients, image);
      return image;
    }

    @Override
    public double[] combine(double[] rowValues) {
      return rowValues;
    }

    @Override
    public boolean isDual() {
      return true;
    }

    @Override
    public double[] eigenvalues(double[] weights) {
      return Eigenvalues.weighted(matrix, weights, ALGEBRA);
    }

    @Override
    public double largestSquare() {
      return Vectors.largest(Vectors.of(size(), i -> matrix[i][i]));
    }
  }
}
