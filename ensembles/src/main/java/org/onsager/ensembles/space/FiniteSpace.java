package org.onsager.ensembles.space;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.Haar;
import org.onsager.core.plugin.Range;

/**
 * The kernel K(x, x′) = Σᵢ dᵢeᵢ(x)eᵢ(x′) and the target f = Σᵢ θᵢeᵢ on N equally likely points. The
 * eᵢ are √N times the columns of a Haar matrix, and θᵢ is an amplitude times a standard normal.
 *
 * @param points N
 * @param decay γ: dᵢ = i^(−γ), or e^(−γi) if hard
 * @param smoothness s, for the amplitudes dᵢ^(s+½); 0 if hard, where they are 1/(1 + γi)
 * @param noise the standard deviation of a label
 */
public record FiniteSpace(int points, double decay, double smoothness, boolean hard, double noise)
    implements Serializable {
  /** Anything smaller counts as 0, since its square would be subnormal and slow. */
  private static final double NEGLIGIBLE = 1e-100;

  public FiniteSpace {
    Range.closed(1, 1e7).require("The number of points", points);
    Range.open(0, 100).require("The decay", decay);
    Range.NON_NEGATIVE.require("The smoothness", smoothness);
    Range.closed(0, 1e50).require("The noise", noise);
    if (hard && smoothness != 0) {
      throw new InvalidInputException(
          "A hard problem has no smoothness. Leave one of the two out.");
    }
  }

  /** The dᵢ, falling: the spectrum of the covariance Σ. */
  public double[] eigenvalues() {
    return Vectors.of(
        points, i -> flushed(hard ? Math.exp(-decay * (i + 1)) : Math.pow(i + 1, -decay)));
  }

  /** The heap that a draw of so many samples and the work on it take. */
  public double bytes(int samples) {
    return 8.0 * points * (4.0 * samples + 200) + 48.0 * samples * samples;
  }

  /**
   * Draws a target, and then samples with replacement. Only their rows of the Haar matrix are
   * drawn. Generators in the same state give the same target for any number of samples.
   */
  public SpaceSample draw(int samples, SplittableRandom random, LinearAlgebra algebra) {
    if (samples < 1) {
      throw InvalidInputException.of("The number of samples must be 1 or more, not %s.", samples);
    }
    double[] eigenvalues = eigenvalues();
    double[] amplitudes =
        Vectors.of(
            points,
            i ->
                hard
                    ? 1 / (1 + decay * (i + 1))
                    : flushed(Math.pow(eigenvalues[i], smoothness + 0.5)));
    double[] target = Vectors.product(amplitudes, Vectors.gaussian(points, random.split()));
    // The rows of a Haar matrix are exchangeable, so it matters only which samples coincide.
    Map<Integer, Integer> distinct = new HashMap<>();
    int[] places = new int[samples];
    for (int j = 0; j < samples; j++) {
      places[j] = distinct.computeIfAbsent(random.nextInt(points), point -> distinct.size());
    }
    double[][] rows = Haar.columns(points, distinct.size(), random.split(), algebra);
    Arrays.setAll(rows, k -> Vectors.scaled(Math.sqrt(points), rows[k]));
    double[][] sampled = Arrays.stream(places).mapToObj(k -> rows[k]).toArray(double[][]::new);
    double[] labels =
        Vectors.of(samples, j -> algebra.dot(sampled[j], target) + noise * random.nextGaussian());
    return new SpaceSample(eigenvalues, target, sampled, labels, algebra);
  }

  private static double flushed(double value) {
    return value < NEGLIGIBLE ? 0 : value;
  }

  /**
   * The power laws in n of a filter's best time τ and of its risk then, while n is far below N.
   *
   * <p>By the time τ a filter has learnt τ^(1/γ) directions, each of which adds σ²/n to the
   * variance. The rest leave the bias τ^(−b), with b = 2s + 1 − 1/γ, or twice the qualification if
   * that is less. The two balance at τ = n^(1/(b + 1/γ)).
   *
   * @return empty for a hard problem, and where the spectrum's tail or the target's outweighs its
   *     head
   */
  public Optional<Exponents> bestStop(double qualification) {
    double bias = Math.min(2 * smoothness + 1 - 1 / decay, 2 * qualification);
    double time = 1 / (bias + 1 / decay);
    return hard || decay < 1 || bias <= 0
        ? Optional.empty()
        : Optional.of(new Exponents(time, -bias * time));
  }

  /** The exponents of n in a stopping time and in its excess risk. */
  public record Exponents(double time, double risk) {}
}
