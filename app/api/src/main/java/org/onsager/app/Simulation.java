package org.onsager.app;

import org.onsager.app.curve.Curve;
import org.onsager.app.curve.SimulatedCurve;
import org.onsager.app.curve.Trials;
import org.onsager.core.plugin.Context;

/**
 * Measures a student's errors on drawn problems. Each mean comes with its standard error, and the
 * same seed gives the same numbers on any number of threads.
 */
public final class Simulation extends Sweep<Simulation> {
  private int size = Trials.USUAL.size();
  private int trials = Trials.USUAL.count();
  private long seed = Trials.USUAL.seed();

  Simulation(Context context) {
    super(context);
  }

  /** N, the number of unknowns; by default 200. */
  public Simulation size(int size) {
    this.size = size;
    return this;
  }

  /** The number of problems drawn at each point; by default 10. */
  public Simulation trials(int trials) {
    this.trials = trials;
    return this;
  }

  /** The seed from which every trial's own is derived; by default 0. */
  public Simulation seed(long seed) {
    this.seed = seed;
    return this;
  }

  /**
   * Also measures GVAMP's rate of convergence at the theory's precisions, which the certificate
   * bounds. In a trace it measures each iterate's distance to the optimum instead.
   */
  public Simulation rate() {
    request.rate = true;
    return this;
  }

  @Override
  Simulation self() {
    return this;
  }

  @Override
  Curve curve() {
    return SimulatedCurve.of(request, new Trials(trials, size, seed), context);
  }
}
