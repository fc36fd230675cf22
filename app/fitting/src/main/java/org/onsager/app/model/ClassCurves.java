package org.onsager.app.model;

import java.util.List;
import java.util.stream.IntStream;
import org.onsager.algorithms.evaluation.Measures;
import org.onsager.algorithms.evaluation.Ranking;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.result.Evaluation;

/** How a model ranks the rows of one class above all others. */
public record ClassCurves(
    String label, List<Evaluation.Tenth> tenths, List<Evaluation.RocPoint> roc) {
  /**
   * For the first so many of three or more classes. The rows and links are an {@link Evaluator}'s.
   */
  public static List<ClassCurves> of(FittedModel model, Samples rows, double[][] links, int most) {
    Measures measures = new Measures(model.criterion(), StoredModels.of(model), rows);
    return IntStream.range(0, Math.min(most, model.classLabels().size()))
        .mapToObj(
            k -> {
              Ranking ranking = measures.ranking(links, k);
              return new ClassCurves(
                  model.classLabels().get(k),
                  ranking.tenths(Evaluation.Tenth::new),
                  ranking.roc(Evaluation.RocPoint::new));
            })
        .toList();
  }
}
