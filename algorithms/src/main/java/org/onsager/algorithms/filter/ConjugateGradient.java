package org.onsager.algorithms.filter;

import java.util.function.Supplier;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.Landscape;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/**
 * Conjugate gradients on the normal equations, also known as partial least squares. Each iterate
 * has the least training error that t products allow. It ignores the step.
 */
public final class ConjugateGradient implements IterativeFilter {
  private static final String NAME = "conjugate-gradient";

  /**
   * A squared gradient this far below the first is rounding, and a step along it would be noise.
   */
  private static final double EXHAUSTED = 1e-15;

  /** The iteration, which has no setting but the number of its steps. */
  public ConjugateGradient() {}

  @Override
  public Supplier<double[]> iterates(Landscape landscape, double step, double[] origin) {
    return new Iteration(landscape, origin);
  }

  @Override
  public double lambda(int iterations) {
    return 1 / ((double) iterations * iterations);
  }

  @Override
  public boolean isFixed() {
    return false;
  }

  private static final class Iteration implements Supplier<double[]> {
    private final Landscape landscape;
    private final double floor;
    private double[] point;
    private double[] gradient;
    private double[] direction;
    private double energy;

    Iteration(Landscape landscape, double[] origin) {
      this.landscape = landscape;
      this.point = origin;
      this.gradient = landscape.gradient(origin);
      this.direction = gradient;
      this.energy = landscape.dot(gradient, gradient);
      this.floor = EXHAUSTED * energy;
    }

    @Override
    public double[] get() {
      if (energy > floor) {
        double[] image = landscape.curvature(direction);
        double bend = landscape.dot(image, direction);
        double length = bend > 0 ? energy / bend : 0;
        point = Vectors.plus(point, -length, direction);
        gradient = Vectors.plus(gradient, -length, image);
        double next = bend > 0 ? landscape.dot(gradient, gradient) : 0;
        direction = Vectors.plus(gradient, next / energy, direction);
        energy = next;
      }
      return point;
    }
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code conjugate-gradient}. */
  public static final class Factory extends SimpleProvider<SpectralFilter> {
    /** Called by the service loader. */
    public Factory() {
      super(
          SpectralFilter.KIND,
          NAME,
          "Conjugate gradients: the fewest steps, but no fixed filter",
          ConjugateGradient::new);
    }
  }
}
