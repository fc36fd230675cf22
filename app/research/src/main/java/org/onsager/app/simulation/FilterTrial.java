package org.onsager.app.simulation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.onsager.core.Numbers;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.FiniteSum;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.Landscape;
import org.onsager.core.filter.MatrixRows;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.filter.StochasticFilter;
import org.onsager.core.function.Curvature;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Runner;
import org.onsager.core.solver.Problem;
import org.onsager.theory.filter.FilterCurve;

/**
 * Draws one problem, and measures the filter's estimate at each stage.
 *
 * @param step that of the theory for least squares, which comes from the limiting spectrum and not
 *     from this draw
 */
record FilterTrial(Plan plan, Checkpoints stages, double step, long seed)
    implements Runner.Task<Outcome> {
  private static final String SMALL_MATRIX =
      "The step suits the limiting spectrum, which a small matrix can exceed, so try a larger"
          + " size.";

  @Override
  public double bytes() {
    return plan.footprint().most(stages.mostIterations());
  }

  @Override
  public Outcome run(Context context) {
    LinearAlgebra algebra = context.algebra();
    Instance instance =
        Instance.draw(plan, plan.specs().build(context), new SplittableRandom(seed), algebra);
    Problem problem = instance.problem();
    SpectralFilter filter = context.create(SpectralFilter.KIND, stages.filter());
    if (!(filter instanceof IterativeFilter iterative)) {
      return follow(
          instance,
          new Losses(problem, Optional.empty(), algebra),
          direct((DirectFilter) filter, problem, algebra),
          2,
          SMALL_MATRIX);
    }
    double bend =
        Vectors.largest(
            Vectors.of(
                plan.rows(), i -> Curvature.reached(problem.loss(), 0, problem.labels()[i])));
    double perPass = FilterCurve.stepPerPass(iterative, bend > 0 ? step / bend : step);
    if (filter instanceof StochasticFilter stochastic) {
      return sampled(instance, stochastic, perPass, bend, algebra);
    }
    Losses losses = new Losses(problem, Optional.empty(), algebra);
    return follow(
        instance,
        losses,
        FilterPath.iterated(iterative, stages, losses, perPass, plan.columns()),
        2,
        SMALL_MATRIX);
  }

  private Outcome sampled(
      Instance instance,
      StochasticFilter filter,
      double perRow,
      double bend,
      LinearAlgebra algebra) {
    Problem problem = instance.problem();
    FiniteSum sum =
        new FiniteSum(
            MatrixRows.of(problem.design().toMatrix(algebra), algebra),
            problem.loss().derivatives().orElseThrow(),
            problem.labels(),
            problem.offsets(),
            problem.weights(),
            ~seed);
    double load = perRow * bend * sum.meanSquaredNorm();
    if (load >= 2 && filter.isPlain() && problem.loss().curvature().isConstant()) {
      return Outcome.failed(
          "The filter diverges: the noise of its steps grows without bound unless step/batch is"
              + " below "
              + Numbers.rounded(2 * perRow / load, 4)
              + ".");
    }
    Losses losses = new Losses(problem, Optional.of(sum), algebra);
    // Stable sampling multiplies the loss by up to 1/(1 − load/2).
    return follow(
        instance,
        losses,
        FilterPath.iterated(filter, stages, losses, perRow * filter.batch(), plan.columns()),
        load < 2 ? 2 / (1 - load / 2) : 2,
        "Give it a smaller step or batch.");
  }

  /** Measures each stage, unless the loss above its least value has grown by more than a factor. */
  private Outcome follow(
      Instance instance, Losses losses, Supplier<double[]> path, double factor, String mend) {
    Problem problem = instance.problem();
    double least =
        Vectors.mean(Arrays.stream(problem.labels()).map(problem.loss()::leastValue).toArray());
    double start = losses.mean(new double[plan.columns()]);
    List<Measurement> measurements = new ArrayList<>();
    while (measurements.size() < stages.size()) {
      double[] estimate = path.get();
      double loss = losses.mean(estimate);
      if (!(loss - least <= factor * (start - least))) {
        return new Outcome(
            measurements, "The filter diverges: its training loss has more than doubled. " + mend);
      }
      measurements.add(instance.ofFiltered(estimate, loss));
    }
    return new Outcome(measurements, "");
  }

  /** On the smaller side, since g(AᵀA)Aᵀ = Aᵀg(AAᵀ). */
  private Supplier<double[]> direct(DirectFilter filter, Problem problem, LinearAlgebra algebra) {
    Matrix matrix = problem.design().toMatrix(algebra);
    double[] ones = Vectors.filled(Math.max(plan.rows(), plan.columns()), 1);
    if (plan.rows() >= plan.columns()) {
      return FilterPath.direct(
          filter,
          stages,
          matrix.gram(ones, algebra),
          matrix.transposeTimes(problem.labels(), algebra),
          algebra);
    }
    Supplier<double[]> dual =
        FilterPath.direct(filter, stages, matrix.rowGram(ones, algebra), problem.labels(), algebra);
    return () -> matrix.transposeTimes(dual.get(), algebra);
  }

  /** Σ g(aᵢᵀx, yᵢ). Only least squares is asked for its curvature. */
  private record Losses(Problem problem, Optional<FiniteSum> byRows, LinearAlgebra algebra)
      implements Landscape {
    double mean(double[] point) {
      return problem
              .loss()
              .total(problem.design().times(point, algebra), problem.labels(), problem.weights())
          / problem.rows();
    }

    @Override
    public double[] gradient(double[] point) {
      Loss.Derivatives slopes = problem.loss().derivatives().orElseThrow();
      double[] links = problem.design().times(point, algebra);
      double[] labels = problem.labels();
      return problem
          .design()
          .transposeTimes(
              Vectors.of(links.length, i -> slopes.first(links[i], labels[i])), algebra);
    }

    @Override
    public double[] curvature(double[] direction) {
      return problem.design().transposeTimes(problem.design().times(direction, algebra), algebra);
    }

    @Override
    public double dot(double[] a, double[] b) {
      return algebra.dot(a, b);
    }
  }
}
