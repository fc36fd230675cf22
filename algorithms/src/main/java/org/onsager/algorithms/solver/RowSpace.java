package org.onsager.algorithms.solver;

import java.util.Arrays;
import java.util.stream.Stream;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Eigensystem;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Capability;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Optimality;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;
import org.onsager.core.solver.Suitability;

/**
 * Ridge on wide data. With C the penalty factors, the penalised coefficients lie in the span of
 * C⁻¹Aᵀ, so one eigendecomposition A C⁻¹Aᵀ = UΛUᵀ turns their columns into at most one per row,
 * UΛ^½, for every loss and every λ. The answer is mapped back and judged on the original problem.
 */
public final class RowSpace extends BuiltInSolver {
  private static final String NAME = "row-space";
  private static final int MAX_ROWS = 4000;

  /** Relative to the largest, smaller eigenvalues are rounding. */
  private static final double MIN_EIGENVALUE = 1e-14;

  /** A solver whose products and eigendecomposition run on the given back end. */
  public RowSpace(LinearAlgebra algebra) {
    super(NAME, algebra, Capability.NON_QUADRATIC_LOSS, Capability.NON_DIFFERENTIABLE_LOSS);
  }

  /** Whether the problem is wide ridge, of a size and density at which the reduction pays. */
  private static boolean pays(Problem problem) {
    double square = (double) problem.rows() * problem.rows();
    return isRidge(problem)
        && problem.design() instanceof Matrix matrix
        && problem.columns() > Math.max(100, 2 * problem.rows())
        && (problem.rows() <= 500 || square <= matrix.storedEntries());
  }

  private static boolean isRidge(Problem problem) {
    Regularizer regularizer = problem.penalty().regularizer();
    return regularizer.curvature().isConstant()
        && regularizer.curvature().lower() > 0
        && regularizer.prox(0, 1) == 0;
  }

  @Override
  public Suitability suitability(Problem problem) {
    return refusal(problem)
        .or(
            () ->
                refusalUnless(
                    isRidge(problem),
                    "it needs a ridge penalty, and '"
                        + problem.penalty().regularizer().spec()
                        + "' is not one"))
        .or(
            () ->
                refusalUnless(
                    problem.rows() < problem.columns() && problem.rows() <= MAX_ROWS,
                    "it needs more columns than rows, and at most " + MAX_ROWS + " rows"))
        .orElse(pays(problem) ? Suitability.PREFERRED : Suitability.LAST_RESORT);
  }

  @Override
  Session start(Problem problem, Control control) {
    Matrix matrix = problem.design().toMatrix(algebra);
    Penalty penalty = problem.penalty();
    int[] free = Vectors.where(penalty.size(), j -> penalty.factor(j) == 0);
    double[] inverseFactors =
        Vectors.of(penalty.size(), j -> penalty.factor(j) == 0 ? 0 : 1 / penalty.factor(j));
    Eigensystem system = algebra.eigensystem(matrix.rowGram(inverseFactors, algebra));
    double least = MIN_EIGENVALUE * Vectors.largest(system.values());
    int[] kept = Vectors.where(problem.rows(), k -> system.values()[k] > least);
    double[][] spanning =
        Arrays.stream(kept)
            .mapToObj(k -> Vectors.scaled(Math.sqrt(system.values()[k]), system.vectors()[k]))
            .toArray(double[][]::new);
    DenseMatrix design =
        DenseMatrix.wrapColumns(
            problem.rows(),
            Stream.concat(Arrays.stream(spanning), Arrays.stream(free).mapToObj(matrix::column))
                .toArray(double[][]::new));
    Problem reduced =
        new Problem(
            design,
            problem.labels(),
            problem.weights(),
            problem.offsets(),
            problem.loss(),
            new Penalty(
                penalty.regularizer(), Vectors.of(design.columns(), k -> k < kept.length ? 1 : 0)),
            Vectors.of(
                design.columns(),
                k -> k < kept.length ? 0 : problem.start()[free[k - kept.length]]));
    // A column mixes all directions, so each of those must be solved more tightly than it.
    Control inner =
        control
            .withTolerance(control.tolerance() / (2 * Math.sqrt(problem.rows())))
            .withListener(Control.DEFAULT.listener());
    Session session =
        (problem.loss().derivatives().isPresent()
                ? new Newton(algebra)
                : new AugmentedLagrangian(algebra))
            .open(reduced, inner);
    Optimality optimality = new Optimality(problem, algebra);
    return lambda -> {
      Solution solution = session.solve(lambda);
      double[] solved = solution.last().coefficients();
      double[] inRows =
          design.times(
              Vectors.of(
                  solved.length, k -> k < kept.length ? solved[k] / system.values()[kept[k]] : 0),
              algebra);
      double[] coefficients =
          Vectors.product(inverseFactors, matrix.transposeTimes(inRows, algebra));
      Vectors.put(Arrays.copyOfRange(solved, kept.length, solved.length), free, coefficients);
      Candidate candidate = optimality.judge(lambda, coefficients, solution.last().duals());
      Solution.Status status =
          control
              .verdict(
                  solution.iterations(), coefficients, candidate.optimality(), Integer.MAX_VALUE)
              .orElse(solution.converged() ? Solution.Status.STALLED : solution.status());
      return new Solution(status, candidate, solution.iterations(), spec());
    };
  }

  /** Registers {@code row-space}. */
  public static final class Factory extends SimpleProvider<Solver> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Solver.KIND,
          NAME,
          "Ridge on wide data, reduced to one column per row",
          (parameters, context) -> new RowSpace(context.algebra()));
    }
  }
}
