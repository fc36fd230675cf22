package org.onsager.app.curve;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.onsager.app.sweep.Row;
import org.onsager.theory.BayesEquations;
import org.onsager.theory.Forecast;

/** Rows of the Bayes estimator's theory, with the optimum and the thresholds beside each point. */
final class BayesRows {
  static final List<String> COLUMNS =
      List.of(
          "freeEntropy",
          "optimalFreeEntropy",
          "optimalMse",
          "optimalTestError",
          "weakThreshold",
          "informationThreshold",
          "algorithmicThreshold");

  private final Study study;

  /** The same in every row, and not needed at all if the rows are already stored. */
  private BayesEquations.@Nullable Thresholds thresholds;

  BayesRows(Study study) {
    this.study = study;
  }

  private synchronized BayesEquations.Thresholds thresholds() {
    if (thresholds == null) {
      thresholds = study.posterior().thresholds();
    }
    return thresholds;
  }

  /**
   * @param plain makes the row that any forecast has
   */
  Row at(double alpha, Function<Forecast, Row> plain) {
    BayesEquations.FixedPoints points = study.posterior().fixedPoints(alpha);
    Row reached = plain.apply(points.reached());
    RowBuilder row =
        RowBuilder.from(reached)
            .number("freeEntropy", points.freeEntropy())
            .number("optimalFreeEntropy", points.optimalFreeEntropy());
    points
        .optimum()
        .observables()
        .ifPresent(
            optimum ->
                row.number("optimalMse", optimum.overlaps().mse())
                    .number("optimalTestError", optimum.testError()));
    return row.number("weakThreshold", thresholds().weak())
        .number("informationThreshold", thresholds().information())
        .number("algorithmicThreshold", thresholds().algorithmic())
        .build(reached.converged(), reached.note());
  }
}
