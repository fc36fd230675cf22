package org.onsager.algorithms.path;

import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.onsager.core.NoAnswerException;
import org.onsager.core.solver.Solution;
import org.onsager.core.validation.Risk;
import org.onsager.core.validation.Tuner;

/**
 * The least risk along a path.
 *
 * @param best its index
 * @param near the index of the largest λ whose risk is within a standard error of it
 * @param chosen one of those two
 */
public record PathSearch(Tuner.Assessment assessment, int best, int near, int chosen) {
  private static final int MAX_DECADES = 3;

  /** A gain of this share of the risk's standard error is not worth more fits. */
  private static final double NEGLIGIBLE = 0.01;

  /** So many last values of λ tell where the risk is heading. */
  private static final int RECENT = 12;

  /** The least relative difference of two columns that is looked for, as the lasso's path does. */
  private static final double CLOSEST = 1e-5;

  /** Extends the path for as long as the estimates call for it, and chooses. */
  public static PathSearch of(RegularizationPath path, Tuner tuner, boolean oneStandardError) {
    Supplier<Tuner.Assessment> assessor = tuner.open(path);
    Tuner.Assessment assessment = usable(assessor.get(), path);
    int decades = 0;
    int promised = 0;
    while (!path.isGiven()) {
      if (decades >= promised && !goesOn(path, assessment, decades)) {
        promised =
            decades
                + lookAhead(
                    path,
                    ahead -> tuner.openAhead(ahead, assessor).get(),
                    assessment,
                    Math.max(MAX_DECADES - decades, decadesOfRidge(path)));
        if (promised == decades) {
          break;
        }
      }
      path.extend(decades >= promised && isFlat(assessment));
      assessment = usable(assessor.get(), path);
      decades++;
    }
    return choose(path, assessment, oneStandardError);
  }

  /**
   * How many decades past the end a lower risk lies, or 0. A signal in the difference of two close
   * columns enters at a λ as small as that difference, however long the risk has been rising. But
   * with more columns than rows the others fit the labels first, so there the risk must have
   * turned.
   */
  private static int lookAhead(
      RegularizationPath path,
      Function<RegularizationPath, Tuner.Assessment> assessor,
      Tuner.Assessment assessment,
      int most) {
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
    Tuner.Assessment seen = usable(assessor.apply(ahead), ahead);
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
    int last = path.size() - 1;
    if (assessment.best().isEmpty() || assessment.risks().get(last).isEmpty()) {
      return false;
    }
    double least = assessment.risk(assessment.best().getAsInt()).badness();
    return (decades < MAX_DECADES && assessment.best().getAsInt() == last)
        || (assessment.risk(last).badness() <= least + 1e-9 * Math.abs(least)
            && path.shrinkage().orElse(0) > 0.1);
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
        IntStream.range(0, path.solutions().size())
            .mapToObj(k -> assessment.risks().get(k).filter(risk -> !path.failed(k)))
            .toList(),
        assessment.reason());
  }

  /** How many decades past the end a ridge term still shrinks the difference of close columns. */
  private static int decadesOfRidge(RegularizationPath path) {
    return (int) Math.ceil(Math.log10(path.shrinkage().orElse(0) / (CLOSEST * CLOSEST)));
  }

  private static PathSearch choose(
      RegularizationPath path, Tuner.Assessment assessment, boolean oneStandardError) {
    IntFunction<Solution> solution = index -> path.solutions().get(index).get();
    int best =
        assessment
            .best()
            .orElseThrow(
                () ->
                    new NoAnswerException(
                        solution.apply(0).converged()
                            ? "No value of lambda has a finite estimate of its risk: the fits"
                                + " without the held-out rows did not converge, or have no finite"
                                + " optimum."
                            : solution.apply(0).explanation()));
    int near =
        firstWithin(
            assessment,
            assessment.risk(best).badness() + assessment.risk(best).standardError().orElse(0));
    int chosen = oneStandardError ? near : best;
    return solution.apply(chosen).converged() && solution.apply(best).converged()
        ? new PathSearch(assessment, best, near, chosen)
        : choose(path, usable(assessment, path), oneStandardError);
  }
}
