package org.onsager.testkit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.core.filter.FiniteSum;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.Landscape;
import org.onsager.core.filter.MatrixRows;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.filter.StochasticFilter;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.SparseMatrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;

/** The laws of a filter that samples rows. */
record StochasticLaws(StochasticFilter filter, Context context) {
  private static final int TRIALS = 3;
  private static final int LONG_RUN = 1000;
  private static final int RUNS = 400;

  /** Runs of the filter on rows ±1 and ±½ of two columns, with offsets and unequal weights. */
  private record Rows(
      double[][] rows, double[] labels, double[] offsets, double[] weights, long seed) {
    /** The first row is held out, and its label would spoil any step that used it. */
    static Rows draw(RandomGenerator random, int batch) {
      int count = batch * ((40 + batch - 1) / batch) + 1;
      double[][] rows =
          Vectors.table(count, i -> new double[] {i % 2 == 0 ? 1 : -1, i % 4 < 2 ? 0.5 : -0.5});
      double[] weights = Vectors.of(count, i -> i == 0 ? 0 : i % 3 == 0 ? 4 : 1);
      double[] offsets = Vectors.gaussian(count, random);
      double[] labels =
          Vectors.of(
              count,
              i -> i == 0 ? 1e6 : offsets[i] + (i % 3 == 0 ? 2 : -1) * rows[i][0] + rows[i][1]);
      return new Rows(rows, labels, offsets, weights, random.nextLong());
    }

    double[] gradient(double[] point, DoubleUnaryOperator slope) {
      double[] sum = new double[2];
      for (int i = 1; i < rows.length; i++) {
        double residual = rows[i][0] * point[0] + rows[i][1] * point[1] + offsets[i] - labels[i];
        sum = Vectors.plus(sum, weights[i] * slope.applyAsDouble(residual), rows[i]);
      }
      return Vectors.scaled(1 / Vectors.sum(weights), sum);
    }

    @Override
    public String toString() {
      return rows.length + " weighted rows, seed " + seed;
    }
  }

  /** A loss of the residual z − y, by its slope. */
  private record OfResidual(DoubleUnaryOperator slope) implements Loss.Derivatives {
    @Override
    public double first(double prediction, double label) {
      return slope.applyAsDouble(prediction - label);
    }

    @Override
    public double second(double prediction, double label) {
      throw new AssertionError("a finite sum offers no second derivative");
    }
  }

  List<Law> all() {
    List<Law> laws = new ArrayList<>();
    laws.add(law("descends the weighted loss", rows -> descends(rows, residual -> residual)));
    laws.add(
        law(
            "a seed repeats the run",
            rows ->
                Expect.same(
                    "the second run",
                    after(3, filter, rows, rows.seed()),
                    after(3, filter, rows, rows.seed()))));
    laws.add(law("arguments unchanged", this::leavesArraysAlone));
    laws.add(IterationLaws.lambdaFalls(filter));
    if (filter.takesAnySmoothLoss()) {
      laws.add(law("any smooth loss", rows -> descends(rows, Math::tanh)));
    }
    filter.mean().ifPresent(mean -> laws.add(law("follows its mean", rows -> follows(mean, rows))));
    if (filter.isPlain()) {
      laws.add(Law.forAll("plain", 1, RandomGenerator::nextLong, this::isPlain));
    }
    laws.add(law("specification", this::isRebuilt));
    return List.copyOf(laws);
  }

  private Law law(String name, Consumer<Rows> property) {
    return Law.forAll(name, TRIALS, random -> Rows.draw(random, filter.batch()), property);
  }

  /** A pass then goes as far as a step of 0.2. */
  private double step(Rows rows) {
    return 0.2 * filter.batch() / (rows.labels().length - 1);
  }

  private Supplier<double[]> run(
      StochasticFilter method, Rows rows, DoubleUnaryOperator slope, double[] origin, long seed) {
    FiniteSum sum =
        new FiniteSum(
            MatrixRows.wrap(rows.rows(), 2, context.algebra()),
            new OfResidual(slope),
            rows.labels(),
            rows.offsets(),
            rows.weights(),
            seed);
    return method.passes(sum, step(rows), origin, new SplittableRandom(seed));
  }

  private double[] after(int passes, StochasticFilter method, Rows rows, long seed) {
    return IterationLaws.after(
        passes, run(method, rows, residual -> residual, new double[2], seed));
  }

  /** The noise of the last iterate does not vanish, so the later half of the run is averaged. */
  private void descends(Rows rows, DoubleUnaryOperator slope) {
    double[] origin = {-3, -3};
    double[] mean =
        Stream.generate(run(filter, rows, slope, origin, rows.seed()))
            .skip(LONG_RUN)
            .limit(LONG_RUN)
            .reduce(new double[2], (sum, point) -> Vectors.plus(sum, 1.0 / LONG_RUN, point));
    double share =
        Vectors.norm(rows.gradient(mean, slope)) / Vectors.norm(rows.gradient(origin, slope));
    Expect.that(
        share <= 0.1, "after {} passes the gradient is still {} of the first", LONG_RUN, share);
  }

  private void leavesArraysAlone(Rows rows) {
    double[] origin = new double[2];
    Supplier<double[]> passes = run(filter, rows, residual -> residual, origin, rows.seed());
    double[] first = passes.get();
    double[] copy = first.clone();
    double[] unused = passes.get();
    Expect.that(
        Arrays.equals(first, copy) && Vectors.norm(origin) == 0,
        "it changed the origin or an earlier iterate");
  }

  private void follows(IterativeFilter mean, Rows rows) {
    Landscape full =
        new Landscape() {
          @Override
          public double[] gradient(double[] point) {
            return rows.gradient(point, residual -> residual);
          }

          @Override
          public double[] curvature(double[] direction) {
            return Vectors.plus(gradient(direction), -1, gradient(new double[2]));
          }

          @Override
          public double dot(double[] a, double[] b) {
            return context.algebra().dot(a, b);
          }
        };
    int batches = 4 * (rows.labels().length - 1) / filter.batch();
    double expected =
        IterationLaws.after(batches, mean.iterates(full, step(rows), new double[2]))[0];
    double[] runs = Vectors.of(RUNS, k -> after(4, filter, rows, rows.seed() + k)[0] - expected);
    Expect.that(
        Math.abs(Vectors.mean(runs)) <= 5 * Vectors.norm(runs) / RUNS + 1e-9,
        "the mean of many runs lies {} from the filter that it declares",
        Vectors.mean(runs));
  }

  /**
   * With a column for each row and η/batch = ½, each visit halves a row's residual. The visits are
   * Poisson, so t passes leave a mean square of e^(−3t/4).
   */
  private void isPlain(long seed) {
    int count = Math.max(20_000, 50 * Math.min(20_000, filter.batch()));
    double[] ones = Vectors.filled(count, 1);
    Matrix identity =
        SparseMatrix.wrapColumns(
            count,
            IntStream.rangeClosed(0, count).toArray(),
            IntStream.range(0, count).toArray(),
            ones);
    FiniteSum sum =
        new FiniteSum(
            MatrixRows.of(identity, context.algebra()),
            new OfResidual(residual -> residual),
            new double[count],
            new double[count],
            ones,
            seed);
    Supplier<double[]> passes =
        filter.passes(sum, filter.batch() / 2.0, ones, new SplittableRandom(seed));
    for (int t = 1; t <= 2; t++) {
      double square = Math.pow(Vectors.norm(passes.get()), 2) / count;
      Expect.that(
          Math.abs(square - Math.exp(-0.75 * t)) <= 0.02,
          "pass {} leaves a mean square of {}, where plain descent leaves {}",
          t,
          square,
          Math.exp(-0.75 * t));
    }
  }

  private void isRebuilt(Rows rows) {
    StochasticFilter rebuilt =
        (StochasticFilter) Expect.rebuilt(SpectralFilter.KIND, filter, context);
    Expect.that(rebuilt.ownStep().equals(filter.ownStep()), "the rebuilt filter has another step");
    Expect.same(
        "the rebuilt iterate",
        after(3, rebuilt, rows, rows.seed()),
        after(3, filter, rows, rows.seed()));
  }
}
