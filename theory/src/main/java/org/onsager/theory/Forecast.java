package org.onsager.theory;

import java.util.Optional;
import java.util.OptionalDouble;
import org.onsager.core.NoAnswerException;
import org.onsager.core.teacher.Clusters;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Observables;

/**
 * What the theory says of one α and λ.
 *
 * @param lambda NaN for the posterior mean, which has none
 * @param observables empty if there is no answer
 * @param note why there is no answer, or a remark on it; often empty
 * @param rateBound a bound on the factor by which each GVAMP step, at the fixed point's precisions,
 *     shrinks the distance to the optimum. From 1 up it claims nothing.
 * @param rate the factor by which such a step does shrink it in the end, in the large-size limit
 * @param fields the messages at the fixed point; empty for a zero or exact estimate, and for a
 *     limit
 * @param boundary present for a teacher with clusters
 */
public record Forecast(
    double alpha,
    double lambda,
    Optional<Observables> observables,
    String note,
    OptionalDouble rateBound,
    OptionalDouble rate,
    Optional<Fields> fields,
    Optional<Clusters.Boundary> boundary) {

  static Forecast none(double alpha, double lambda, String reason) {
    OptionalDouble none = OptionalDouble.empty();
    return new Forecast(
        alpha, lambda, Optional.empty(), reason, none, none, Optional.empty(), Optional.empty());
  }

  /** Whether the equations were solved, so that there are observables. */
  public boolean converged() {
    return observables.isPresent();
  }

  /** The rate bound, where it is below 1 and so certifies convergence. */
  public OptionalDouble certifiedRate() {
    // A bound of exactly 1 is common, and rounding must not turn it into a certificate.
    return rateBound.stream().filter(rate -> rate < 1 - 1e-9).findFirst();
  }

  /**
   * One predicted number.
   *
   * @throws NoAnswerException if there is no answer, or this number is not defined in it
   */
  public double get(Observable observable) {
    return observable
        .of(observables.orElseThrow(() -> new NoAnswerException(note)))
        .orElseThrow(
            () -> NoAnswerException.of("The %s is not defined here. %s", observable, note));
  }

  Forecast withRemark(String remark) {
    return new Forecast(
        alpha,
        lambda,
        observables,
        (note + " " + remark).strip(),
        rateBound,
        rate,
        fields,
        boundary);
  }

  /** One number, or +∞ if there is none. */
  double orInfinite(Observable observable) {
    return observables
        .map(observable::of)
        .orElse(OptionalDouble.empty())
        .orElse(Double.POSITIVE_INFINITY);
  }
}
