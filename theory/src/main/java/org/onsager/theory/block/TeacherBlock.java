package org.onsager.theory.block;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.onsager.core.expectation.Observation;
import org.onsager.core.expectation.Posterior;
import org.onsager.core.function.Loss;
import org.onsager.core.numerics.AdaptiveRule;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Teacher;

/** z₁ = prox of g(·, y) at a noisy view of the true prediction z₀ that gave the label y. */
final class TeacherBlock implements OutputBlock {
  private static final double NO_STEP = 1e-30;

  /** Noise of more components than this shares one integral. */
  private static final int FEW_COMPONENTS = 4;

  private final Loss loss;
  private final double variance;
  private final List<Teacher.Outcome> outcomes;
  private final LossMap map;

  /**
   * Present if y = z₀ + noise and g depends on z − y alone, so that one integral over r − y does.
   */
  private final Optional<List<Component>> residualNoise;

  /** Not empty if y is linear in z₀ piece by piece, and g depends on z − y alone. */
  private final List<Teacher.Piece> pieces;

  TeacherBlock(Loss loss, Teacher teacher, double variance) {
    this.loss = loss;
    this.variance = variance;
    this.outcomes = teacher.outcomes(variance);
    this.residualNoise = teacher.additiveNoise().filter(noise -> dependsOnResidual(loss));
    this.pieces =
        teacher.pieces().isEmpty() || !dependsOnResidual(loss) ? List.of() : teacher.pieces();
    this.map =
        new LossMap(loss, outcomes.size() > 2 && residualNoise.isEmpty() && pieces.isEmpty());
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
    return respond(new Message(NO_STEP, 0, NO_STEP * NO_STEP));
  }

  @Override
  public Response respond(Message message, Quadrature rule) {
    double step = message.step();
    Observation.Evaluator<Sample> evaluator =
        (point, label, truth) -> map.sample(point, step, label, truth);
    List<AdaptiveRule.Integral<Sample>> integrals =
        residualNoise
            .map(noise -> overResiduals(noise, message, evaluator))
            .orElseGet(() -> overLabels(message, evaluator));
    return new Response(
        rule.nodes(integrals, Sample.ESTIMATES_AND_PULLS),
        step,
        residualNoise.isPresent() ? OptionalDouble.empty() : OptionalDouble.of(variance),
        sample -> loss.value(sample.estimate(), sample.label()));
  }

  private List<AdaptiveRule.Integral<Sample>> overResiduals(
      List<Component> noise, Message message, Observation.Evaluator<Sample> evaluator) {
    Observation view =
        new Observation(
            -1, Math.hypot((message.scale() - 1) * Math.sqrt(variance), message.deviation()));
    double[] cuts = map.cuts(message.step(), 0);
    return noise.size() > FEW_COMPONENTS
        ? new Posterior(noise, view).over(cuts, evaluator)
        : view.over(noise, cuts, evaluator);
  }

  private List<AdaptiveRule.Integral<Sample>> overLabels(
      Message message, Observation.Evaluator<Sample> evaluator) {
    return pieces.isEmpty()
        ? message
            .observation()
            .over(outcomes, variance, label -> map.cuts(message.step(), label), evaluator)
        : pieces.stream()
            .flatMap(piece -> new PieceResiduals(piece, variance, map, message).integrals())
            .toList();
  }
}
