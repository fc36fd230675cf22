package org.onsager.app.model;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.risk.Pool;
import org.onsager.core.NoAnswerException;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;
import org.onsager.scorer.model.Family;

/** Measures a fitted model on labelled rows. */
public final class Scoring {
  private Scoring() {}

  /** The error of these links of the rows, which are by output and have their offsets. */
  public static Risk error(FittedModel model, Metric metric, Samples rows, double[][] links) {
    requireFinite(links);
    Risk risk = model.criterion().scorer(metric, rows, Optional.empty()).apply(links);
    requireFinite(new double[] {risk.value()});
    return risk;
  }

  /** The share of rows that a classifier, with its threshold, puts in the wrong class. */
  public static Risk misclassification(FittedModel model, Samples rows, double[][] links) {
    requireFinite(links);
    Family family = model.family();
    double[] classes = model.classes(rows);
    return errorRate(
        i ->
            family.classOf(Vectors.of(links.length, k -> links[k][i]), model.threshold())
                != classes[i],
        rows);
  }

  /** The share of the rows' weight that is wrong. */
  public static Risk errorRate(IntPredicate wrong, Samples rows) {
    return new Pool(Metric.MISCLASSIFICATION, rows.weights(), rows.counts(), Optional.empty())
        .mean(Vectors.of(rows.rows(), i -> wrong.test(i) ? 1 : 0), new double[rows.rows()]);
  }

  static void requireFinite(double[]... links) {
    if (!Arrays.stream(links).flatMapToDouble(Arrays::stream).allMatch(Double::isFinite)) {
      throw overflow();
    }
  }

  /** The refusal of an error that overflows. */
  public static NoAnswerException overflow() {
    return new NoAnswerException(
        "The test error is not a finite number. Check the test rows' values and their units.");
  }
}
