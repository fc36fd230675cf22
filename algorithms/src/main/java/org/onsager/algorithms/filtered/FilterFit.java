package org.onsager.algorithms.filtered;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.onsager.algorithms.fit.HeldOut;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.validation.Risk;

/**
 * The result of regularising by a spectral filter.
 *
 * @param last the stage that the model stands at
 * @param step s, by which each gradient was multiplied
 * @param objective the mean training loss
 * @param stop the rule's decision, which says whether it settled
 * @param curve every stage that was reached, from 0; it runs past the stop if a rule looked further
 * @param constantColumns the columns left out because they do not vary
 * @param heldOut the predictions behind the rule's estimate, if it held rows out
 */
public record FilterFit(
    Predictor model,
    Stage last,
    double step,
    double objective,
    StoppingRule.Stop stop,
    List<Stage> curve,
    List<Integer> constantColumns,
    Optional<HeldOut> heldOut) {
  /**
   * The errors at one stage. With a rule that holds rows out, the first two are those of its
   * splits.
   *
   * @param index the iteration, or for a direct filter the position in its grid of λ
   * @param lambda the regularisation that this amounts to; infinite at stage 0
   * @param watched the error of the fit to all rows on each watched set
   */
  public record Stage(
      int index, double lambda, Risk training, Optional<Risk> heldOut, List<Risk> watched) {
    /** The held-out error less the training error. */
    public OptionalDouble gap() {
      return heldOut.stream().mapToDouble(risk -> risk.value() - training.value()).findFirst();
    }
  }
}
