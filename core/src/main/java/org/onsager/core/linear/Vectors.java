package org.onsager.core.linear;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.onsager.core.concurrent.Cancellation;

/**
 * Small operations on arrays that are not worth a back end. All but {@link #put} return a new array
 * or a number.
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

  /** The table whose vector k is {@code vector(k)}. */
  public static double[][] table(int count, IntFunction<double[]> vector) {
    double[][] result = new double[count][];
    Arrays.setAll(result, vector);
    return result;
  }

  /** The image of each of several vectors. */
  public static double[][] each(double[][] vectors, UnaryOperator<double[]> map) {
    return table(vectors.length, k -> map.apply(vectors[k]));
  }

  /** The indices below a length that pass a test, ascending. */
  public static int[] where(int length, IntPredicate test) {
    return IntStream.range(0, length).filter(test).toArray();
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

  /** The indices from that of the least value to that of the greatest; ties keep their order. */
  public static int[] order(double[] values) {
    // A counting sort by rank, since boxing the indices would take several times as long.
    double[] levels = values.clone();
    Arrays.sort(levels);
    int[] next = new int[levels.length];
    int size = 0;
    for (int k = 0; k < levels.length; k++) {
      if (k == 0 || Double.compare(levels[k], levels[size - 1]) != 0) {
        levels[size] = levels[k];
        next[size++] = k;
      }
    }
    int[] order = new int[values.length];
    for (int i = 0; i < values.length; i++) {
      order[next[Arrays.binarySearch(levels, 0, size, values[i])]++] = i;
    }
    return order;
  }

  /** The entries at the given indices, in their order. */
  public static double[] select(double[] values, int[] indices) {
    double[] result = new double[indices.length];
    for (int k = 0; k < indices.length; k++) {
      result[k] = values[indices[k]];
    }
    return result;
  }

  /** The same for whole numbers. */
  public static int[] select(int[] values, int[] indices) {
    return Arrays.stream(indices).map(i -> values[i]).toArray();
  }

  /** The same entries of each of several vectors. */
  public static double[][] selectEach(double[][] vectors, int[] indices) {
    return each(vectors, values -> select(values, indices));
  }

  /** The values, and one more after them. */
  public static double[] append(double[] values, double last) {
    double[] longer = Arrays.copyOf(values, values.length + 1);
    longer[values.length] = last;
    return longer;
  }

  /** The reverse of {@link #select}: each value at its index, and zeros elsewhere. */
  public static double[] spread(double[] values, int[] indices, int length) {
    return put(values, indices, new double[length]);
  }

  /** Writes each value at its index of the target itself, and returns that. */
  public static double[] put(double[] values, int[] indices, double[] target) {
    for (int k = 0; k < indices.length; k++) {
      target[indices[k]] = values[k];
    }
    return target;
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

  /** The different values, ascending. NaN is left out, and −0 counts as 0. */
  public static double[] distinct(double[] values) {
    double[] sorted =
        Arrays.stream(values).filter(x -> !Double.isNaN(x)).map(x -> x + 0.0).sorted().toArray();
    return select(sorted, where(sorted.length, k -> k == 0 || sorted[k] != sorted[k - 1]));
  }
}
