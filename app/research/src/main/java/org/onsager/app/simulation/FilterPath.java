package org.onsager.app.simulation;

import java.util.Iterator;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.Landscape;
import org.onsager.core.linear.Eigensystem;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/** A filter's solutions of Gx = b at each of its {@link Checkpoints} in turn. */
public final class FilterPath {
  private FilterPath() {}

  /** Runs the iteration from 0. */
  public static Supplier<double[]> iterated(
      IterativeFilter filter, Checkpoints stages, Landscape landscape, double step, int unknowns) {
    return select(stages, filter.iterates(landscape, step, new double[unknowns]));
  }

  /** Of the iterates 1, 2, …, those that the stages name. */
  public static Supplier<double[]> select(Checkpoints stages, Supplier<double[]> iterates) {
    Iterator<Double> wanted = stages.values().iterator();
    AtomicInteger done = new AtomicInteger();
    return () -> {
      double count = wanted.next();
      double[] iterate = iterates.get();
      while (done.incrementAndGet() < count) {
        Cancellation.check();
        iterate = iterates.get();
      }
      return iterate;
    };
  }

  /** Applies g(G) through the eigenvectors of G. */
  public static Supplier<double[]> direct(
      DirectFilter filter,
      Checkpoints stages,
      double[][] gram,
      double[] right,
      LinearAlgebra algebra) {
    Eigensystem system = algebra.eigensystem(gram);
    double[] coordinates = new double[right.length];
    algebra.transposeTimes(system.vectors(), right, coordinates);
    // No estimate depends on the null space of G, where a tiny λ would only amplify rounding.
    double rounding = 1e-14 * Vectors.largest(system.values());
    Iterator<Double> wanted = stages.values().iterator();
    return () -> {
      double lambda = wanted.next();
      double[] filtered =
          Vectors.of(
              right.length,
              k ->
                  system.values()[k] > rounding
                      ? filter.gain(system.values()[k], lambda) * coordinates[k]
                      : 0);
      double[] solution = new double[right.length];
      algebra.times(system.vectors(), filtered, solution);
      return solution;
    };
  }
}
