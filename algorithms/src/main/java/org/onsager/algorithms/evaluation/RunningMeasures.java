package org.onsager.algorithms.evaluation;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.onsager.algorithms.fit.ConstantModel;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.expression.Expression;
import org.onsager.scorer.model.StoredModel;

/**
 * The {@link Measures} of rows that come in batches, of which it keeps only the {@link Ranking}.
 */
public final class RunningMeasures {
  /** The key of the Gini index. */
  public static final String GINI = "gini";

  /** How much is worked out. Each includes those before it. */
  public enum Detail {
    METRICS,
    TENTHS,
    /** Standard errors, the Gini index and the recalibration. */
    ALL
  }

  /** An r² this small is that of the labels' own mean. */
  private static final double ROUNDING = 1e-13;

  private final Criterion criterion;
  private final StoredModel model;
  private final Map<Metric, Double> means = new LinkedHashMap<>();
  private final Map<Metric, RunningMean> spreads = new EnumMap<>(Metric.class);
  private final Detail detail;

  /** With exposures, the rows by their predicted rate, and weighted by their exposure. */
  private final Optional<Ranking> rates;

  private boolean negatives;
  private Map<String, Statistic> hazardSlope = Map.of();
  private final double[][] confusion;
  private final Optional<Ranking> ranking;
  private double weight;

  /** The mean of each target's labels. */
  private final double[] centres;

  /** That of the labels, summed over the targets. */
  private double variance;

  /** Without tenths, rows are ranked only where a metric needs it. */
  public RunningMeasures(Criterion criterion, StoredModel model, Detail detail) {
    this.detail = detail;
    this.rates =
        Optional.of(new Ranking(Optional.empty()))
            .filter(
                unused ->
                    detail == Detail.ALL
                        && criterion.scalar().isPresent()
                        && model.schema().layout().hasOffset()
                        && model.family().mean().equals(Optional.of(Expression.EXP)));
    this.criterion = criterion;
    this.model = model;
    int classes = model.classes().size();
    this.confusion = new double[classes][classes];
    this.centres = new double[classes > 0 ? 0 : Math.max(1, model.labels().size())];
    DoubleUnaryOperator prediction =
        model.meanLabels().isEmpty()
            ? link -> Measures.largest(model.family().means(new double[] {link}))
            : DoubleUnaryOperator.identity();
    boolean ordered =
        !criterion.fits(Responses.Kind.SURVIVAL) && !criterion.fits(Responses.Kind.QUANTITIES);
    this.ranking =
        hasTwoClasses() || (detail != Detail.METRICS && ordered)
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
  public void add(Samples rows, double[][] links, int[] groups) {
    Measures batch = new Measures(criterion, model, rows);
    double own = Vectors.sum(rows.weights());
    double share = weight == 0 ? 1 : own / (weight + own);
    weight += own;
    for (Metric metric : Measures.suited(criterion, model)) {
      if (metric != Metric.AUC) {
        add(batch, metric, links, groups, share);
      }
    }
    negatives |= Arrays.stream(rows.labels()).anyMatch(label -> label < 0);
    rates.ifPresent(
        all -> {
          double[] exposures = Vectors.of(rows.rows(), i -> Math.exp(rows.offsets()[i]));
          all.add(
              Vectors.of(rows.rows(), i -> rate(links[0][i] - rows.offsets()[i])),
              Vectors.of(rows.rows(), i -> rows.labels()[i] / exposures[i]),
              rows.withWeights(Vectors.product(rows.weights(), exposures))
                  .withOffsets(new double[rows.rows()]),
              groups);
        });
    if (detail == Detail.ALL && criterion.fits(Responses.Kind.SURVIVAL)) {
      hazardSlope = Recalibration.of(criterion.joint().orElseThrow(), rows, links[0]);
    }
    batch.confuse(links, confusion);
    ranking.ifPresent(all -> batch.rank(links, all, groups));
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

  /** Adding an offset and taking it away again must not part rates that are equal. */
  private static double rate(double link) {
    return Math.rint(1e10 * link);
  }

  private void add(Measures batch, Metric metric, double[][] links, int[] groups, double share) {
    Samples rows = batch.rows();
    double[] terms;
    try {
      terms = batch.terms(metric, links);
    } catch (InvalidInputException e) {
      if (metric != Metric.CONCORDANCE) {
        throw e;
      }
      // No row outlives an event, so there is no pair to order.
      return;
    }
    means.merge(
        metric,
        ConstantModel.mean(terms, rows.weights()),
        (before, next) -> (1 - share) * before + share * next);
    if (detail == Detail.ALL) {
      spreads
          .computeIfAbsent(metric, key -> new RunningMean())
          .addAll(
              metric == Metric.LOSS
                  ? Vectors.plus(terms, -1, criterion.floors(metric, rows))
                  : terms,
              rows,
              groups);
    }
  }

  /** By name, those of the {@link #metrics} that have one. */
  public Map<String, Double> standardErrors() {
    Map<String, Double> errors = new LinkedHashMap<>();
    means.keySet().stream()
        .filter(spreads::containsKey)
        .forEach(
            metric ->
                errors.put(
                    metric.toString(),
                    Objects.requireNonNull(spreads.get(metric)).standardError()));
    ranking
        .filter(all -> detail == Detail.ALL && hasTwoClasses() && all.auc().isPresent())
        .ifPresent(all -> errors.put(Metric.AUC.toString(), all.aucError()));
    return errors;
  }

  /** For a quantity of which no label is negative. */
  public Optional<Statistic> gini() {
    return rates
        .or(() -> ranking)
        .filter(all -> detail == Detail.ALL && model.classes().isEmpty() && !negatives)
        .flatMap(Ranking::gini);
  }

  /** By the keys of {@link Recalibration}, for a model with one link and no thresholds. */
  public Map<String, Statistic> calibration() {
    return criterion
        .scalar()
        .filter(
            loss ->
                detail == Detail.ALL
                    && model.labels().isEmpty()
                    && (!hasTwoClasses() || model.family().hasProbabilities()))
        .map(loss -> Recalibration.of(loss, ranking.orElseThrow(), hasTwoClasses()))
        .orElse(hazardSlope);
  }

  /** Every metric that suits the model and that the rows define, by name. */
  public Map<String, Double> metrics() {
    Map<String, Double> metrics = new LinkedHashMap<>();
    means.forEach(
        (metric, mean) -> {
          metrics.put(metric.toString(), mean);
          if (metric == Metric.MAE && variance > 0) {
            double explained =
                1 - metrics.getOrDefault(Metric.MSE.toString(), Double.NaN) / variance;
            metrics.put("r2", Math.abs(explained) < ROUNDING ? 0 : explained);
          } else if (metric == Metric.MISCLASSIFICATION && hasTwoClasses()) {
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
    return ranking.map(Ranking::bytes).orElse(0.0) + rates.map(Ranking::bytes).orElse(0.0);
  }
}
