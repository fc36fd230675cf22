package org.onsager.benchmarks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.onsager.algorithms.fit.LinearModel;

/**
 * What one program made of one task.
 *
 * @param models one per λ of a path, or the single model
 */
record Attempt(double seconds, List<LinearModel> models) {
  private static final int MOST_RUNS = 8;
  private static final double ENOUGH_SECONDS = 6;

  /** The quickest of several runs; the peers' scripts repeat by the same rule. */
  static Attempt timing(Supplier<List<LinearModel>> task) {
    List<Attempt> runs = new ArrayList<>();
    while (runs.size() < MOST_RUNS
        && runs.stream().mapToDouble(Attempt::seconds).sum() < ENOUGH_SECONDS) {
      long start = System.nanoTime();
      List<LinearModel> models = task.get();
      runs.add(new Attempt((System.nanoTime() - start) / 1e9, models));
    }
    return Collections.min(runs, Comparator.comparingDouble(Attempt::seconds));
  }
}
