package org.onsager.app.result;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;

/**
 * The fit at one λ.
 *
 * @param optimum empty if the solver did not converge
 * @param risk empty if none was estimated
 */
public record PathPoint(double lambda, Optional<Optimum> optimum, Optional<Risk> risk) {
  /** A solution, of which only the coefficients that are not zero are held. */
  public static final class Optimum {
    private final double objective;
    private final double intercept;
    private final int[] support;
    private final double[] values;
    private final double[] deviations;

    /** The columns' standard deviations are shared along a path, and so are not copied. */
    public Optimum(double objective, LinearModel model, double[] deviations) {
      double[] all = model.coefficients();
      this.objective = objective;
      this.intercept = model.intercept();
      this.support = IntStream.range(0, all.length).filter(j -> all[j] != 0).toArray();
      this.values = Vectors.select(all, support);
      this.deviations = deviations;
    }

    /** On the standardised scale. */
    public double objective() {
      return objective;
    }

    /** The constant term, on the original scale. */
    public double intercept() {
      return intercept;
    }

    /** The number of coefficients that are not zero, the intercept aside. */
    public int nonzeros() {
      return support.length;
    }

    /** The positions, among the model's columns, of the coefficients that are not zero. */
    public IntStream support() {
      return Arrays.stream(support);
    }

    /** On the column's original scale. */
    public double coefficient(int column) {
      int place = Arrays.binarySearch(support, column);
      return place < 0 ? 0 : values[place];
    }

    /** The coefficient times its column's standard deviation. */
    public double standardized(int column) {
      return coefficient(column) * deviations[column];
    }
  }
}
