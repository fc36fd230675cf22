package org.onsager.core.kernel;

import java.util.Optional;
import java.util.function.UnaryOperator;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;
import org.onsager.scorer.expression.KernelFormula;

/** A symmetric, positive semi-definite function k(a, b) of two rows. */
public interface Kernel extends Plugin {
  /** The extension point, under which a catalogue lists each {@code kernel} by name. */
  Kind<Kernel> KIND = new Kind<>("kernel", Kernel.class);

  /** k(a, b), for two rows of equal length. */
  double value(double[] a, double[] b);

  /**
   * Prepares to evaluate the kernel between these points and any other. The function returns a new
   * array with one value per point, and may be called from several threads.
   */
  default UnaryOperator<double[]> against(double[][] points, LinearAlgebra algebra) {
    return other -> Vectors.of(points.length, i -> value(points[i], other));
  }

  /** This kernel with every setting that was left to the data, such as a width, filled in. */
  default Kernel adaptedTo(double[][] sample) {
    return this;
  }

  /**
   * The kernel as data, for rows of so many columns. A model file stores it, so that the model is
   * served without this class.
   */
  default Optional<KernelFormula> formula(int columns) {
    return Optional.empty();
  }
}
