package org.onsager.app.simulation;

import java.util.SplittableRandom;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Runner;
import org.onsager.ensembles.space.FiniteSpace;
import org.onsager.ensembles.space.SpaceSample;

/** Draws from a finite space. The result has ‖Σ̂ − Σ‖, and then ‖(Σ̂ + λ)⁻¹(Σ + λ)‖ . */
public record ConcentrationTrial(FiniteSpace space, int samples, double lambda, long seed)
    implements Runner.Task<double[][]> {
  @Override
  public double bytes() {
    return space.bytes(samples);
  }

  @Override
  public double[][] run(Context context) {
    SpaceSample sample = space.draw(samples, new SplittableRandom(seed), context.algebra());
    return new double[][] {{sample.covarianceDeviation()}, {sample.covarianceRatio(lambda)}};
  }
}
