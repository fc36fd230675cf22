package org.onsager.app.simulation;

import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.Landscape;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Runner;
import org.onsager.ensembles.space.FiniteSpace;
import org.onsager.ensembles.space.SpaceSample;

/**
 * Draws from a finite space and follows a filter. The result has the excess risk at each stage, and
 * then the training error at each.
 *
 * @param supremumStep whether the step is 1/max K(xⱼ, xⱼ), and not 0.9/λ_max
 */
public record RiskTrial(
    FiniteSpace space, int samples, Checkpoints stages, boolean supremumStep, long seed)
    implements Runner.Task<double[][]> {
  @Override
  public double bytes() {
    return space.bytes(samples);
  }

  @Override
  public double[][] run(Context context) {
    LinearAlgebra algebra = context.algebra();
    SpaceSample sample = space.draw(samples, new SplittableRandom(seed), algebra);
    Landscape landscape = new KernelSquares(sample, algebra);
    SpectralFilter filter = context.create(SpectralFilter.KIND, stages.filter());
    Supplier<double[]> path =
        filter instanceof IterativeFilter iterative
            ? FilterPath.iterated(
                iterative, stages, landscape, step(sample.kernel(), algebra), samples)
            : FilterPath.direct(
                (DirectFilter) filter, stages, sample.kernel(), sample.labels(), algebra);
    ToDoubleFunction<double[]> risk = sample.excessRisk();
    double[][] errors = new double[2][stages.size()];
    for (int k = 0; k < stages.size(); k++) {
      double[] coefficients = path.get();
      double[] residuals = landscape.gradient(coefficients);
      errors[0][k] = risk.applyAsDouble(coefficients);
      errors[1][k] = algebra.dot(residuals, residuals) / samples;
    }
    return errors;
  }

  private double step(double[][] kernel, LinearAlgebra algebra) {
    return supremumStep
        ? 1 / Vectors.largest(Vectors.of(samples, j -> samples * kernel[j][j]))
        : IterativeFilter.STEP_SHARE / Vectors.largest(algebra.eigenvalues(kernel));
  }

  /** In the kernel's inner product, the gradient is the vector of residuals. */
  private record KernelSquares(SpaceSample sample, LinearAlgebra algebra) implements Landscape {
    @Override
    public double[] gradient(double[] point) {
      return Vectors.plus(curvature(point), -1, sample.labels());
    }

    @Override
    public double[] curvature(double[] direction) {
      double[] image = new double[direction.length];
      algebra.transposeTimes(sample.kernel(), direction, image);
      return image;
    }

    @Override
    public double dot(double[] a, double[] b) {
      return algebra.dot(a, curvature(b));
    }
  }
}
