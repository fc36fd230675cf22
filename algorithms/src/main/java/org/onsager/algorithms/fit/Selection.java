package org.onsager.algorithms.fit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.onsager.algorithms.tune.AutoTuner;
import org.onsager.algorithms.tune.KFold;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;
import org.onsager.core.function.Regularizer;
import org.onsager.core.validation.Risk;
import org.onsager.core.validation.Tuner;

/** Chooses a λ, and a penalty, from a tuner's estimates. */
final class Selection {
  private static final int MAX_DECADES = 3;

  /** A gain of this share of the risk's standard error is not worth more fits. */
  private static final double NEGLIGIBLE = 0.01;

  /** So many last values of λ tell where the risk is heading. */
  private static final int RECENT = 12;

  private Selection() {}

  static TunedFit among(
      Design design, List<Regularizer> penalties, Tuner tuner, TuningOptions options) {
    if (penalties.isEmpty()) {
      throw new InvalidInputException("There is no penalty to tune.");
    }
    List<TunedFit> tuned =
        penalties.stream().map(penalty -> tune(design, penalty, tuner, options)).toList();
    if (tuned.stream().map(fit -> fit.assessment().method().spec()).distinct().count() == 1) {
      return best(tuned);
    }
    // Risks from different methods have different biases, so all are measured by true refits.
    Tuner refits = new KFold();
    TunedFit fit =
        best(
            tuned.stream()
                .map(
                    each ->
                        each.assessment().method().spec().equals(refits.spec())
                            ? each
                            : tune(design, each.regularizer(), refits, options))
                .toList());
    Tuner.Assessment explained =
        new Tuner.Assessment(
            refits,
            fit.assessment().risks(),
            "K-fold cross-validation was used, because leave-one-out is not reliable for every"
                + " penalty that is compared.");
    return new TunedFit(
        fit.regularizer(),
        fit.path(),
        explained,
        fit.folds(),
        fit.best(),
        fit.withinOneStandardError(),
        fit.chosen(),
        fit.notices(),
        fit.heldOut());
  }

  private static TunedFit best(List<TunedFit> tuned) {
    return Collections.min(
        tuned, Comparator.comparingDouble(fit -> fit.assessment().risk(fit.best()).badness()));
  }

  /** The best of the values of γ, if fits are relaxed. Below 1 there may be no fit at all. */
  private static TunedFit tune(
      Design design, Regularizer penalty, Tuner tuner, TuningOptions options) {
    Relaxation relaxation = new Relaxation(penalty);
    List<Double> gammas = design.estimator.gammas();
    List<TunedFit> tuned = new ArrayList<>();
    for (OptionalDouble gamma :
        gammas.isEmpty()
            ? List.of(OptionalDouble.empty())
            : gammas.stream().map(OptionalDouble::of).toList()) {
      try {
        tuned.add(
            tune(
                new RegularizationPath(
                    design, penalty, options, relaxation, gamma, tuner instanceof AutoTuner),
                tuner,
                options));
      } catch (NoAnswerException e) {
        if (tuned.isEmpty()) {
          throw e;
        }
      }
    }
    return best(tuned);
  }

  /** Extends the path for as long as the estimates call for it, and chooses. */
  private static TunedFit tune(RegularizationPath path, Tuner tuner, TuningOptions options) {
    Supplier<Tuner.Assessment> assessor = tuner.open(path);
    Tuner.Assessment assessment = usable(assessor.get(), path);
    int decades = 0;
    int promised = 0;
    while (options.lambdas().isEmpty()) {
      if (decades >= promised && !goesOn(path, assessment, decades)) {
        promised =
            decades
                + lookAhead(
                    path,
                    tuner,
                    assessment,
                    Math.max(MAX_DECADES - decades, path.decadesOfRidge()));
        if (promised == decades) {
          break;
        }
      }
      path.extend(decades >= promised && isFlat(assessment));
      assessment = usable(assessor.get(), path);
      decades++;
    }
    return choose(path, assessment, options);
  }

  /**
   * How many decades past the end a lower risk lies, or 0. A signal in the difference of two close
   * columns enters at a λ as small as that difference, however long the risk has been rising. But
   * with more columns than rows the others fit the labels first, so there the risk must have
   * turned.
   */
  private static int lookAhead(
      RegularizationPath path, Tuner tuner, Tuner.Assessment assessment, int most) {
    int last = path.size() - 1;
    if (most <= 0 || assessment.best().isEmpty() || assessment.risks().get(last).isEmpty()) {
      return 0;
    }
    Risk least = assessment.risk(assessment.best().getAsInt());
    double margin = NEGLIGIBLE * least.standardError().orElse(0);
    double end = assessment.risk(last).badness();
    if (path.isWide()
        && assessment
            .risks()
            .get(last - RECENT)
            .filter(risk -> risk.badness() > end + margin)
            .isEmpty()) {
      return 0;
    }
    RegularizationPath ahead = path.ahead(most);
    Tuner.Assessment seen = usable(tuner.open(ahead).get(), ahead);
    double lowest =
        seen.best().stream().mapToDouble(k -> seen.risk(k).badness()).findFirst().orElse(end);
    return lowest >= least.badness() - margin ? 0 : 1 + firstWithin(seen, lowest + margin);
  }

  /** The index of the largest λ whose risk is at most this, as some must be. */
  private static int firstWithin(Tuner.Assessment assessment, double bar) {
    return IntStream.range(0, assessment.risks().size())
        .filter(k -> assessment.risks().get(k).filter(risk -> risk.badness() <= bar).isPresent())
        .findFirst()
        .orElseThrow();
  }

  /**
   * A response in large units starts a ridge path far too high, where the risk is flat to rounding
   * or still falling. The usual limit would then return almost the constant model.
   */
  private static boolean goesOn(RegularizationPath path, Tuner.Assessment assessment, int decades) {
    int last = path.fits().size() - 1;
    if (assessment.best().isEmpty() || assessment.risks().get(last).isEmpty()) {
      return false;
    }
    double least = assessment.risk(assessment.best().getAsInt()).badness();
    return (decades < MAX_DECADES && assessment.best().getAsInt() == last)
        || (assessment.risk(last).badness() <= least + 1e-9 * Math.abs(least)
            && path.endsShrunken());
  }

  /** Whether the risk has fallen, and has now all but stopped changing. */
  private static boolean isFlat(Tuner.Assessment assessment) {
    int last = assessment.risks().size() - 1;
    Risk end = assessment.risk(last);
    double error = end.standardError().orElse(0);
    return assessment
            .risks()
            .get(last - RECENT)
            .filter(risk -> Math.abs(risk.value() - end.value()) < NEGLIGIBLE * error)
            .isPresent()
        && assessment
            .risks()
            .get(0)
            .filter(top -> top.badness() - end.badness() > error)
            .isPresent();
  }

  /** Without the risks of fits that did not converge on all rows. */
  private static Tuner.Assessment usable(Tuner.Assessment assessment, RegularizationPath path) {
    return new Tuner.Assessment(
        assessment.method(),
        IntStream.range(0, path.fits().size())
            .mapToObj(k -> assessment.risks().get(k).filter(risk -> !path.failed(k)))
            .toList(),
        assessment.reason());
  }

  private static TunedFit choose(
      RegularizationPath path, Tuner.Assessment assessment, TuningOptions options) {
    List<Fit> fits = path.fits();
    int best =
        assessment
            .best()
            .orElseThrow(
                () ->
                    new NoAnswerException(
                        fits.get(0).solution().converged()
                            ? "No value of lambda has a finite estimate of its risk: the fits"
                                + " without the held-out rows did not converge, or have no finite"
                                + " optimum."
                            : fits.get(0).solution().explanation()));
    double bar = assessment.risk(best).badness() + assessment.risk(best).standardError().orElse(0);
    int near = firstWithin(assessment, bar);
    int chosen = options.oneStandardError() ? near : best;
    if (!fits.get(chosen).solution().converged() || !fits.get(best).solution().converged()) {
      return choose(path, usable(assessment, path), options);
    }
    List<String> notices = new ArrayList<>();
    long missing = assessment.risks().stream().filter(Optional::isEmpty).count();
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
    } else if (fits.size() > 1 && best == 0) {
      notices.add("The risk is least at the largest lambda tried.");
    }
    if (path.foldsUsed().isEmpty()) {
      path.thinDoubt()
          .ifPresent(doubt -> notices.add("Here " + doubt + ". The tuner 'cv' does not."));
    }
    path.close();
    return new TunedFit(
        path.penalty(),
        fits,
        path.thinnedTo().isEmpty()
            ? assessment
            : new Tuner.Assessment(
                assessment.method(),
                assessment.risks(),
                "Leave-one-out was used, with its correction to the training error from a sample of"
                    + " "
                    + path.thinnedTo().getAsInt()
                    + " rows."),
        path.foldsUsed(),
        best,
        near,
        chosen,
        List.copyOf(notices),
        path.heldOut(chosen));
  }
}
