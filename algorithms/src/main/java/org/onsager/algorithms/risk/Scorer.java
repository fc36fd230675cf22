package org.onsager.algorithms.risk;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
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
    boolean ranksClasses = metric == Metric.AUC || metric == Metric.MISCLASSIFICATION;
    if (ranksClasses && loss.labels() != LabelDomain.BINARY) {
      throw new InvalidInputException(
          "The metric '"
              + metric
              + "' needs a classifier, and the loss '"
              + loss.spec()
              + "' is not one.");
    }
  }

  /** The weights are in any unit; rows of weight 0 are not read. */
  public Risk score(double[] links, double[] labels, double[] weights) {
    return score(links, labels, weights, IntUnaryOperator.identity(), links.length);
  }

  /**
   * The same value, with a standard error that takes each group, numbered from 0, as one
   * observation.
   */
  public Risk scoreGroups(double[] links, double[] labels, double[] weights, int[] groups) {
    return score(
        links, labels, weights, row -> groups[row], Arrays.stream(groups).max().orElse(0) + 1);
  }

  private Risk score(
      double[] links, double[] labels, double[] weights, IntUnaryOperator group, int groupCount) {
    double[] terms =
        metric == Metric.AUC ? rankTerms(links, labels, weights) : rowTerms(links, labels, weights);
    return pool(metric, terms, weights, group, groupCount);
  }

  /** The mean of several rows' or groups' errors, each of which is one observation. */
  public static Risk mean(Metric metric, double[] errors, double[] weights) {
    return pool(metric, errors, weights, IntUnaryOperator.identity(), errors.length);
  }

  private static Risk pool(
      Metric metric, double[] terms, double[] weights, IntUnaryOperator group, int groupCount) {
    double total = Vectors.sum(weights);
    double mean = Vectors.sum(Vectors.product(weights, terms)) / total;
    double[] parts = new double[groupCount];
    BitSet seen = new BitSet(groupCount);
    for (int i = 0; i < terms.length; i++) {
      if (weights[i] > 0) {
        parts[group.applyAsInt(i)] += weights[i] / total * (terms[i] - mean);
        seen.set(group.applyAsInt(i));
      }
    }
    double error = Vectors.norm(parts) * Math.sqrt(seen.cardinality() / (seen.cardinality() - 1.0));
    return new Risk(
        metric, mean, Double.isFinite(error) ? OptionalDouble.of(error) : OptionalDouble.empty());
  }

  /** With probabilities, a classifier's response is that of +1, and its label counts as 0 or 1. */
  private double[] rowTerms(double[] links, double[] labels, double[] weights) {
    DoubleUnaryOperator response = loss.inverseLink().orElse(DoubleUnaryOperator.identity());
    boolean probability = loss.labels() == LabelDomain.BINARY && loss.inverseLink().isPresent();
    double[] terms = new double[links.length];
    for (int i = 0; i < terms.length; i++) {
      if (weights[i] == 0) {
        continue;
      }
      if (metric == Metric.LOSS) {
        terms[i] = loss.value(links[i], labels[i]);
      } else if (metric == Metric.MISCLASSIFICATION) {
        terms[i] = (links[i] > 0) == (labels[i] > 0) ? 0 : 1;
      } else {
        double gap =
            response.applyAsDouble(links[i]) - (probability ? (labels[i] + 1) / 2 : labels[i]);
        terms[i] = metric == Metric.MSE ? gap * gap : Math.abs(gap);
      }
    }
    return terms;
  }

  /** Terms whose mean is the AUC and whose spread is DeLong's: each row's influence on it. */
  private static double[] rankTerms(double[] links, double[] labels, double[] weights) {
    int[] order =
        IntStream.range(0, links.length)
            .filter(i -> weights[i] > 0)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> links[i]))
            .mapToInt(i -> i)
            .toArray();
    double positives =
        Arrays.stream(order).filter(i -> labels[i] > 0).mapToDouble(i -> weights[i]).sum();
    double negatives =
        Arrays.stream(order).filter(i -> labels[i] <= 0).mapToDouble(i -> weights[i]).sum();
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
