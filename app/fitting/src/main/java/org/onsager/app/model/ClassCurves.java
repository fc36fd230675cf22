package org.onsager.app.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.result.Evaluation;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Family;

/** How a model ranks the rows of one class above all others. */
public record ClassCurves(
    String label, List<Evaluation.Tenth> tenths, List<Evaluation.RocPoint> roc) {
  /**
   * For the first so many of three or more classes. The rows and links are an {@link Evaluator}'s.
   */
  public static List<ClassCurves> of(FittedModel model, Samples rows, double[][] links, int most) {
    Family family = model.family();
    double[][] shares =
        IntStream.range(0, rows.rows())
            .mapToObj(i -> family.means(Vectors.of(links.length, k -> links[k][i])))
            .toArray(double[][]::new);
    return IntStream.range(0, Math.min(most, links.length))
        .mapToObj(
            k -> {
              double[] scores = Vectors.of(rows.rows(), i -> shares[i][k]);
              Ranking ranking =
                  new Ranking(
                      scores,
                      rows.weights(),
                      model.joint().isPresent()
                          ? rows.responses()[k]
                          : Vectors.of(rows.rows(), i -> rows.labels()[i] == k ? 1 : 0),
                      Optional.of(scores).filter(unused -> model.hasProbabilities()));
              return new ClassCurves(model.labels().get(k), ranking.tenths(), ranking.roc());
            })
        .toList();
  }
}
