package org.onsager.app.simulation;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.onsager.core.expectation.Degeneracy;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Problem;

/** Finds problems with many optima, whose observables would be the solver's whim. */
final class Uniqueness {
  private static final String MEND = " Add a penalty, such as ridge with a positive lambda.";
  private static final String UNDETERMINED =
      "There is no unique optimum: with no penalty, the rows are too few to determine every"
          + " coefficient."
          + MEND;
  private static final double FAR = 1e6;

  /** A mean loss within this of its least value is that value, to the solver's tolerance. */
  private static final double NO_LOSS = 1e-8;

  private Uniqueness() {}

  /** The reason, if it is plain before anything is solved. */
  static Optional<String> beforeSolving(Plan plan, Regularizer penalty, double lambda) {
    return penalty.vanishesAt(lambda) && !plan.fullRank()
        ? Optional.of(UNDETERMINED)
        : Optional.empty();
  }

  /** Whether the penalty holds none of these coefficients back. */
  static boolean isSlack(Problem problem, double[] coefficients) {
    double size = Vectors.norm(coefficients) / Math.sqrt(coefficients.length);
    return Degeneracy.isSlack(
        problem.penalty().regularizer(),
        problem.penalty().value(coefficients) / coefficients.length,
        size);
  }

  /** The reason, if this optimum shows that there are others. */
  static Optional<String> at(
      double[] optimum, Instance instance, double lambda, LinearAlgebra algebra) {
    Problem problem = instance.problem();
    if (Vectors.largest(optimum) == 0 || !(lambda == 0 || isSlack(problem, optimum))) {
      return Optional.empty();
    }
    if (instance.setting().ensemble().columnVariances().stream()
        .anyMatch(law -> law.ofColumns(optimum.length)[0] == 0)) {
      return Optional.of("There is no unique optimum: some columns are zero." + MEND);
    }
    if (!instance.plan().fullRank()
        && freeCoefficients(optimum, problem, lambda) >= problem.rows()) {
      return Optional.of(UNDETERMINED);
    }
    double[] predictions = problem.predictions(optimum, algebra);
    Loss loss = problem.loss();
    double total = loss.total(predictions, problem.labels(), problem.weights());
    if (loss.total(Vectors.scaled(FAR, predictions), problem.labels(), problem.weights()) <= total
        && Double.isFinite(problem.penalty().value(Vectors.scaled(FAR, optimum)))) {
      return Optional.of(
          "There is no unique optimum: the data are separable, so any larger multiple of one does"
              + " as well."
              + MEND);
    }
    return Degeneracy.isFlatAtBest(loss) && interpolates(problem, predictions)
        ? Optional.of(
            "There is no unique optimum: every row can be fitted at no loss, with room to spare."
                + MEND)
        : Optional.empty();
  }

  /** Whether every row has the least loss that it can. */
  static boolean interpolates(Problem problem, double[] predictions) {
    Loss loss = problem.loss();
    double least = Arrays.stream(problem.labels()).map(loss::leastValue).sum();
    return loss.total(predictions, problem.labels(), problem.weights()) - least
        <= NO_LOSS * problem.rows();
  }

  /** How many can move a little either way, at no cost in the penalty. */
  private static long freeCoefficients(double[] optimum, Problem problem, double lambda) {
    Penalty penalty = problem.penalty();
    double away = 1e-9 * Vectors.largest(optimum);
    return IntStream.range(0, optimum.length)
        .filter(
            j ->
                DoubleStream.of(-away, away)
                    .map(move -> penalty.value(j, optimum[j] + move) - penalty.value(j, optimum[j]))
                    .allMatch(rise -> lambda == 0 ? Double.isFinite(rise) : rise == 0))
        .count();
  }
}
