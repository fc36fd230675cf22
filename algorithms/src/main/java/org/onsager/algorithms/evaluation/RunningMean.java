package org.onsager.algorithms.evaluation;

import java.util.Arrays;
import org.onsager.algorithms.fit.Samples;

/**
 * The weighted mean of values that come one at a time, and its standard error. Where rows are in
 * groups, that is the larger of the errors for independent rows and for independent groups.
 */
public final class RunningMean {
  /** The group of a row that is in none. */
  public static final int ALONE = -1;

  /** The first value, from which all are measured so that their squares do not cancel. */
  private double origin;

  private double weight;
  private double sum;
  private final Squares all = new Squares();
  private final Squares alone = new Squares();

  /** By group, the weight and the weighted sum in turn. */
  private double[] groups = new double[0];

  /** Σ (s − w·mean)²/count over observations of weight w and weighted sum s, for any mean. */
  private static final class Squares {
    double observations;
    double sums;
    double mixed;
    double weights;

    void add(double sum, double weight, double count) {
      observations += count;
      sums += sum * sum / count;
      mixed += sum * weight / count;
      weights += weight * weight / count;
    }

    double about(double mean) {
      return Math.max(0, sums - mean * (2 * mixed - mean * weights));
    }
  }

  /** Takes a row that stands for so many, which share its weight. Groups are numbered from 0. */
  public void add(double value, double rowWeight, double count, int group) {
    origin = weight == 0 ? value : origin;
    double term = rowWeight * (value - origin);
    weight += rowWeight;
    sum += term;
    all.add(term, rowWeight, count);
    if (group == ALONE) {
      alone.add(term, rowWeight, count);
      return;
    }
    groups = 2 * group < groups.length ? groups : Arrays.copyOf(groups, 4 * group + 2);
    groups[2 * group] += rowWeight;
    groups[2 * group + 1] += term;
  }

  /** Takes a value for each of these rows. */
  public void addAll(double[] values, Samples rows, int[] groupOf) {
    for (int i = 0; i < values.length; i++) {
      add(values[i], rows.weights()[i], rows.counts()[i], groupOf[i]);
    }
  }

  /** That of the values so far. */
  public double mean() {
    return origin + sum / weight;
  }

  /** NaN for a single row. */
  public double standardError() {
    Squares grouped = grouped();
    double variance = variance(all.about(sum / weight), all.observations);
    double count = grouped.observations + alone.observations;
    return Math.sqrt(
            count < 2
                ? variance
                : Math.max(
                    variance,
                    variance(grouped.about(sum / weight) + alone.about(sum / weight), count)))
        / weight;
  }

  /** The degrees of freedom of the standard error. */
  public double freedom() {
    double count = grouped().observations + alone.observations;
    return (count < 2 ? all.observations : count) - 1;
  }

  private static double variance(double squares, double count) {
    return count < 2 ? Double.NaN : squares * count / (count - 1);
  }

  private Squares grouped() {
    Squares squares = new Squares();
    for (int k = 0; k < groups.length; k += 2) {
      if (groups[k] > 0) {
        squares.add(groups[k + 1], groups[k], 1);
      }
    }
    return squares;
  }
}
