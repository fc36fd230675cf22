package org.onsager.theory.block;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.onsager.core.expectation.Observation;
import org.onsager.core.expectation.Posterior;
import org.onsager.core.numerics.AdaptiveRule;
import org.onsager.core.teacher.ColumnVariances;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Prior;
import org.onsager.core.teacher.Spectrum;
import org.onsager.core.teacher.Teacher;

/**
 * The replica potential of the posterior. Its largest value over the fixed points is E log p(y |
 * A)/N, and the fixed point that has it describes the true posterior mean.
 *
 * <pre>
 * −Φ = I(Q₁) − ½ log(1 + Q₁/Q₂) + α·H(V) − ½ α log(1 + V·P₂) + ½ E_ν log(1 + P₂e/Q₂)
 * </pre>
 *
 * <p>I(Q₁) is the information on x₀ in x₀ + N(0, 1/Q₁), and H(V) is the entropy of a label when z₀
 * is known up to the variance V.
 */
public record FreeEntropy(Ensemble ensemble, Teacher teacher, Prior prior) {
  /** The share of z₀'s variance that stands for none. */
  private static final double KNOWN = 1e-20;

  private record Surprise(double weight, double value) implements AdaptiveRule.Node {
    static Surprise of(Teacher.Evidence truth, double density) {
      return new Surprise(truth.probability(), density > 0 ? -Math.log(density) : 0);
    }

    @Override
    public double watched(int index) {
      return 1 + value * value;
    }
  }

  /** Φ at a fixed point. */
  public double at(BayesBlocks blocks, BayesBlocks.Belief belief, BayesBlocks.Denoised signal) {
    Spectrum spectrum = blocks.spectrum();
    double signalPrecision = signal.replyPrecision(1 / belief.precision());
    double labelPrecision = blocks.labelPrecision(belief);
    return (Math.log1p(belief.precision() / signalPrecision)
                + spectrum.alpha() * Math.log1p(belief.variance() * labelPrecision)
                - spectrum.expect(e -> Math.log1p(labelPrecision * e / signalPrecision)))
            / 2
        - information(belief.precision())
        - spectrum.alpha() * labelEntropy(belief.variance(), blocks.outputVariance());
  }

  /**
   * Φ at exact recovery, where the signal has at least this precision. It is +∞ if the prior has a
   * density or some labels give z₀ exactly, for then the labels lie on a set of no volume.
   */
  public double atRecovery(BayesBlocks blocks, double precision) {
    double variance = blocks.outputVariance();
    return continuousShare() > 0 || noiselessShare(blocks) > 0
        ? Double.POSITIVE_INFINITY
        : -information(precision)
            - blocks.spectrum().alpha() * labelEntropy(KNOWN * variance, variance);
  }

  /** For clusters: the log-likelihood ratio of the rows against rows without centres, over N. */
  public double ofClusters(double precision) {
    double variance =
        Columns.of(ensemble).stream().mapToDouble(node -> node.weight() * node.variance()).sum();
    return precision * variance * prior.secondMoment() / 2 - information(precision);
  }

  /** The share of the coefficients that some row sees and that have a density. */
  public double continuousShare() {
    return (1 - Columns.unseenShare(ensemble))
        * prior.components().stream()
            .filter(part -> part.variance() > 0)
            .mapToDouble(Component::weight)
            .sum();
  }

  /** The share of the labels that give z₀ exactly, once it is nearly known. */
  public static double noiselessShare(BayesBlocks blocks) {
    double variance = KNOWN * blocks.outputVariance();
    double gained = variance * blocks.labelPrecision(new BayesBlocks.Belief(0, variance));
    // The blocks keep a floor under every label's noise, which leaves a ten-thousandth unexplained.
    return gained < 1e-5 ? 0 : gained > 5e3 ? 1 : gained / (1 + gained);
  }

  private double information(double precision) {
    double sum = 0;
    for (ColumnVariances.Node node : Columns.of(ensemble)) {
      double noise = 1 / (precision * node.variance());
      sum += node.weight() * (entropy(prior.components(), noise) - normalEntropy(noise));
    }
    return sum;
  }

  private static double normalEntropy(double variance) {
    return Math.log(2 * Math.PI * Math.E * variance) / 2;
  }

  /** Of a draw from a mixture plus normal noise. */
  private static double entropy(List<Component> mixture, double noise) {
    Posterior law = new Posterior(mixture, new Observation(1, Math.sqrt(noise)));
    return mean(
        law.over(
            new double[0],
            (point, label, truth) -> Surprise.of(truth, law.given(point).probability())));
  }

  private double labelEntropy(double variance, double outputVariance) {
    Optional<List<Component>> noise = teacher.additiveNoise();
    if (noise.isPresent()) {
      return entropy(noise.get(), variance);
    }
    double explained = 1 - variance / outputVariance;
    Observation view = new Observation(explained, Math.sqrt(variance * explained));
    List<AdaptiveRule.Integral<Surprise>> integrals = new ArrayList<>();
    for (Teacher.Outcome node : teacher.outcomes(outputVariance)) {
      // A node's probability includes its quadrature weight, which a density must not.
      Teacher.Outcome bare =
          teacher.outcomeOfLabel().map(of -> of.apply(node.label())).orElse(node);
      integrals.addAll(
          view.over(
              List.of(node),
              outputVariance,
              label -> new double[0],
              (point, label, truth) ->
                  Surprise.of(truth, bare.given(point, variance).probability())));
    }
    return mean(integrals);
  }

  private static double mean(List<AdaptiveRule.Integral<Surprise>> integrals) {
    return AdaptiveRule.nodes(integrals, 1).stream()
        .mapToDouble(node -> node.weight() * node.value())
        .sum();
  }
}
