package org.onsager.algorithms.spectral;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.risk.Splits;
import org.onsager.core.Memory;
import org.onsager.core.filter.Training;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;

/**
 * Least squares on Nyström features, reduced to their moments. One pass over the rows serves every
 * iteration, every split and the refit, and each iteration then costs M² whatever the number of
 * rows.
 */
public final class MomentDataset implements Dataset {
  private final NystromFeatures features;
  private final Targets targets;
  private final LinearAlgebra algebra;

  /**
   * The labels less their offsets and the overall intercept, so that their squares keep their
   * digits.
   */
  private final double[] residuals;

  private final double intercept;
  private @Nullable Quadratic whole;

  public MomentDataset(NystromFeatures features, Targets targets, LinearAlgebra algebra) {
    this.features = features;
    this.targets = targets;
    this.algebra = algebra;
    double constant = targets.intercept().applyAsDouble(targets.weights());
    this.intercept = constant;
    this.residuals =
        Vectors.of(
            targets.labels().length, i -> targets.labels()[i] - targets.offsets()[i] - constant);
  }

  @Override
  public Objective whole() {
    return all();
  }

  private Quadratic all() {
    if (whole == null) {
      whole = new Quadratic(moments(IntStream.range(0, residuals.length).toArray()), 0);
    }
    return whole;
  }

  private NystromFeatures.Moments moments(int[] rows) {
    return features.moments(rows, residuals, targets.weights());
  }

  @Override
  public Risk trainingError(double[] coefficients) {
    return risk(2 * all().value(coefficients));
  }

  private static Risk risk(double meanSquare) {
    return new Risk(Metric.MSE, meanSquare, OptionalDouble.empty());
  }

  @Override
  public double[] eigenvalues() {
    return algebra.eigenvalues(all().sums.gram());
  }

  @Override
  public Validation split(Splits splits) {
    Memory.require(
        16.0 * (splits.count() + 3) * features.size() * features.size(),
        "A Gram matrix for each fold",
        "Use fewer folds or fewer centres.");
    List<NystromFeatures.Moments> held =
        IntStream.range(0, splits.count())
            .mapToObj(split -> moments(splits.heldOut(split)))
            .toList();
    NystromFeatures.Moments never = moments(splits.heldOut(-1));
    NystromFeatures.Moments total = held.stream().reduce(never, (a, b) -> plus(a, 1, b));
    whole = whole == null ? new Quadratic(total, 0) : whole;
    List<Quadratic> objectives =
        IntStream.range(0, splits.count())
            .mapToObj(
                split ->
                    new Quadratic(
                        splits.ordered()
                            ? held.stream().limit(split).reduce(never, (a, b) -> plus(a, 1, b))
                            : plus(total, -1, held.get(split)),
                        targets
                                .intercept()
                                .applyAsDouble(splits.trainingWeights(split, targets.weights()))
                            - intercept))
            .toList();
    double heldWeight = held.stream().mapToDouble(NystromFeatures.Moments::weight).sum();
    return new Validation(
        objectives,
        coefficients -> {
          double training = 0;
          double heldOut = 0;
          for (int split = 0; split < held.size(); split++) {
            training += 2 * objectives.get(split).value(coefficients.get(split)) / held.size();
            NystromFeatures.Moments sums = held.get(split);
            double[] point = coefficients.get(split);
            heldOut +=
                squares(sums, objectives.get(split).shift, point, times(sums, point)) / heldWeight;
          }
          return new Scored(
              new Training.Errors(risk(training), Optional.of(risk(heldOut))),
              () -> heldOutLinks(splits, objectives, coefficients));
        });
  }

  private double[] heldOutLinks(
      Splits splits, List<Quadratic> objectives, List<double[]> coefficients) {
    double[] links = targets.offsets().clone();
    for (int split = 0; split < splits.count(); split++) {
      int[] rows = splits.heldOut(split);
      double[] image = features.image(coefficients.get(split), rows);
      for (int k = 0; k < rows.length; k++) {
        links[rows[k]] += image[k] + objectives.get(split).intercept();
      }
    }
    return links;
  }

  private static NystromFeatures.Moments plus(
      NystromFeatures.Moments a, double sign, NystromFeatures.Moments b) {
    double[][] gram = new double[a.gram().length][];
    Arrays.setAll(gram, j -> Vectors.plus(a.gram()[j], sign, b.gram()[j]));
    return new NystromFeatures.Moments(
        gram,
        Vectors.plus(a.withLabel(), sign, b.withLabel()),
        Vectors.plus(a.mean(), sign, b.mean()),
        a.labelSquare() + sign * b.labelSquare(),
        a.label() + sign * b.label(),
        a.weight() + sign * b.weight());
  }

  /** Σ w(φᵀc + shift − y)². */
  private double squares(
      NystromFeatures.Moments sums, double shift, double[] coefficients, double[] product) {
    double[] pull = Vectors.plus(product, -2, Vectors.plus(sums.withLabel(), -shift, sums.mean()));
    return Math.max(
        0,
        algebra.dot(coefficients, pull)
            + sums.labelSquare()
            - 2 * shift * sums.label()
            + shift * shift * sums.weight());
  }

  private double[] times(NystromFeatures.Moments sums, double[] coefficients) {
    return algebra.symmetricProduct(sums.gram(), new double[][] {coefficients})[0];
  }

  private final class Quadratic implements Objective {
    private final NystromFeatures.Moments sums;
    private final double shift;

    /** The last product, by the identity of its vector: scoring and stepping share it. */
    private double @Nullable [] lastVector;

    private double[] lastProduct = new double[0];

    Quadratic(NystromFeatures.Moments sums, double shift) {
      this.sums = sums;
      this.shift = shift;
    }

    private double[] product(double[] vector) {
      if (vector != lastVector) {
        lastProduct = times(sums, vector);
        lastVector = vector;
      }
      return lastProduct;
    }

    @Override
    public double[] gradient(double[] point) {
      return Vectors.plus(
          covariance(point),
          -1 / sums.weight(),
          Vectors.plus(sums.withLabel(), -shift, sums.mean()));
    }

    @Override
    public double[] covariance(double[] direction) {
      return Vectors.scaled(1 / sums.weight(), product(direction));
    }

    @Override
    public double[] curvature(double[] direction) {
      return covariance(direction);
    }

    @Override
    public double dot(double[] a, double[] b) {
      return algebra.dot(a, b);
    }

    @Override
    public int size() {
      return features.size();
    }

    @Override
    public double intercept() {
      return intercept + shift;
    }

    @Override
    public double[] metric() {
      return Vectors.filled(size(), 1);
    }

    @Override
    public double curvatureBound() {
      return 1;
    }

    @Override
    public double value(double[] coefficients) {
      return squares(sums, shift, coefficients, product(coefficients)) / (2 * sums.weight());
    }
  }
}
