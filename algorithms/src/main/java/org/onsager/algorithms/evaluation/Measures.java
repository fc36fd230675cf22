package org.onsager.algorithms.evaluation;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.ClassVote;
import org.onsager.scorer.model.StoredModel;

/**
 * Measures links, by output and then by row, as a model would turn them into predictions.
 *
 * @param rows which all have a weight. Two classes are labelled −1 and +1, classes against the rest
 *     by their positions, and a joint loss has its responses
 */
public record Measures(Criterion criterion, StoredModel model, Samples rows) {

  private boolean isOneVersusRest() {
    return criterion instanceof Criterion.AgainstRest;
  }

  private boolean hasTwoClasses() {
    return model.schema().classes().isPresent();
  }

  /** So many rows that are in no group. */
  public static int[] alone(int rows) {
    int[] groups = new int[rows];
    Arrays.fill(groups, RunningMean.ALONE);
    return groups;
  }

  /** The metrics that suit the model, in the order in which they are shown. */
  public static List<Metric> suited(Criterion criterion, StoredModel model) {
    boolean classifies = !model.classes().isEmpty();
    boolean probabilities = model.family().hasProbabilities();
    if (criterion.fits(Responses.Kind.SURVIVAL)) {
      return List.of(Metric.LOSS, Metric.CONCORDANCE);
    }
    return Stream.of(
            Metric.LOSS,
            Metric.MSE,
            Metric.MAE,
            Metric.DEVIANCE,
            Metric.MISCLASSIFICATION,
            Metric.AUC,
            Metric.BRIER)
        .filter(
            metric ->
                switch (metric) {
                  case MSE, MAE -> !classifies;
                  case DEVIANCE ->
                      (criterion instanceof Criterion.AgainstRest || criterion.suits(metric))
                          && (!classifies || probabilities);
                  case MISCLASSIFICATION -> classifies;
                  case AUC -> model.schema().classes().isPresent();
                  case BRIER -> probabilities;
                  default -> true;
                })
        .toList();
  }

  /** For a metric that is {@link #suited}, a term for each row whose mean is that metric. */
  public double[] terms(Metric metric, double[][] links) {
    if (metric == Metric.MISCLASSIFICATION) {
      return Vectors.of(rows.rows(), i -> predicted(links, i) == truth(i) ? 0 : 1);
    }
    if (metric == Metric.AUC) {
      return Scorer.rankTerms(links[0], rows.labels(), rows.weights());
    }
    if (isOneVersusRest() && metric != Metric.LOSS) {
      return Vectors.of(
          rows.rows(),
          i ->
              metric == Metric.BRIER ? brier(links, i) : -2 * Math.log(shares(links, i)[truth(i)]));
    }
    return criterion.terms(metric, rows, links);
  }

  /** Adds the rows by their link, or of several classes by the predicted one's share. */
  void rank(double[][] links, Ranking ranking, int[] groups) {
    int size = rows.rows();
    if (model.meanLabels().isEmpty()) {
      ranking.add(
          links[0], hasTwoClasses() ? Vectors.of(size, this::truth) : rows.labels(), rows, groups);
    } else {
      ranking.add(
          Vectors.of(size, i -> largest(shares(links, i))),
          Vectors.of(size, i -> predicted(links, i) == truth(i) ? 1 : 0),
          rows,
          groups);
    }
  }

  private double brier(double[][] links, int row) {
    double[] gaps = shares(links, row);
    gaps[truth(row)] -= 1;
    return Vectors.sum(Vectors.product(gaps, gaps));
  }

  /** Adds each row's weight to a table, by true and then by predicted class. */
  void confuse(double[][] links, double[][] table) {
    for (int i = 0; i < rows.rows() && table.length > 0; i++) {
      table[truth(i)][predicted(links, i)] += rows.weights()[i];
    }
  }

  /** How the rows of one of several classes are ranked above all others. */
  public Ranking ranking(double[][] links, int label) {
    Ranking ranking =
        new Ranking(
            Optional.of(DoubleUnaryOperator.identity())
                .filter(unused -> model.family().hasProbabilities()));
    ranking.add(
        Vectors.of(rows.rows(), i -> shares(links, i)[label]),
        Vectors.of(rows.rows(), i -> truth(i) == label ? 1 : 0),
        rows,
        alone(rows.rows()));
    return ranking;
  }

  private int predicted(double[][] links, int row) {
    return model.family().classOf(row(links, row), model.threshold());
  }

  static double largest(double[] values) {
    return values.length == 1 ? values[0] : values[ClassVote.winner(values)];
  }

  /** The position of a row's class. */
  private int truth(int row) {
    if (criterion.joint().isPresent()) {
      return ClassVote.winner(row(rows.responses(), row));
    }
    return hasTwoClasses() ? (rows.labels()[row] > 0 ? 1 : 0) : (int) rows.labels()[row];
  }

  private double[] shares(double[][] links, int row) {
    return model.family().means(row(links, row));
  }

  private static double[] row(double[][] columns, int row) {
    return Vectors.of(columns.length, k -> columns[k][row]);
  }
}
