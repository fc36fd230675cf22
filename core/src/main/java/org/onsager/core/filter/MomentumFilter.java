package org.onsager.core.filter;

import java.util.function.Supplier;
import org.onsager.core.linear.Vectors;

/**
 * The short route to an iterative filter: give the three coefficients of each step of
 *
 * <pre>
 *   w ← w + momentum·d − s·gain·∇(w + lookahead·d),   where d = w − w_previous
 * </pre>
 */
public abstract class MomentumFilter implements IterativeFilter {
  /** The coefficients of one step. */
  public record Step(double gain, double momentum, double lookahead) {}

  /** For a subclass, which keeps no state between runs. */
  protected MomentumFilter() {}

  /** The coefficients of step t = 1, 2, … */
  protected abstract Step step(int iteration);

  @Override
  public final Supplier<double[]> iterates(Landscape landscape, double step, double[] origin) {
    return new Supplier<>() {
      private double[] point = origin;
      private double[] move = new double[origin.length];
      private int iteration;

      @Override
      public double[] get() {
        Step next = step(++iteration);
        double[] gradient =
            landscape.gradient(
                next.lookahead() == 0 ? point : Vectors.plus(point, next.lookahead(), move));
        move = Vectors.plus(Vectors.scaled(next.momentum(), move), -step * next.gain(), gradient);
        point = Vectors.plus(point, 1, move);
        return point;
      }
    };
  }

  @Override
  public String toString() {
    return spec().toString();
  }
}
