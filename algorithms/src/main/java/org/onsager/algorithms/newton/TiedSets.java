package org.onsager.algorithms.newton;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Penalty;

/**
 * The ways in which a point can move and keep its zeros and ties: one for each cluster of tied
 * coefficients, and one for each other that is free. They are the columns of a matrix U of signs.
 *
 * @param free the coefficients that rest neither at 0 nor on a bound
 * @param numbers the cluster of each of those
 * @param signs how each of those moves with its cluster
 */
record TiedSets(int[] free, int[] numbers, double[] signs, int count) {
  /** For a penalty whose blocks declare their ties. */
  static TiedSets of(Penalty penalty, double lambda, double[] point) {
    int[] firsts = new int[point.length];
    Arrays.setAll(firsts, j -> j);
    for (int[] block : penalty.blocks()) {
      int[] ties = penalty.blockRegularizer().ties(Vectors.select(point, block)).orElseThrow();
      Map<Integer, Integer> seen = new HashMap<>();
      for (int k = 0; k < block.length && lambda > 0; k++) {
        int column = block[k];
        firsts[column] = point[column] == 0 ? column : seen.computeIfAbsent(ties[k], tie -> column);
      }
    }
    int[] free = BlockFace.free(penalty, lambda, point);
    int[] leaders = Arrays.stream(free).filter(j -> firsts[j] == j).toArray();
    return new TiedSets(
        free,
        Arrays.stream(free).map(j -> Arrays.binarySearch(leaders, firsts[j])).toArray(),
        Vectors.of(free.length, k -> point[free[k]] < 0 ? -1 : 1),
        leaders.length);
  }

  /** Uᵀ times a vector over all coefficients. */
  double[] gather(double[] values) {
    double[] sums = new double[count];
    for (int k = 0; k < free.length; k++) {
      sums[numbers[k]] += signs[k] * values[free[k]];
    }
    return sums;
  }

  /** U times a vector over the clusters, for so many coefficients. */
  double[] spread(double[] moves, int size) {
    return Vectors.spread(Vectors.of(free.length, k -> signs[k] * moves[numbers[k]]), free, size);
  }

  /** UᵀHU, from that of finer clusters which have since merged or come to rest. */
  double[][] merge(TiedSets finer, double[][] hessian) {
    int[] places = new int[finer.count];
    double[] turns = new double[finer.count];
    for (int k = 0; k < finer.free.length; k++) {
      int now = Arrays.binarySearch(free, finer.free[k]);
      if (now >= 0) {
        places[finer.numbers[k]] = numbers[now];
        turns[finer.numbers[k]] = signs[now] * finer.signs[k];
      }
    }
    double[][] merged = new double[count][count];
    for (int a = 0; a < places.length; a++) {
      for (int b = 0; b < places.length; b++) {
        merged[places[a]][places[b]] += turns[a] * turns[b] * hessian[a][b];
      }
    }
    return merged;
  }
}
