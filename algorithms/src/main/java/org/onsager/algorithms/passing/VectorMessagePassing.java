package org.onsager.algorithms.passing;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import org.onsager.core.linear.Factored;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Optimality;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;

/**
 * GVAMP: the signal x and the output z each pass through their proximal map, then both through the
 * linear block, and every block replies with what it added. At any fixed point x minimises the
 * objective. For a quadratic loss the output side's reply is constant, and this is VAMP.
 */
public final class VectorMessagePassing implements Solver.Session {
  /** The iteration limit is as many as this much work allows, within bounds. */
  private static final double WORK_LIMIT = 3e9;

  private static final int PLAIN_LIMIT = 1000;
  private static final int PATIENCE = 8;

  /**
   * With random singular vectors the adaptive iteration is the faster, though its start can be
   * slow.
   */
  private static final int LONG_PATIENCE = 40;

  /** A rate is measured over so many steps, or until the disagreement has fallen by this factor. */
  private static final int RATE_STEPS = 100;

  private static final double RATE_RANGE = 1e-8;

  private final Problem problem;
  private final boolean safeguarded;
  private final Control control;
  private final Spec name;
  private final LinearAlgebra algebra;
  private final Optimality optimality;
  private final LinearBlock block;
  private final double meanEigenvalue;

  /**
   * Decomposes the matrix, once for every λ.
   *
   * @param safeguarded false for the plain iteration that state evolution describes
   */
  public VectorMessagePassing(
      Problem problem, boolean safeguarded, Control control, Spec name, LinearAlgebra algebra) {
    this.problem = problem;
    this.safeguarded = safeguarded;
    this.control = control;
    this.name = name;
    this.algebra = algebra;
    this.optimality = new Optimality(problem, algebra);
    this.block = linearBlock();
    this.meanEigenvalue =
        Math.max(Double.MIN_NORMAL, Vectors.sum(block.eigenvalues()) / problem.columns());
  }

  /** Whether the operator's own singular basis serves, so that nothing need be decomposed. */
  public static boolean hasBasis(Problem problem) {
    return problem.design() instanceof Factored
        && Arrays.stream(problem.weights()).allMatch(weight -> weight == problem.weights()[0]);
  }

  private LinearBlock linearBlock() {
    double[] norms = optimality.columnNorms();
    double[] units = safeguarded ? Vectors.product(norms, norms) : Vectors.filled(norms.length, 1);
    return LinearBlock.of(problem, units, algebra);
  }

  @Override
  public Solution solve(double lambda) {
    Start.Natural natural =
        new Start.Natural(problem, optimality.scales(), block.units(), meanEigenvalue);
    Exchange exchange = exchange(lambda, safeguarded ? natural : new Start.Plain(problem));
    List<Side> sides = exchange.sides();
    Safeguard safeguard =
        new Safeguard(
            sides,
            Arrays.copyOf(natural.precisions(), sides.size()),
            hasBasis(problem) ? LONG_PATIENCE : PATIENCE);
    int limit =
        safeguarded
            ? (int)
                Math.max(3000, Math.min(300_000, WORK_LIMIT / problem.rows() / problem.columns()))
            : PLAIN_LIMIT;
    ConvergenceCheck check =
        new ConvergenceCheck(problem, optimality, control, name, lambda, limit);
    for (int iteration = 1; ; iteration++) {
      double disagreement = exchange.consult();
      if (safeguarded
          && !Double.isFinite(disagreement)
          && safeguard.intervene(disagreement)
          && iteration < limit) {
        continue;
      }
      Optional<Solution> solution =
          check.decide(
              iteration,
              exchange.estimate(),
              exchange::duals,
              safeguarded ? Math.min(disagreement, 1e20) : disagreement);
      if (solution.isPresent()) {
        return solution.get();
      }
      if (!(safeguarded && safeguard.intervene(disagreement))) {
        exchange.advance();
      }
    }
  }

  private Exchange exchange(double lambda, Start start) {
    SplittableRandom random = new SplittableRandom(control.seed());
    double[] units = block.units();
    Side signal =
        new Side(
            Denoiser.ofPenalty(problem.penalty(), lambda, units),
            units,
            start.leastSlope(),
            start.signal(lambda, random),
            algebra);
    Output output =
        problem.loss().curvature().isConstant() && problem.loss().derivatives().isPresent()
            ? Output.Constant.of(problem, block)
            : new Output.Denoised(
                new Side(
                    Denoiser.ofLoss(problem, algebra),
                    problem.weights(),
                    start.leastSlope(),
                    start.output(lambda, random),
                    algebra),
                block);
    double predictionNorm =
        optimality.scales().prediction() * Math.sqrt(Vectors.sum(problem.weights()));
    return new Exchange(problem, block, signal, output, meanEigenvalue, predictionNorm);
  }

  /** The precisions Q₁, Q₂, P₁ and P₂. */
  public record Precisions(double toSignal, double fromSignal, double toOutput, double fromOutput)
      implements Serializable {}

  /**
   * Runs the undamped iteration from near an optimum, with its precisions held, and measures the
   * factor by which a step shrinks the blocks' disagreement: the geometric mean over the later half
   * of the steps.
   *
   * @param mayGoOn asked before each step
   */
  public double rate(double lambda, Candidate optimum, Precisions held, BooleanSupplier mayGoOn) {
    Exchange exchange =
        exchange(
            lambda, new Start.Near(problem, optimum, held.toSignal(), held.toOutput(), algebra));
    List<Side> sides = exchange.sides();
    sides.get(0).hold(held.fromSignal());
    sides.stream().skip(1).forEach(side -> side.hold(held.fromOutput()));
    List<Double> gaps = new ArrayList<>(List.of(exchange.consult()));
    while (gaps.size() <= RATE_STEPS && mayGoOn.getAsBoolean()) {
      exchange.advance();
      double gap = exchange.consult();
      if (gap < RATE_RANGE * gaps.get(0)) {
        break;
      }
      gaps.add(gap);
    }
    int last = gaps.size() - 1;
    int first = last / 2;
    return last == 0 ? 0 : Math.pow(gaps.get(last) / gaps.get(first), 1.0 / (last - first));
  }
}
