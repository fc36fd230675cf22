package org.onsager.app;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.onsager.app.io.OutputFile;
import org.onsager.app.model.FittedModel;
import org.onsager.app.model.ScoredRows;
import org.onsager.app.model.Scoring;
import org.onsager.app.report.EvaluationPage;
import org.onsager.app.result.Evaluation;
import org.onsager.core.function.Metric;

/** An evaluation, and its HTML page that needs no other file, no script and no network. */
public final class EvaluationReport {
  private final FittedModel model;
  private final ScoredRows scored;
  private final Evaluation evaluation;
  private final Optional<Path> data;

  EvaluationReport(
      FittedModel model, ScoredRows scored, List<String> notices, Optional<Path> data) {
    this.model = model;
    this.scored = scored;
    this.evaluation = scored.evaluation().withNotices(notices);
    this.data = data;
    // A class whose probability underflows has an infinite deviance, in a model that is sound.
    if (evaluation.metrics().entrySet().stream()
        .anyMatch(
            metric ->
                !Double.isFinite(metric.getValue())
                    && !metric.getKey().equals(Metric.DEVIANCE.toString()))) {
      throw Scoring.overflow();
    }
  }

  /** The figures that the page shows. */
  public Evaluation evaluation() {
    return evaluation;
  }

  /** The text of the page, which is drawn only when asked for. */
  public String html() {
    return EvaluationPage.html(
        model, scored, evaluation, data.map(file -> String.valueOf(file.getFileName())));
  }

  /** Writes the page whole or not at all, and never over the file that was scored. */
  public void save(Path file) {
    OutputFile.checked(file, data.stream().toList()).write(writer -> writer.write(html()));
  }
}
