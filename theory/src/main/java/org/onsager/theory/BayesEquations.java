package org.onsager.theory;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.expectation.Degeneracy;
import org.onsager.core.expectation.TestError;
import org.onsager.core.teacher.Clusters;
import org.onsager.core.teacher.ColumnVariances;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Overlaps;
import org.onsager.core.teacher.Prior;
import org.onsager.core.teacher.Spectrum;
import org.onsager.core.teacher.Teacher;
import org.onsager.theory.block.BayesBlocks;
import org.onsager.theory.block.Columns;
import org.onsager.theory.block.FreeEntropy;
import org.onsager.theory.fixed.BayesBranches;
import org.onsager.theory.fixed.BayesCurve;
import org.onsager.theory.fixed.BayesIteration;

/**
 * The error of the posterior mean under the true prior and teacher, and how much of it message
 * passing attains. Immutable and thread-safe.
 */
public final class BayesEquations {
  /** A fixed point whose mse is a larger share of another's is the same one. */
  private static final double SAME = 0.999;

  /**
   * The fixed point that message passing reaches, beside the one that the true posterior mean has.
   * A free entropy is E log p(y | A)/N in nats, and +∞ at exact recovery from noiseless real
   * labels.
   *
   * @param freeEntropy that of the point reached; NaN if there is none
   * @param optimum the fixed point of largest free entropy, which no estimator can better
   */
  public record FixedPoints(
      Forecast reached, double freeEntropy, Forecast optimum, double optimalFreeEntropy) {}

  /**
   * The values of α at which the error changes its nature, to five digits. Each is empty if there
   * is none up to α = 10,000, or if the ensemble fixes α.
   *
   * @param weak up to here message passing learns nothing
   * @param information from here the optimum is exact or, if it never is, has made its last jump
   * @param algorithmic the same for message passing
   */
  public record Thresholds(
      OptionalDouble weak, OptionalDouble information, OptionalDouble algorithmic) {}

  private final Ensemble ensemble;
  private final Teacher teacher;
  private final Prior prior;
  private final double rho;
  private final FreeEntropy potential;

  /** The equations of one synthetic problem, to be solved at any α. */
  public BayesEquations(Ensemble ensemble, Teacher teacher, Prior prior) {
    if (!ensemble.columnVariances().map(ColumnVariances::hasEvenSignal).orElse(true)) {
      throw InvalidInputException.of(
          "The estimator 'bayes' needs true coefficients that all follow the prior, which the"
              + " ensemble '%s' does not have. Give a loss and a penalty.",
          ensemble.spec());
    }
    this.ensemble = ensemble;
    this.teacher = teacher;
    this.prior = prior;
    this.rho = prior.secondMoment();
    this.potential = new FreeEntropy(ensemble, teacher, prior);
  }

  /** The fixed point that message passing reaches. Its note says if the optimum is a better one. */
  public Forecast solve(double alpha) {
    return fixedPoints(alpha).reached();
  }

  /** The fixed point that message passing reaches, and the optimum. */
  public FixedPoints fixedPoints(double alpha) {
    BayesBranches branches = new BayesBranches(potential, alpha);
    BayesBlocks blocks = branches.blocks();
    Optional<BayesIteration.Step> step = reached(branches);
    Forecast forecast = forecast(alpha, blocks, step);
    if (step.isEmpty() || teacher.clusters().isPresent()) {
      double only =
          step.map(each -> potential.ofClusters(each.belief().precision())).orElse(Double.NaN);
      return new FixedPoints(forecast, only, forecast, only);
    }
    BayesBranches.Branch first = branches.branch(step.get());
    double mse = step.get().signal().mse();
    List<BayesIteration.Step> beyond =
        step.get().exact()
            ? List.of()
            : branches.grid().stream().filter(each -> each.signal().mse() < mse).toList();
    return branches
        .best(beyond, false)
        .filter(
            other ->
                other.step().signal().mse() < SAME * mse
                    && other.freeEntropy() > first.freeEntropy())
        .map(
            other -> {
              Forecast optimum = forecast(alpha, blocks, Optional.of(other.step()));
              String remark =
                  "The optimum is a better fixed point, with an mse of "
                      + Numbers.rounded(optimum.get(Observable.MSE), 4)
                      + ", which message passing does not reach.";
              return new FixedPoints(
                  forecast.withRemark(remark), first.freeEntropy(), optimum, other.freeEntropy());
            })
        .orElseGet(
            () -> new FixedPoints(forecast, first.freeEntropy(), forecast, first.freeEntropy()));
  }

  /** The thresholds in α. They take as long to find as some tens of points. */
  public Thresholds thresholds() {
    if (ensemble.fixedAlpha().isPresent() || teacher.clusters().isPresent()) {
      return new Thresholds(OptionalDouble.empty(), OptionalDouble.empty(), OptionalDouble.empty());
    }
    BayesCurve curve = new BayesCurve(potential);
    return new Thresholds(
        threshold(curve.weak()), threshold(curve.information()), threshold(curve.algorithmic()));
  }

  private static OptionalDouble threshold(double alpha) {
    return Double.isNaN(alpha)
        ? OptionalDouble.empty()
        : OptionalDouble.of(Double.parseDouble(Numbers.rounded(alpha, 5)));
  }

  /**
   * For clusters, Σ yᵢaᵢ holds all that the rows say: the signal, in noise of the precision
   * α·gain/4.
   */
  private Optional<BayesIteration.Step> reached(BayesBranches branches) {
    BayesBlocks blocks = branches.blocks();
    if (teacher.clusters().isEmpty()) {
      // With even labels, all that an uninformed point knows is the seed that might have broken the
      // symmetry.
      return branches
          .iteration()
          .from(blocks.ignorance())
          .map(
              step ->
                  step.signal().q() < 1e-6 * rho
                          && Degeneracy.isEven(teacher, rho * blocks.spectrum().gain())
                      ? branches.iteration().at(blocks.ignorance())
                      : step);
    }
    Spectrum spectrum = blocks.spectrum();
    if (!AmpEvolution.isMarchenkoPastur(spectrum)) {
      throw new InvalidInputException(
          "For the teacher '%s' the posterior mean is known only on independent normal rows, which '%s' does not have."
              .formatted(teacher.spec(), ensemble.spec()));
    }
    return Optional.of(
        branches.iteration().at(new BayesBlocks.Belief(spectrum.alpha() * spectrum.gain() / 4, 0)));
  }

  private Forecast forecast(double alpha, BayesBlocks blocks, Optional<BayesIteration.Step> found) {
    if (found.isEmpty()) {
      return Forecast.none(
          alpha, Double.NaN, "The Bayes-optimal state evolution did not converge.");
    }
    BayesIteration.Step step = found.get();
    Optional<Clusters> clusters = teacher.clusters();
    if (clusters.isPresent()) {
      return ofClusters(clusters.get(), blocks, step);
    }
    Optional<Fields> fields = step.exact() ? Optional.empty() : Optional.of(fields(blocks, step));
    Forecast forecast = forecast(alpha, observables(blocks, step), fields, Optional.empty());
    if (step.exact() && forecast.get(Observable.MSE) == 0) {
      return forecast.withRemark("The signal is recovered exactly.");
    }
    return forecast;
  }

  /**
   * The forecast at the smallest α at which the mse, the angle or the test error falls to a target.
   */
  public Forecast smallestAlpha(Observable error, double target) {
    return AlphaSearch.smallest(
        ensemble,
        alpha -> {
          BayesBranches branches = new BayesBranches(potential, alpha);
          return forecast(alpha, branches.blocks(), reached(branches));
        },
        Double.NaN,
        error,
        target);
  }

  /** The estimates after iterations 1, 2 and so on. */
  public List<Observables> trajectory(double alpha, int iterations) {
    if (teacher.clusters().isPresent()) {
      throw InvalidInputException.of(
          "For the teacher '%s' the posterior mean takes one step, so it has no trace.",
          teacher.spec());
    }
    BayesBlocks blocks = new BayesBlocks(ensemble, teacher, prior, alpha);
    BayesIteration iteration = new BayesIteration(blocks, rho);
    return Stream.iterate(iteration.at(blocks.ignorance()), iteration::after)
        .skip(1)
        .limit(iterations)
        .map(step -> observables(blocks, step))
        .toList();
  }

  private Forecast ofClusters(Clusters clusters, BayesBlocks blocks, BayesIteration.Step step) {
    Spectrum spectrum = blocks.spectrum();
    Clusters.Boundary boundary =
        TestError.boundary(
            weighted(step), clusters.intercept() ? clusters.logOdds() : 0, 0, spectrum.gain());
    return forecast(
        spectrum.alpha(),
        Observables.ofIterate(overlaps(blocks, step), TestError.of(clusters, boundary)),
        Optional.empty(),
        Optional.of(boundary));
  }

  private static Forecast forecast(
      double alpha,
      Observables observables,
      Optional<Fields> fields,
      Optional<Clusters.Boundary> boundary) {
    OptionalDouble none = OptionalDouble.empty();
    return new Forecast(
        alpha, Double.NaN, Optional.of(observables), "", none, none, fields, boundary);
  }

  private Observables observables(BayesBlocks blocks, BayesIteration.Step step) {
    double gain = blocks.spectrum().gain();
    Overlaps weighted = weighted(step);
    return Observables.ofIterate(
        overlaps(blocks, step),
        TestError.ofPosterior(teacher, weighted, gain, gain * weighted.mse()));
  }

  private Overlaps weighted(BayesIteration.Step step) {
    return step.exact() ? new Overlaps(rho, rho, rho, 0, 1) : overlaps(step.signal());
  }

  private Overlaps overlaps(BayesBlocks blocks, BayesIteration.Step step) {
    return step.exact() && Columns.unseenShare(ensemble) == 0
        ? new Overlaps(rho, rho, rho, 0, 1 - Degeneracy.shareOfZeros(prior.components()))
        : overlaps(blocks.signal(step.belief(), 0));
  }

  /** A posterior mean has m = q = ρ − mse; the smaller of q and the mse holds the digits. */
  private Overlaps overlaps(BayesBlocks.Denoised signal) {
    double q = signal.q() < signal.mse() ? signal.q() : rho - signal.mse();
    // A column of zeros leaves its coefficient at the prior's mean.
    boolean centred =
        prior.components().stream().mapToDouble(part -> part.weight() * part.mean()).sum() == 0;
    return new Overlaps(rho, q, q, signal.mse(), 1 - (centred ? Columns.unseenShare(ensemble) : 0));
  }

  /** Two of the messages are likelihoods, and the other two include the prior's own precision. */
  private Fields fields(BayesBlocks blocks, BayesIteration.Step step) {
    BayesBlocks.Belief belief = step.belief();
    return new Fields(
        field(belief.precision(), 0),
        field(step.signal().replyPrecision(1 / belief.precision()), 1 / rho),
        field(1 / belief.variance(), 1 / (rho * blocks.spectrum().gain())),
        field(blocks.labelPrecision(belief), 0));
  }

  private static Fields.Field field(double precision, double ofPrior) {
    double learned = Math.max(0, precision - ofPrior);
    return new Fields.Field(precision, learned, learned);
  }
}
