package org.onsager.app.simulation;

import java.util.Arrays;
import java.util.Optional;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Problem;

/** Finds unpenalised problems with many optima, whose observables would be the solver's whim. */
final class Uniqueness {
  private static final String MEND = " Add a penalty, such as ridge with a positive lambda.";
  private static final String UNDETERMINED =
      "There is no unique optimum: with no penalty, the rows are too few to determine every"
          + " coefficient."
          + MEND;
  private static final double FAR = 1e6;

  private Uniqueness() {}

  /** The reason, if it is plain before anything is drawn. */
  static Optional<String> beforeSolving(Plan plan, Regularizer penalty) {
    boolean unconstrained = Double.isFinite(penalty.value(-FAR) + penalty.value(FAR));
    return isUnpenalized(plan, penalty) && unconstrained && !plan.fullRank()
        ? Optional.of(UNDETERMINED)
        : Optional.empty();
  }

  /** The reason, if this optimum shows that there are others. */
  static Optional<String> at(double[] optimum, Plan plan, Problem problem, LinearAlgebra algebra) {
    long nonzeros = Arrays.stream(optimum).filter(value -> value != 0).count();
    if (nonzeros == 0 || !isUnpenalized(plan, problem.penalty().regularizer())) {
      return Optional.empty();
    }
    if (!plan.fullRank() && nonzeros >= problem.rows()) {
      return Optional.of(UNDETERMINED);
    }
    double[] predictions = problem.predictions(optimum, algebra);
    Loss loss = problem.loss();
    return loss.total(Vectors.scaled(FAR, predictions), problem.labels(), problem.weights())
            <= loss.total(predictions, problem.labels(), problem.weights())
        ? Optional.of(
            "There is no unique optimum: the data are separable, so any larger multiple of one does"
                + " as well."
                + MEND)
        : Optional.empty();
  }

  private static boolean isUnpenalized(Plan plan, Regularizer penalty) {
    return plan.lambda() == 0 || penalty.curvature().upper() == 0;
  }
}
