package org.onsager.theory.block;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.expectation.Observation;
import org.onsager.core.expectation.Posterior;
import org.onsager.core.numerics.AdaptiveRule;
import org.onsager.core.numerics.Root;
import org.onsager.core.teacher.ColumnVariances;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Prior;
import org.onsager.core.teacher.Spectrum;
import org.onsager.core.teacher.Teacher;

/**
 * State evolution with a posterior mean in place of each proximal map. The true model then fixes a
 * message's scale and noise by its precision, which leaves one number a side.
 */
public final class BayesBlocks {
  /** The noise that every label has, as a share of ρ_z, so that none has an infinite precision. */
  private static final double MIN_NOISE = 1e-24;

  /** The share of z₀'s variance that a message always explains, so that symmetry can break. */
  private static final double MIN_EXPLAINED = 1e-8;

  /**
   * What the two sides are told.
   *
   * @param precision Q₁: the signal is seen in normal noise of the variance 1/Q₁
   * @param variance V: z₀ is normal with this variance around a known mean
   */
  public record Belief(double precision, double variance) {}

  /**
   * A posterior mean's mean squared error, its mean square, and its mean squared distance from the
   * noisy view.
   */
  public record Denoised(double mse, double q, double pull) {
    Denoised plus(double weight, Denoised other) {
      return new Denoised(
          mse + weight * other.mse, q + weight * other.q, pull + weight * other.pull);
    }

    /** 1/mse − 1/noise. The noise is the mse plus the pull, so this form does not cancel. */
    public double replyPrecision(double noise) {
      return pull / (noise * mse);
    }
  }

  private record Node(double weight, double variance, double mean, double pull)
      implements AdaptiveRule.Node {
    @Override
    public double watched(int index) {
      return index == 0 ? variance : pull * pull;
    }
  }

  private final Spectrum spectrum;
  private final List<ColumnVariances.Node> columns;
  private final List<Component> prior;
  private final Optional<List<Component>> noise;
  private final List<Teacher.Outcome> outcomes;
  private final double rho;
  private final double outputVariance;

  public BayesBlocks(Ensemble ensemble, Teacher teacher, Prior prior, double alpha) {
    this.spectrum = Blocks.spectrum(ensemble, alpha);
    this.columns = Columns.of(ensemble);
    this.prior = prior.components();
    this.rho = prior.secondMoment();
    this.outputVariance = rho * spectrum.gain();
    this.noise =
        teacher
            .additiveNoise()
            .map(parts -> parts.stream().filter(part -> part.weight() > 0).toList());
    this.outcomes = teacher.outcomes(outputVariance);
  }

  public Spectrum spectrum() {
    return spectrum;
  }

  /** Nothing is known. */
  public Belief ignorance() {
    return bounded(0, outputVariance);
  }

  /** ρ_z = E z₀². */
  double outputVariance() {
    return outputVariance;
  }

  /**
   * The linear block's answer to Q₂ and to the P₂ that gives this Q₁, or else to the largest P₂.
   */
  public Belief giving(double precision, double signalPrecision) {
    DoubleUnaryOperator excess =
        position -> Math.log(next(signalPrecision, Math.exp(position)).precision() / precision);
    // Q₁ is at most P₂ times the mean eigenvalue.
    double low = Math.log(precision / (2 * spectrum.alpha() * spectrum.gain()));
    double high = -Math.log(MIN_NOISE * outputVariance);
    double atHigh = excess.applyAsDouble(high);
    double position =
        atHigh <= 0
            ? high
            : Root.between(excess, high, atHigh, low, excess.applyAsDouble(low), 1e-12);
    return bounded(precision, next(signalPrecision, Math.exp(position)).variance());
  }

  public Belief bounded(double precision, double variance) {
    return new Belief(
        Math.max(precision, 1e-24 / rho), Math.min(variance, outputVariance * (1 - MIN_EXPLAINED)));
  }

  /**
   * The signal's posterior mean, with each coefficient weighted by this power of its column's
   * variance.
   */
  public Denoised signal(Belief belief, int power) {
    Denoised sum = new Denoised(0, 0, 0);
    for (ColumnVariances.Node node : columns) {
      sum =
          sum.plus(
              node.weight() * Math.pow(node.variance(), power),
              denoise(prior, 1 / (belief.precision() * node.variance())));
    }
    return sum;
  }

  private static Denoised denoise(List<Component> mixture, double variance) {
    if (mixture.size() == 1) {
      Component only = mixture.get(0);
      double total = only.variance() + variance;
      return new Denoised(
          only.variance() * variance / total,
          only.mean() * only.mean() + only.variance() * only.variance() / total,
          variance * variance / total);
    }
    return total(
        new Posterior(mixture, new Observation(1, Math.sqrt(variance)))
            .over(new double[0], (point, label, truth) -> node(point, truth)));
  }

  private static Node node(double point, Teacher.Evidence truth) {
    return new Node(truth.probability(), truth.variance(), truth.mean(), point - truth.mean());
  }

  private static Denoised total(List<AdaptiveRule.Integral<Node>> integrals) {
    Denoised sum = new Denoised(0, 0, 0);
    for (Node node : AdaptiveRule.nodes(integrals, 2)) {
      sum =
          sum.plus(
              node.weight(),
              new Denoised(node.variance(), node.mean() * node.mean(), node.pull() * node.pull()));
    }
    return sum;
  }

  /** P₂: the precision that a label adds. */
  public double labelPrecision(Belief belief) {
    double variance = belief.variance();
    double explained = 1 - variance / outputVariance;
    Denoised output =
        noise
            .map(
                parts ->
                    parts.size() == 1
                        ? denoise(parts, variance)
                        : total(
                            Posterior.ofNormalIn(parts, variance)
                                .over(new double[0], (residual, label, truth) -> node(0, truth))))
            .orElseGet(
                () ->
                    total(
                        new Observation(explained, Math.sqrt(variance * explained))
                            .over(
                                outcomes,
                                outputVariance,
                                label -> new double[0],
                                (point, label, truth) -> node(point, truth))));
    return Math.min(output.replyPrecision(variance), 1 / (MIN_NOISE * outputVariance));
  }

  /** The linear block's answer to the precisions Q₂ and P₂, each as a ratio of positive sums. */
  public Belief next(double signalPrecision, double labelPrecision) {
    double resolvent = 0;
    double weighted = 0;
    for (int k = 0; k < spectrum.eigenvalues().length; k++) {
      double term =
          spectrum.weights()[k] / (signalPrecision + labelPrecision * spectrum.eigenvalues()[k]);
      resolvent += term;
      weighted += term * spectrum.eigenvalues()[k];
    }
    return bounded(
        labelPrecision * weighted / (resolvent + spectrum.nullShare() / signalPrecision),
        weighted / (signalPrecision * resolvent + Math.max(0, spectrum.alpha() - 1)));
  }
}
