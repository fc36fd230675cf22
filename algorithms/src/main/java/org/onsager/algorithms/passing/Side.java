package org.onsager.algorithms.passing;

import java.util.Arrays;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.Chunks;

/**
 * The separable half of one variable, the signal x or the output z, with its incoming message (h₁,
 * Q₁) and its outgoing one (h₂, Q₂).
 */
final class Side {
  /** Douglas–Rachford's weight on each new step; below 1 it always converges. */
  private static final double RELAXATION = 0.7;

  private static final double MAX_RETUNING = 5;

  /**
   * An estimate, with the slope that the function has there. Unlike a field, this means the same at
   * every precision.
   */
  record State(double[] estimate, double[] dual, double precision) {}

  private final Denoiser[] denoisers;
  private final LinearAlgebra algebra;
  private final double[] metric;
  private final double leastSlope;
  private double[] field;
  private double precision;
  private double[] estimate;
  private double replyPrecision;
  private boolean frozen;
  private double weight = 1;

  /**
   * Starts from a message.
   *
   * @param metric the weight of each entry in a norm
   * @param leastSlope how near the mean slope may come to 0 or 1
   */
  Side(
      Denoiser.Ranges ranges,
      double[] metric,
      double leastSlope,
      Start.Message first,
      LinearAlgebra algebra) {
    Denoiser[] byChunk = new Denoiser[Chunks.count(metric.length)];
    Chunks.forEach(
        metric.length, algebra, (index, from, to) -> byChunk[index] = ranges.of(from, to));
    this.denoisers = byChunk;
    this.algebra = algebra;
    this.metric = metric;
    this.leastSlope = leastSlope;
    this.field = first.field();
    this.precision = first.precision();
    this.estimate = field;
  }

  /** x₁ = prox(h₁/Q₁, 1/Q₁), χ = mean slope/Q₁ and Q₂ = 1/χ − Q₁. */
  void denoise() {
    double[] slopeSums = new double[denoisers.length];
    estimate = new double[field.length];
    Chunks.forEach(
        field.length,
        algebra,
        (index, from, to) -> {
          double[] points = Vectors.scaled(1 / precision, Arrays.copyOfRange(field, from, to));
          double[] estimates = new double[points.length];
          double[] slopes = new double[points.length];
          denoisers[index].apply(points, 1 / precision, estimates, slopes);
          System.arraycopy(estimates, 0, estimate, from, estimates.length);
          slopeSums[index] = Vectors.sum(slopes);
        });
    double slope =
        Math.max(leastSlope, Math.min(1 - leastSlope, Vectors.sum(slopeSums) / field.length));
    replyPrecision = frozen ? replyPrecision : precision * (1 - slope) / slope;
  }

  double[] estimate() {
    return estimate;
  }

  double replyPrecision() {
    return replyPrecision;
  }

  /** h₂ = x₁/χ − h₁. */
  double[] replyField() {
    double total = precision + replyPrecision;
    double[] reply = new double[field.length];
    for (int i = 0; i < reply.length; i++) {
      reply[i] = total * estimate[i] - field[i];
    }
    return reply;
  }

  State state() {
    return new State(estimate, Vectors.plus(field, -precision, estimate), precision);
  }

  /** ‖x₂ − x₁‖. */
  double distance(double[] linearEstimate) {
    double sum = 0;
    for (int i = 0; i < estimate.length; i++) {
      double gap = linearEstimate[i] - estimate[i];
      sum += metric[i] * gap * gap;
    }
    return Math.sqrt(sum);
  }

  /** Takes the linear block's x₂ and its precision 1/χ − Q₂, and sets h₁ = x₂/χ − h₂. */
  void receive(double[] linearEstimate, double linearPrecision) {
    // Written in the difference x₂ − x₁, which does not cancel when Q₂ is huge.
    double next = frozen ? precision : linearPrecision;
    double gain = weight * (next + replyPrecision);
    double shift = weight * (next - precision);
    for (int i = 0; i < field.length; i++) {
      field[i] = field[i] + gain * (linearEstimate[i] - estimate[i]) + shift * estimate[i];
    }
    precision = frozen ? precision : weight * next + (1 - weight) * precision;
  }

  /** From now on each new message has this weight, and the old one the rest. */
  void damp(double newWeight) {
    weight = newWeight;
  }

  /** Keeps Q₁ as it is and Q₂ at this value, in the undamped iteration. */
  void hold(double reply) {
    frozen = true;
    replyPrecision = reply;
  }

  /** χ = 1/(Q₁ + Q₂), which for a posterior mean is the mean posterior variance. */
  double susceptibility() {
    return 1 / (precision + replyPrecision);
  }

  /** Goes on from a state with Q₁ = Q₂ fixed, shifting the field so that the estimate is kept. */
  void freeze(State from, double frozenPrecision) {
    hold(frozenPrecision);
    damp(RELAXATION);
    precision = frozenPrecision;
    field = Vectors.plus(from.dual(), precision, from.estimate());
  }

  /**
   * Moves a frozen precision towards the ratio of the dual's travel to the estimate's since then.
   */
  void retune(State earlier) {
    State now = state();
    double ratio =
        Vectors.norm(Vectors.plus(now.dual(), -1, earlier.dual()), metric)
            / distance(earlier.estimate());
    double change =
        Double.isNaN(ratio)
            ? 1
            : Math.max(1 / MAX_RETUNING, Math.min(MAX_RETUNING, Math.sqrt(ratio / precision)));
    freeze(now, precision * change);
  }
}
