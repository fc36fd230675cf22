package org.onsager.theory.fixed;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.onsager.core.Numbers;
import org.onsager.core.expectation.Degeneracy;
import org.onsager.core.expectation.Observation;
import org.onsager.core.function.Loss;
import org.onsager.core.numerics.AdaptiveRule;
import org.onsager.core.numerics.GoldenSection;
import org.onsager.core.teacher.Clusters;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Setting;
import org.onsager.core.teacher.Spectrum;
import org.onsager.core.teacher.Teacher;
import org.onsager.theory.block.Blocks;
import org.onsager.theory.block.Columns;
import org.onsager.theory.block.Response;
import org.onsager.theory.block.State;

/** Why an unpenalised problem may have no single finite optimum. */
public final class Existence {
  private static final String MEND = " Add a penalty with a positive lambda.";
  private static final String DEPENDENT =
      "No unique optimum: the matrix's columns are dependent." + MEND;

  /** Relative to the largest, a smaller eigenvalue of a Gram matrix is zero but for rounding. */
  private static final double RANK_TOLERANCE = 1e-14;

  /** A squared slope of the loss below this is what the equations' own floors leave. */
  private static final double NO_SLOPE = 1e-26;

  private Existence() {}

  /**
   * The reason, if a fixed point shows one. Where no row has any slope and no penalty holds the
   * estimate back, there are many solutions, unless a constraint pins down the signal itself.
   */
  public static Optional<String> obstacleAt(
      Blocks blocks, State state, Response signal, Response output) {
    Setting setting = blocks.setting();
    double step = state.output().step();
    if (!(output.meanSquaredPull() < NO_SLOPE * step * step)) {
      return hasFreeIntercept(blocks, output)
          ? Optional.of(
              "No unique optimum: no row is at a bend of the loss, so the intercept can move at no"
                  + " cost. Lower lambda, or choose a smooth loss.")
          : Optional.empty();
    }
    if (blocks.isUnpenalized()) {
      return Degeneracy.isFlatAtBest(setting.loss())
          ? Optional.of(
              "No unique optimum: every row can be fitted at no loss, with room to spare." + MEND)
          : Optional.empty();
    }
    if (Degeneracy.isSlack(setting.penalty(), signal.meanValue(), Math.sqrt(blocks.rho()))) {
      return Optional.of(
          "No unique optimum: every row can be fitted at no cost in the penalty '"
              + setting.penalty().spec()
              + "', whatever lambda is. Choose a penalty with one minimum, such as ridge.");
    }
    return blocks.lambda() == 0
        ? Optional.of(
            "No unique optimum: the constraint alone still lets every row be fitted." + MEND)
        : Optional.empty();
  }

  private static boolean hasFreeIntercept(Blocks blocks, Response output) {
    return blocks.clusters().filter(Clusters::intercept).isPresent()
        && blocks.setting().loss().derivatives().isEmpty()
        && output.meanShrinkage() < 1e-9;
  }

  private record Miss(double weight, double square) implements AdaptiveRule.Node {
    @Override
    public double watched(int index) {
      return square;
    }
  }

  /** The reason, if there is one. */
  public static Optional<String> obstacle(Blocks blocks) {
    Setting setting = blocks.setting();
    if (setting.ensemble().featureMap().isPresent()
        && !blocks.isUnpenalized()
        && !Degeneracy.isIsotropic(setting.penalty())) {
      return Optional.of(
          "No theory: on the ensemble '%s' the equations hold for ridge or no penalty, since '%s' depends on the basis of the features. It can be simulated at a given lambda."
              .formatted(setting.ensemble().spec(), setting.penalty().spec()));
    }
    if (Columns.unseenShare(setting.ensemble()) > 0
        && (blocks.lambda() == 0
            || Degeneracy.isSlack(
                setting.penalty(), setting.penalty().value(0), Math.sqrt(blocks.rho())))) {
      return Optional.of(DEPENDENT);
    }
    if (!blocks.isUnpenalized()) {
      return Optional.empty();
    }
    double alpha = blocks.spectrum().alpha();
    Loss loss = blocks.setting().loss();
    List<Teacher.Outcome> outcomes = blocks.output().outcomes();
    if (outcomes.stream().anyMatch(outcome -> loss.recessionDirection(outcome.label()) != 0)) {
      double threshold =
          1
              / blocks
                  .clusters()
                  .map(clusters -> leastMiss(blocks, clusters))
                  .orElseGet(() -> leastMiss(blocks));
      if (alpha <= threshold) {
        boolean escapes =
            outcomes.stream().anyMatch(outcome -> loss.escapeDirection(outcome.label()) != 0);
        return Optional.of(
            "No "
                + (escapes ? "finite" : "unique")
                + " optimum: the data are separable "
                + (blocks.clusters().isPresent()
                        && (alpha <= 1.001 || Math.abs(spreading(blocks.spectrum()) - 1) > 1e-6)
                    ? "at this alpha."
                    : threshold > 1e6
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
      return Optional.of(DEPENDENT);
    }
    boolean noiseless =
        blocks
            .setting()
            .teacher()
            .additiveNoise()
            .filter(
                noise ->
                    Component.secondMoment(noise) + Columns.unexplainedShare(setting.ensemble())
                        == 0)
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
    // Only the part of z₀ within the columns can be used, and that is a noisy view of z₀.
    double outside = Columns.unexplainedShare(blocks.setting().ensemble());
    DoubleUnaryOperator miss =
        angle ->
            sum(
                new Observation(
                        Math.tan(angle) * Math.sqrt((1 - outside) / variance),
                        Math.hypot(1, Math.tan(angle) * Math.sqrt(outside)))
                    .over(
                        blocks.output().outcomes(),
                        variance,
                        label -> new double[1],
                        (point, label, truth) -> miss(blocks, point, label, truth)));
    return least(miss, 36);
  }

  /**
   * Here the point is t·(y·√ρ_z/2 + ξ′) + b + ξ, and the distance is convex in t and b together.
   */
  private static double leastMiss(Blocks blocks, Clusters clusters) {
    double centre =
        Math.sqrt(blocks.rho() * blocks.spectrum().gain() * spreading(blocks.spectrum())) / 2;
    DoubleBinaryOperator miss =
        (t, intercept) ->
            DoubleStream.of(-1, 1)
                .map(
                    y ->
                        sum(
                            new Observation(1, Math.hypot(1, t))
                                .over(
                                    List.of(
                                        new Component(
                                            clusters.shareOf(y), y * t * centre + intercept, 0)),
                                    new double[1],
                                    (point, unused, truth) -> miss(blocks, point, y, truth))))
                .sum();
    return least(
        angle ->
            clusters.intercept()
                ? least(other -> miss.applyAsDouble(Math.tan(angle), Math.tan(other)), 18)
                : miss.applyAsDouble(Math.tan(angle), 0),
        18);
  }

  /**
   * An unpenalised fit undoes the spectrum, which moves the centres apart by the root of this
   * factor. It is 1 for independent entries.
   */
  private static double spreading(Spectrum spectrum) {
    double alpha = spectrum.alpha();
    return alpha <= 1.001
        ? 1
        : Math.min(1e12, spectrum.gain() * (alpha - 1) * spectrum.expect(e -> 1 / e));
  }

  private static Miss miss(Blocks blocks, double point, double label, Teacher.Evidence truth) {
    boolean free = point * blocks.setting().loss().recessionDirection(label) > 0;
    return new Miss(truth.probability(), free ? 0 : point * point);
  }

  private static double sum(List<AdaptiveRule.Integral<Miss>> integrals) {
    return AdaptiveRule.nodes(integrals, 1).stream()
        .mapToDouble(node -> node.weight() * node.square())
        .sum();
  }

  /** Over the angle whose tangent is the unknown. */
  private static double least(DoubleUnaryOperator function, int sections) {
    return function.applyAsDouble(
        GoldenSection.minimize(function, -Math.PI / 2, Math.PI / 2, sections));
  }
}
