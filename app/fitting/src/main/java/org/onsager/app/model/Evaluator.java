package org.onsager.app.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.app.result.Evaluation;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.ClassVote;
import org.onsager.scorer.model.Family;
import org.onsager.scorer.model.Training;

/** Measures a model's links on labelled rows in every metric that suits it. */
public final class Evaluator {
  /** An r² this small is that of the labels' own mean. */
  private static final double ROUNDING = 1e-13;

  private final FittedModel model;
  private final Family family;
  private final Samples rows;

  private Evaluator(FittedModel model, Samples rows) {
    this.model = model;
    this.family = model.family();
    this.rows = rows;
  }

  /** Evaluates the model's own predictions for these rows. */
  public static Evaluation of(FittedModel model, Samples rows, LinearAlgebra algebra) {
    return of(model, rows, model.links(rows, algebra));
  }

  /**
   * Evaluates given links, such as held-out ones, as the model would turn them into predictions.
   *
   * @param rows whose features are not read. Two classes are labelled −1 and +1, classes against
   *     the rest by their positions, and a joint loss has its responses
   * @param links by output and then by row, with offsets
   */
  public static Evaluation of(FittedModel model, Samples rows, double[][] links) {
    int[] weighted = Vectors.support(rows.weights());
    double[][] scored =
        Arrays.stream(links).map(each -> Vectors.select(each, weighted)).toArray(double[][]::new);
    Scoring.requireFinite(scored);
    return new Evaluator(model, weighted.length == rows.rows() ? rows : rows.selectRows(weighted))
        .evaluate(scored);
  }

  private Evaluation evaluate(double[][] links) {
    List<String> notices = new ArrayList<>();
    if (model.training().isEmpty() && !model.fits(Responses.Kind.SURVIVAL)) {
      notices.add(
          "The model does not hold the constant of its training rows, so the baseline is the best"
              + " constant for the rows that are scored.");
    }
    double[] constants =
        model.training().map(Training::constants).orElseGet(() -> ConstantModel.of(model, rows));
    Map<String, Double> metrics = metrics(links);
    if (!metrics.values().stream().allMatch(Double::isFinite)) {
      notices.add("Some metrics are not finite numbers. Check the rows' values and their units.");
    }
    Optional<Ranking> ranking = ranking(links);
    return new Evaluation(
        Math.round(Vectors.sum(rows.counts())),
        metrics,
        metrics(
            Arrays.stream(constants)
                .mapToObj(constant -> Vectors.of(rows.rows(), i -> constant + rows.offsets()[i]))
                .toArray(double[][]::new)),
        confusion(links),
        ranking.map(Ranking::tenths).orElse(List.of()),
        ranking.filter(unused -> hasTwoClasses()).map(Ranking::roc).orElse(List.of()),
        notices);
  }

  private boolean hasTwoClasses() {
    return model.schema().classes().isPresent();
  }

  private Map<String, Double> metrics(double[][] links) {
    Map<String, Double> metrics = new LinkedHashMap<>();
    BiConsumer<Metric, Double> put = (metric, value) -> metrics.put(metric.toString(), value);
    Consumer<Metric> score = metric -> put.accept(metric, score(metric, links));
    score.accept(Metric.LOSS);
    if (model.fits(Responses.Kind.SURVIVAL)) {
      try {
        score.accept(Metric.CONCORDANCE);
      } catch (InvalidInputException e) {
        // No row outlives an event, so there is no pair to order.
      }
      return metrics;
    }
    boolean classifies = !model.classLabels().isEmpty();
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
    if (model.isOneVersusRest()) {
      if (family.hasProbabilities()) {
        put.accept(Metric.DEVIANCE, mean(i -> -2 * Math.log(shares(links, i)[truth(i)])));
      }
    } else if (model.criterion().suits(Metric.DEVIANCE)
        && (!classifies || family.hasProbabilities())) {
      score.accept(Metric.DEVIANCE);
    }
    if (classifies) {
      put.accept(
          Metric.MISCLASSIFICATION,
          mean(i -> family.classOf(row(links, i), model.threshold()) == truth(i) ? 0 : 1));
    }
    if (hasTwoClasses() && Arrays.stream(rows.labels()).anyMatch(y -> y != rows.labels()[0])) {
      put.accept(Metric.AUC, Scorer.auc(links[0], rows.labels(), rows.weights()));
    }
    if (family.hasProbabilities()) {
      put.accept(
          Metric.BRIER,
          model.isOneVersusRest() ? mean(i -> brier(links, i)) : score(Metric.BRIER, links));
    }
    return metrics;
  }

  private double score(Metric metric, double[][] links) {
    return model.criterion().scorer(metric, rows, Optional.empty()).apply(links).value();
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
        model.joint().isPresent() ? rows.responses() : new double[][] {rows.labels()}) {
      // Measured from the first label, so that equal labels give exactly 0.
      double centre = labels[0] + mean(i -> labels[i] - labels[0]);
      sum += mean(i -> (labels[i] - centre) * (labels[i] - centre));
    }
    return sum;
  }

  private Map<String, Map<String, Double>> confusion(double[][] links) {
    List<String> labels = model.classLabels();
    double[][] table = new double[labels.size()][labels.size()];
    for (int i = 0; i < rows.rows() && !labels.isEmpty(); i++) {
      table[truth(i)][family.classOf(row(links, i), model.threshold())] += rows.weights()[i];
    }
    Map<String, Map<String, Double>> named = new LinkedHashMap<>();
    for (double[] counts : table) {
      Map<String, Double> line = new LinkedHashMap<>();
      labels.forEach(label -> line.put(label, counts[line.size()]));
      named.put(labels.get(named.size()), line);
    }
    return named;
  }

  private Optional<Ranking> ranking(double[][] links) {
    int size = rows.rows();
    if (model.fits(Responses.Kind.SURVIVAL) || model.fits(Responses.Kind.QUANTITIES)) {
      return Optional.empty();
    }
    double[] predictions = Vectors.of(size, i -> largest(shares(links, i)));
    Optional<double[]> predicted =
        Optional.of(predictions)
            .filter(unused -> model.classLabels().isEmpty() || family.hasProbabilities());
    if (model.labels().isEmpty()) {
      double[] observed = hasTwoClasses() ? Vectors.of(size, this::truth) : rows.labels();
      return Optional.of(new Ranking(links[0], rows.weights(), observed, predicted));
    }
    double[] right =
        Vectors.of(size, i -> family.classOf(row(links, i), model.threshold()) == truth(i) ? 1 : 0);
    return Optional.of(new Ranking(predictions, rows.weights(), right, predicted));
  }

  private static double largest(double[] values) {
    return values.length == 1 ? values[0] : values[ClassVote.winner(values)];
  }

  /** The position of a row's class. */
  private int truth(int row) {
    if (model.joint().isPresent()) {
      return ClassVote.winner(row(rows.responses(), row));
    }
    return hasTwoClasses() ? (rows.labels()[row] > 0 ? 1 : 0) : (int) rows.labels()[row];
  }

  private double[] shares(double[][] links, int row) {
    return family.means(row(links, row));
  }

  private static double[] row(double[][] columns, int row) {
    return Vectors.of(columns.length, k -> columns[k][row]);
  }

  private double mean(IntToDoubleFunction term) {
    return ConstantModel.mean(Vectors.of(rows.rows(), term), rows.weights());
  }
}
