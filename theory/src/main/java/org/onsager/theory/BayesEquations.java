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
import org.onsager.theory.fixed.BayesIteration;

/**
 * The error of the posterior mean under the true prior and teacher, as far as message passing
 * attains it. Where there is one fixed point, no estimator does better. Immutable and thread-safe.
 */
public final class BayesEquations {
  /** The relative mse of the start near the signal. */
  private static final double NEAR = 1e-11;

  private final Ensemble ensemble;
  private final Teacher teacher;
  private final Prior prior;
  private final double rho;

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
  }

  /**
   * The fixed point that an uninformed start reaches. Its note says if a start near the signal
   * finds a better one.
   */
  public Forecast solve(double alpha) {
    BayesBlocks blocks = new BayesBlocks(ensemble, teacher, prior, alpha);
    BayesIteration iteration = new BayesIteration(blocks, rho);
    Optional<Clusters> clusters = teacher.clusters();
    if (clusters.isPresent()) {
      return ofClusters(clusters.get(), blocks, iteration);
    }
    Optional<BayesIteration.Step> reached = iteration.from(blocks.ignorance());
    if (reached.isEmpty()) {
      return Forecast.none(
          alpha, Double.NaN, "The Bayes-optimal state evolution did not converge.");
    }
    BayesIteration.Step step = reached.get();
    Optional<Fields> fields = step.exact() ? Optional.empty() : Optional.of(fields(blocks, step));
    Forecast forecast = forecast(alpha, observables(blocks, step), fields, Optional.empty());
    if (step.exact()) {
      return forecast.get(Observable.MSE) == 0
          ? forecast.withRemark("The signal is recovered exactly.")
          : forecast;
    }
    return iteration
        .from(blocks.near(NEAR))
        .filter(other -> other.signal().mse() < 0.999 * step.signal().mse())
        .map(
            other ->
                forecast.withRemark(
                    "A start near the signal finds a better fixed point, with an mse of "
                        + Numbers.rounded(overlaps(blocks, other).mse(), 4)
                        + ". The true posterior mean may reach it, though message passing does"
                        + " not."))
        .orElse(forecast);
  }

  /**
   * The forecast at the smallest α at which the mse, the angle or the test error falls to a target.
   */
  public Forecast smallestAlpha(Observable error, double target) {
    return AlphaSearch.smallest(ensemble, this::solve, Double.NaN, error, target);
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

  /** Σ yᵢaᵢ holds all that the rows say: the signal, in noise of the precision α·gain/4. */
  private Forecast ofClusters(Clusters clusters, BayesBlocks blocks, BayesIteration iteration) {
    Spectrum spectrum = blocks.spectrum();
    if (!AmpEvolution.isMarchenkoPastur(spectrum)) {
      throw new InvalidInputException(
          "For the teacher '%s' the posterior mean is known only on independent normal rows, which '%s' does not have."
              .formatted(teacher.spec(), ensemble.spec()));
    }
    BayesIteration.Step step =
        iteration.at(new BayesBlocks.Belief(spectrum.alpha() * spectrum.gain() / 4, 0));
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
