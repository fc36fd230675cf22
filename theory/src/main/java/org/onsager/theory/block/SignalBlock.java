package org.onsager.theory.block;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.onsager.core.function.Regularizer;
import org.onsager.core.numerics.AdaptiveRule;
import org.onsager.core.numerics.RoughRule;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Prior;
import org.onsager.core.teacher.Teacher;

/** x₁ = prox of λf at a noisy view of the signal x₀. */
public final class SignalBlock {
  private final Regularizer penalty;
  private final List<Component> prior;
  private final double lambda;
  private final Regularizer.@Nullable Derivatives derivatives;

  SignalBlock(Regularizer penalty, Prior prior, double lambda) {
    this.penalty = penalty;
    this.prior = prior.components();
    this.lambda = lambda;
    this.derivatives = penalty.derivatives().orElse(null);
  }

  public Response respond(Message message) {
    return respond(message, integrals -> AdaptiveRule.nodes(integrals, Sample.ESTIMATES));
  }

  /** The reply to a few digits. */
  public Reply sketch(Message message) {
    return respond(message, RoughRule::nodes).reply();
  }

  private Response respond(
      Message message, Function<List<AdaptiveRule.Integral<Sample>>, List<Sample>> rule) {
    double step = lambda * message.step();
    List<Sample> samples =
        rule.apply(
            message
                .observation()
                .over(
                    prior,
                    penalty.breakpoints(step),
                    (point, label, truth) -> sample(point, step, truth)));
    return new Response(
        samples,
        message.step(),
        OptionalDouble.of(Component.secondMoment(prior)),
        sample -> penalty.value(sample.estimate()));
  }

  private Sample sample(double point, double step, Teacher.Evidence truth) {
    double estimate = penalty.prox(point, step);
    if (derivatives == null) {
      double slope = penalty.proxSlope(point, step);
      return new Sample(truth, 0, point, estimate, point - estimate, slope, 1 - slope);
    }
    double bend = step == 0 ? 0 : step * derivatives.second(estimate);
    double pull = bend < 1 ? step * derivatives.first(estimate) : point - estimate;
    return new Sample(truth, 0, point, estimate, pull, 1 / (1 + bend), 1 / (1 + 1 / bend));
  }
}
