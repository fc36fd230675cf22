package org.onsager.algorithms.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Operator;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solution;
import org.onsager.core.teacher.Ensemble;

/** Message passing on operators known only by their products, against solvers on the entries. */
class OperatorSolversTest {
  private static final LinearAlgebra ALGEBRA = Fixtures.ALGEBRA;

  private static Problem draw(
      String ensemble, int rows, int columns, String lossName, String penalty) {
    SplittableRandom random = new SplittableRandom(1);
    Operator design =
        Fixtures.CONTEXT
            .create(Ensemble.KIND, ensemble)
            .drawOperator(rows, columns, random)
            .orElseThrow();
    double[] truths =
        design.times(Vectors.of(columns, j -> j % 5 == 0 ? random.nextGaussian() : 0), ALGEBRA);
    Loss loss = Fixtures.loss(lossName);
    double[] noisy = Vectors.plus(truths, 0.2, Vectors.gaussian(rows, random));
    double[] labels =
        loss.labels() == LabelDomain.BINARY ? Vectors.of(rows, i -> Math.signum(noisy[i])) : noisy;
    return Problem.of(design, labels, loss, Fixtures.penalty(penalty));
  }

  @ParameterizedTest
  @CsvSource({
    "amp, gaussian, 150, squared, lasso",
    "amp, gaussian, 400, squared, ridge",
    "vamp, geometric:condition=100, 120, squared, lasso",
    "vamp, dct, 333, squared, non-negative-lasso",
    "gvamp, squared-uniform, 200, logistic, elastic-net",
    "gvamp, dct, 110, hinge, ridge",
    "gvamp, orthogonal, 400, absolute, ridge",
    "gvamp:safeguard=false, gaussian, 300, huber, ridge",
    "auto, gaussian, 100, squared-hinge, lasso"
  })
  void findsTheOptimumOfTheSameMatrixWrittenOut(
      String solver, String ensemble, int rows, String loss, String penalty) {
    Problem problem = draw(ensemble, rows, 200, loss, penalty);
    Control control = Control.DEFAULT.withTolerance(1e-9);
    Candidate found = Fixtures.solver(solver).solve(problem, 0.2, control).optimum();
    Problem explicit =
        Problem.of(
            problem.design().toMatrix(ALGEBRA),
            problem.labels(),
            problem.loss(),
            problem.penalty().regularizer());
    Candidate expected =
        Fixtures.solver("augmented-lagrangian").solve(explicit, 0.2, control).optimum();
    assertThat(found.coefficients()).containsExactly(expected.coefficients(), within(1e-5));
    assertThat(found.objective()).isCloseTo(expected.objective(), withinPercentage(1e-5));
  }

  @Test
  void ampSolvesWeightedStandardisedData() {
    SplittableRandom random = new SplittableRandom(2);
    Matrix matrix =
        Fixtures.CONTEXT.create(Ensemble.KIND, "gaussian").drawMatrix(300, 100, random, ALGEBRA);
    double[] labels =
        Vectors.plus(
            matrix.times(Vectors.gaussian(100, random), ALGEBRA), 1, Vectors.gaussian(300, random));
    Samples samples =
        Samples.of(matrix, labels).withWeights(random.doubles(300, 0.7, 1.3).toArray());
    assertThat(
            Fixtures.estimator("squared", "lasso", "amp").fit(samples, 0.05).model().coefficients())
        .containsExactly(
            Fixtures.estimator("squared", "lasso", "newton")
                .fit(samples, 0.05)
                .model()
                .coefficients(),
            within(1e-5));
  }

  @Test
  void ampSaysWhenItDivergesAndWhatItCannotTake() {
    Solution solution =
        Fixtures.solver("amp")
            .solve(
                draw("geometric:condition=1000", 120, 200, "squared", "lasso"),
                0.1,
                Control.DEFAULT);
    assertThat(solution.status()).isEqualTo(Solution.Status.DIVERGED);
    assertThatThrownBy(
            () ->
                Fixtures.solver("amp")
                    .solve(draw("gaussian", 9, 9, "huber", "lasso"), 1, Control.DEFAULT))
        .hasMessageContaining("quadratic loss");
  }
}
