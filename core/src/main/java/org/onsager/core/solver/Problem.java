package org.onsager.core.solver;

import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Nuisance;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Operator;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Range;

/**
 * The objective Σᵢ wᵢ g(aᵢᵀx + oᵢ, yᵢ) + λ Σⱼ cⱼ f(xⱼ), for any λ.
 *
 * <p>A solver sees no intercept and no standardisation: an intercept is a column of ones whose
 * factor is 0. The arrays are shared, not copied, and nobody changes them.
 *
 * @param design A, with rows aᵢ
 * @param labels y
 * @param weights w, all positive
 * @param offsets o
 * @param loss g
 * @param penalty f and its factors c
 * @param start where a solver may begin; the penalty is finite there
 */
public record Problem(
    Operator design,
    double[] labels,
    double[] weights,
    double[] offsets,
    Loss loss,
    Penalty penalty,
    double[] start) {
  /** Refuses arrays of the wrong length, and a row whose label, weight or offset is not allowed. */
  public Problem {
    Nuisance.requireNone(loss);
    int rows = design.rows();
    if (labels.length != rows || weights.length != rows || offsets.length != rows) {
      throw InvalidInputException.of(
          "The matrix has %s rows, and needs as many labels, weights and offsets.", rows);
    }
    if (penalty.size() != design.columns() || start.length != design.columns()) {
      throw InvalidInputException.of(
          "The matrix has %s columns, and needs as many penalty factors and starting values.",
          design.columns());
    }
    for (int i = 0; i < rows; i++) {
      loss.requireLabel(labels[i], i + 1);
      if (!Range.POSITIVE.contains(weights[i]) || !Double.isFinite(offsets[i])) {
        throw InvalidInputException.of(
            "Row %s needs a positive weight and a finite offset.", i + 1);
      }
    }
  }

  /** The problem of the theory: every weight and factor 1, and no offsets. */
  public static Problem of(Operator design, double[] labels, Loss loss, Regularizer regularizer) {
    Penalty penalty = new Penalty(regularizer, Vectors.filled(design.columns(), 1));
    return new Problem(
        design,
        labels,
        Vectors.filled(design.rows(), 1),
        new double[design.rows()],
        loss,
        penalty,
        penalty.origin());
  }

  /** Returns λ if it is finite and not negative. */
  public static double requireLambda(double lambda) {
    if (!Range.NON_NEGATIVE.contains(lambda)) {
      throw InvalidInputException.of("Lambda must be zero or more, not %s.", Numbers.exact(lambda));
    }
    return lambda;
  }

  /** The same problem, for a solver to begin from these coefficients. */
  public Problem startingAt(double[] coefficients) {
    return new Problem(design, labels, weights, offsets, loss, penalty, coefficients);
  }

  /** The problem with every other coefficient held at zero. */
  public Problem selectColumns(int[] columns, LinearAlgebra algebra) {
    return new Problem(
        design.toMatrix(algebra).selectColumns(columns),
        labels,
        weights,
        offsets,
        loss,
        penalty.select(columns),
        Vectors.select(start, columns));
  }

  /** The number of observations: the rows of A. */
  public int rows() {
    return design.rows();
  }

  /** The number of coefficients: the columns of A, an intercept's included. */
  public int columns() {
    return design.columns();
  }

  /** z = A x + o. */
  public double[] predictions(double[] coefficients, LinearAlgebra algebra) {
    double[] predictions = design.times(coefficients, algebra);
    algebra.addScaled(1, offsets, predictions);
    return predictions;
  }

  /** g′ and g″ in each row. */
  public record RowDerivatives(double[] slopes, double[] curvatures) {}

  /** Those at these predictions, for a differentiable loss. */
  public RowDerivatives derivativesAt(double[] predictions) {
    RowDerivatives found = new RowDerivatives(new double[rows()], new double[rows()]);
    loss.derivatives().orElseThrow().both(predictions, labels, found.slopes, found.curvatures);
    return found;
  }

  /** Aᵀ(w∘u): the gradient of the loss term when the duals u are the slopes g′(zᵢ, yᵢ). */
  public double[] gradient(double[] duals, LinearAlgebra algebra) {
    return design.transposeTimes(Vectors.product(weights, duals), algebra);
  }

  /** The objective, given the {@link #predictions} of these coefficients. */
  public double objective(double lambda, double[] coefficients, double[] predictions) {
    return loss.total(predictions, labels, weights) + lambda * penalty.value(coefficients);
  }
}
