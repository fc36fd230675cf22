package org.onsager.regularizers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.linear.Vectors;
import org.onsager.testkit.junit.BlockRegularizerContract;

final class TiedPenaltiesTest extends BlockRegularizerContract {
  /** The normal quantiles at 0.975, 0.95, 0.925 and 0.9, from SciPy. */
  private static final double[] WEIGHTS = {
    1.959963984540054, 1.6448536269514722, 1.4395314709384563, 1.2815515655446004
  };

  @Override
  protected List<BlockRegularizer> examples() {
    return List.of(new FusedLasso(0), new FusedLasso(0.3), new FusedLasso(1), new Slope(0.9));
  }

  /** Half of the points are whole numbers, and so have ties and zeros. */
  private static double[] point(int size, int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return Vectors.of(size, j -> seed % 2 == 0 ? random.nextInt(-3, 4) : 2 * random.nextGaussian());
  }

  /** Coordinate ascent on the dual, which has a bounded variable for each size and each jump. */
  @Test
  void theFusedMapSolvesItsDual() {
    for (int seed = 0; seed < 60; seed++) {
      double ratio = seed % 3 * 0.25;
      double step = 0.5 * (1 + seed % 5);
      double[] x = point(12, seed);
      double[] sizes = new double[12];
      double[] jumps = new double[12];
      for (int sweep = 0; sweep < 2000; sweep++) {
        for (int j = 0; j < 12; j++) {
          double change = clip(sizes[j] + x[j], step * ratio) - sizes[j];
          sizes[j] += change;
          x[j] -= change;
          if (j > 0) {
            change = clip(jumps[j] + (x[j] - x[j - 1]) / 2, step * (1 - ratio)) - jumps[j];
            jumps[j] += change;
            x[j] -= change;
            x[j - 1] += change;
          }
        }
      }
      assertThat(new FusedLasso(ratio).prox(point(12, seed), step))
          .containsExactly(x, within(1e-10));
    }
  }

  private static double clip(double value, double bound) {
    return Math.max(-bound, Math.min(bound, value));
  }

  /** Isotonic regression by its formula: the least, over starts, of the largest mean over ends. */
  @Test
  void slopesMapIsTheMinMaxFormula() {
    for (int seed = 0; seed < 200; seed++) {
      double[] point = point(4, seed);
      double step = 0.3 * (1 + seed % 5);
      double[] sorted = Arrays.stream(point).map(value -> -Math.abs(value)).sorted().toArray();
      double[] excess = Vectors.of(4, k -> -sorted[k] - step * WEIGHTS[k]);
      double[] expected = new double[4];
      for (int j = 0; j < 4; j++) {
        int rank = Arrays.binarySearch(sorted, -Math.abs(point[j]));
        double size =
            IntStream.rangeClosed(0, rank)
                .mapToDouble(
                    from ->
                        Vectors.largest(
                            Vectors.of(
                                4 - rank,
                                k ->
                                    Math.max(
                                        0,
                                        Vectors.mean(
                                            Arrays.copyOfRange(excess, from, rank + k + 1))))))
                .min()
                .orElseThrow();
        expected[j] = Math.signum(point[j]) * size;
      }
      assertThat(new Slope(0.2).prox(point, step)).containsExactly(expected, within(1e-12));
    }
  }
}
