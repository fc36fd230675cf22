package org.onsager.app.simulation;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.FilterValues;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Runner;
import org.onsager.ensembles.space.FiniteSpace;
import org.onsager.ensembles.space.SpaceSample;

/**
 * Draws from a finite space. The result has ‖Σ̂ − Σ‖, then ‖(Σ̂ + λ)⁻¹(Σ + λ)‖, and then with a
 * filter ‖r(Σ̂) − r(Σ)‖ at its one stage.
 */
public record ConcentrationTrial(
    FiniteSpace space, int samples, double lambda, @Nullable Checkpoints stage, long seed)
    implements Runner.Task<double[][]> {
  @Override
  public double bytes() {
    return space.bytes(samples);
  }

  @Override
  public double[][] run(Context context) {
    SpaceSample sample = space.draw(samples, new SplittableRandom(seed), context.algebra());
    Checkpoints at = stage;
    double residual =
        at == null
            ? Double.NaN
            : sample.residualDeviation(
                eigenvalues ->
                    gains(context.create(SpectralFilter.KIND, at.filter()), at, eigenvalues));
    return new double[][] {
      {sample.covarianceDeviation()}, {sample.covarianceRatio(lambda)}, {residual}
    };
  }

  /** One step serves both covariances, so that r is one function. */
  private double[] gains(SpectralFilter filter, Checkpoints at, double[] eigenvalues) {
    if (filter instanceof IterativeFilter iterative) {
      double step = IterativeFilter.STEP_SHARE / Vectors.largest(eigenvalues);
      return Stream.generate(FilterValues.gains(iterative, step, eigenvalues))
          .limit(at.mostIterations())
          .reduce((earlier, later) -> later)
          .orElseThrow();
    }
    return Arrays.stream(eigenvalues)
        .map(sigma -> ((DirectFilter) filter).gain(sigma, lambda))
        .toArray();
  }
}
