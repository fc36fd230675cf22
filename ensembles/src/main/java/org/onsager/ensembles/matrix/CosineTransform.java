package org.onsager.ensembles.matrix;

import java.util.Arrays;
import org.onsager.core.linear.Vectors;

/**
 * The orthonormal DCT-II of any length n: Xₖ = cₖ Σⱼ xⱼ cos(πk(2j + 1)/2n), with c₀ = √(1/n) and cₖ
 * = √(2/n). Since k(2j + 1) = j² + (k² + k) − (k − j)², the sum is a convolution between two chirps
 * (Bluestein's method).
 */
final class CosineTransform {
  private final int size;
  private final Chirp samples;
  private final Chirp frequencies;
  private final Convolution convolution;

  /** The numbers exp(iπ·phase/2n). */
  private record Chirp(double[] real, double[] imaginary) {
    /** Whole turns are taken off in integers, so that large phases lose no digits. */
    static Chirp of(int size, int linearTerm) {
      double[] angles =
          Vectors.of(
              size,
              k -> Math.PI * (double) ((long) k * (k + linearTerm) % (4L * size)) / (2.0 * size));
      return new Chirp(
          Vectors.of(size, k -> Math.cos(angles[k])), Vectors.of(size, k -> Math.sin(angles[k])));
    }
  }

  CosineTransform(int size) {
    this.size = size;
    this.samples = Chirp.of(size, 0);
    this.frequencies = Chirp.of(size, 1);
    this.convolution = new Convolution(samples.real(), Vectors.scaled(-1, samples.imaginary()));
  }

  double[] forward(double[] values) {
    return normalised(sum(values, samples, frequencies));
  }

  double[] inverse(double[] amplitudes) {
    return sum(normalised(amplitudes), frequencies, samples);
  }

  private double[] normalised(double[] amplitudes) {
    double[] result = Vectors.scaled(Math.sqrt(2.0 / size), amplitudes);
    result[0] *= Math.sqrt(0.5);
    return result;
  }

  private double[] sum(double[] values, Chirp before, Chirp after) {
    double[] real = Arrays.copyOf(Vectors.product(values, before.real()), convolution.length());
    double[] imaginary =
        Arrays.copyOf(Vectors.product(values, before.imaginary()), convolution.length());
    convolution.apply(real, imaginary);
    return Vectors.of(size, k -> real[k] * after.real()[k] - imaginary[k] * after.imaginary()[k]);
  }
}
