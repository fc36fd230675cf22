package org.onsager.algorithms.evaluation;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import org.onsager.algorithms.fit.ConstantModel;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.risk.Scorer;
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
  /** An r² this small is that of the labels' own mean. */
  private static final double ROUNDING = 1e-13;

  private boolean isOneVersusRest() {
    return criterion instanceof Criterion.AgainstRest;
  }

  private boolean hasTwoClasses() {
    return model.schema().classes().isPresent();
  }

  /** Every metric that suits the model, by name. */
  public Map<String, Double> metrics(double[][] links) {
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
      double error = score(Metric.MSE, links);
      put.accept(Metric.MSE, error);
      score.accept(Metric.MAE);
      double variance = variance();
      if (variance > 0) {
        double explained = 1 - error / variance;
        metrics.put("r2", Math.abs(explained) < ROUNDING ? 0 : explained);
      }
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
    if (hasTwoClasses() && Arrays.stream(rows.labels()).anyMatch(y -> y != rows.labels()[0])) {
      put.accept(Metric.AUC, Scorer.auc(links[0], rows.labels(), rows.weights()));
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

  /** That of the labels, summed over the targets. */
  private double variance() {
    double sum = 0;
    for (double[] labels :
        criterion.joint().isPresent() ? rows.responses() : new double[][] {rows.labels()}) {
      // Measured from the first label, so that equal labels give exactly 0.
      double centre = labels[0] + mean(i -> labels[i] - labels[0]);
      sum += mean(i -> (labels[i] - centre) * (labels[i] - centre));
    }
    return sum;
  }

  /** The weight of the rows, by true and then by predicted class. */
  public Map<String, Map<String, Double>> confusion(double[][] links) {
    List<String> labels = model.classes();
    double[][] table = new double[labels.size()][labels.size()];
    for (int i = 0; i < rows.rows() && !labels.isEmpty(); i++) {
      table[truth(i)][predicted(links, i)] += rows.weights()[i];
    }
    Map<String, Map<String, Double>> named = new LinkedHashMap<>();
    for (double[] counts : table) {
      Map<String, Double> line = new LinkedHashMap<>();
      labels.forEach(label -> line.put(label, counts[line.size()]));
      named.put(labels.get(named.size()), line);
    }
    return named;
  }

  /** By the prediction, or of several classes by its probability; none for other joint models. */
  public Optional<Ranking> ranking(double[][] links) {
    int size = rows.rows();
    if (criterion.fits(Responses.Kind.SURVIVAL) || criterion.fits(Responses.Kind.QUANTITIES)) {
      return Optional.empty();
    }
    double[] predictions = Vectors.of(size, i -> largest(shares(links, i)));
    Optional<double[]> predicted =
        Optional.of(predictions)
            .filter(unused -> model.classes().isEmpty() || model.family().hasProbabilities());
    if (model.labels().isEmpty()) {
      double[] observed = hasTwoClasses() ? Vectors.of(size, this::truth) : rows.labels();
      return Optional.of(new Ranking(links[0], rows.weights(), observed, predicted));
    }
    double[] right = Vectors.of(size, i -> predicted(links, i) == truth(i) ? 1 : 0);
    return Optional.of(new Ranking(predictions, rows.weights(), right, predicted));
  }

  /** How the rows of one of several classes are ranked above all others. */
  public Ranking ranking(double[][] links, int label) {
    double[] scores = Vectors.of(rows.rows(), i -> shares(links, i)[label]);
    return new Ranking(
        scores,
        rows.weights(),
        Vectors.of(rows.rows(), i -> truth(i) == label ? 1 : 0),
        Optional.of(scores).filter(unused -> model.family().hasProbabilities()));
  }

  private int predicted(double[][] links, int row) {
    return model.family().classOf(row(links, row), model.threshold());
  }

  private static double largest(double[] values) {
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
