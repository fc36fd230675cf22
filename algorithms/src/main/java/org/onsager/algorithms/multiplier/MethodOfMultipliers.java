package org.onsager.algorithms.multiplier;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.onsager.algorithms.newton.PathTrend;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.function.Loss;
import org.onsager.core.function.PiecewiseQuadraticLoss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Optimality;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Scales;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;

/**
 * The rounds of the proximal method of multipliers. Each minimises a {@link Lagrangian}, takes its
 * slopes as the next multipliers, and raises the penalty parameter of the envelopes. A low one
 * finds the right kinks in few steps; a high one then converges in few rounds. Each solve starts
 * where the last one ended.
 */
public final class MethodOfMultipliers implements Solver.Session {
  private static final int ITERATION_LIMIT = 3000;
  private static final int MAX_STEPS_PER_ROUND = 50;
  private static final int IDLE_LIMIT = 200;
  private static final double PENALTY_GROWTH = 4;

  /** A round keeps the rows within so many times the last one's move of a kink. */
  private static final double REACH = 3;

  /** A loss that bends so many times more than is typical of it is all but kinked. */
  private static final double STIFF = 100;

  /** On fewer rows, leaving some out saves nothing. */
  private static final int MIN_SCREENED = 500;

  /** With more rows astray than this share of those that were kept, a round starts over. */
  private static final double MAX_STRAYS = 0.2;

  /** Rounds past convergence, in which a coefficient that is all but 0 can show whether it is. */
  private static final int EXTRA_ROUNDS = 6;

  private final Problem problem;
  private final Control control;
  private final Spec name;
  private final LinearAlgebra algebra;
  private final Optimality optimality;
  private final double rootWeight;
  private final boolean kinked;
  private final WorkingSet workingSet;

  /**
   * The last point at which the true penalty has the slopes below; exactly zero off its support.
   */
  private double[] answer;

  private double[] coefficients;
  private double[] duals;
  private double[] penaltySlopes;
  private boolean warm;
  private final PathTrend trend = new PathTrend(false, 1);

  /** How far the last round moved a typical prediction, and how far the first of its solve did. */
  private double move;

  private double firstMove = Double.POSITIVE_INFINITY;

  public MethodOfMultipliers(Problem problem, Control control, Spec name, LinearAlgebra algebra) {
    this.problem = problem;
    this.control = control;
    this.name = name;
    this.algebra = algebra;
    this.optimality = new Optimality(problem, algebra);
    this.rootWeight = Math.sqrt(Vectors.sum(problem.weights()));
    this.kinked = isKinked(problem);
    this.workingSet = new WorkingSet(problem);
    this.coefficients = problem.start();
    this.answer = coefficients;
    this.duals = new double[problem.rows()];
    this.penaltySlopes = new double[problem.columns()];
  }

  /**
   * Whether the loss has a kink, or bends so sharply for the labels' scale that it might as well.
   */
  public static boolean isKinked(Problem problem) {
    Loss loss = problem.loss();
    return loss.derivatives().isEmpty()
        || (loss instanceof PiecewiseQuadraticLoss
            && loss.curvature().upper()
                > STIFF * Scales.of(loss, problem.labels(), problem.offsets()).curvature());
  }

  @Override
  public Solution solve(double lambda) {
    trend.at(lambda).ifPresent(guess -> coefficients = guess);
    move = firstMove;
    Solution solution = iterate(lambda);
    trend.add(lambda, answer);
    return solution;
  }

  private Solution iterate(double lambda) {
    double penaltyParameter = warm ? 10 : 1;
    double target = 1e-2;
    double best = Double.POSITIVE_INFINITY;
    int idle = 0;
    int iterations = 0;
    int extraRounds = 0;
    Solution reached = null;
    if (workingSet.isSelective()) {
      workingSet.reset(answer, algebra);
      widen(lambda);
    }
    while (true) {
      int left = control.maxIterations().orElse(ITERATION_LIMIT) - iterations;
      int steps =
          round(
              lambda,
              Math.min(penaltyParameter, maxPenaltyParameter(best)),
              target,
              Math.min(left, MAX_STEPS_PER_ROUND));
      firstMove = iterations == 0 ? move : firstMove;
      iterations += Math.max(1, steps);
      warm = true;
      Candidate candidate = optimality.judge(lambda, answer, duals);
      double residual = candidate.optimality();
      idle = residual < 0.95 * best ? 0 : idle + 1;
      best = Math.min(best, residual);
      Optional<Solution.Status> verdict =
          control.verdict(iterations, candidate.coefficients(), residual, ITERATION_LIMIT);
      if (verdict.isPresent() || idle > IDLE_LIMIT) {
        Solution solution =
            new Solution(verdict.orElse(Solution.Status.STALLED), candidate, iterations, name);
        if (!solution.converged()) {
          return reached == null ? solution : reached;
        }
        reached = solution;
      }
      if (reached != null
          && (extraRounds++ == EXTRA_ROUNDS
              || iterations >= control.maxIterations().orElse(ITERATION_LIMIT)
              || !hasDoubtfulZero(lambda, residual))) {
        return reached;
      }
      int before = workingSet.columns().length;
      if (workingSet.isSelective()) {
        widen(lambda);
      }
      if (workingSet.columns().length <= before + before / 10) {
        target = Math.max(control.tolerance() / 10, Math.min(target / 3, residual / 30));
        penaltyParameter *= steps < MAX_STEPS_PER_ROUND / 2 ? PENALTY_GROWTH : 1;
      }
    }
  }

  /**
   * A slope is a difference of predictions times the penalty parameter, which magnifies rounding.
   * For a fine tolerance the parameter finds the kinks first, and comes down with the residual.
   */
  private double maxPenaltyParameter(double residual) {
    Scales scales = optimality.scales();
    double resolution = Math.max(control.tolerance(), Math.min(1e-8, residual / 10));
    return Math.min(
        1e5,
        Math.max(10, 1e13 * resolution / (1 + Math.abs(scales.centre()) / scales.prediction())));
  }

  /** Whether a coefficient is nearer to the penalty's kink at 0 than this residual can resolve. */
  private boolean hasDoubtfulZero(double lambda, double residual) {
    Regularizer regularizer = problem.penalty().regularizer();
    double resolution =
        Math.min(1e-5, 1e3 * residual) * optimality.scales().prediction() * rootWeight;
    return residual > control.tolerance() / 1e3
        && lambda > 0
        && regularizer.derivatives().isEmpty()
        && IntStream.range(0, answer.length)
            .anyMatch(
                j ->
                    answer[j] != 0
                        && problem.penalty().factor(j) > 0
                        && Math.abs(answer[j]) * optimality.columnNorms()[j] < resolution);
  }

  /**
   * A newcomer's multiplier is the slope of the penalty that comes nearest to balancing its
   * gradient.
   */
  private void widen(double lambda) {
    double[] gradient = problem.gradient(duals, algebra);
    double[] excess =
        Vectors.of(gradient.length, j -> problem.penalty().prox(j, -gradient[j], lambda));
    int[] present = workingSet.columns();
    penaltySlopes =
        Vectors.of(
            gradient.length,
            j ->
                Arrays.binarySearch(present, j) >= 0 ? penaltySlopes[j] : -gradient[j] - excess[j]);
    workingSet.grow(
        Vectors.of(gradient.length, j -> Math.abs(excess[j]) / optimality.columnNorms()[j]),
        algebra);
  }

  /** Minimises one Lagrangian, takes its point and slopes, and says how many steps that took. */
  private int round(double lambda, double penaltyParameter, double target, int mostSteps) {
    double curvature =
        dualNorm(Vectors.norm(duals, problem.weights()))
            / (rootWeight * optimality.scales().prediction());
    double step = 1 / (penaltyParameter * curvature);
    int[] columns = workingSet.columns();
    double[] norms = Vectors.select(optimality.columnNorms(), columns);
    double[] squares = Vectors.product(norms, norms);
    Problem part = workingSet.problem();
    Term penalty =
        Term.penalty(
            part.penalty(),
            lambda,
            Vectors.of(squares.length, j -> step / squares[j]),
            Vectors.select(penaltySlopes, columns));
    double[] anchors = Vectors.scaled(curvature * Math.max(1e-2 / penaltyParameter, 1e-7), squares);
    double[] origin = Vectors.select(coefficients, columns);
    double[] first = part.predictions(origin, algebra);
    double[] start = origin;
    double[] before = first;
    double radius =
        part.rows() < MIN_SCREENED || !kinked
            ? Double.POSITIVE_INFINITY
            : REACH * Math.max(move, step * curvature * 1e-3 * optimality.scales().prediction());
    for (int steps = 0; ; radius *= 2) {
      NearRows rows = new NearRows(part, step, duals, before, radius, algebra);
      Lagrangian lagrangian =
          new Lagrangian(rows, kinked, penalty, anchors, origin, start, algebra);
      int taken = minimize(lagrangian, rows, norms, target, mostSteps);
      Lagrangian.State state = lagrangian.state();
      double[] after =
          rows.problem().rows() == part.rows()
              ? state.predictions()
              : part.predictions(state.coefficients(), algebra);
      double strays = rows.strays(before, after, radius);
      if (strays == 0) {
        move = Vectors.norm(Vectors.plus(after, -1, first), problem.weights()) / rootWeight;
        coefficients = workingSet.spread(state.coefficients());
        answer = workingSet.spread(state.penalty().support());
        duals = rows.slopes(state.loss().slopes());
        penaltySlopes = workingSet.spread(state.penalty().slopes());
        return Math.min(mostSteps, steps + taken);
      }
      if (strays <= MAX_STRAYS) {
        steps += taken;
        start = state.coefficients();
        before = after;
      } else {
        radius *= 2;
      }
    }
  }

  /** The size of the duals, which sets the unit of force: with a weak penalty they are small. */
  private double dualNorm(double measured) {
    double typical = optimality.scales().slope() * rootWeight;
    return warm ? Math.max(measured, 1e-4 * typical) : typical;
  }

  private int minimize(
      Lagrangian lagrangian, NearRows rows, double[] norms, double target, int mostSteps) {
    for (int steps = 0; ; steps++) {
      Cancellation.check();
      double[] gradient = lagrangian.gradient();
      double size = Vectors.largest(Vectors.of(norms.length, j -> gradient[j] / norms[j]));
      boolean done =
          steps > 0 && size <= target * dualNorm(rows.norm(lagrangian.state().loss().slopes()));
      if (done || steps == mostSteps || !lagrangian.step(gradient)) {
        return steps;
      }
    }
  }
}
