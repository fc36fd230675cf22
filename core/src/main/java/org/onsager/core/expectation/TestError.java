package org.onsager.core.expectation;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.numerics.AdaptiveRule;
import org.onsager.core.teacher.Clusters;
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
   * @param student its loss, which gives the inverse link and the boundary between the classes;
   *     empty for least squares
   * @param gain the ensemble's {@link Spectrum#gain}
   */
  public static double of(Teacher teacher, Optional<Loss> student, Overlaps overlaps, double gain) {
    Optional<DoubleUnaryOperator> inverseLink = student.flatMap(Loss::inverseLink);
    double cut = student.map(Loss::classBoundary).orElse(0.0);
    boolean binary = teacher.labels() == LabelDomain.BINARY;
    Optional<List<Component>> noise = teacher.additiveNoise();
    if (binary && overlaps.q() == 0 && cut == 0) {
      // A prediction of exactly 0 is a coin toss.
      return 0.5;
    }
    if (noise.isPresent() && inverseLink.isEmpty()) {
      return gain * overlaps.mse() + Component.secondMoment(noise.get());
    }
    return ofResponse(
        teacher,
        inverseLink.filter(link -> !binary).orElse(DoubleUnaryOperator.identity()),
        cut,
        overlaps,
        gain);
  }

  /**
   * The error of predicting the mean label, or the likelier class, as if z₀ were normal around the
   * estimate's prediction. For the posterior mean it is so, and no prediction does better.
   *
   * @param uncertainty the variance of that normal law
   */
  public static double ofPosterior(
      Teacher teacher, Overlaps overlaps, double gain, double uncertainty) {
    Optional<List<Component>> noise = teacher.additiveNoise();
    if (noise.isPresent()) {
      double bias = noise.get().stream().mapToDouble(part -> part.weight() * part.mean()).sum();
      return gain * overlaps.mse() + Component.secondMoment(noise.get()) - bias * bias;
    }
    List<Teacher.Outcome> outcomes = teacher.outcomes(gain * overlaps.rho());
    DoubleBinaryOperator mean =
        teacher.meanLabel().orElse((centre, variance) -> meanLabel(outcomes, centre, variance));
    double variance = Math.max(uncertainty, 1e-30 * gain * overlaps.rho());
    return ofResponse(teacher, centre -> mean.applyAsDouble(centre, variance), 0, overlaps, gain);
  }

  private static double meanLabel(List<Teacher.Outcome> outcomes, double centre, double variance) {
    double mass = Double.MIN_NORMAL;
    double sum = 0;
    for (Teacher.Outcome outcome : outcomes) {
      double probability = outcome.given(centre, variance).probability();
      mass += probability;
      sum += probability * outcome.label();
    }
    return sum / mass;
  }

  /**
   * A fresh row of the class y is predicted as y·gain·m/2 + intercept + N(0, gain·q).
   *
   * @param cut the student's {@link Loss#classBoundary}
   */
  public static Clusters.Boundary boundary(
      Overlaps overlaps, double intercept, double cut, double gain) {
    double centre = gain * overlaps.m() / 2;
    double deviation = Math.sqrt(gain * overlaps.q());
    return new Clusters.Boundary(
        intercept,
        belowZero(centre + intercept - cut, deviation),
        belowZero(centre - intercept + cut, deviation));
  }

  /** The misclassification rate over both classes. */
  public static double of(Clusters clusters, Clusters.Boundary boundary) {
    return clusters.shareOf(1) * boundary.falseNegativeRate()
        + clusters.shareOf(-1) * boundary.falsePositiveRate();
  }

  private static double belowZero(double mean, double deviation) {
    if (deviation == 0) {
      return (1 - Math.signum(mean)) / 2;
    }
    return sum(
        new Observation(1, deviation)
            .over(
                List.of(new Component(1, mean, 0)),
                new double[1],
                (margin, label, truth) -> new Term(truth.probability(), margin < 0 ? 1 : 0)));
  }

  /** For a binary teacher a response above the cut predicts the class +1. */
  private static double ofResponse(
      Teacher teacher, DoubleUnaryOperator response, double cut, Overlaps overlaps, double gain) {
    boolean binary = teacher.labels() == LabelDomain.BINARY;
    // The floors keep both laws proper, and are far below any digit that is reported.
    double variance = Math.max(gain * overlaps.rho(), 1e-40);
    double deviation =
        Math.sqrt(gain * Math.max(overlaps.orthogonalPart(), 1e-30 * overlaps.q()) + 1e-200);
    List<AdaptiveRule.Integral<Term>> integrals =
        new Observation(overlaps.rho() == 0 ? 0 : overlaps.m() / overlaps.rho(), deviation)
            .over(
                teacher.outcomes(variance),
                variance,
                label -> new double[] {cut},
                (prediction, label, truth) ->
                    new Term(
                        truth.probability(),
                        binary
                            ? (response.applyAsDouble(prediction) > cut == label > 0 ? 0 : 1)
                            : Math.pow(response.applyAsDouble(prediction) - label, 2)));
    return sum(integrals);
  }

  private static double sum(List<AdaptiveRule.Integral<Term>> integrals) {
    return AdaptiveRule.nodes(integrals, 1).stream()
        .mapToDouble(term -> term.weight() * term.error())
        .sum();
  }
}
