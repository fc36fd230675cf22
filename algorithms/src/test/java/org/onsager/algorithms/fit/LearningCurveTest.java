package org.onsager.algorithms.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.onsager.algorithms.Fixtures.ALGEBRA;
import static org.onsager.algorithms.Fixtures.estimator;
import static org.onsager.algorithms.Fixtures.loss;
import static org.onsager.algorithms.Fixtures.penalty;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.algorithms.spectral.HatSpectrum;
import org.onsager.algorithms.tune.KFold;
import org.onsager.algorithms.tune.LeaveOneOut;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Problem;

class LearningCurveTest {
  /**
   * With noise of variance 1, the risk of p slopes and an intercept is (1 + 1/n)(n − 2)/(n − p −
   * 2).
   */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void leastSquaresOnGaussianRowsFollowsItsClosedForm(boolean folds) {
    int rows = 100;
    int columns = 30;
    int trials = 60;
    double[] sizes = {70, 200, 400, 10_000};
    double[] sums = new double[sizes.length];
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < trials; trial++) {
      double[][] entries =
          IntStream.range(0, columns)
              .mapToObj(j -> Vectors.gaussian(rows, random))
              .toArray(double[][]::new);
      double[] noise = Vectors.gaussian(rows, random);
      // The residuals of the true model have exactly the variance 1, which quiets the comparison.
      double[] labels = Vectors.plus(entries[0], Math.sqrt(rows) / Vectors.norm(noise), noise);
      Design design =
          estimator("squared", "ridge", "auto")
              .design(Samples.of(DenseMatrix.wrapColumns(rows, entries), labels));
      TunedFit tuned =
          design.tune(
              List.of(penalty("ridge")),
              folds ? new KFold() : new LeaveOneOut(),
              TuningOptions.DEFAULT.withLambdas(0));
      LearningCurve curve = LearningCurve.of(design, tuned).orElseThrow();
      assertThat(curve.at(rows)).hasValue(tuned.risk().value());
      assertThat(curve.at(columns)).isEmpty();
      for (int k = 0; k < sizes.length; k++) {
        sums[k] += curve.at(sizes[k]).orElseThrow() / trials;
      }
    }
    for (int k = 0; k < sizes.length; k++) {
      double n = sizes[k];
      assertThat(sums[k]).isCloseTo((1 + 1 / n) * (n - 2) / (n - columns - 2), withinPercentage(3));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "squared, ridge, 60, 20, 1e-8",
    "logistic, ridge, 40, 90, 1e-8",
    "poisson, elastic-net:l1-ratio=0.1, 60, 20, 1e-8",
    "logistic, lasso, 60, 20, 1e-8",
    "logistic, ridge, 300, 220, 0.05",
    "squared, ridge, 220, 300, 0.05"
  })
  void tracesAreThoseOfTheHatMatrix(
      String lossName, String shape, int rows, int columns, double tolerance) {
    Loss loss = loss(lossName);
    Samples samples = Fixtures.labelledFor(loss, Fixtures.synthetic(rows, columns, 1, 2));
    Design design = estimator(lossName, shape, "auto").design(samples);
    double lambda = 0.05;
    Fit fit = design.fit(penalty(shape), lambda);
    Problem problem = design.problem(penalty(shape)).orElseThrow();
    double[] x = fit.solution().optimum().coefficients();
    LocalSet set = design.inMemory().orElseThrow();
    double[] links = set.links(x)[0];
    double[] weights =
        Vectors.of(
            links.length,
            i ->
                problem.weights()[i]
                    * loss.derivatives().orElseThrow().second(links[i], problem.labels()[i]));
    int[] free = Vectors.support(x);
    Matrix used = problem.design().toMatrix(ALGEBRA).selectColumns(free);
    double[][] gram = used.gram(weights, ALGEBRA);
    double[][] hessian = used.gram(weights, ALGEBRA);
    double bend = shape.equals("ridge") ? 1 : shape.equals("lasso") ? 0 : 0.9;
    for (int k = 0; k < free.length; k++) {
      hessian[k][k] += lambda * bend * problem.penalty().factor(free[k]);
    }
    Cholesky factor = Cholesky.of(hessian, ALGEBRA).orElseThrow();
    double[][] hat =
        IntStream.range(0, free.length)
            .mapToObj(k -> factor.solve(gram[k]))
            .toArray(double[][]::new);
    double first = Vectors.sum(Vectors.of(free.length, k -> hat[k][k]));
    double second =
        Vectors.sum(
            Vectors.of(
                free.length * free.length,
                k ->
                    hat[k / free.length][k % free.length] * hat[k % free.length][k / free.length]));

    HatSpectrum.Traces traces = set.hatSpectrum(penalty(shape), fit).at(1, free.length);
    assertThat(traces.first() / first).isCloseTo(1, within(tolerance));
    assertThat(traces.second() / second).isCloseTo(1, within(tolerance));
  }
}
