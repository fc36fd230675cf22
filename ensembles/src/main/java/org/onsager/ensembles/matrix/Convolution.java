package org.onsager.ensembles.matrix;

import org.onsager.core.linear.Vectors;

/**
 * yₖ = Σⱼ xⱼ h_|k − j| for complex sequences, by radix-2 Fourier transforms. The spectra stay in
 * bit-reversed order, which their product does not mind.
 */
final class Convolution {
  private final int length;

  /** Entry half + k belongs to the angle πk/half, so each level reads its own in sequence. */
  private final double[] cosines;

  private final double[] sines;
  private final double[] kernelReal;
  private final double[] kernelImaginary;

  /** Takes h₀ to hₙ₋₁. */
  Convolution(double[] real, double[] imaginary) {
    this.length = Integer.highestOneBit(2 * real.length - 1) * 2;
    this.cosines = Vectors.of(length, index -> Math.cos(angle(index)));
    this.sines = Vectors.of(length, index -> Math.sin(angle(index)));
    this.kernelReal = mirrored(real);
    this.kernelImaginary = mirrored(imaginary);
    forward(kernelReal, kernelImaginary, 0, length / 2);
  }

  /** The length to which sequences are padded with zeros. */
  int length() {
    return length;
  }

  /** Replaces the first n entries of x by those of y. */
  void apply(double[] real, double[] imaginary) {
    forward(real, imaginary, 0, length / 2);
    for (int k = 0; k < length; k++) {
      double product = real[k] * kernelReal[k] - imaginary[k] * kernelImaginary[k];
      imaginary[k] = real[k] * kernelImaginary[k] + imaginary[k] * kernelReal[k];
      real[k] = product;
    }
    backward(real, imaginary, 0, length / 2);
  }

  private static double angle(int index) {
    int half = Math.max(1, Integer.highestOneBit(index));
    return Math.PI * (index - half) / half;
  }

  /** Also divides by the length, on behalf of the backward transform. */
  private double[] mirrored(double[] values) {
    double[] result = new double[length];
    for (int k = 0; k < values.length; k++) {
      result[k] = values[k] / length;
      result[(length - k) % length] = result[k];
    }
    return result;
  }

  private void forward(double[] real, double[] imaginary, int from, int half) {
    for (int k = 0; k < half; k++) {
      int low = from + k;
      int high = low + half;
      double x = real[low] - real[high];
      double y = imaginary[low] - imaginary[high];
      real[low] += real[high];
      imaginary[low] += imaginary[high];
      real[high] = x * cosines[half + k] + y * sines[half + k];
      imaginary[high] = y * cosines[half + k] - x * sines[half + k];
    }
    if (half > 1) {
      forward(real, imaginary, from, half / 2);
      forward(real, imaginary, from + half, half / 2);
    }
  }

  private void backward(double[] real, double[] imaginary, int from, int half) {
    if (half > 1) {
      backward(real, imaginary, from, half / 2);
      backward(real, imaginary, from + half, half / 2);
    }
    for (int k = 0; k < half; k++) {
      int low = from + k;
      int high = low + half;
      double x = real[high] * cosines[half + k] - imaginary[high] * sines[half + k];
      double y = imaginary[high] * cosines[half + k] + real[high] * sines[half + k];
      real[high] = real[low] - x;
      imaginary[high] = imaginary[low] - y;
      real[low] += x;
      imaginary[low] += y;
    }
  }
}
