package org.onsager.algorithms.passing;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Problem;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Prior;
import org.onsager.core.teacher.Teacher;

/**
 * GVAMP with the posterior mean under the true prior and teacher in place of each proximal map.
 * With normal noise the output's reply is constant, and this is VAMP.
 */
public final class BayesPassing {
  /** A smaller posterior variance, as a share of ρ, is exact recovery. */
  private static final double EXACT = 1e-15;

  /** The first message's precision times ρ, and the noise that every label has over ρ_z. */
  private static final double NEGLIGIBLE = 1e-10;

  /** A step this small beside the posterior's own spread ends the iteration. */
  private static final double TOLERANCE = 1e-4;

  /** An estimate this small beside that spread is zero. */
  private static final double FADED = 1e-7;

  private static final double FIRST_WEIGHT = 0.8;
  private static final double LEAST_WEIGHT = 0.1;
  private static final int PATIENCE = 25;

  private final Exchange exchange;
  private final Side signal;
  private final double[] variances;
  private final double rho;

  /**
   * An estimate.
   *
   * @param uncertainty the mean posterior variance, weighted by the columns' variances
   */
  public record Belief(double[] mean, double uncertainty) {}

  /**
   * Starts from no knowledge. Of the problem, only the matrix and the labels are read.
   *
   * @param variances of the columns, all positive and with a mean of about 1
   * @param gain see {@link org.onsager.core.teacher.Spectrum#gain}
   */
  public BayesPassing(
      Problem problem,
      Teacher teacher,
      Prior prior,
      double[] variances,
      double gain,
      long seed,
      LinearAlgebra algebra) {
    this.variances = variances;
    this.rho = prior.secondMoment();
    this.signal =
        new Side(
            PosteriorMeans.ofSignal(prior.components(), variances),
            variances,
            NEGLIGIBLE / 100,
            new Start.Message(new double[variances.length], NEGLIGIBLE / rho),
            algebra);
    LinearBlock block = LinearBlock.of(problem, variances, algebra);
    this.exchange =
        new Exchange(
            problem,
            block,
            signal,
            output(problem, teacher, block, rho * gain, seed, algebra),
            1,
            1);
    var unused = exchange.consult();
  }

  /** The variance of the teacher's noise, if that is one centred normal. */
  public static OptionalDouble normalNoise(Teacher teacher) {
    List<Component> parts =
        teacher.additiveNoise().orElse(List.of()).stream()
            .filter(part -> part.weight() > 0)
            .toList();
    return parts.size() == 1 && parts.get(0).mean() == 0
        ? OptionalDouble.of(parts.get(0).variance())
        : OptionalDouble.empty();
  }

  private static Output output(
      Problem problem,
      Teacher teacher,
      LinearBlock block,
      double truthVariance,
      long seed,
      LinearAlgebra algebra) {
    OptionalDouble noise = normalNoise(teacher);
    if (noise.isPresent()) {
      double precision = 1 / Math.max(noise.getAsDouble(), EXACT * truthVariance / 1000);
      return new Output.Constant(
          precision, block.prepare(Vectors.scaled(precision, problem.labels())));
    }
    // A faint random field breaks any symmetry of the teacher. The bound on the slope counts at
    // least one row as informative, or else an estimate that fits them all would be forgotten.
    double[] field =
        Vectors.scaled(
            1e-4 / Math.sqrt(truthVariance),
            Vectors.gaussian(problem.rows(), new SplittableRandom(seed)));
    return new Output.Denoised(
        new Side(
            PosteriorMeans.ofOutput(teacher, problem.labels(), truthVariance),
            problem.weights(),
            1.0 / (problem.rows() + 100),
            new Start.Message(field, 1 / truthVariance),
            algebra),
        block);
  }

  /**
   * The posterior mean of a signal that is seen directly, in noise of the variances
   * 1/(precision·ω).
   */
  public static double[] denoise(
      Prior prior, double[] points, double precision, double[] variances) {
    double[] means = new double[points.length];
    PosteriorMeans.ofSignal(prior.components(), variances)
        .of(0, points.length)
        .apply(points, 1 / precision, means, new double[points.length]);
    return means;
  }

  private boolean isExact() {
    return signal.susceptibility() < EXACT * rho;
  }

  /** One iteration, as state evolution describes it; exact recovery stays. */
  public Belief step() {
    if (!isExact()) {
      exchange.advance();
      var unused = exchange.consult();
    }
    return new Belief(signal.estimate(), signal.susceptibility());
  }

  /**
   * Iterates to a fixed point, with damping that grows whenever the steps stop shrinking.
   *
   * @param mayGoOn asked before each step
   */
  public Optional<Belief> solve(int mostIterations, BooleanSupplier mayGoOn) {
    Belief belief = step();
    double weight = FIRST_WEIGHT;
    double shortest = Double.POSITIVE_INFINITY;
    double largest = 0;
    for (int iteration = 1, gained = 1;
        iteration < mostIterations && mayGoOn.getAsBoolean();
        iteration++) {
      Cancellation.check();
      for (Side side : exchange.sides()) {
        side.damp(weight);
      }
      Belief next = step();
      double move =
          Vectors.norm(Vectors.plus(next.mean(), -1, belief.mean()), variances)
              / (weight * Math.sqrt(variances.length));
      double spread = Math.sqrt(next.uncertainty());
      if (!Double.isFinite(move + spread)) {
        break;
      }
      // Under even labels the estimate starts faint, and has not settled while it grows or fades.
      double size = Vectors.norm(next.mean(), variances) / Math.sqrt(variances.length);
      if (isExact()
          || (move < TOLERANCE * spread
              && (move < 10 * TOLERANCE * size || size < FADED * spread))) {
        return Optional.of(next);
      }
      // Steps that lengthen with a growing estimate are no oscillation.
      if (move < shortest || size > 1.05 * largest) {
        largest = Math.max(largest, size);
        shortest = move;
        gained = iteration;
      } else if (iteration > gained + PATIENCE) {
        weight = Math.max(LEAST_WEIGHT, 0.6 * weight);
        gained = iteration;
      }
      belief = next;
    }
    return Optional.empty();
  }
}
