package org.onsager.testkit;

import java.util.List;
import org.onsager.core.linear.Vectors;
import org.onsager.core.teacher.Component;

/** Compares draws with the law that they should follow. */
final class Sampling {
  static final int DRAWS = 40_000;

  /** A sound sampler strays this many standard errors less than once in 10⁸ comparisons. */
  private static final double ERRORS = 6;

  /** Room for a quadrature rule that stands for the law, and for events too rare to be drawn. */
  private static final double SLACK = 2e-3;

  private Sampling() {}

  /** For values of order 1. */
  static void expectMean(String what, double[] values, double expected) {
    double mean = Vectors.mean(values);
    double error = Vectors.norm(Vectors.of(values.length, i -> values[i] - mean)) / values.length;
    Expect.that(
        Math.abs(mean - expected) <= ERRORS * error + SLACK,
        "the draws give {} a mean of {} ± {}, but the declared law gives {}",
        what,
        mean,
        error,
        expected);
  }

  /** By the characteristic function, which is bounded however heavy the tails are. */
  static void expectMixture(double[] draws, List<Component> mixture) {
    double total = mixture.stream().mapToDouble(Component::weight).sum();
    Expect.that(Math.abs(total - 1) <= 1e-9, "the weights of its components sum to {}", total);
    double square = Component.secondMoment(mixture);
    for (double frequency :
        Vectors.scaled(square > 0 ? 1 / Math.sqrt(square) : 1, new double[] {0.5, 1, 2})) {
      for (double phase : new double[] {0, Math.PI / 2}) {
        expectMean(
            (phase == 0 ? "cos(" : "sin(") + frequency + "·x)",
            Vectors.of(draws.length, i -> Math.cos(frequency * draws[i] - phase)),
            mixture.stream()
                .mapToDouble(
                    part ->
                        part.weight()
                            * Math.cos(frequency * part.mean() - phase)
                            * Math.exp(-frequency * frequency * part.variance() / 2))
                .sum());
      }
    }
  }
}
