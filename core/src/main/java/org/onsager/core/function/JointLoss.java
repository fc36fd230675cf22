package org.onsager.core.function;

import java.util.Optional;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;
import org.onsager.scorer.expression.Expression;
import org.onsager.scorer.model.Family;

/**
 * A smooth convex loss L(Z) that is no sum of terms in one link each: a row has several links, or
 * the rows are coupled. Arrays of links are indexed by output and then by row.
 *
 * <p>Its Hessian is D − BᵀB. D has one block per row, and B couples the rows, if anything does.
 */
public interface JointLoss extends Plugin {
  /** The extension point, under which a catalogue lists each {@code joint-loss} by name. */
  Kind<JointLoss> KIND = new Kind<>("joint-loss", JointLoss.class);

  /** What it is fitted to. A loss for classes depends on the differences of a row's links alone. */
  Responses.Kind response();

  /** L on these rows. The result is safe to use from several threads. */
  Term on(Responses rows);

  /**
   * The map from one link to its response, as data that a model file stores: a mean, a relative
   * hazard, a class's odds against the likeliest, or the probability of the classes above a
   * boundary. A loss that has none overrides {@link #predict}.
   */
  default Optional<Expression> inverseLink() {
    return Optional.empty();
  }

  /** For survival: whether it heeds {@link Responses#START}. If not, such rows are refused. */
  default boolean takesStarts() {
    return false;
  }

  /** One row's links on the scale of the responses: probabilities, means, or a relative hazard. */
  default double[] predict(double[] links) {
    Expression mean =
        inverseLink()
            .orElseThrow(
                () ->
                    new IllegalStateException(
                        "The loss '" + spec() + "' must give inverseLink() or predict()."));
    return Family.of(Family.Labels.valueOf(response().name()), mean, Family.CONSTANT).means(links);
  }

  /** Bounds on the eigenvalues of a row's block of D. If they are equal, L is least squares. */
  default Curvature curvature() {
    return Curvature.UNKNOWN;
  }

  /** Whether L is a negative log-likelihood, so that its inverse Hessian is a fit's covariance. */
  default boolean isLikelihood() {
    return false;
  }

  /** The error measure that users of this loss expect. */
  default Metric metric() {
    return Metric.LOSS;
  }

  /** L as a function of the links. */
  interface Term {
    /** L at these links, which it does not change. */
    Point at(double[][] links);

    /**
     * For survival: the loss in which each event's term has a factor, zero or more, that depends on
     * its time alone. It serves the test of proportional hazards, and is empty by default.
     */
    default Optional<Term> timeWeighted(double[] factors) {
      return Optional.empty();
    }
  }

  /** L and its derivatives at one point, each per unit of a row's weight wᵢ. */
  interface Point {
    /** Each row's part eᵢ, such that L = Σ wᵢeᵢ. */
    double[] errors();

    /** ∂L/∂zₖᵢ over wᵢ. */
    double[][] slopes();

    /** The entry of each row's block of D for two outputs, over wᵢ. */
    double[] curvatures(int output, int other);

    /** The curvature of two outputs is 0 if they are further apart than this. */
    default int bandwidth() {
      return Integer.MAX_VALUE;
    }

    /**
     * For survival: the logarithm of the baseline hazard's jump at each row's time, −∞ where there
     * is no event. Empty if the loss estimates none.
     */
    default double[] logHazards() {
      return new double[0];
    }

    /**
     * B times a direction in one output's links; empty, as by default, where the rows are not
     * coupled.
     */
    default double[] coupling(int output, double[] direction) {
      return new double[0];
    }
  }
}
