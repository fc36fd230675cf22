package org.onsager.algorithms.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;

/** The manual's conversion from the λ of the theory to that of a fit. */
class TheoryScaleTest {
  private static Estimator auto(String loss, String penalty) {
    return Fixtures.estimator(loss, penalty, "auto");
  }

  /** The columns get exactly the mean 0 and variance 1/N that they have in the limit. */
  @ParameterizedTest
  @ValueSource(strings = {"ridge", "lasso"})
  void theTheorysLambdaHasItsOwnScale(String penalty) {
    int rows = 60;
    int columns = 25;
    Samples drawn = Fixtures.synthetic(rows, columns, 1, 1);
    Matrix matrix =
        auto("squared", penalty)
            .problem(drawn)
            .design()
            .toMatrix(Fixtures.ALGEBRA)
            .selectColumns(IntStream.range(0, columns).toArray())
            .standardized(
                new double[columns], Vectors.filled(columns, Math.sqrt(columns)), Fixtures.ALGEBRA);
    double[] summed =
        Fixtures.solver("auto")
            .solve(
                Problem.of(
                    matrix, drawn.labels(), Fixtures.loss("squared"), Fixtures.penalty(penalty)),
                0.7,
                Control.DEFAULT)
            .optimum()
            .coefficients();
    double lambda =
        penalty.equals("ridge") ? 0.7 * columns / rows : 0.7 * Math.sqrt(columns) / rows;
    assertThat(
            auto("squared", penalty)
                .fit(Samples.of(matrix, drawn.labels()), lambda)
                .model()
                .coefficients())
        .containsExactly(summed, within(1e-7));
  }
}
