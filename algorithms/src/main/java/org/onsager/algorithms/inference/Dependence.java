package org.onsager.algorithms.inference;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Resampling;

/**
 * Which rows may share their noise: those of a group, or those that are near in time.
 *
 * @param clusters for each row its group or its stretch of time, from 0 and without gaps. That of a
 *     row of weight 0 means nothing.
 * @param timed whether the clusters follow each other in time
 * @param folds holds rows out as new ones would come
 */
public record Dependence(int[] clusters, boolean timed, Resampling folds) {
  /** Enough stretches to measure how far the noise persists, and few enough that most does not. */
  private static final int STRETCHES = 32;

  /**
   * Times are cut into stretches of about equally many rows, and equal times stay together.
   *
   * @param codes for each row its group, or the rank of its time, from 0
   */
  public static Dependence of(int[] codes, boolean timed, Samples rows, Resampling folds) {
    double[] sizes = new double[Arrays.stream(codes).max().orElse(0) + 1];
    for (int i : Vectors.support(rows.weights())) {
      sizes[codes[i]] += rows.counts()[i];
    }
    int[] present = Vectors.support(sizes);
    boolean merged = timed && present.length > STRETCHES;
    double total = Vectors.sum(sizes);
    int[] clusterOf = new int[sizes.length];
    int cluster = -1;
    int last = -1;
    double before = 0;
    for (int code : present) {
      int place = merged ? (int) (STRETCHES * (before + sizes[code] / 2) / total) : code;
      cluster += place > last ? 1 : 0;
      clusterOf[code] = cluster;
      last = place;
      before += sizes[code];
    }
    return new Dependence(Vectors.select(clusterOf, codes), timed, folds);
  }

  /** The number of clusters. */
  public int size() {
    return IntStream.of(clusters).max().orElse(0) + 1;
  }
}
