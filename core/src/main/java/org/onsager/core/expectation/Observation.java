package org.onsager.core.expectation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.AdaptiveRule;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Teacher;

/**
 * A noisy view r = scale·t + deviation·ξ of a truth t, with ξ standard normal. Conditioning on r
 * turns an expectation over t, ξ and a label into a few integrals over r alone.
 *
 * @param deviation positive
 */
public record Observation(double scale, double deviation) {
  /** Panel ends, in standard deviations. A normal law has 1e-23 of its mass beyond the last. */
  private static final double[] NORMAL_GRID = {-10, -7.5, -5, -2.5, 0, 2.5, 5, 7.5, 10};

  /** Given a label, the law of r can be skewed, with one tail far longer than a normal's. */
  private static final double[] SKEWED_GRID = {-30, -14, -8, -4.5, -2, 0, 2, 4.5, 8, 14, 30};

  private static final double[] AROUND_A_JUMP = {-8, -3, 0, 3, 8};
  private static final double NORMALIZER = 1 / Math.sqrt(2 * Math.PI);

  /** Evaluates what the caller wants to average. */
  public interface Evaluator<N extends AdaptiveRule.Node> {
    /**
     * The node at r.
     *
     * @param truth the node's weight, and the mean and variance of t given r and the label
     */
    N at(double observed, double label, Teacher.Evidence truth);
  }

  /**
   * The integrals for a truth that follows a mixture. The evaluator's label is 0.
   *
   * @param kinks the values of r at which the caller's function is not smooth
   */
  public <N extends AdaptiveRule.Node> List<AdaptiveRule.Integral<N>> over(
      List<Component> mixture, double[] kinks, Evaluator<N> evaluator) {
    List<AdaptiveRule.Integral<N>> integrals = new ArrayList<>();
    for (Component part : mixture) {
      if (part.weight() > 0) {
        integrals.add(
            integral(
                part, scale * part.mean(), spread(part.variance()), NORMAL_GRID, kinks, evaluator));
      }
    }
    return integrals;
  }

  /**
   * The integrals for a truth z₀ ~ N(0, variance) and the label that a teacher gives it.
   *
   * @param kinks for each label, the values of r at which the caller's function is not smooth
   */
  public <N extends AdaptiveRule.Node> List<AdaptiveRule.Integral<N>> over(
      List<Teacher.Outcome> outcomes,
      double variance,
      DoubleFunction<double[]> kinks,
      Evaluator<N> evaluator) {
    List<AdaptiveRule.Integral<N>> integrals = new ArrayList<>();
    for (Teacher.Outcome outcome : outcomes) {
      Teacher.Evidence overall = outcome.given(0, variance);
      if (overall.probability() > 0) {
        // Noise may let a label come from a narrow peak or, rarely, from anywhere.
        boolean blurred = outcome.blur() > 0;
        double[] cuts =
            DoubleStream.concat(
                    Arrays.stream(kinks.apply(outcome.label())), nearJumps(outcome, variance))
                .toArray();
        integrals.add(
            integral(
                new Component(1, 0, variance),
                blurred ? 0 : scale * overall.mean(),
                spread(blurred ? variance : overall.variance()),
                blurred ? NORMAL_GRID : SKEWED_GRID,
                cuts,
                (observed, unused, truth) -> {
                  Teacher.Evidence given = outcome.given(truth.mean(), truth.variance());
                  return evaluator.at(
                      observed,
                      outcome.label(),
                      new Teacher.Evidence(
                          truth.probability() * given.probability(),
                          given.mean(),
                          given.variance()));
                }));
      }
    }
    return integrals;
  }

  /** Seen through the noise, a jump in z₀ is a steep slope in r. */
  private DoubleStream nearJumps(Teacher.Outcome outcome, double variance) {
    double spread = spread(variance);
    double perTruth = spread * spread / (scale * variance);
    double blur = Math.hypot(deviation * Math.sqrt(variance) / spread, outcome.blur());
    return Arrays.stream(outcome.jumps())
        .flatMap(jump -> Arrays.stream(AROUND_A_JUMP).map(away -> (jump + away * blur) * perTruth));
  }

  /** The standard deviation of r, for a normal truth of this variance. */
  double spread(double variance) {
    return Math.hypot(scale * Math.sqrt(variance), deviation);
  }

  /**
   * Positions are measured from the centre, which keeps the digits of a narrow law far from zero.
   */
  private <N extends AdaptiveRule.Node> AdaptiveRule.Integral<N> integral(
      Component part,
      double centre,
      double width,
      double[] grid,
      double[] kinks,
      Evaluator<N> evaluator) {
    double spread = spread(part.variance());
    double regression = scale * part.variance() / spread;
    double remaining = part.variance() * (deviation / spread) * (deviation / spread);
    double[] cuts =
        AdaptiveRule.cuts(
            Vectors.scaled(width, grid), Vectors.of(kinks.length, k -> kinks[k] - centre));
    double shift = centre - scale * part.mean();
    return new AdaptiveRule.Integral<>() {
      @Override
      public double[] cuts() {
        return cuts;
      }

      @Override
      public N node(double position, double length) {
        double standard = (shift + position) / spread;
        double weight =
            part.weight() * length / spread * NORMALIZER * Math.exp(-standard * standard / 2);
        return evaluator.at(
            centre + position,
            0,
            new Teacher.Evidence(weight, part.mean() + regression * standard, remaining));
      }
    };
  }
}
