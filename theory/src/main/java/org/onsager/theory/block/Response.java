package org.onsager.theory.block;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import org.onsager.core.teacher.Overlaps;

/** The joint law of a proximal map's input and output, as a quadrature rule. */
public final class Response {
  private final List<Sample> samples;
  private final double step;
  private final double meanSlope;
  private final double meanShrinkage;
  private final ToDoubleFunction<Sample> value;

  /** E truth², or empty if the samples are of residuals, whose "truth" is the label's noise. */
  private final OptionalDouble truthSquare;

  private final double intercept;

  Response(
      List<Sample> samples,
      double step,
      OptionalDouble truthSquare,
      ToDoubleFunction<Sample> value) {
    this(samples, step, truthSquare, value, 0);
  }

  Response(
      List<Sample> samples,
      double step,
      OptionalDouble truthSquare,
      ToDoubleFunction<Sample> value,
      double intercept) {
    this.intercept = intercept;
    this.samples = samples;
    this.step = step;
    this.truthSquare = truthSquare;
    this.value = value;
    double slope = 0;
    double shrinkage = 0;
    for (Sample sample : samples) {
      slope += sample.weight() * sample.slope();
      shrinkage += sample.weight() * sample.shrinkage();
    }
    this.meanSlope = slope;
    this.meanShrinkage = shrinkage;
  }

  /** The intercept that the rows of clusters have settled on; otherwise 0. */
  public double intercept() {
    return intercept;
  }

  double mean(ToDoubleFunction<Sample> quantity) {
    double sum = 0;
    for (Sample sample : samples) {
      sum += sample.weight() * quantity.applyAsDouble(sample);
    }
    return sum;
  }

  public double meanSlope() {
    return meanSlope;
  }

  /** One less the mean slope, with its own digits. */
  public double meanShrinkage() {
    return meanShrinkage;
  }

  /** The reply to a small independent change of unit size in every point. */
  Reply perturbed() {
    double variance =
        mean(
            sample ->
                Math.pow(
                    meanSlope < 0.5
                        ? sample.slope() - meanSlope
                        : sample.shrinkage() - meanShrinkage,
                    2));
    return new Reply(meanShrinkage, meanSlope * step, 0, Math.sqrt(variance));
  }

  /** The share of points that the map sends to a kink. */
  public double pinnedShare() {
    return mean(sample -> sample.slope() == 0 ? 1 : 0);
  }

  /** The mean of the loss, or of the penalty without its λ, at the estimate. */
  public double meanValue() {
    return mean(value);
  }

  /** E (point − estimate)². */
  public double meanSquaredPull() {
    return mean(sample -> sample.pull() * sample.pull());
  }

  /** The estimate less the Onsager term, regressed on the truth. */
  public Reply reply() {
    // For residuals, Stein's lemma gives the gain outright, and the label's noise enters with it.
    double gain =
        truthSquare.isEmpty()
            ? meanShrinkage
            : mean(sample -> extrinsic(sample) * sample.truth().mean()) / truthSquare.getAsDouble();
    double onTruth = truthSquare.isEmpty() ? -gain : gain;
    double noise = Math.sqrt(mean(sample -> sample.squareBeside(extrinsic(sample), onTruth)));
    return new Reply(meanShrinkage, meanSlope * step, gain, noise);
  }

  /** estimate − meanSlope·point, in whichever form does not cancel. */
  private double extrinsic(Sample sample) {
    return meanSlope < 0.5
        ? sample.estimate() - meanSlope * sample.point()
        : meanShrinkage * sample.point() - sample.pull();
  }

  /** The estimate beside the signal; for the signal block only. */
  public Overlaps overlaps() {
    return overlaps(sample -> 1 / (sample.unit() * sample.unit()));
  }

  /** The same with each coefficient weighted by its column's variance, as a fresh row sees it. */
  public Overlaps weightedOverlaps() {
    return overlaps(sample -> 1);
  }

  private Overlaps overlaps(ToDoubleFunction<Sample> weight) {
    return new Overlaps(
        truthSquare.orElseThrow(),
        mean(sample -> weight.applyAsDouble(sample) * sample.estimate() * sample.truth().mean()),
        mean(sample -> weight.applyAsDouble(sample) * sample.estimate() * sample.estimate()),
        mean(sample -> weight.applyAsDouble(sample) * sample.squareBeside(sample.estimate(), 1)),
        mean(sample -> sample.isNonzero() ? 1 : 0) / mean(sample -> 1));
  }
}
