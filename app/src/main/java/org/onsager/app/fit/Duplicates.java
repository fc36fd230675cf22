package org.onsager.app.fit;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * Finds rows that were copied. Inputs with few values repeat by chance, and do no harm; but their
 * labels then differ by chance too, and those of copies never do.
 */
final class Duplicates {
  /** Fewer copies than this share of the rows hardly move the risk. */
  private static final double MIN_SHARE = 0.1;

  /** How many repeats chance must have had to give another label. */
  private static final double MIN_CHANCES = 3;

  /**
   * Among so many different rows, no chance repeats each a multiple of the same number of times.
   */
  private static final int MIN_DISTINCT = 15;

  /** Equal rows may be summed in another order, so the last bits of a key are dropped. */
  private static final int NOISY_BITS = 12;

  private Duplicates() {}

  /** How many rows repeat another, or 0 if they are few or chance explains them. */
  static int suspect(Samples rows, double[] deviations, LinearAlgebra algebra) {
    SplittableRandom random = new SplittableRandom(0);
    double[] direction =
        Vectors.of(
            deviations.length, j -> deviations[j] > 0 ? random.nextGaussian() / deviations[j] : 0);
    double[] projections =
        Vectors.plus(rows.features().times(direction, algebra), 1, rows.offsets());
    double[] labels = rows.labels();
    int size = labels.length;
    IntToLongFunction input = i -> Double.doubleToLongBits(projections[i]) >> NOISY_BITS;
    int repeats = size - multiplicities(size, input).length;
    if (repeats < MIN_SHARE * size) {
      return 0;
    }
    int[] whole =
        multiplicities(
            size,
            i -> input.applyAsLong(i) * 0x9E3779B97F4A7C15L + Double.doubleToLongBits(labels[i]));
    int copies = size - whole.length;
    double differing =
        IntStream.range(0, size).filter(i -> labels[i] != labels[random.nextInt(size)]).count()
            / (double) size;
    double chances = repeats * differing;
    boolean labelsAgree =
        chances >= MIN_CHANCES && repeats - copies <= 0.05 * Math.min(chances, size - repeats);
    int least = Arrays.stream(whole).min().orElse(1);
    boolean allCopied =
        whole.length >= MIN_DISTINCT
            && least > 1
            && Arrays.stream(whole).allMatch(times -> times % least == 0);
    return labelsAgree || allCopied ? copies : 0;
  }

  /** How often each different key occurs. */
  private static int[] multiplicities(int size, IntToLongFunction key) {
    long[] keys = IntStream.range(0, size).mapToLong(key).toArray();
    Arrays.sort(keys);
    int[] starts =
        IntStream.rangeClosed(0, size)
            .filter(i -> i == 0 || i == size || keys[i] != keys[i - 1])
            .toArray();
    return IntStream.range(1, starts.length).map(k -> starts[k] - starts[k - 1]).toArray();
  }
}
