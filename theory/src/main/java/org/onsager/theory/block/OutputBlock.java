package org.onsager.theory.block;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.onsager.core.expectation.Observation;
import org.onsager.core.function.Loss;
import org.onsager.core.numerics.AdaptiveRule;
import org.onsager.core.numerics.RoughRule;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Teacher;

/** z₁ = prox of g(·, y) at a noisy view of the true prediction z₀ that gave the label y. */
public final class OutputBlock {
  private final Loss loss;
  private final double variance;
  private final List<Teacher.Outcome> outcomes;
  private final Loss.@Nullable Derivatives derivatives;

  /**
   * Present if y = z₀ + noise and g depends on z − y alone, so that one integral over r − y does.
   */
  private final Optional<List<Component>> residualNoise;

  OutputBlock(Loss loss, Teacher teacher, double variance) {
    this.loss = loss;
    this.variance = variance;
    this.outcomes = teacher.outcomes(variance);
    this.derivatives = loss.derivatives().orElse(null);
    this.residualNoise = teacher.additiveNoise().filter(noise -> dependsOnResidual(loss));
  }

  /** Probed at exactly representable points, over many orders of magnitude. */
  private static boolean dependsOnResidual(Loss loss) {
    for (double residual : new double[] {-37.5, -1.25, -0.046875, 0, 0.3125, 2.75, 19}) {
      for (double label : new double[] {-1e6, -21.5, -0.375, 0.0625, 1, 3.25, 700}) {
        double expected = loss.value(residual, 0);
        if (!(Math.abs(loss.value(label + residual, label) - expected)
            <= 1e-13 * Math.abs(expected))) {
          return false;
        }
      }
    }
    return true;
  }

  /** The teacher's labels, for z₀ of this block's variance. */
  public List<Teacher.Outcome> outcomes() {
    return outcomes;
  }

  public Response respond(Message message) {
    return respond(message, integrals -> AdaptiveRule.nodes(integrals, Sample.ESTIMATES_AND_PULLS));
  }

  /** The reply to a few digits. */
  public Reply sketch(Message message) {
    return respond(message, RoughRule::nodes).reply();
  }

  private Response respond(
      Message message, Function<List<AdaptiveRule.Integral<Sample>>, List<Sample>> rule) {
    double step = message.step();
    Observation.Evaluator<Sample> evaluator =
        (point, label, truth) -> sample(point, step, label, truth);
    List<AdaptiveRule.Integral<Sample>> integrals =
        residualNoise
            .map(
                noise ->
                    new Observation(
                            -1,
                            Math.hypot(
                                (message.scale() - 1) * Math.sqrt(variance), message.deviation()))
                        .over(noise, cuts(step, 0), evaluator))
            .orElseGet(
                () ->
                    message
                        .observation()
                        .over(outcomes, variance, label -> cuts(step, label), evaluator));
    return new Response(
        rule.apply(integrals),
        step,
        residualNoise.isPresent() ? OptionalDouble.empty() : OptionalDouble.of(variance),
        sample -> loss.value(sample.estimate(), sample.label()));
  }

  /**
   * A smooth loss may bend within a sliver of a very wide law, so the bend gets cuts of its own.
   */
  private double[] cuts(double step, double label) {
    double[] breakpoints = loss.breakpoints(step, label);
    if (derivatives == null
        || breakpoints.length > 0
        || loss.curvature().isConstant()
        || (outcomes.size() > 2 && residualNoise.isEmpty())) {
      return breakpoints;
    }
    Loss.Derivatives smooth = derivatives;
    return DoubleStream.of(-24, -8, -3, 0, 3, 8, 24)
        .map(z -> z + step * smooth.first(z, label))
        .toArray();
  }

  private Sample sample(double point, double step, double label, Teacher.Evidence truth) {
    if (truth.probability() < 1e-150) {
      return new Sample(new Teacher.Evidence(0, 0, 0), label, point, 0, 0, 0, 0);
    }
    double estimate = loss.prox(point, step, label);
    if (derivatives == null) {
      double slope = loss.proxSlope(point, step, label);
      return new Sample(
          truth,
          label,
          point,
          estimate,
          step * loss.slopeAtProx(point, step, label),
          slope,
          1 - slope);
    }
    double bend = step * derivatives.second(estimate, label);
    // A huge step can round the estimate onto a knot, where only the map itself knows its side.
    double slope =
        bend > 1e8 || (bend == 0 && step > 1e8)
            ? loss.proxSlope(point, step, label)
            : 1 / (1 + bend);
    double pull = slope > 0.5 ? step * derivatives.first(estimate, label) : point - estimate;
    return new Sample(
        truth, label, point, estimate, pull, slope, slope > 0.5 ? bend * slope : 1 - slope);
  }
}
