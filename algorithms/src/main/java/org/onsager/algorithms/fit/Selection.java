package org.onsager.algorithms.fit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.onsager.algorithms.path.Folds;
import org.onsager.algorithms.path.PathRows;
import org.onsager.algorithms.path.PathSearch;
import org.onsager.algorithms.path.RegularizationPath;
import org.onsager.algorithms.path.Relaxation;
import org.onsager.algorithms.path.Shortcuts;
import org.onsager.algorithms.path.SingleRows;
import org.onsager.algorithms.path.TrainingSet;
import org.onsager.algorithms.tune.KFold;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;
import org.onsager.core.function.Regularizer;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Solution;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Tuner;

/**
 * Offers a design to a path for each penalty, and for each γ of a relaxed fit, and keeps the best.
 */
record Selection(Design design, Regularizer penalty, TuningOptions options) implements PathRows {
  static TunedFit among(
      Design design, List<Regularizer> penalties, Tuner tuner, TuningOptions options) {
    if (penalties.isEmpty()) {
      throw new InvalidInputException("There is no penalty to tune.");
    }
    List<TunedFit> tuned =
        penalties.stream()
            .map(penalty -> new Selection(design, penalty, options).tune(tuner))
            .toList();
    if (tuned.stream().map(fit -> fit.assessment().method().spec()).distinct().count() == 1) {
      return best(tuned);
    }
    // Risks from different methods have different biases, so all are measured by true refits.
    Tuner refits = new KFold();
    return best(tuned.stream()
            .map(
                each ->
                    each.folds().isPresent()
                        ? each
                        : new Selection(design, each.regularizer(), options).tune(refits))
            .toList())
        .because(
            "K-fold cross-validation was used, because leave-one-out is not reliable for every"
                + " penalty that is compared.");
  }

  private static TunedFit best(List<TunedFit> tuned) {
    return Collections.min(
        tuned, Comparator.comparingDouble(fit -> fit.assessment().risk(fit.best()).badness()));
  }

  /** The fits at each λ, with no estimate of their risk. */
  List<Fit> fits() {
    OptionalDouble gamma = design.estimator.onlyGamma();
    return fits(path(new Relaxation(penalty), gamma, 0), gamma);
  }

  private List<Fit> fits(RegularizationPath path, OptionalDouble gamma) {
    List<Supplier<Solution>> solutions = path.solutions();
    UnaryOperator<Solution> reported = design.reported(penalty, gamma);
    return IntStream.range(0, path.size())
        .mapToObj(
            k ->
                new Fit(
                    path.lambda(k), () -> reported.apply(solutions.get(k).get()), design, gamma))
        .toList();
  }

  /** A relaxed fit jumps, and whoever tightens the solver's tolerance wants every fit exact. */
  private RegularizationPath path(Relaxation relaxation, OptionalDouble gamma, double tolerance) {
    Estimator estimator = design.estimator;
    Shortcuts shortcuts =
        design
            .inMemory()
            .filter(
                all ->
                    gamma.isEmpty()
                        && estimator.control().tolerance() >= Control.DEFAULT.tolerance())
            .map(
                all ->
                    Shortcuts.of(
                        tolerance, (double) all.rows().rows() * all.standardization().size()))
            .orElse(Shortcuts.NONE);
    return new RegularizationPath(
        new RegularizationPath.Task(this, relaxation, gamma, estimator.metric(options), shortcuts),
        options.lambdas());
  }

  /** The best of the values of γ, if fits are relaxed. Below 1 there may be no fit at all. */
  private TunedFit tune(Tuner tuner) {
    Relaxation relaxation = new Relaxation(penalty);
    List<Double> gammas = design.estimator.gammas();
    List<TunedFit> tuned = new ArrayList<>();
    for (OptionalDouble gamma :
        gammas.isEmpty()
            ? List.of(OptionalDouble.empty())
            : gammas.stream().map(OptionalDouble::of).toList()) {
      try {
        tuned.add(tune(path(relaxation, gamma, tuner.tolerance()), gamma, tuner));
      } catch (NoAnswerException e) {
        if (tuned.isEmpty()) {
          throw e;
        }
      }
    }
    return best(tuned);
  }

  private TunedFit tune(RegularizationPath path, OptionalDouble gamma, Tuner tuner) {
    PathSearch found = PathSearch.of(path, tuner, options.oneStandardError());
    List<Fit> fits = fits(path, gamma);
    Optional<Folds> folds = path.foldsUsed();
    TunedFit tuned =
        new TunedFit(
            penalty,
            fits,
            found.assessment(),
            folds.stream().mapToInt(Folds::count).findFirst(),
            found.best(),
            found.near(),
            found.chosen(),
            notices(fits, found),
            path.heldOut(found.chosen())
                .map(
                    links ->
                        folds.orElse(null) instanceof RowFolds dealt
                            ? new HeldOut(dealt.sampled(), links)
                            : HeldOut.of(design.inMemory().orElseThrow().rows(), links, false)));
    OptionalInt sampled = path.sampled();
    path.close();
    return sampled.isEmpty()
        ? tuned
        : tuned.because(
            "Leave-one-out was used, with its correction to the training error from a sample of "
                + sampled.getAsInt()
                + " rows.");
  }

  private List<String> notices(List<Fit> fits, PathSearch found) {
    List<String> notices = new ArrayList<>();
    int best = found.best();
    long missing = found.assessment().risks().stream().filter(Optional::isEmpty).count();
    // A relaxed path ends where its refits have no optimum, as a matter of course.
    if (missing > 0 && fits.get(0).gamma().orElse(1) == 1) {
      notices.add(
          missing
              + " of "
              + fits.size()
              + " values of lambda were left out of the choice, because a fit there did not"
              + " converge.");
    }
    if (fits.size() > 1 && best == fits.size() - 1 && fits.get(best).lambda() > 0) {
      notices.add(
          "The risk is least at the smallest lambda tried, so these data may need less of a"
              + " penalty, or none.");
    } else if (fits.size() > 1 && best == 0 && !options.lambdas().isEmpty()) {
      notices.add("The risk is least at the largest lambda tried, so a larger one may do better.");
    }
    return List.copyOf(notices);
  }

  @Override
  public long rows() {
    return design.rows();
  }

  @Override
  public int columns() {
    return design.standardization().width();
  }

  @Override
  public int outputs() {
    return design.inMemory().map(all -> design.estimator.criterion().outputs(all.rows())).orElse(1);
  }

  @Override
  public <T> T onAllRows(Function<TrainingSet, T> work) {
    return design.onAllRows(work);
  }

  @Override
  public Resampling resampling() {
    return design.resampling(options);
  }

  @Override
  public Folds folds(Resampling resampling) {
    return design.folds(resampling, options.seed());
  }

  @Override
  public Optional<SingleRows> singleRows(Shortcuts shortcuts) {
    // Folds or a metric that cannot work are refused before any fit.
    Shortcuts allowed = resampling() instanceof Resampling.Groups ? Shortcuts.NONE : shortcuts;
    return design
        .inMemory()
        .map(all -> all.singleRows(penalty, design.estimator.metric(options), allowed));
  }

  @Override
  public void progress(double share) {
    options.progress().run();
    options.share().accept(share);
  }
}
