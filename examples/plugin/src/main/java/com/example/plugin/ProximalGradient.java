package com.example.plugin;

import java.util.Optional;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Optimality;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;
import org.onsager.core.solver.Suitability;

/** A gradient step and then the penalty's proximal map, with a step that is safe for any matrix. */
public record ProximalGradient(LinearAlgebra algebra) implements Solver {
  @Override
  public Suitability suitability(Problem problem) {
    return Double.isFinite(problem.loss().curvature().upper())
        ? Suitability.LAST_RESORT
        : Suitability.refused("it needs a loss of bounded curvature");
  }

  @Override
  public Session open(Problem problem, Control control) {
    suitability(problem).require(this);
    Optimality optimality = new Optimality(problem, algebra);
    double bound = problem.loss().curvature().upper() * problem.columns();
    double[] norms = optimality.columnNorms();
    double[] x = problem.start().clone(); // each λ starts where the last ended
    return lambda -> {
      for (int iteration = 0; ; iteration++) {
        Candidate at = optimality.judge(lambda, x.clone(), new double[0]);
        Optional<Solution.Status> end = control.verdict(iteration, x, at.optimality(), 100_000);
        if (end.isPresent()) {
          return new Solution(end.get(), at, iteration, spec());
        }
        double[] gradient = problem.gradient(at.duals(), algebra);
        for (int j = 0; j < x.length; j++) {
          double step = 1 / (bound * norms[j] * norms[j]);
          x[j] = problem.penalty().prox(j, x[j] - step * gradient[j], step * lambda);
        }
      }
    };
  }

  @Override
  public Spec spec() {
    return Spec.of("proximal-gradient");
  }

  /** Registers {@code proximal-gradient}. */
  public static final class Factory extends Provider<Solver> {
    public Factory() {
      super(Solver.KIND, "proximal-gradient", "Gradient steps and proximal maps in turn");
    }

    @Override
    public Solver create(Parameters parameters, Context context) {
      return new ProximalGradient(context.algebra());
    }
  }
}
