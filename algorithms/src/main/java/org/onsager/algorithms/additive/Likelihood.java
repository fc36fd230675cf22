package org.onsager.algorithms.additive;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.CodedMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.Chunks;

/** The loss of the rows that a fit trains on, as a function of their links. Weights average 1. */
final class Likelihood {
  private final Criterion criterion;
  private final Samples rows;
  private final double[] weights;
  private final double[] constants;
  private final LinearAlgebra algebra;
  private final int[] used;
  private final Optional<JointLoss.Term> joint;

  /** The loss, and by output and row its slopes and curvatures times the weights. */
  record Point(
      double value, double[][] links, double[][] slopes, Supplier<double[][]> curvatures) {}

  /**
   * Terms are added to a constant for each output. Rows of weight 0 get links, and nothing else.
   */
  Likelihood(Criterion criterion, Samples rows, double[] constants, LinearAlgebra algebra) {
    this(criterion, rows, averagingOne(rows), constants, algebra);
  }

  /** For some of a fit's rows, under weights that average 1 over all of them. */
  Likelihood(
      Criterion criterion,
      Samples rows,
      double[] weights,
      double[] constants,
      LinearAlgebra algebra) {
    this.criterion = criterion;
    this.rows = rows;
    this.weights = weights;
    this.constants = constants;
    this.algebra = algebra;
    this.joint = criterion.joint().map(loss -> loss.on(rows.asResponses()));
    this.used = joint.isPresent() ? Vectors.support(weights) : new int[0];
  }

  private static double[] averagingOne(Samples rows) {
    double[] relative = Vectors.scaled(1 / Vectors.largest(rows.weights()), rows.weights());
    return Vectors.scaled(Vectors.sum(rows.presentCounts()) / Vectors.sum(relative), relative);
  }

  int outputs() {
    return constants.length;
  }

  double[] weights() {
    return weights;
  }

  /** The link of the constant model, to which all terms are added. */
  double constant(int output) {
    return constants[output];
  }

  /** The links at the sum of these tables, which are by output and then by term. */
  double[][] links(List<CodedMatrix> terms, double[][][] tables) {
    double[][] links = new double[outputs()][weights.length];
    Chunks.forEach(
        weights.length,
        algebra,
        (index, from, to) -> {
          for (int k = 0; k < links.length; k++) {
            for (int i = from; i < to; i++) {
              links[k][i] = constants[k] + rows.offsets()[i];
            }
            for (int t = 0; t < terms.size(); t++) {
              terms.get(t).addTimes(tables[k][t], links[k], from, to);
            }
          }
        });
    return links;
  }

  /** At these links, which have their offsets. */
  Point at(double[][] links) {
    if (joint.isEmpty()) {
      double[] slopes = new double[weights.length];
      double[] values = new double[Chunks.count(weights.length)];
      Chunks.forEach(
          weights.length,
          algebra,
          (index, from, to) -> values[index] = scalar(links[0], slopes, from, to));
      return new Point(
          Vectors.sum(values),
          links,
          new double[][] {slopes},
          () -> new double[][] {curvatures(links[0])});
    }
    JointLoss.Point point = joint.get().at(Vectors.selectEach(links, used));
    return new Point(
        Vectors.sum(weighted(point.errors())),
        links,
        Vectors.each(point.slopes(), this::weighted),
        () -> Vectors.table(links.length, k -> weighted(point.curvatures(k, k))));
  }

  private double[] weighted(double[] ofUsed) {
    return Vectors.product(weights, Vectors.spread(ofUsed, used, weights.length));
  }

  private double scalar(double[] links, double[] slopes, int from, int to) {
    Loss loss = criterion.scalar().orElseThrow();
    Loss.Derivatives derivatives = loss.derivatives().orElseThrow();
    double[] labels = rows.labels();
    double value = 0;
    for (int i = from; i < to; i++) {
      if (weights[i] > 0) {
        value += weights[i] * loss.value(links[i], labels[i]);
        slopes[i] = weights[i] * derivatives.first(links[i], labels[i]);
      }
    }
    return value;
  }

  private double[] curvatures(double[] links) {
    Loss.Derivatives derivatives = criterion.scalar().orElseThrow().derivatives().orElseThrow();
    return Vectors.of(
        links.length,
        i -> weights[i] > 0 ? weights[i] * derivatives.second(links[i], rows.labels()[i]) : 0);
  }

  /** The two sums of which {@link #dispersion} is the ratio. */
  double[] noise(Point point, double[][] curvatures) {
    boolean fixed = hasFixedDispersion();
    double spread = 0;
    double curvature = 0;
    for (int k = 0; k < curvatures.length; k++) {
      for (int i = 0; i < weights.length; i++) {
        double slope = point.slopes()[k][i];
        spread += (fixed ? weights[i] * weights[i] : slope * slope) / rows.counts()[i];
        curvature += fixed ? weights[i] : curvatures[k][i];
      }
    }
    return new double[] {spread, curvature};
  }

  /**
   * φ, the variance of the slopes over their mean curvature, by which the loss is divided to stand
   * for a log-likelihood.
   *
   * @param freedom the fit's degrees of freedom, for each output and row
   */
  double dispersion(double[] noise, double freedom) {
    return noise[0] / noise[1] / (hasFixedDispersion() ? 1 : Math.max(0.1, 1 - freedom));
  }

  /** Classes and events have no spread but that of their weights. */
  private boolean hasFixedDispersion() {
    return criterion.hasUnitDispersion()
        && (criterion.classifies() || criterion.fits(Responses.Kind.SURVIVAL));
  }

  /** Whether links are in the labels' units, and not logarithms or the like. */
  boolean hasUnits() {
    return criterion.scalar().filter(Loss::hasIdentityLink).isPresent();
  }

  boolean hasIntercept() {
    return criterion.hasIntercept();
  }
}
