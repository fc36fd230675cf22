package org.onsager.core.function;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.Expression;

/**
 * A function g(z, y) of one prediction z and one label y, convex and finite in z.
 *
 * <p>Extend {@link SmoothLoss} or {@link PiecewiseQuadraticLoss} where you can. The methods with a
 * default are optional capabilities, which open faster solvers and richer output, and traits. A
 * trait that is not declared is inferred from the values of g.
 */
public interface Loss extends Plugin {
  /** The extension point, under which a catalogue lists each {@code loss} by name. */
  Kind<Loss> KIND = new Kind<>("loss", Loss.class);

  /** g(z, y), for a label in {@link #labels}. */
  double value(double prediction, double label);

  /** The z that minimises step·g(z, label) + (z − point)²/2, for a step of zero or more. */
  double prox(double point, double step, double label);

  /** {@link #prox} and {@link #proxSlope} of every entry, written to the last two arrays. */
  default void prox(
      double[] points, double[] steps, double[] labels, double[] results, double[] slopes) {
    for (int i = 0; i < points.length; i++) {
      results[i] = prox(points[i], steps[i], labels[i]);
      slopes[i] = proxSlope(points[i], steps[i], labels[i]);
    }
  }

  /**
   * The derivative of {@link #prox} in its point, between 0 and 1; either side's at a breakpoint.
   */
  double proxSlope(double point, double step, double label);

  /**
   * The slope u of g at the proximal point, (point − prox)/step, for a positive step. The base
   * classes find it without that subtraction, which has no digits left when the step is tiny.
   */
  default double slopeAtProx(double point, double step, double label) {
    return (point - prox(point, step, label)) / step;
  }

  /** A slope of g at the prediction: g′, or at a kink the one nearest to zero. */
  default double subgradient(double prediction, double label) {
    return derivatives()
        .map(smooth -> smooth.first(prediction, label))
        .orElseGet(() -> Probes.subgradient(this, prediction, label));
  }

  /** The points, ascending, at which {@link #proxSlope} jumps. */
  double[] breakpoints(double step, double label);

  /** The labels for which g is defined. */
  LabelDomain labels();

  /** Throws unless this loss accepts the label; the message names the row. */
  default void requireLabel(double label, long row) {
    if (!labels().contains(label)) {
      throw InvalidInputException.of(
          "Row %s has the label %s, but for the loss '%s' a label must be %s.",
          row, Numbers.exact(label), spec(), labels().description());
    }
  }

  /**
   * Σ wᵢ g(zᵢ, yᵢ). The sum is compensated, since a line search compares the last digits of two of
   * them.
   */
  default double total(double[] predictions, double[] labels, double[] weights) {
    double sum = 0;
    double lost = 0;
    for (int i = 0; i < predictions.length; i++) {
      double term = weights[i] * value(predictions[i], labels[i]);
      double next = sum + term;
      lost += term - (next - sum);
      sum = next;
    }
    return Double.isFinite(sum) ? sum + lost : sum;
  }

  /** Present if g has a continuous first derivative in z. */
  default Optional<Derivatives> derivatives() {
    return Optional.empty();
  }

  /** Bounds on g″ that hold for every prediction and label. */
  default Curvature curvature() {
    return Curvature.UNKNOWN;
  }

  /** The function (u, y) ↦ sup over z of u·z − g(z, y), which is +∞ outside its domain. */
  default Optional<DoubleBinaryOperator> conjugate() {
    return Optional.empty();
  }

  /**
   * Maps a prediction to the mean response or, for binary labels, to the probability of +1. Give an
   * {@link Expression}, which a model file stores, so that the model is served without this class.
   */
  default Optional<DoubleUnaryOperator> inverseLink() {
    return Optional.empty();
  }

  /**
   * The prediction above which the class is +1: where the {@link #inverseLink} passes ½, and 0 for
   * a loss that gives no probability.
   */
  default double classBoundary() {
    return labels() == LabelDomain.BINARY ? inverseLink().map(Probes::evenOdds).orElse(0.0) : 0;
  }

  /** Whether a prediction is itself the response, on the scale of the labels. */
  default boolean hasIdentityLink() {
    return labels() == LabelDomain.REAL && inverseLink().isEmpty();
  }

  /**
   * Present if g is a negative (quasi-)log-likelihood: the function V for which a label with mean μ
   * has the variance φ·V(μ), so that g′ = (μ − y)·μ′/V(μ). Binary labels count as 0 and 1 here. As
   * for the {@link #inverseLink}, give an {@link Expression}.
   */
  default Optional<DoubleUnaryOperator> varianceFunction() {
    if (isLeastSquares()) {
      return Optional.of(
          new Expression(Expression.Operator.NUMBER, 1 / curvature().lower(), List.of()));
    }
    return Probes.isBernoulli(this) ? Optional.of(Expression.BERNOULLI) : Optional.empty();
  }

  /**
   * Fisher's information: the mean of g″ at a prediction, over the labels that the likelihood
   * expects there. Standard errors use it in place of g″. A canonical link needs none, as the two
   * are equal.
   */
  default Optional<DoubleUnaryOperator> information() {
    return Optional.empty();
  }

  /**
   * Whether g is a negative log-likelihood whose dispersion φ is fixed at 1, as for classes and
   * counts. The inverse Hessian is then the covariance of a fit. Only a binary loss is ever
   * inferred to be one.
   */
  default boolean hasUnitDispersion() {
    return Probes.isBernoulli(this);
  }

  /** Whether g is c·(z − y)²/2, with c its {@link #curvature}, and predicts the label itself. */
  default boolean isLeastSquares() {
    return Probes.isLeastSquares(this);
  }

  /** Present if a parameter of g is still to be estimated from the data. */
  default Optional<Nuisance> nuisance() {
    return Optional.empty();
  }

  /**
   * For a loss that is least squares up to a threshold: the same with that threshold left to be
   * estimated.
   */
  default Optional<Spec> autoScaled() {
    return Optional.empty();
  }

  /** The error measure that users of this loss expect. */
  default Metric metric() {
    return Metric.LOSS;
  }

  /**
   * +1 or −1 if g(·, label) falls for ever in that direction without reaching a minimum, else 0.
   * Such a loss has no finite optimum on separable data.
   */
  default int escapeDirection(double label) {
    return 0;
  }

  /**
   * +1 or −1 if g(·, label) never rises in that direction, else 0. Unlike {@link #escapeDirection},
   * this counts a loss that reaches its minimum and stays there, as the hinge does.
   */
  default int recessionDirection(double label) {
    int escape = escapeDirection(label);
    return escape != 0 ? escape : Probes.recessionDirection(this, label);
  }

  /** The minimiser of g(·, label) nearest to zero, or ±∞ in the {@link #escapeDirection}. */
  default double bestPrediction(double label) {
    int escape = escapeDirection(label);
    return escape != 0 ? escape * Double.POSITIVE_INFINITY : Probes.minimizer(this, label);
  }

  /** The infimum of g(·, label). Twice the excess of g over it is a likelihood's deviance. */
  default double leastValue(double label) {
    double best = bestPrediction(label);
    return Double.isFinite(best)
        ? value(best, label)
        : Probes.limit(this, best > 0 ? 1 : -1, label);
  }

  /** g′ and g″ in the prediction. Where g″ jumps, either side's value will do. */
  interface Derivatives {
    /** ∂g/∂z. */
    double first(double prediction, double label);

    /** ∂²g/∂z². Where it jumps, either side will do. */
    double second(double prediction, double label);

    /** Both derivatives of every entry, written to the last two arrays. */
    default void both(double[] predictions, double[] labels, double[] first, double[] second) {
      for (int i = 0; i < predictions.length; i++) {
        first[i] = first(predictions[i], labels[i]);
        second[i] = second(predictions[i], labels[i]);
      }
    }
  }
}
