package org.onsager.theory.block;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import org.onsager.core.function.Loss;
import org.onsager.core.numerics.AdaptiveRule;
import org.onsager.core.teacher.Clusters;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Teacher;

/**
 * z₁ = prox of g(·, y) at scale·y + b + deviation·ξ, for a row of the class y. The scale is where
 * the estimate puts the centres, and a fitted intercept b makes the loss's mean slope vanish. The
 * label takes the part of the truth.
 */
final class ClusterBlock implements OutputBlock {
  /** Small, yet an intercept that rests on a kink of the loss keeps digits within it. */
  private static final double NO_STEP = 1e-9;

  private static final double ROUNDING = 2e-15;
  private static final int MAX_STEPS = 200;

  private final Loss loss;
  private final Clusters clusters;
  private final List<Teacher.Outcome> outcomes;
  private final LossMap map;

  /** Where the next search for the intercept starts. */
  private double latest;

  ClusterBlock(Loss loss, Teacher teacher, Clusters clusters) {
    this.loss = loss;
    this.clusters = clusters;
    this.outcomes = teacher.outcomes(1);
    this.map = new LossMap(loss, false);
  }

  @Override
  public List<Teacher.Outcome> outcomes() {
    return outcomes;
  }

  @Override
  public double vanishingStep() {
    return NO_STEP;
  }

  @Override
  public Response atZero() {
    return respond(new Message(NO_STEP, 0, 1e-4 * NO_STEP));
  }

  /**
   * The mean pull rises with b. Newton's steps seek its root within a bracket, once there is one.
   */
  @Override
  public Response respond(Message message, Quadrature rule) {
    double intercept = latest;
    double low = Double.NEGATIVE_INFINITY;
    double high = Double.POSITIVE_INFINITY;
    double reach = 1 + Math.abs(message.scale()) + message.deviation();
    double lastMove = Double.POSITIVE_INFINITY;
    Response response = at(intercept, message, rule);
    for (int steps = 0; clusters.intercept() && steps < MAX_STEPS; steps++) {
      double pull = response.mean(Sample::pull);
      if (!(Math.abs(pull) > 10 * ROUNDING * response.mean(sample -> Math.abs(sample.pull())))) {
        break;
      }
      low = pull < 0 ? intercept : low;
      high = pull > 0 ? intercept : high;
      double move = -pull / response.meanShrinkage();
      if (Math.min(Math.abs(move), high - low) <= ROUNDING * Math.abs(intercept)) {
        break;
      }
      if (Double.isInfinite(high - low)) {
        // Far out on an exponential tail, Newton's steps all have one length.
        boolean slow = Math.abs(move) > 0.7 * lastMove || Math.abs(move) > reach;
        move = slow ? Math.copySign(reach, -pull) : move;
        reach *= slow ? 3 : 1;
      } else if (!(Math.abs(move) < 0.7 * lastMove
          && intercept + move > low
          && intercept + move < high)) {
        move = (low + high) / 2 - intercept;
      }
      lastMove = Math.abs(move);
      intercept += move;
      response = at(intercept, message, rule);
    }
    latest = Double.isFinite(intercept) ? intercept : 0;
    return response;
  }

  /** The samples leave the intercept out, since it does not pass through the matrix. */
  private Response at(double intercept, Message message, Quadrature rule) {
    double step = message.step();
    List<AdaptiveRule.Integral<Sample>> integrals = new ArrayList<>();
    for (double label : new double[] {-1, 1}) {
      integrals.addAll(
          message
              .observation()
              .over(
                  List.of(new Component(clusters.shareOf(label), label, 0)),
                  Arrays.stream(map.cuts(step, label)).map(cut -> cut - intercept).toArray(),
                  (point, unused, truth) -> {
                    Sample whole = map.sample(point + intercept, step, label, truth);
                    return new Sample(
                        whole.truth(),
                        label,
                        point,
                        whole.estimate() - intercept,
                        whole.pull(),
                        whole.slope(),
                        whole.shrinkage());
                  }));
    }
    return new Response(
        rule.nodes(integrals, Sample.ESTIMATES_AND_PULLS),
        step,
        OptionalDouble.of(1),
        sample -> loss.value(sample.estimate() + intercept, sample.label()),
        intercept);
  }
}
