package org.onsager.algorithms.fit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.algorithms.spectral.HatSpectrum;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;

/**
 * The risk of a tuned fit at another number of rows, n′, from its path at n. The replica equations
 * tie the gap between the test risk R and the training risk to the hat matrix. At each λ, with d₁ =
 * tr(Hat)/n, d₂ = tr(Hat²)/n and s = n/n′,
 *
 * <pre>
 * v = 1 − (1 − d₁)²/(1 − 2d₁ + d₂)        R(n′) = R − gap · v/(d₁(2 − d₁)) · (1 − s)/(1 − vs)
 * </pre>
 *
 * where v is the share of the risk that is variance. The forecast is the least R(n′) over the λ
 * that n′ rows might choose. It belongs to one thread.
 */
public final class LearningCurve {
  /** Past this d₁ a fit is near interpolation, and its gap says little of one with more rows. */
  private static final double MAX_FREEDOM = 0.5;

  /** Fewer rows than this allows would bring a fit to the peak of its variance. */
  private static final double MAX_VARIANCE = 0.8;

  /** The values of λ that are looked at lie this factor apart, or more. */
  private static final double SPACING = 1.25;

  private final LocalSet set;
  private final TunedFit tuned;
  private final double rows;

  /** Whether a shift of all links changes nothing, so that one of them is not free. */
  private final boolean shiftable;

  private final Function<double[][], Risk> score;
  private final HatSpectrum spectrum;
  private final Map<Integer, Stage> stages = new HashMap<>();

  /** One λ. The risks are signed so that less is better. */
  record Stage(double risk, double gap, double freedom, double variance) {
    /** The share of the gap that is gained at s, which is negative for fewer rows. */
    double gain(double s) {
      return freedom == 0 ? 0 : variance / (freedom * (2 - freedom)) * (1 - s) / (1 - variance * s);
    }

    double at(double s) {
      return risk - gap * gain(s);
    }
  }

  private LearningCurve(LocalSet set, TunedFit tuned, Criterion criterion) {
    this.shiftable = criterion.fits(Responses.Kind.CLASSES);
    Samples all = set.rows();
    this.set = set;
    this.tuned = tuned;
    this.rows = Vectors.sum(all.counts());
    this.score =
        set.scorer(
            tuned.risk().metric(),
            IntStream.range(0, all.rows()).toArray(),
            all.weights(),
            all.counts(),
            Optional.empty());
    this.spectrum = set.hatSpectrum(tuned.regularizer(), tuned.path().get(tuned.best()));
  }

  /**
   * For a fit that was tuned on this design by leave-one-out or on folds. Empty if the loss has a
   * kink, or the rows are not in memory.
   */
  public static Optional<LearningCurve> of(Design design, TunedFit tuned) {
    return design
        .inMemory()
        .filter(set -> design.estimator.criterion().isSmooth())
        .map(set -> new LearningCurve(set, tuned, design.estimator.criterion()));
  }

  /** In the metric of the tuning. Empty where the rows are so few that the formula fails. */
  public OptionalDouble at(double otherRows) {
    if (otherRows == rows) {
      return OptionalDouble.of(tuned.risk().value());
    }
    double s = rows / otherRows;
    double today = tuned.risk().badness();
    // A choice by one standard error keeps its distance from the best, in standard errors.
    double handicap = (today - tuned.assessment().risk(tuned.best()).badness()) * Math.sqrt(s);
    double sign = today == tuned.risk().value() ? 1 : -1;
    return candidates(s)
        .filter(stage -> stage.variance() * Math.max(1, s) < MAX_VARIANCE || s < 1)
        .mapToDouble(stage -> stage.at(s) + handicap)
        .min()
        .stream()
        .map(least -> sign * (s < 1 ? Math.min(today, least) : Math.max(today, least)))
        .findFirst();
  }

  /**
   * The best λ falls no faster than s. Coefficients that enter below it are mostly noise, all of
   * which the formula would take for variance, so a support may grow only down to the fourth root
   * of s.
   */
  private Stream<Stage> candidates(double s) {
    List<Fit> path = tuned.path();
    double best = path.get(tuned.best()).lambda();
    Stream.Builder<Stage> found = Stream.<Stage>builder().add(stage(tuned.best()));
    int step = s < 1 ? 1 : -1;
    double last = best;
    for (int k = tuned.best() + step; k >= 0 && k < path.size(); k += step) {
      double lambda = path.get(k).lambda();
      if (Math.max(last / lambda, lambda / last) < SPACING
          || tuned.assessment().risks().get(k).isEmpty()) {
        continue;
      }
      double limit = s < 1 && size(k) > size(tuned.best()) ? Math.pow(s, 0.25) : s;
      if (step * (lambda - best * limit) < 0) {
        break;
      }
      last = lambda;
      if (stage(k).freedom() < MAX_FREEDOM) {
        found.add(stage(k));
      }
    }
    return found.build();
  }

  private int size(int index) {
    return Vectors.support(tuned.path().get(index).solution().optimum().coefficients()).length;
  }

  Stage stage(int index) {
    return stages.computeIfAbsent(index, this::measure);
  }

  private Stage measure(int index) {
    Fit fit = tuned.path().get(index);
    double[] coefficients = fit.solution().optimum().coefficients();
    double best = tuned.path().get(tuned.best()).lambda();
    HatSpectrum.Traces traces =
        spectrum.at(index == tuned.best() ? 1 : fit.lambda() / best, size(index));
    double[][] links = set.links(coefficients);
    double size = rows * (links.length - (shiftable ? 1 : 0));
    double freedom = Math.min(0.999, traces.first() / size);
    double second =
        Math.max(freedom * freedom, freedom * traces.second() / Math.max(1e-300, traces.first()));
    double variance = 1 - (1 - freedom) * (1 - freedom) / (1 - 2 * freedom + second);
    double training = score.apply(links).badness();
    double measured = Math.max(0, tuned.assessment().risk(index).badness() - training);
    // Folds train on fewer rows than n, and the same formula takes their risk to n.
    double s = tuned.folds().isPresent() ? 1 + 1 / (tuned.folds().getAsInt() - 1.0) : 1;
    Stage unit = new Stage(0, 1, freedom, variance);
    double gap = variance * s < MAX_VARIANCE ? measured / (1 - unit.gain(s)) : measured;
    return new Stage(
        tuned.assessment().risk(index).badness() - measured + gap, gap, freedom, variance);
  }
}
