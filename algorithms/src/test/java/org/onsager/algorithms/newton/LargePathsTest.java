package org.onsager.algorithms.newton;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.algorithms.fit.TuningOptions;
import org.onsager.algorithms.tune.AutoTuner;
import org.onsager.algorithms.tune.KFold;
import org.onsager.algorithms.tune.LeaveOneOut;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * Paths on shapes that bring in the screen, the stored Gram matrix, kept Hessians, conjugate
 * gradients and the standardised view, judged by plain products on the original columns.
 */
@Tag("slow")
final class LargePathsTest {
  @ParameterizedTest
  @CsvSource({
    "squared, 60, 18000, 1",
    "squared, 900, 320, 1",
    "logistic, 500, 260, 1",
    "poisson, 90, 400, 1",
    "logistic, 1200, 2000, 0.005"
  })
  void everyFitMeetsTheLassoConditions(String name, int rows, int columns, double filled) {
    LinearAlgebra algebra = Fixtures.ALGEBRA;
    Loss loss = Fixtures.loss(name);
    Samples samples = Fixtures.labelledFor(loss, Fixtures.synthetic(rows, columns, filled, 5));
    Matrix features = samples.features();
    double[] shares = Vectors.filled(rows, 1.0 / rows);
    double[] means = features.transposeTimes(shares, algebra);
    double[] squares = features.columnSquares(shares, algebra);
    double worst = 0;
    List<Fit> path = Fixtures.estimator(name, "lasso", "newton").path(samples);
    assertThat(path).hasSize(100);
    for (Fit fit : path) {
      double[] links = fit.model().link(features, algebra);
      double[] slopes =
          Vectors.of(
              rows,
              i -> loss.derivatives().orElseThrow().first(links[i], samples.labels()[i]) / rows);
      double[] gradient = features.transposeTimes(slopes, algebra);
      double[] x = fit.model().coefficients();
      worst = Math.max(worst, Math.abs(Vectors.sum(slopes)) / fit.lambda());
      for (int j = 0; j < columns; j++) {
        double push =
            squares[j] == 0
                ? 0
                : gradient[j] / Math.sqrt(squares[j] - means[j] * means[j]) / fit.lambda();
        worst =
            Math.max(worst, x[j] == 0 ? Math.abs(push) - 1 : Math.abs(push + Math.signum(x[j])));
      }
    }
    assertThat(worst).isLessThan(1e-4);
  }

  @Test
  void leaveOneOutIsTrustedWhenOnlyTheOverfittedEndHasHighLeverage() {
    Samples samples =
        Fixtures.labelledFor(Fixtures.loss("logistic"), Fixtures.synthetic(500, 120, 1, 1));
    Estimator estimator = Fixtures.estimator("logistic", "lasso", "auto");
    TunedFit auto = estimator.tune(samples, new AutoTuner(), TuningOptions.DEFAULT);
    TunedFit folded = estimator.tune(samples, new KFold(), TuningOptions.DEFAULT);
    assertThat(auto.assessment().method()).isInstanceOf(LeaveOneOut.class);
    assertThat(folded.assessment().risk(auto.best()).value())
        .isLessThan(1.03 * folded.risk().value());
  }
}
