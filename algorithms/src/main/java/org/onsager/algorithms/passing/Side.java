package org.onsager.algorithms.passing;

import org.onsager.core.linear.Vectors;

/**
 * The separable half of one variable, the signal x or the output z, with its incoming message (h₁,
 * Q₁) and its outgoing one (h₂, Q₂).
 */
final class Side {
  /** Douglas–Rachford's weight on each new step; below 1 it always converges. */
  private static final double RELAXATION = 0.7;

  private static final double MOST_RETUNING = 5;

  /** The proximal map of the loss or the penalty, with one step for all entries. */
  interface Denoiser {
    void apply(double[] points, double step, double[] estimates, double[] slopes);
  }

  /**
   * An estimate, with the slope that the function has there. Unlike a field, this means the same at
   * every precision.
   */
  record State(double[] estimate, double[] dual, double precision) {}

  private final Denoiser denoiser;
  private final double[] metric;
  private final double leastSlope;
  private double[] field;
  private double precision;
  private double[] estimate;
  private double replyPrecision;
  private boolean frozen;

  /**
   * Starts from a message.
   *
   * @param metric the weight of each entry in a norm
   * @param leastSlope how near the mean slope may come to 0 or 1
   */
  Side(Denoiser denoiser, double[] metric, double leastSlope, double[] field, double precision) {
    this.denoiser = denoiser;
    this.metric = metric;
    this.leastSlope = leastSlope;
    this.field = field;
    this.precision = precision;
    this.estimate = field;
  }

  /** x₁ = prox(h₁/Q₁, 1/Q₁), χ = mean slope/Q₁ and Q₂ = 1/χ − Q₁. */
  void denoise() {
    double[] slopes = new double[field.length];
    estimate = new double[field.length];
    denoiser.apply(Vectors.scaled(1 / precision, field), 1 / precision, estimate, slopes);
    double slope = Math.max(leastSlope, Math.min(1 - leastSlope, Vectors.mean(slopes)));
    replyPrecision = frozen ? precision : precision * (1 - slope) / slope;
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
    return Vectors.of(field.length, i -> total * estimate[i] - field[i]);
  }

  State state() {
    return new State(estimate, Vectors.plus(field, -precision, estimate), precision);
  }

  /** ‖x₂ − x₁‖. */
  double distance(double[] linearEstimate) {
    return Vectors.norm(Vectors.plus(linearEstimate, -1, estimate), metric);
  }

  /** Takes the linear block's x₂ and its precision 1/χ − Q₂, and sets h₁ = x₂/χ − h₂. */
  void receive(double[] linearEstimate, double linearPrecision) {
    // Written in the difference x₂ − x₁, which does not cancel when Q₂ is huge.
    double next = frozen ? precision : linearPrecision;
    double gain = frozen ? 2 * RELAXATION * precision : next + replyPrecision;
    double[] updated = new double[field.length];
    for (int i = 0; i < updated.length; i++) {
      updated[i] =
          field[i] + gain * (linearEstimate[i] - estimate[i]) + (next - precision) * estimate[i];
    }
    field = updated;
    precision = next;
  }

  /** Goes on from a state with Q₁ = Q₂ fixed, shifting the field so that the estimate is kept. */
  void freeze(State from, double frozenPrecision) {
    frozen = true;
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
            : Math.max(1 / MOST_RETUNING, Math.min(MOST_RETUNING, Math.sqrt(ratio / precision)));
    freeze(now, precision * change);
  }
}
