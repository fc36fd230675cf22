package org.onsager.algorithms.evaluation;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import org.onsager.algorithms.fit.ConstantModel;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.InvalidInputException;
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

  /** The metrics that suit the model and are means over the rows, by name. */
  Map<String, Double> means(double[][] links) {
    Map<String, Double> metrics = new LinkedHashMap<>();
    BiConsumer<Metric, Double> put = (metric, value) -> metrics.put(metric.toString(), value);
    Consumer<Metric> score = metric -> put.accept(metric, score(metric, links));
    score.accept(Metric.LOSS);
    if (criterion.fits(Responses.Kind.SURVIVAL)) {
      try {
        score.accept(Metric.CONCORDANCE);
      } catch (InvalidInputException e) {
        // No row outlives an event, so there is no pair to order.
      }
      return metrics;
    }
    boolean classifies = !model.classes().isEmpty();
    if (!classifies) {
      score.accept(Metric.MSE);
      score.accept(Metric.MAE);
    }
    if (isOneVersusRest()) {
      if (model.family().hasProbabilities()) {
        put.accept(Metric.DEVIANCE, mean(i -> -2 * Math.log(shares(links, i)[truth(i)])));
      }
    } else if (criterion.suits(Metric.DEVIANCE)
        && (!classifies || model.family().hasProbabilities())) {
      score.accept(Metric.DEVIANCE);
    }
    if (classifies) {
      put.accept(Metric.MISCLASSIFICATION, mean(i -> predicted(links, i) == truth(i) ? 0 : 1));
    }

    if (model.family().hasProbabilities()) {
      put.accept(
          Metric.BRIER,
          isOneVersusRest() ? mean(i -> brier(links, i)) : score(Metric.BRIER, links));
    }
    return metrics;
  }

  private double score(Metric metric, double[][] links) {
    return criterion.scorer(metric, rows, Optional.empty()).apply(links).value();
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

  /** Adds the rows by their link, or of several classes by the predicted one's share. */
  void rank(double[][] links, Ranking ranking) {
    int size = rows.rows();
    if (model.labels().isEmpty()) {
      ranking.add(
          links[0],
          rows.weights(),
          hasTwoClasses() ? Vectors.of(size, this::truth) : rows.labels());
    } else {
      ranking.add(
          Vectors.of(size, i -> largest(shares(links, i))),
          rows.weights(),
          Vectors.of(size, i -> predicted(links, i) == truth(i) ? 1 : 0));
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
        rows.weights(),
        Vectors.of(rows.rows(), i -> truth(i) == label ? 1 : 0));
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

  private double mean(IntToDoubleFunction term) {
    return ConstantModel.mean(Vectors.of(rows.rows(), term), rows.weights());
  }
}
