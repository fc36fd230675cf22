package org.onsager.algorithms.path;

import java.util.function.DoublePredicate;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.function.Growth;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Scales;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;

/**
 * Where a path begins: the fit of the unpenalised columns alone, and the least λ at which it is the
 * optimum.
 */
public record PathStart(double[] coefficients, double lambda) {
  /** A penalty with a smaller kink at 0 than this, such as ridge, starts where this one would. */
  private static final double MIN_KINK = 1e-3;

  /** The threshold is sought down to so small a share of its bound, and to within this ratio. */
  private static final double LOWEST = 1e-3;

  private static final double BRACKET = 1.0005;
  private static final double ROUNDING = 1e-13;

  public static PathStart of(
      Problem problem, Function<Problem, Solver.Session> solver, LinearAlgebra algebra) {
    int[] free = Vectors.where(problem.columns(), j -> problem.penalty().factor(j) == 0);
    double[] coefficients = problem.start().clone();
    double[] duals = new double[0];
    if (free.length > 0) {
      Candidate optimum = solver.apply(problem.selectColumns(free, algebra)).solve(0).optimum();
      Vectors.put(optimum.coefficients(), free, coefficients);
      duals = optimum.duals();
    }
    if (duals.length == 0) {
      double[] links = problem.predictions(coefficients, algebra);
      duals =
          Vectors.of(links.length, i -> problem.loss().subgradient(links[i], problem.labels()[i]));
    }
    double lambda =
        top(
            problem.penalty(),
            problem.gradient(duals, algebra),
            Vectors.largest(duals),
            scales(problem),
            () -> balance(problem, algebra));
    boolean ambiguous =
        problem.loss().derivatives().isEmpty()
            && problem.penalty().regularizer().kinkAtZero(1) >= MIN_KINK;
    return new PathStart(
            coefficients,
            ambiguous ? lowered(problem.startingAt(coefficients), lambda, solver, algebra) : lambda)
        .levelled(
            problem.penalty(),
            () -> solver.apply(problem.startingAt(coefficients)),
            x ->
                problem.gradient(
                    problem.derivativesAt(problem.predictions(x, algebra)).slopes(), algebra));
  }

  /**
   * A penalty on jumps alone leaves each block's level free, so its path begins at the fit of those
   * levels. That is the optimum at any λ above its own threshold; below, the two are equal.
   */
  public PathStart levelled(
      Penalty penalty, Supplier<Solver.Session> solver, UnaryOperator<double[]> gradient) {
    if (penalty.blocks().isEmpty()
        || penalty.regularizer().growth(1) != Growth.NONE
        || lastingBend(penalty.blockRegularizer(), penalty.blocks().get(0).length) > 0) {
      return this;
    }
    Solver.Session session = solver.get();
    for (double trial = 2 * lambda; trial < lambda / LOWEST; trial *= 4) {
      Solution solution = session.solve(trial);
      if (!solution.converged()) {
        break;
      }
      double[] levels = solution.last().coefficients();
      double least = threshold(penalty, gradient.apply(levels));
      if (least < 0.9 * trial) {
        // If the levels fit exactly, what is left of the gradient is rounding.
        return new PathStart(levels, least > Math.sqrt(ROUNDING) * lambda ? least : lambda);
      }
    }
    return this;
  }

  /**
   * The first λ, from the gradient and the size of the slopes at the fit of the unpenalised
   * columns.
   */
  public static double top(
      Penalty penalty, double[] gradient, double slope, Scales scales, DoubleSupplier balance) {
    // If the unpenalised columns fit exactly, what is left of the gradient is rounding.
    double lambda = slope <= ROUNDING * scales.slope() ? 1 : threshold(penalty, gradient);
    // The longer a block, the less a penalty on its differences bends the slowest of its waves.
    double longest = penalty.blocks().stream().mapToInt(block -> block.length).max().orElse(1);
    return penalty.regularizer().derivatives().isPresent()
        ? Math.max(lambda, 100 * longest * balance.getAsDouble())
        : lambda;
  }

  private static Scales scales(Problem problem) {
    return Scales.of(problem.loss(), problem.labels(), problem.offsets());
  }

  /**
   * The λ at which a strongly convex penalty bends as much as the loss does, and so about halves
   * the coefficients; 0 for any other penalty. Unlike the threshold, it does not grow with the
   * response's unit.
   */
  public static double balance(Problem problem, LinearAlgebra algebra) {
    return balance(
        problem.penalty(),
        () -> problem.design().columnSquares(problem.weights(), algebra),
        scales(problem));
  }

  public static double balance(Penalty penalty, Supplier<double[]> columnSquares, Scales scales) {
    double bend =
        penalty.blocks().stream()
            .mapToInt(block -> block.length)
            .distinct()
            .mapToDouble(size -> lastingBend(penalty.blockRegularizer(), size))
            .reduce(penalty.regularizer().curvature().lower(), Math::max);
    if (bend == 0) {
      return 0;
    }
    double[] squares = columnSquares.get();
    double typical =
        IntStream.range(0, squares.length)
            .filter(j -> penalty.factor(j) > 0)
            .mapToDouble(j -> squares[j] / penalty.factor(j))
            .average()
            .orElse(0);
    return 2 * scales.curvature() * typical / bend;
  }

  /** The mean curvature of a block's entries far out, or 0 if it fades there, as a norm's does. */
  private static double lastingBend(BlockRegularizer penalty, int size) {

    DoubleUnaryOperator bendAt =
        scale -> {
          double[][] hessian =
              penalty.hessian(Vectors.of(size, j -> scale * Math.sin(1 + 3.0 * j * j)));
          return Vectors.mean(Vectors.of(size, j -> hessian[j][j]));
        };
    double far = bendAt.applyAsDouble(1e9);
    return Math.abs(far - bendAt.applyAsDouble(1e6)) < far / 2 ? far : 0;
  }

  /** The least λ whose kink holds every gradient. If none pushes, any λ will do. */
  private static double threshold(Penalty penalty, double[] gradient) {
    double up = Math.max(MIN_KINK, penalty.regularizer().kinkAtZero(1));
    double down = Math.max(MIN_KINK, penalty.regularizer().kinkAtZero(-1));
    double lambda =
        Vectors.largest(
            Vectors.of(
                gradient.length,
                j ->
                    penalty.factor(j) == 0
                            || penalty.blockOf(j) >= 0
                            || (gradient[j] < 0 ? penalty.upper(j) <= 0 : penalty.lower(j) >= 0)
                        ? 0
                        : gradient[j] / (penalty.factor(j) * (gradient[j] < 0 ? up : down))));
    for (int[] block : penalty.blocks()) {
      lambda =
          Math.max(
              lambda,
              threshold(penalty, block, Vectors.scaled(-1, Vectors.select(gradient, block))));
    }
    return lambda > 0 ? lambda : 1;
  }

  /**
   * By bisection, the least step at which the proximal map takes a block's push to where it costs
   * nothing: to 0, or to a constant under a penalty on differences.
   */
  private static double threshold(Penalty penalty, int[] block, double[] push) {
    double least = penalty.value(block, new double[block.length]);
    double rounding = 1e-15 * (penalty.value(block, push) - least);
    double low = 0;
    double high = Vectors.norm(push) / (MIN_KINK * penalty.factor(block[0]));
    while (high - low > 1e-13 * high) {
      double middle = (low + high) / 2;
      if (penalty.value(block, penalty.prox(block, push, middle)) - least > rounding) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return high;
  }

  /**
   * Rows that tie on the loss's kink have many valid slopes, and any one choice only bounds the
   * threshold from above. Bisection finds where a fit first beats the unpenalised columns.
   */
  private static double lowered(
      Problem problem,
      double bound,
      Function<Problem, Solver.Session> solver,
      LinearAlgebra algebra) {
    double flat =
        problem.objective(0, problem.start(), problem.predictions(problem.start(), algebra));
    Solver.Session session = solver.apply(problem);
    DoublePredicate gains =
        lambda -> session.solve(lambda).last().objective() < flat - 1e-7 * Math.abs(flat);
    // Exactly at the threshold a whole edge is optimal, so stay just above it.
    double high = bound * (1 + 1e-6);
    double low = 0.999 * bound;
    if (gains.test(low)) {
      return high;
    }
    // The bracket is sought from above, since a fit costs the more the smaller its λ is.
    do {
      if (low < LOWEST * bound) {
        return bound * (1 + 1e-6);
      }
      high = low;
      low /= 2;
    } while (!gains.test(low));
    while (high > BRACKET * low) {
      double middle = Math.sqrt(low * high);
      if (gains.test(middle)) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return Math.min(bound * (1 + 1e-6), high * 1.002);
  }
}
