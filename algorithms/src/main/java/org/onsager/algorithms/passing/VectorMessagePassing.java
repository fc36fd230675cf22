package org.onsager.algorithms.passing;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.Factored;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Optimality;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Scales;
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

  private static final int PATIENCE = 8;

  /**
   * With random singular vectors the adaptive iteration is the faster, though its start can be
   * slow.
   */
  private static final int LONG_PATIENCE = 40;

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
    if (hasBasis(problem)) {
      return new FactoredBlock((Factored) problem.design(), problem.weights()[0], algebra);
    }
    double[] norms = optimality.columnNorms();
    double[] units = safeguarded ? Vectors.product(norms, norms) : Vectors.filled(norms.length, 1);
    return new GramBlock(problem.design().toMatrix(algebra), problem.weights(), units, algebra);
  }

  @Override
  public Solution solve(double lambda) {
    SplittableRandom random = new SplittableRandom(control.seed());
    Scales scales = optimality.scales();
    double predictionNorm = scales.prediction() * Math.sqrt(Vectors.sum(problem.weights()));
    double[] natural = {scales.curvature() * meanEigenvalue, scales.curvature()};
    Side signal = signalSide(lambda, natural[0], predictionNorm, random);
    boolean quadratic =
        problem.loss().curvature().isConstant() && problem.loss().derivatives().isPresent();
    Side output = quadratic ? null : outputSide(lambda, natural[1], random);
    double outputPrecision = problem.loss().curvature().lower();
    double[] prepared = output == null ? block.prepare(constantField()) : new double[0];
    List<Side> sides = output == null ? List.of(signal) : List.of(signal, output);
    Safeguard safeguard =
        new Safeguard(
            sides,
            Arrays.copyOf(natural, sides.size()),
            hasBasis(problem) ? LONG_PATIENCE : PATIENCE);
    int limit =
        (int)
            Math.max(
                safeguarded ? 3000 : 1000,
                Math.min(
                    safeguarded ? 300_000 : 0, WORK_LIMIT / problem.rows() / problem.columns()));
    Referee referee = new Referee(problem, optimality, control, name, lambda, limit);
    for (int iteration = 1; ; iteration++) {
      sides.forEach(Side::denoise);
      if (output != null) {
        outputPrecision = output.replyPrecision();
        prepared = block.prepare(output.replyField());
      }
      LinearBlock.Estimate linear =
          block.solve(signal.replyPrecision(), signal.replyField(), outputPrecision, prepared);
      double[] linearOutput = output == null ? new double[0] : linear.output().get();
      double disagreement =
          (Math.sqrt(meanEigenvalue) * signal.distance(linear.signal())
                  + (output == null ? 0 : output.distance(linearOutput)))
              / predictionNorm;
      if (safeguarded
          && !Double.isFinite(disagreement)
          && safeguard.intervene(disagreement)
          && iteration < limit) {
        continue;
      }
      Optional<Solution> solution =
          referee.decide(
              iteration,
              signal.estimate(),
              () -> output == null ? new double[0] : output.state().dual(),
              safeguarded ? Math.min(disagreement, 1e20) : disagreement);
      if (solution.isPresent()) {
        return solution.get();
      }
      if (!(safeguarded && safeguard.intervene(disagreement))) {
        Precisions reply = linearPrecisions(signal.replyPrecision(), outputPrecision);
        signal.receive(linear.signal(), reply.signal());
        if (output != null) {
          output.receive(linearOutput, reply.output());
        }
      }
    }
  }

  private record Precisions(double signal, double output) {}

  /** 1/χ − Q₂ and 1/χ − P₂, each as a ratio of positive sums, so that neither cancels. */
  private Precisions linearPrecisions(double signalPrecision, double outputPrecision) {
    double[] eigenvalues = block.eigenvalues();
    double resolvent = 0;
    double weighted = 0;
    for (double eigenvalue : eigenvalues) {
      double inverse = 1 / (signalPrecision + outputPrecision * eigenvalue);
      resolvent += inverse;
      weighted += eigenvalue * inverse;
    }
    return new Precisions(
        outputPrecision
            * weighted
            / (resolvent + (problem.columns() - eigenvalues.length) / signalPrecision),
        (signalPrecision * resolvent + (problem.rows() - eigenvalues.length)) / weighted);
  }

  /** A quadratic loss always replies with the field −g′ at A x = 0. */
  private double[] constantField() {
    Loss.Derivatives derivatives = problem.loss().derivatives().orElseThrow();
    return Vectors.of(
        problem.rows(), i -> -derivatives.first(problem.offsets()[i], problem.labels()[i]));
  }

  /** Fields start at random, since zero fields would give the lasso a mean slope of 0. */
  private Side signalSide(
      double lambda, double natural, double predictionNorm, RandomGenerator random) {
    double[] units = block.units();
    double precision = safeguarded ? natural : 1;
    double spread =
        safeguarded ? natural * predictionNorm / Math.sqrt(meanEigenvalue * units.length) : 1;
    double[] field =
        Vectors.of(
            units.length,
            j ->
                safeguarded
                    ? precision * problem.start()[j]
                        + Math.hypot(spread, Math.min(10 * spread, lambda / Math.sqrt(units[j])))
                            / Math.sqrt(units[j])
                            * random.nextGaussian()
                    : Math.hypot(1, lambda) * random.nextGaussian());
    Side.Denoiser denoiser =
        (points, step, estimates, slopes) ->
            problem
                .penalty()
                .prox(
                    points,
                    Vectors.of(units.length, j -> lambda * step / units[j]),
                    estimates,
                    slopes);
    return new Side(denoiser, units, leastSlope(), field, precision);
  }

  private Side outputSide(double lambda, double natural, RandomGenerator random) {
    double[] offsets = problem.offsets();
    Scales scales = optimality.scales();
    double[] field =
        Vectors.of(
            offsets.length,
            i ->
                safeguarded
                    ? natural * (scales.centre() + scales.prediction() * random.nextGaussian())
                    : Math.hypot(1, lambda) * random.nextGaussian());
    Side.Denoiser denoiser =
        (points, step, estimates, slopes) -> {
          problem
              .loss()
              .prox(
                  Vectors.plus(points, 1, offsets),
                  Vectors.filled(offsets.length, step),
                  problem.labels(),
                  estimates,
                  slopes);
          algebra.addScaled(-1, offsets, estimates);
        };
    return new Side(denoiser, problem.weights(), leastSlope(), field, safeguarded ? natural : 1);
  }

  private double leastSlope() {
    return safeguarded ? 1e-5 : 1e-9;
  }
}
