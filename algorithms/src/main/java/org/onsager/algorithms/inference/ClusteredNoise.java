package org.onsager.algorithms.inference;

import java.util.List;
import java.util.stream.IntStream;
import org.onsager.algorithms.dependence.Partition;
import org.onsager.core.Memory;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * The variance of the score wᵀg′ where the rows of a cluster may share their noise. It is the sum
 * of the squares of the clusters' own scores, over the share of that sum which the fit leaves in
 * the residuals.
 *
 * <p>That share is worked out for noise of which half is shared, in the spirit of Bell and
 * McCaffrey. Of the part of w that is constant in a cluster it is 1 − ℓ, where ℓ is the leverage of
 * the cluster's mean; so columns that are fixed within clusters use up clusters, not rows. Along
 * time, the estimate of {@link Persistence} stands instead where it is wider.
 */
final class ClusteredNoise {
  /** The usual factor, which other programs print, stands unless it is too small by more. */
  private static final double TOLERANCE = 1.1;

  /** A smaller share, or number of clusters, is rounding. */
  private static final double NEGLIGIBLE = 1e-8;

  private final LocalModel model;
  private final int[] clusterOf;
  private final int count;

  /** The observations in each cluster. */
  private final double[] sizes;

  /** By output and cluster, the sum of D. */
  private final double[][] curvatures;

  /** By output and cluster. */
  private final double[][] leverages;

  /** By output, the number of coefficients that were fitted. */
  private final int[] fitted;

  /** One for each output, or none if the clusters have no order. */
  private final List<Persistence> persistences;

  /** For a fit that has moved these coefficients. */
  ClusteredNoise(LocalModel model, int[] free, Dependence dependence) {
    MeanLoss loss = model.loss;
    this.model = model;
    this.clusterOf = Vectors.select(dependence.clusters(), loss.kept);
    this.count = dependence.size();
    this.sizes = sums(loss.observations.perRow());
    this.curvatures = new double[loss.outputs][];
    this.leverages = new double[loss.outputs][];
    this.fitted = new int[loss.outputs];
    Persistence[] found = new Persistence[dependence.timed() ? loss.outputs : 0];
    for (int k = 0; k < loss.outputs; k++) {
      double[] own = sums(model.curvatures[k][k]);
      Span span = model.span(free, k);
      Matrix means = means(span, k, own);
      // The baseline hazard takes the place of an intercept.
      double[] baseline =
          Vectors.of(count, g -> loss.coupled ? Math.sqrt(own[g] / Vectors.sum(own)) : 0);
      curvatures[k] = own;
      fitted[k] = span.size();
      leverages[k] = Vectors.plus(span.memberForms(means), 1, Vectors.product(baseline, baseline));
      if (dependence.timed()) {
        found[k] =
            new Persistence(
                hat(span, means, baseline),
                own,
                sums(Vectors.product(loss.weights, model.slopes[k])),
                loss.algebra.serial());
      }
    }
    this.persistences = List.of(found);
  }

  private double[] sums(double[] byRow) {
    return new Partition(clusterOf, count).totals(byRow);
  }

  /** By cluster and member, the sum of D times the column, over the root of the sum of D. */
  private Matrix means(Span span, int output, double[] totals) {
    Memory.require(
        8.0 * count * span.size(), "The columns' sums within groups", "Use fewer columns.");
    double[][] columns = new double[span.size()][];
    model.loss.algebra.forEach(
        columns.length,
        m -> {
          double[] column = model.loss.matrix.column(span.members()[m] % model.loss.width);
          double[] sums =
              sums(Vectors.product(model.curvatures[output][output], model.centred(column)));
          columns[m] = Vectors.of(count, g -> totals[g] > 0 ? sums[g] / Math.sqrt(totals[g]) : 0);
        });
    return DenseMatrix.wrapColumns(count, columns);
  }

  /** How the fit of each cluster's mean follows the noise in each other's. */
  private double[][] hat(Span span, Matrix means, double[] baseline) {
    return Vectors.table(
        count,
        g -> {
          double[] row = means.transposeTimes(Vectors.unit(count, g), model.loss.algebra);
          return Vectors.plus(
              means.times(span.solve(row), model.loss.algebra), baseline[g], baseline);
        });
  }

  /**
   * For w, by output and row.
   *
   * @param output the one that w is mainly in
   */
  Spread spread(double[][] change, int output) {
    double[] information = new double[count];
    double[] between = new double[count];
    double[][] totals = new double[change.length][];
    for (int k = 0; k < change.length; k++) {
      double[] centred = model.centred(change[k]);
      double[] pull = Vectors.product(model.curvatures[k][k], centred);
      double[] squares = sums(Vectors.product(pull, centred));
      totals[k] = sums(pull);
      for (int g = 0; g < count; g++) {
        information[g] += squares[g];
        between[g] += curvatures[k][g] > 0 ? totals[k][g] * totals[k][g] / curvatures[k][g] : 0;
      }
    }
    double[] scores = sums(model.scores(change));
    Spread sandwich =
        sandwich(Vectors.sum(Vectors.product(scores, scores)), information, between, output);
    return persistences.isEmpty()
        ? sandwich
        : sandwich.orWider(Persistence.spread(persistences, totals, output));
  }

  /**
   * Scales the sum of squares, and finds its degrees of freedom.
   *
   * @param information by cluster, wᵀDw
   * @param between the part of that which the cluster's mean of w gives
   */
  private Spread sandwich(double squares, double[] information, double[] between, int output) {
    double rows = model.loss.observations.count();
    double used = Vectors.sum(leverages[output]);
    double withinLeverage =
        rows > count ? Math.min(1, Math.max(0, fitted[output] - used) / (rows - count)) : 0;
    double total = Vectors.sum(information);
    double shared = 0;
    double whole = 0;
    double left = 0;
    for (int g = 0; g < count; g++) {
      double own = information[g] / total;
      double ofMean = (1 + sizes[g]) * between[g];
      double ofRest = Math.max(0, information[g] - between[g]);
      shared += ofMean;
      whole += ofMean + ofRest;
      left +=
          ofMean * (1 - Math.max(own, leverages[output][g]))
              + ofRest * (1 - own) * (1 - withinLeverage);
    }
    if (!(left > NEGLIGIBLE * whole)) {
      return Spread.UNKNOWN;
    }
    double usual =
        model.loss.coupled ? 1 : count / (count - 1.0) * (rows - 1) / (rows - fitted[output]);
    double factor = whole / left > TOLERANCE * usual ? whole / left : usual;
    // Clusters count by their information, and each that the fit uses up is one less.
    double effective =
        1 / IntStream.range(0, count).mapToDouble(g -> square(information[g] / total)).sum();
    double lost = 1 / Math.max(NEGLIGIBLE, count - used) - 1 / (count - 1.0);
    return Spread.of(
        factor * squares,
        1 / (1 / Math.max(1, effective - 1) + square(shared / whole) * Math.max(0, lost)));
  }

  private static double square(double value) {
    return value * value;
  }
}
