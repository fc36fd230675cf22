package org.onsager.algorithms.risk;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;

/**
 * Measures linear predictors against labels, with the standard error of that mean over the rows.
 */
public record Scorer(Loss loss, Metric metric) {
  public Scorer {
    requireSuited(loss, metric);
  }

  /** Refuses a metric that the loss cannot be measured in. */
  public static void requireSuited(Loss loss, Metric metric) {
    if (suits(loss, metric)) {
      return;
    }
    String need =
        switch (metric) {
          case CONCORDANCE -> "survival times, and the loss '%s' is not for them.";
          case DEVIANCE -> "a likelihood, and the loss '%s' is not one. Use the metric 'loss'.";
          case BRIER ->
              "probabilities of classes, and the loss '%s' gives none. Use another metric, or a"
                  + " loss such as logistic.";
          default -> "a classifier, and the loss '%s' is not one.";
        };
    throw InvalidInputException.of(
        "The metric '%s' needs %s", metric, need.replace("%s", loss.spec().toString()));
  }

  /** Whether the loss can be measured in this metric. */
  public static boolean suits(Loss loss, Metric metric) {
    return switch (metric) {
      case LOSS, MSE, MAE -> true;
      case MISCLASSIFICATION, AUC -> loss.labels() == LabelDomain.BINARY;
      case BRIER -> loss.labels() == LabelDomain.BINARY && loss.inverseLink().isPresent();
      case DEVIANCE -> loss.varianceFunction().isPresent() || loss.hasUnitDispersion();
      case CONCORDANCE -> false;
    };
  }

  /** The weights are in any unit; rows of weight 0 are not read. */
  public Risk score(double[] links, double[] labels, double[] weights) {
    return on(labels, weights, Vectors.filled(labels.length, 1), Optional.empty()).apply(links);
  }

  /**
   * Scores any number of predictions of the same rows.
   *
   * @param counts how many observations each row stands for, which share its weight
   * @param groups numbered from 0; each is then one observation
   */
  public Function<double[], Risk> on(
      double[] labels, double[] weights, double[] counts, Optional<int[]> groups) {
    double[] floors = floors(labels, weights);
    Pool pool = new Pool(metric, weights, counts, groups);
    UnaryOperator<double[]> terms = terms(labels, weights);
    if (metric != Metric.AUC) {
      return links -> pool.mean(terms.apply(links), floors);
    }
    double positives =
        Vectors.sum(
            Vectors.of(labels.length, i -> weights[i] > 0 && labels[i] > 0 ? counts[i] : 0));
    double rarer = Math.min(positives, pool.rows() - positives);
    return links -> {
      Risk risk = pool.mean(terms.apply(links), floors);
      // DeLong's error vanishes with a perfect ranking. One row ranked at random would give this.
      return Math.abs(risk.value() - 0.5) > 0.5 - 1e-12
          ? new Risk(metric, Math.rint(risk.value()), OptionalDouble.of(0.5 / rarer))
          : risk;
    };
  }

  /** From the links, a term for each row whose mean is the metric. */
  public UnaryOperator<double[]> terms(double[] labels, double[] weights) {
    if (metric == Metric.DEVIANCE) {
      double[] least = leastValues(labels, weights);
      return links ->
          Vectors.of(
              links.length,
              i -> weights[i] > 0 ? 2 * (loss.value(links[i], labels[i]) - least[i]) : 0);
    }
    return links ->
        metric == Metric.AUC ? rankTerms(links, labels, weights) : rowTerms(links, labels, weights);
  }

  /** The part of each row's error that no prediction can remove, where that differs by label. */
  public double[] floors(double[] labels, double[] weights) {
    return metric == Metric.LOSS && loss.labels() != LabelDomain.BINARY && !loss.hasIdentityLink()
        ? leastValues(labels, weights)
        : new double[labels.length];
  }

  private double[] leastValues(double[] labels, double[] weights) {
    if (loss.isLeastSquares()) {
      return new double[labels.length];
    }
    return Vectors.of(labels.length, i -> weights[i] > 0 ? loss.leastValue(labels[i]) : 0);
  }

  /** With probabilities, a classifier's response is that of +1, and its label counts as 0 or 1. */
  private double[] rowTerms(double[] links, double[] labels, double[] weights) {
    DoubleUnaryOperator response = loss.inverseLink().orElse(DoubleUnaryOperator.identity());
    boolean probability = loss.labels() == LabelDomain.BINARY && loss.inverseLink().isPresent();
    double boundary = loss.classBoundary();
    double[] terms = new double[links.length];
    for (int i = 0; i < terms.length; i++) {
      if (weights[i] == 0) {
        continue;
      }
      if (metric == Metric.LOSS) {
        terms[i] = loss.value(links[i], labels[i]);
      } else if (metric == Metric.MISCLASSIFICATION) {
        terms[i] = (links[i] > boundary) == (labels[i] > 0) ? 0 : 1;
      } else {
        double gap =
            response.applyAsDouble(links[i]) - (probability ? (labels[i] + 1) / 2 : labels[i]);
        terms[i] = metric == Metric.MAE ? Math.abs(gap) : gap * gap;
      }
    }
    return terms;
  }

  /** Terms whose mean is the AUC and whose spread is DeLong's: each row's influence on it. */
  public static double[] rankTerms(double[] links, double[] labels, double[] weights) {
    int[] weighted = Vectors.where(links.length, i -> weights[i] > 0);
    int[] order = Vectors.select(weighted, Vectors.order(Vectors.select(links, weighted)));
    double positives =
        Vectors.sum(Vectors.of(order.length, k -> labels[order[k]] > 0 ? weights[order[k]] : 0));
    double negatives =
        Vectors.sum(Vectors.of(order.length, k -> labels[order[k]] <= 0 ? weights[order[k]] : 0));
    if (positives == 0 || negatives == 0) {
      throw new InvalidInputException(
          "The metric 'auc' needs both classes among the rows that are scored.");
    }
    // The share of the other class that each row is on the right side of; ties count half.
    double[] shares = new double[links.length];
    double positivesBelow = 0;
    double negativesBelow = 0;
    double area = 0;
    for (int from = 0, to = 0; from < order.length; from = to) {
      double tiedPositives = 0;
      double tiedNegatives = 0;
      do {
        tiedPositives += labels[order[to]] > 0 ? weights[order[to]] : 0;
        tiedNegatives += labels[order[to]] > 0 ? 0 : weights[order[to]];
        to++;
      } while (to < order.length && links[order[to]] == links[order[from]]);
      double beaten = (negativesBelow + tiedNegatives / 2) / negatives;
      for (int k = from; k < to; k++) {
        shares[order[k]] =
            labels[order[k]] > 0 ? beaten : 1 - (positivesBelow + tiedPositives / 2) / positives;
      }
      area += tiedPositives / positives * beaten;
      positivesBelow += tiedPositives;
      negativesBelow += tiedNegatives;
    }
    double auc = area;
    return Vectors.of(
        links.length,
        i ->
            auc
                + (shares[i] - auc)
                    * (positives + negatives)
                    / (labels[i] > 0 ? positives : negatives));
  }
}
