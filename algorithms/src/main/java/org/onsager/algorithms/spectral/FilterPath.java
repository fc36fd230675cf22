package org.onsager.algorithms.spectral;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.onsager.core.NoAnswerException;
import org.onsager.core.Numbers;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.FilterValues;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.filter.StochasticFilter;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/** One filter on one objective: its step, and its coefficients at stages 0, 1, … */
public final class FilterPath {

  /** A direct filter's λ falls from a little above the spectrum, by this many stages a decade. */
  private static final int STAGES_PER_DECADE = 8;

  private static final int DIRECT_STAGES = 10 * STAGES_PER_DECADE;
  private static final int STABILITY_HORIZON = 2000;

  private final SpectralFilter filter;
  private final Objective objective;
  private final LinearAlgebra algebra;
  private final double top;
  private final double step;
  private final Optional<StochasticStep> sampled;
  private @Nullable Lanczos krylov;

  /**
   * Finds the top of the spectrum.
   *
   * @param givenStep empty for the default
   */
  public FilterPath(
      SpectralFilter filter, Objective objective, OptionalDouble givenStep, LinearAlgebra algebra) {
    this.filter = filter;
    this.objective = objective;
    this.algebra = algebra;
    this.top = objective.curvatureBound() * Lanczos.largestEigenvalue(objective, algebra);
    this.sampled =
        filter instanceof StochasticFilter stochastic
            ? Optional.of(StochasticStep.of(stochastic, objective, top, givenStep))
            : Optional.empty();
    this.step =
        sampled
            .map(StochasticStep::step)
            .orElse(givenStep.orElse(top > 0 ? IterativeFilter.STEP_SHARE / top : 1));
  }

  /** The λ of a stage, at step 1. */
  static double lambda(SpectralFilter filter, int stage) {
    if (stage == 0) {
      return Double.POSITIVE_INFINITY;
    }
    return filter instanceof IterativeFilter iterative
        ? iterative.lambda(stage)
        : Math.pow(10, 1 - (double) stage / STAGES_PER_DECADE);
  }

  static int lastStage(SpectralFilter filter, int mostIterations) {
    return filter instanceof IterativeFilter ? mostIterations : DIRECT_STAGES;
  }

  public double step() {
    return step;
  }

  public Objective objective() {
    return objective;
  }

  /** The λ of a stage, in the units of Σ̂. */
  public double lambda(int stage) {
    return lambda(filter, stage) / sampled.map(StochasticStep::perPass).orElse(step);
  }

  /** The λ of a stage, as a share of the top of the spectrum. */
  double relativeLambda(int stage) {
    return top > 0 ? lambda(stage) / top : lambda(filter, stage);
  }

  /** See {@link Training#jitter}. */
  double jitter() {
    return sampled.map(StochasticStep::jitter).orElse(0.0);
  }

  /** A direct filter's coefficients at any λ. */
  public double[] at(DirectFilter direct, double lambda) {
    if (krylov == null) {
      krylov =
          new Lanczos(
              objective,
              Vectors.scaled(-1, objective.gradient(new double[objective.size()])),
              algebra);
    }
    return krylov.apply(eigenvalue -> direct.gain(objective.curvatureBound() * eigenvalue, lambda));
  }

  /** The coefficients at stages 0, 1, … in turn. */
  public Supplier<double[]> stages() {
    double[] origin = new double[objective.size()];
    AtomicInteger stage = new AtomicInteger();
    Supplier<double[]> later =
        filter instanceof IterativeFilter iterative
            ? guarded(iterative, origin, stage)
            : () -> at((DirectFilter) filter, lambda(stage.get() - 1));
    return () -> {
      Cancellation.check();
      return stage.getAndIncrement() == 0 ? origin : later.get();
    };
  }

  /** A stable filter never fits its training rows much worse than the constant model does. */
  private Supplier<double[]> guarded(
      IterativeFilter iterative, double[] origin, AtomicInteger stage) {
    double start = objective.value(origin);
    // Sampling may raise the loss a little, and a loss such as Poisson's may start at zero.
    double room =
        sampled.isPresent()
            ? start - objective.leastValue() + 1e-9 * Math.abs(start)
            : Math.abs(start);
    Supplier<double[]> iterates = iterative.iterates(objective, step, origin);
    return () -> {
      double[] next = iterates.get();
      if (!(objective.value(next) <= start + room + 1e-20 * Math.abs(objective.intercept()))) {
        throw diverges(
            "its training loss had more than doubled after " + (stage.get() - 1) + " iterations");
      }
      return next;
    };
  }

  /** For a quadratic loss, throws if the top eigendirection would grow, however slowly. */
  public void requireStable() {
    if (filter instanceof StochasticFilter stochastic
        && stochastic.isPlain()
        && sampled.orElseThrow().load() >= 2) {
      throw diverges("the noise of its steps grows without bound");
    }
    if (step * top > 1 && filter instanceof IterativeFilter iterative && iterative.isFixed()) {
      Supplier<double[]> residuals =
          FilterValues.residuals(iterative, step, new double[] {top * (1 - 1e-3)});
      if (Stream.generate(residuals)
          .limit(STABILITY_HORIZON)
          .anyMatch(residual -> !(Math.abs(residual[0]) < 10))) {
        throw diverges("the error along the top eigenvector grows without bound");
      }
    }
  }

  private NoAnswerException diverges(String evidence) {
    if (sampled.isPresent()) {
      return NoAnswerException.of(
          "The filter '%s' diverges: %s. The step is %s. Give a smaller one; the default here is"
              + " %s.",
          filter.spec(),
          evidence,
          Numbers.rounded(step, 4),
          Numbers.rounded(sampled.get().usual(), 4));
    }
    return NoAnswerException.of(
        "The filter '%s' diverges: %s. The step is %s and the largest curvature %s, whose product"
            + " is %s%s",
        filter.spec(),
        evidence,
        Numbers.rounded(step, 4),
        Numbers.rounded(top, 4),
        Numbers.rounded(step * top, 3),
        step * top > 1
            ? "; it should be at most 1. Leave the step to its default, or give a smaller one."
            : ". Give a smaller step, or use less momentum.");
  }
}
