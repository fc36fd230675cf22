package org.onsager.theory.fixed;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.Numbers;
import org.onsager.core.expectation.Observation;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.numerics.AdaptiveRule;
import org.onsager.core.numerics.GoldenSection;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Teacher;
import org.onsager.theory.block.Blocks;
import org.onsager.theory.block.Response;
import org.onsager.theory.block.State;

/** Why an unpenalised problem may have no single finite optimum. */
public final class Existence {
  private static final String MEND = " Add a penalty with a positive lambda.";

  /** Relative to the largest, a smaller eigenvalue of a Gram matrix is zero but for rounding. */
  private static final double RANK_TOLERANCE = 1e-14;

  /** A squared slope of the loss below this is what the equations' own floors leave. */
  private static final double NO_SLOPE = 1e-26;

  private Existence() {}

  /**
   * The reason, if a fixed point shows one. A bare constraint that leaves no row with any slope has
   * many solutions, or none, unless it pins down the signal itself. So has a loss that is flat
   * around its best prediction.
   */
  public static Optional<String> obstacleAt(Blocks blocks, State state, Response output) {
    double step = state.output().step();
    if (!(output.meanSquaredPull() < NO_SLOPE * step * step)) {
      return Optional.empty();
    }
    if (blocks.isUnpenalized()) {
      return isFlatAtBest(blocks.setting().loss())
          ? Optional.of(
              "No unique optimum: every row can be fitted at no loss, with room to spare." + MEND)
          : Optional.empty();
    }
    return blocks.lambda() == 0
        ? Optional.of(
            "No unique optimum: the constraint alone still lets every row be fitted." + MEND)
        : Optional.empty();
  }

  /**
   * Whether a whole interval of predictions is best for a label, so that the proximal map rests
   * there.
   */
  private static boolean isFlatAtBest(Loss loss) {
    return loss.labels() == LabelDomain.REAL && loss.proxSlope(loss.bestPrediction(0), 1, 0) == 1;
  }

  private record Miss(double weight, double square) implements AdaptiveRule.Node {
    @Override
    public double watched(int index) {
      return square;
    }
  }

  /** The reason, if there is one. */
  public static Optional<String> obstacle(Blocks blocks) {
    if (!blocks.isUnpenalized()) {
      return Optional.empty();
    }
    double alpha = blocks.spectrum().alpha();
    Loss loss = blocks.setting().loss();
    List<Teacher.Outcome> outcomes = blocks.output().outcomes();
    if (outcomes.stream().anyMatch(outcome -> loss.recessionDirection(outcome.label()) != 0)) {
      double threshold = 1 / leastMiss(blocks);
      if (alpha <= threshold) {
        boolean escapes =
            outcomes.stream().anyMatch(outcome -> loss.escapeDirection(outcome.label()) != 0);
        return Optional.of(
            "No "
                + (escapes ? "finite" : "unique")
                + " optimum: the data are separable "
                + (threshold > 1e6
                    ? "at every alpha."
                    : "up to alpha = " + Numbers.rounded(threshold, 5) + ".")
                + MEND);
      }
    }
    if (alpha < 1) {
      return Optional.of("No unique optimum: there are fewer rows than columns." + MEND);
    }
    if (blocks.spectrum().curve().isEmpty()
        && blocks.spectrum().lowest() <= RANK_TOLERANCE * blocks.spectrum().highest()) {
      return Optional.of("No unique optimum: the matrix's columns are dependent." + MEND);
    }
    boolean noiseless =
        blocks
            .setting()
            .teacher()
            .additiveNoise()
            .filter(noise -> Component.secondMoment(noise) == 0)
            .isPresent();
    return alpha == 1 && blocks.spectrum().lowest() == 0 && !noiseless
        ? Optional.of(
            "No finite error: at alpha = 1 the spectrum reaches zero, so an exact fit amplifies the"
                + " noise without bound."
                + MEND)
        : Optional.empty();
  }

  /**
   * The data are separable when 1/α exceeds the least mean squared distance from t·z₀ + ξ to the
   * directions that the rows leave free (Candès and Sur's threshold). The column space is uniformly
   * random, so the spectrum does not matter. The distance is convex in t.
   */
  private static double leastMiss(Blocks blocks) {
    double variance = blocks.outputVariance();
    Loss loss = blocks.setting().loss();
    DoubleUnaryOperator miss =
        angle ->
            AdaptiveRule.nodes(
                    new Observation(Math.tan(angle) / Math.sqrt(variance), 1)
                        .over(
                            blocks.output().outcomes(),
                            variance,
                            label -> new double[1],
                            (point, label, truth) ->
                                new Miss(
                                    truth.probability(),
                                    point * loss.recessionDirection(label) > 0
                                        ? 0
                                        : point * point)),
                    1)
                .stream()
                .mapToDouble(node -> node.weight() * node.square())
                .sum();
    return miss.applyAsDouble(GoldenSection.minimize(miss, -Math.PI / 2, Math.PI / 2, 36));
  }
}
