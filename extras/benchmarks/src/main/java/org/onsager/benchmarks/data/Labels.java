package org.onsager.benchmarks.data;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/** Draws the labels of generated data. */
public final class Labels {
  private Labels() {}

  /** ±1, with these log odds. */
  public static int logistic(double link, RandomGenerator random) {
    return random.nextDouble() * (1 + Math.exp(-link)) < 1 ? 1 : -1;
  }

  /** 0, 1 or 2, of which only the last has a link. */
  public static int ofThree(double link, RandomGenerator random) {
    return (int) Math.min(2, random.nextDouble() * (2 + Math.exp(link)));
  }

  /** The arrivals of a Poisson process up to this time. */
  public static int count(double mean, RandomGenerator random) {
    int count = 0;
    for (double time = random.nextExponential(); time < mean; time += random.nextExponential()) {
      count++;
    }
    return count;
  }

  /** A signal of unit variance plus a third as much noise, or if binary its sign. */
  static Samples noisy(Matrix features, double[] truth, boolean binary, RandomGenerator random) {
    double[] signal = Designs.standardized(features.times(truth, LinearAlgebra.portable()));
    double[] response = Vectors.plus(signal, 1.0 / 3, Vectors.gaussian(signal.length, random));
    return Samples.of(
        features,
        binary ? Arrays.stream(response).map(value -> value > 0 ? 1 : -1).toArray() : response);
  }
}
