package org.onsager.core.numerics;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.onsager.core.linear.LinearAlgebra;

/** Shares a loop over long arrays among a back end's threads, in pieces that stay in the cache. */
public final class Chunks {
  private static final int LENGTH = 1 << 13;

  private Chunks() {}

  /** The loop's work on one piece. Pieces do not depend on the number of threads. */
  public interface Body {
    void run(int index, int from, int to);
  }

  public static int count(int length) {
    return (length + LENGTH - 1) / LENGTH;
  }

  public static void forEach(int length, LinearAlgebra algebra, Body body) {
    algebra.forEach(
        count(length), k -> body.run(k, k * LENGTH, (int) Math.min(length, (k + 1L) * LENGTH)));
  }

  /** Independent standard normal draws, from a generator of its own for each piece. */
  static double[] gaussian(int length, RandomGenerator random, LinearAlgebra algebra) {
    SplittableRandom[] generators =
        new SplittableRandom(random.nextLong())
            .splits(count(length))
            .toArray(SplittableRandom[]::new);
    double[] result = new double[length];
    forEach(
        length,
        algebra,
        (index, from, to) -> {
          SplittableRandom own = generators[index];
          for (int i = from; i < to; i++) {
            result[i] = own.nextGaussian();
          }
        });
    return result;
  }
}
