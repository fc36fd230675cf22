package org.onsager.app.fit;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.model.FittedModel;
import org.onsager.app.result.Term;
import org.onsager.core.Message;
import org.onsager.core.validation.Risk;

/**
 * The one value that a fit ends in. The result in Java, the summary, the report and the model file
 * are views of it.
 *
 * @param terms the coefficients that are not zero, from the largest standardised size down
 */
public record FitOutcome(
    FitRequest request,
    Data data,
    Choice choice,
    FittedModel model,
    List<Term> terms,
    Optional<Risk> testError,
    List<Message> notices) {
  /**
   * The rows behind it.
   *
   * @param sha256 of the training file
   * @param training empty if the rows are distributed
   */
  public record Data(
      long rows, Optional<String> sha256, Optional<Samples> training, Optional<Samples> test) {}

  /** For a multiclass fit, each label's fit against the rest; else empty. */
  public Map<String, FitOutcome> classes() {
    return choice instanceof Choice.PerClass each ? each.parts() : Map.of();
  }

  /** The mean loss plus any penalty, on the standardised scale; for several classes their sum. */
  public double objective() {
    if (choice instanceof Choice.Penalized penalized) {
      return penalized.fit().solution().optimum().objective();
    }
    return choice instanceof Choice.Filtered filtered
        ? filtered.fit().objective()
        : classes().values().stream().mapToDouble(FitOutcome::objective).sum();
  }

  /** The training file's name, without its folder. */
  public Optional<String> fileName() {
    return request.source().path().map(path -> String.valueOf(path.getFileName()));
  }
}
