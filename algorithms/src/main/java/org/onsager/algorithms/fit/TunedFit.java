package org.onsager.algorithms.fit;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.onsager.core.function.Regularizer;
import org.onsager.core.validation.Risk;
import org.onsager.core.validation.Tuner;

/**
 * A path, the estimated risk along it, and the fit that was chosen.
 *
 * @param regularizer the penalty, or the best of those that were offered
 * @param path the fits, from the largest λ down; each says whether it converged. Where the tuner
 *     {@code auto} used folds on large data, most are solved when they are first looked at, and
 *     keep the rows until then
 * @param assessment a risk per fit, the method that estimated them, and why it was used
 * @param folds how many parts were held out, if the tuner held out any
 * @param best the index of the least risk
 * @param withinOneStandardError the index of the largest λ whose risk is that close to the least
 * @param chosen one of those two
 * @param notices what else the user should know
 * @param heldOut the predictions behind the chosen fit's risk, if the rows are in memory
 */
public record TunedFit(
    Regularizer regularizer,
    List<Fit> path,
    Tuner.Assessment assessment,
    OptionalInt folds,
    int best,
    int withinOneStandardError,
    int chosen,
    List<String> notices,
    Optional<HeldOut> heldOut) {

  /** The same, with another account of why its method was used. */
  TunedFit because(String reason) {
    return new TunedFit(
        regularizer,
        path,
        new Tuner.Assessment(assessment.method(), assessment.risks(), reason),
        folds,
        best,
        withinOneStandardError,
        chosen,
        notices,
        heldOut);
  }

  /** The chosen fit. */
  public Fit fit() {
    return path.get(chosen);
  }

  /** The estimated risk of the chosen fit. */
  public Risk risk() {
    return assessment.risk(chosen);
  }
}
