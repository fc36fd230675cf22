package org.onsager.app.model;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.joint.JointScorer;
import org.onsager.algorithms.risk.Pool;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.core.NoAnswerException;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;
import org.onsager.scorer.model.ClassVote;
import org.onsager.scorer.model.Family;

/** Measures a fitted predictor on labelled rows. */
public final class Scoring {
  private final Scorer scorer;
  private final LinearAlgebra algebra;

  /** Refuses a metric that does not suit the loss. */
  public Scoring(Loss loss, Metric metric, LinearAlgebra algebra) {
    this.scorer = new Scorer(loss, metric);
    this.algebra = algebra;
  }

  /**
   * Whether predictions under this loss are on the scale of any two labels, so that the nearer is
   * their class.
   */
  public static boolean classifiesByRegression(Loss loss) {
    return loss.hasIdentityLink();
  }

  /** The error in the metric. */
  public Risk error(Predictor predictor, Samples rows) {
    return finite(
        scorer
            .on(rows.labels(), rows.weights(), rows.counts(), Optional.empty())
            .apply(links(predictor, rows)));
  }

  /** The error of a model under a joint loss, on rows with responses. */
  public static Risk error(FittedModel model, Metric metric, Samples rows, LinearAlgebra algebra) {
    double[][] links = model.links(rows.selectRows(Vectors.support(rows.weights())), algebra);
    requireFinite(links);
    return finite(
        new JointScorer(model.joint().orElseThrow(), metric)
            .on(rows.asResponses(), Optional.empty())
            .apply(links));
  }

  /**
   * The share of rows that are put in the wrong class by cutting the links at a threshold. Under a
   * regression loss it parts the two labels too.
   */
  public Risk misclassification(Predictor predictor, Samples rows, double threshold) {
    double[] links = links(predictor, rows);
    double between = scorer.loss().labels() == LabelDomain.BINARY ? 0 : threshold;
    return errorRate(i -> (links[i] > threshold) != (rows.labels()[i] > between), rows);
  }

  /** The share of rows whose label is not the position of the predictor with the largest link. */
  public Risk misclassification(List<Predictor> perClass, Samples rows) {
    List<double[]> links = perClass.stream().map(predictor -> links(predictor, rows)).toList();
    return errorRate(
        i -> ClassVote.winner(Vectors.of(links.size(), k -> links.get(k)[i])) != rows.labels()[i],
        rows);
  }

  /** The share of rows that a model of two classes, with its threshold, puts in the wrong one. */
  public static Risk misclassification(FittedModel model, Samples rows, double[] links) {
    Family family = model.family();
    return errorRate(
        i ->
            (family.classOf(new double[] {links[i]}, model.threshold()) == 1)
                != (rows.labels()[i] > 0),
        rows);
  }

  private static Risk errorRate(IntPredicate wrong, Samples rows) {
    return new Pool(Metric.MISCLASSIFICATION, rows.weights(), rows.counts(), Optional.empty())
        .mean(Vectors.of(rows.rows(), i -> wrong.test(i) ? 1 : 0), new double[rows.rows()]);
  }

  private double[] links(Predictor predictor, Samples rows) {
    double[] links = Vectors.plus(predictor.link(rows.features(), algebra), 1, rows.offsets());
    requireFinite(links);
    return links;
  }

  static void requireFinite(double[]... links) {
    if (!Arrays.stream(links).flatMapToDouble(Arrays::stream).allMatch(Double::isFinite)) {
      throw overflow();
    }
  }

  private static Risk finite(Risk risk) {
    if (!Double.isFinite(risk.value())) {
      throw overflow();
    }
    return risk;
  }

  /** The refusal of an error that overflows. */
  public static NoAnswerException overflow() {
    return new NoAnswerException(
        "The test error is not a finite number. Check the test rows' values and their units.");
  }
}
