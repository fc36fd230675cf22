package org.onsager.app.report;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.onsager.app.io.Build;
import org.onsager.app.model.FittedModel;
import org.onsager.app.model.ScoredRows;
import org.onsager.app.result.Evaluation;

/** Draws the page of a saved model's evaluation. */
public final class EvaluationPage {
  private EvaluationPage() {}

  /**
   * The text of the page. The evaluation is that of the scored rows, with all its notices. The
   * file's name has no folder.
   */
  public static String html(
      FittedModel model, ScoredRows scored, Evaluation evaluation, Optional<String> fileName) {
    Scores scores = Scores.of(model, scored.rows(), scored.links(), Scores.Kind.GIVEN, evaluation);
    String source = fileName.map(file -> " in " + file).orElse("");
    HtmlReport page = new HtmlReport("Evaluation of " + model.schema().target() + source);
    Map<String, String> answers = new LinkedHashMap<>();
    answers.put(Answers.GOOD, Verdicts.quality(Quality.of(scores), model));
    Verdicts.calibration(scores)
        .ifPresent(text -> answers.put("Are its probabilities right?", text));
    page.answers(answers);
    evaluation.notices().forEach(page::notice);
    new Performance(scores, page).add("Any rows that the model was fitted to flatter it.");
    ActualAndExpected.addTo(page, model, scored.by());
    page.paragraph(
        "Made by Onsager %s, for a model with the loss %s.",
        Build.version(), model.criterion().spec());
    return page.html();
  }
}
