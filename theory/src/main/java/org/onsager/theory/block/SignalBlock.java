package org.onsager.theory.block;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.onsager.core.expectation.Observation;
import org.onsager.core.function.Regularizer;
import org.onsager.core.teacher.ColumnVariances;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Setting;
import org.onsager.core.teacher.Teacher;

/**
 * x₁ = prox of λf at a noisy view of the signal x₀. Messages are about √ω·x, for which the columns
 * all have one variance; a coefficient itself sees the noise's variance and the step divided by ω.
 */
public final class SignalBlock {
  /** A share of the columns that changes no mean, unless their truth is huge. */
  private static final double SLIVER = 1e-60;

  private final Ensemble ensemble;
  private final Regularizer penalty;
  private final List<Component> prior;
  private final List<ColumnVariances.Node> columns;
  private final double lambda;
  private final Regularizer.@Nullable Derivatives derivatives;

  SignalBlock(Setting setting, double lambda) {
    this.ensemble = setting.ensemble();
    this.penalty = setting.penalty();
    this.prior = setting.prior().components();
    this.columns = Columns.of(setting.ensemble());
    this.lambda = lambda;
    this.derivatives = penalty.derivatives().orElse(null);
  }

  public Response respond(Message message) {
    return respond(message, Quadrature.EXACT);
  }

  public Response respond(Message message, Quadrature rule) {
    List<Sample> samples = new ArrayList<>();
    for (ColumnVariances.Node node : columns) {
      double step = lambda * message.step() / node.variance();
      List<Sample> own =
          rule.nodes(
              new Observation(message.scale(), message.deviation() / Math.sqrt(node.variance()))
                  .over(
                      scaledPrior(Columns.signal(ensemble, node.variance())),
                      penalty.breakpoints(step),
                      (point, label, truth) -> sample(point, step, truth)),
              Sample.ESTIMATES);
      samples.addAll(
          columns.size() == 1 ? own : own.stream().map(sample -> sample.in(node)).toList());
    }
    double unexplained = Columns.unexplainedShare(ensemble);
    if (unexplained > 0) {
      samples.add(outside(message, unexplained));
    }
    return new Response(
        samples,
        message.step(),
        OptionalDouble.of(Component.secondMoment(prior)),
        sample -> penalty.value(sample.estimate() / sample.unit()));
  }

  private List<Component> scaledPrior(double tau) {
    return prior.stream()
        .map(
            part ->
                new Component(part.weight(), Math.sqrt(tau) * part.mean(), tau * part.variance()))
        .toList();
  }

  /** The part of z₀ outside the columns acts as a sliver of columns whose estimate is held at 0. */
  private Sample outside(Message message, double share) {
    double truth = Math.sqrt(share * Component.secondMoment(prior) / SLIVER);
    double point = message.scale() * truth;
    return new Sample(new Teacher.Evidence(SLIVER, truth, 0), 0, point, 0, point, 0, 1);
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
