package org.onsager.core.linear;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import org.onsager.core.concurrent.Cancellation;

/**
 * Small operations on arrays that are not worth a back end. Each returns a new array or a number.
 */
public final class Vectors {
  private Vectors() {}

  /** A vector whose entries are all the same. */
  public static double[] filled(int length, double value) {
    double[] result = new double[length];
    Arrays.fill(result, value);
    return result;
  }

  /** Zeros, with a 1 at the index. */
  public static double[] unit(int length, int index) {
    double[] result = new double[length];
    result[index] = 1;
    return result;
  }

  /** The array whose entry i is {@code entry(i)}. */
  public static double[] of(int length, IntToDoubleFunction entry) {
    double[] result = new double[length];
    Arrays.setAll(result, entry);
    return result;
  }

  /** The indices of the entries that are not zero. */
  public static int[] support(double[] values) {
    int count = 0;
    for (double value : values) {
      if (value != 0) {
        count++;
      }
    }
    int[] indices = new int[count];
    for (int i = 0, k = 0; k < count; i++) {
      if (values[i] != 0) {
        indices[k++] = i;
      }
    }
    return indices;
  }

  /** The entries at the given indices, in their order. */
  public static double[] select(double[] values, int[] indices) {
    double[] result = new double[indices.length];
    for (int k = 0; k < indices.length; k++) {
      result[k] = values[indices[k]];
    }
    return result;
  }

  /** The reverse of {@link #select}: each value at its index, and zeros elsewhere. */
  public static double[] spread(double[] values, int[] indices, int length) {
    double[] result = new double[length];
    for (int k = 0; k < indices.length; k++) {
      result[indices[k]] = values[k];
    }
    return result;
  }

  /** Every entry times a factor. */
  public static double[] scaled(double factor, double[] values) {
    double[] result = new double[values.length];
    for (int i = 0; i < values.length; i++) {
      result[i] = factor * values[i];
    }
    return result;
  }

  /** a + factor·b. */
  public static double[] plus(double[] a, double factor, double[] b) {
    double[] result = new double[a.length];
    for (int i = 0; i < a.length; i++) {
      result[i] = a[i] + factor * b[i];
    }
    return result;
  }

  /** The entrywise product. */
  public static double[] product(double[] a, double[] b) {
    double[] result = new double[a.length];
    for (int i = 0; i < a.length; i++) {
      result[i] = a[i] * b[i];
    }
    return result;
  }

  /** The entries added in order, without compensation. */
  public static double sum(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    return sum;
  }

  /** The arithmetic mean, which is NaN for no entries. */
  public static double mean(double[] values) {
    return sum(values) / values.length;
  }

  /** The Euclidean norm. */
  public static double norm(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value * value;
    }
    return Math.sqrt(sum);
  }

  /** √(Σ wᵢvᵢ²). */
  public static double norm(double[] values, double[] weights) {
    double sum = 0;
    for (int i = 0; i < values.length; i++) {
      sum += weights[i] * values[i] * values[i];
    }
    return Math.sqrt(sum);
  }

  /** The largest absolute value, or NaN if there is one. */
  public static double largest(double[] values) {
    double largest = 0;
    for (double value : values) {
      // A branch that is seldom taken is several times quicker than Math.max.
      if (!(Math.abs(value) <= largest)) {
        largest = Math.max(largest, Math.abs(value));
      }
    }
    return largest;
  }

  /** Independent standard normal draws. */
  public static double[] gaussian(int length, RandomGenerator random) {
    Cancellation.check();
    double[] result = new double[length];
    for (int i = 0; i < length; i++) {
      result[i] = random.nextGaussian();
    }
    return result;
  }
}
