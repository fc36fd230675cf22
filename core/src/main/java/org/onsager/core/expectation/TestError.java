package org.onsager.core.expectation;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.numerics.AdaptiveRule;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Overlaps;
import org.onsager.core.teacher.Spectrum;
import org.onsager.core.teacher.Teacher;

/**
 * The error of an estimate on a fresh row a ~ N(0, gain·I/N), which depends on its overlaps alone:
 * the misclassification rate for a binary teacher, and otherwise the mean squared error of the
 * predicted response, noise included.
 */
public final class TestError {
  private TestError() {}

  private record Term(double weight, double error) implements AdaptiveRule.Node {
    @Override
    public double watched(int index) {
      return error;
    }
  }

  /**
   * The expected error.
   *
   * @param inverseLink the student's {@link Loss#inverseLink}
   * @param gain the ensemble's {@link Spectrum#gain}
   */
  public static double of(
      Teacher teacher, Optional<DoubleUnaryOperator> inverseLink, Overlaps overlaps, double gain) {
    boolean binary = teacher.labels() == LabelDomain.BINARY;
    Optional<List<Component>> noise = teacher.additiveNoise();
    if (binary && overlaps.q() == 0) {
      // A prediction of exactly 0 is a coin toss.
      return 0.5;
    }
    if (noise.isPresent() && inverseLink.isEmpty()) {
      return gain * overlaps.mse() + Component.secondMoment(noise.get());
    }
    // The floors keep both laws proper, and are far below any digit that is reported.
    double variance = Math.max(gain * overlaps.rho(), 1e-40);
    double deviation =
        Math.sqrt(gain * Math.max(overlaps.orthogonalPart(), 1e-30 * overlaps.q()) + 1e-200);
    DoubleUnaryOperator response = inverseLink.orElse(DoubleUnaryOperator.identity());
    List<AdaptiveRule.Integral<Term>> integrals =
        new Observation(overlaps.rho() == 0 ? 0 : overlaps.m() / overlaps.rho(), deviation)
            .over(
                teacher.outcomes(variance),
                variance,
                label -> new double[1],
                (prediction, label, truth) ->
                    new Term(
                        truth.probability(),
                        binary
                            ? (prediction * label > 0 ? 0 : 1)
                            : Math.pow(response.applyAsDouble(prediction) - label, 2)));
    return AdaptiveRule.nodes(integrals, 1).stream()
        .mapToDouble(term -> term.weight() * term.error())
        .sum();
  }
}
