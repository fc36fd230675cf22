package org.onsager.algorithms.evaluation;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.onsager.algorithms.fit.ConstantModel;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.StoredModel;

/**
 * The {@link Measures} of rows that come in batches, of which it keeps only the {@link Ranking}.
 */
public final class RunningMeasures {
  /** An r² this small is that of the labels' own mean. */
  private static final double ROUNDING = 1e-13;

  private final Criterion criterion;
  private final StoredModel model;
  private final Map<String, Double> means = new LinkedHashMap<>();
  private final double[][] confusion;
  private final Optional<Ranking> ranking;
  private double weight;

  /** The mean of each target's labels. */
  private final double[] centres;

  /** That of the labels, summed over the targets. */
  private double variance;

  /** Without tenths, rows are ranked only where a metric needs it. */
  public RunningMeasures(Criterion criterion, StoredModel model, boolean tenths) {
    this.criterion = criterion;
    this.model = model;
    int classes = model.classes().size();
    this.confusion = new double[classes][classes];
    this.centres = new double[classes > 0 ? 0 : Math.max(1, model.labels().size())];
    DoubleUnaryOperator prediction =
        model.labels().isEmpty()
            ? link -> Measures.largest(model.family().means(new double[] {link}))
            : DoubleUnaryOperator.identity();
    boolean ordered =
        !criterion.fits(Responses.Kind.SURVIVAL) && !criterion.fits(Responses.Kind.QUANTITIES);
    this.ranking =
        hasTwoClasses() || (tenths && ordered)
            ? Optional.of(
                new Ranking(
                    Optional.of(prediction)
                        .filter(unused -> classes == 0 || model.family().hasProbabilities())))
            : Optional.empty();
  }

  private boolean hasTwoClasses() {
    return model.schema().classes().isPresent();
  }

  /** Takes more rows, as {@link Measures} does. Rows that the loss couples must come together. */
  public void add(Samples rows, double[][] links) {
    Measures batch = new Measures(criterion, model, rows);
    double own = Vectors.sum(rows.weights());
    double share = weight == 0 ? 1 : own / (weight + own);
    weight += own;
    batch
        .means(links)
        .forEach(
            (name, mean) ->
                means.merge(name, mean, (before, next) -> (1 - share) * before + share * next));
    batch.confuse(links, confusion);
    ranking.ifPresent(all -> batch.rank(links, all));
    // Within the earlier rows, within these, and between the two.
    variance *= 1 - share;
    for (int k = 0; k < centres.length; k++) {
      double[] labels = criterion.joint().isPresent() ? rows.responses()[k] : rows.labels();
      // Measured from the first label, so that equal labels give exactly 0.
      double centre =
          labels[0]
              + ConstantModel.mean(
                  Vectors.of(labels.length, i -> labels[i] - labels[0]), rows.weights());
      double within =
          ConstantModel.mean(
              Vectors.of(labels.length, i -> (labels[i] - centre) * (labels[i] - centre)),
              rows.weights());
      double gap = centre - centres[k];
      variance += share * (within + (1 - share) * gap * gap);
      centres[k] += share * gap;
    }
  }

  /** Every metric that suits the model and that the rows define, by name. */
  public Map<String, Double> metrics() {
    Map<String, Double> metrics = new LinkedHashMap<>();
    means.forEach(
        (name, mean) -> {
          metrics.put(name, mean);
          if (name.equals(Metric.MAE.toString()) && variance > 0) {
            double explained =
                1 - metrics.getOrDefault(Metric.MSE.toString(), Double.NaN) / variance;
            metrics.put("r2", Math.abs(explained) < ROUNDING ? 0 : explained);
          } else if (name.equals(Metric.MISCLASSIFICATION.toString()) && hasTwoClasses()) {
            ranking.orElseThrow().auc().ifPresent(area -> metrics.put(Metric.AUC.toString(), area));
          }
        });
    return metrics;
  }

  /** The weight of the rows, by true and then by predicted class. */
  public Map<String, Map<String, Double>> confusion() {
    List<String> labels = model.classes();
    Map<String, Map<String, Double>> named = new LinkedHashMap<>();
    for (double[] counts : confusion) {
      Map<String, Double> line = new LinkedHashMap<>();
      labels.forEach(label -> line.put(label, counts[line.size()]));
      named.put(labels.get(named.size()), line);
    }
    return named;
  }

  /** By the prediction, or of several classes by its probability; none for other joint models. */
  public Optional<Ranking> ranking() {
    return ranking;
  }

  /** What it holds of the rows. */
  public double bytes() {
    return ranking.map(Ranking::bytes).orElse(0.0);
  }
}
