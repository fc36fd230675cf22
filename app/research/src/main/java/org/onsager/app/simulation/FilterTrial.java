package org.onsager.app.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.Landscape;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Runner;
import org.onsager.core.solver.Problem;

/**
 * Draws one problem, and measures g(AᵀA)Aᵀy at each stage.
 *
 * @param step that of the theory, which comes from the limiting spectrum and not from this draw
 */
record FilterTrial(Plan plan, Checkpoints stages, double step, long seed)
    implements Runner.Task<Outcome> {
  @Override
  public double bytes() {
    return plan.footprint().most(stages.mostIterations());
  }

  @Override
  public Outcome run(Context context) {
    LinearAlgebra algebra = context.algebra();
    Instance instance =
        Instance.draw(plan, plan.specs().build(context), new SplittableRandom(seed), algebra);
    Squares squares = new Squares(instance.problem(), algebra);
    SpectralFilter filter = context.create(SpectralFilter.KIND, stages.filter());
    Supplier<double[]> path =
        filter instanceof IterativeFilter iterative
            ? FilterPath.iterated(iterative, stages, squares, step, plan.columns())
            : direct((DirectFilter) filter, instance.problem(), algebra);
    double start = squares.meanLoss(new double[plan.columns()]);
    List<Measurement> measurements = new ArrayList<>();
    while (measurements.size() < stages.size()) {
      double[] estimate = path.get();
      double loss = squares.meanLoss(estimate);
      if (!(loss <= 2 * start)) {
        return new Outcome(
            measurements,
            "The filter diverges: its training loss has more than doubled. The step suits the"
                + " limiting spectrum, which a small matrix can exceed, so try a larger size.");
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

  /** ‖Ax − y‖²/2. */
  private record Squares(Problem problem, LinearAlgebra algebra) implements Landscape {
    double meanLoss(double[] point) {
      double[] residuals = residuals(point);
      return algebra.dot(residuals, residuals) / (2 * problem.rows());
    }

    private double[] residuals(double[] point) {
      return Vectors.plus(problem.design().times(point, algebra), -1, problem.labels());
    }

    @Override
    public double[] gradient(double[] point) {
      return problem.design().transposeTimes(residuals(point), algebra);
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
