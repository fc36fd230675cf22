package org.onsager.regularizers;

import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.PiecewiseQuadraticRegularizer;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/**
 * F(x) = r‖x‖₁ + (1 − r)√|G|·‖x‖₂ on a group G; r is {@code l1-ratio}. With r = 0 a group enters
 * whole or not at all. A column by itself has the lasso.
 */
public final class GroupLasso extends PiecewiseQuadraticRegularizer implements BlockRegularizer {
  private static final String NAME = "group-lasso";
  private static final Parameter<Double> L1_RATIO =
      Parameter.number("l1-ratio", "the lasso's share, which thins out a group", Range.closed(0, 1))
          .withDefault(0.0);

  private final double l1Ratio;

  /** Takes the lasso's share, from 0 to 1. */
  public GroupLasso(double l1Ratio) {
    super(PiecewiseQuadratic.of(Piece.linear(-1, 0)).then(0, Piece.linear(1, 0)));
    this.l1Ratio = L1_RATIO.check(l1Ratio);
  }

  private double weight(double[] block) {
    return (1 - l1Ratio) * Math.sqrt(block.length);
  }

  @Override
  public double value(double[] block) {
    double sum = 0;
    for (double entry : block) {
      sum += Math.abs(entry);
    }
    return l1Ratio * sum + weight(block) * Vectors.norm(block);
  }

  /** Soft thresholding of the entries, and then of the norm. */
  @Override
  public double[] prox(double[] point, double step) {
    double[] thinned = Vectors.of(point.length, j -> prox(point[j], step * l1Ratio));
    double norm = Vectors.norm(thinned);
    double cut = step * weight(point);
    return norm <= cut ? new double[point.length] : Vectors.scaled(1 - cut / norm, thinned);
  }

  @Override
  public double[] gradient(double[] block) {
    double pull = weight(block) / Vectors.norm(block);
    return Vectors.of(block.length, j -> l1Ratio * Math.signum(block[j]) + pull * block[j]);
  }

  /** The norm bends across the block's direction u, and not along it: (I − uuᵀ)/‖x‖. */
  @Override
  public double[][] hessian(double[] block) {
    double norm = Vectors.norm(block);
    double bend = weight(block) / norm;
    double[][] hessian = new double[block.length][];
    for (int j = 0; j < block.length; j++) {
      hessian[j] = Vectors.scaled(-bend * block[j] / norm / norm, block);
      hessian[j][j] += bend;
    }
    return hessian;
  }

  @Override
  public boolean hasKinksOnlyAtZero() {
    return true;
  }

  /** A group of one is a group like any other. */
  @Override
  public boolean suitsSingleColumns() {
    return true;
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(L1_RATIO, l1Ratio);
  }

  /** Registers {@code group-lasso}. */
  public static final class Factory extends SimpleProvider<Regularizer> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Regularizer.KIND,
          NAME,
          "Selects whole groups: categories, expansions, or those given",
          (parameters, context) -> new GroupLasso(parameters.get(L1_RATIO)),
          L1_RATIO);
    }
  }
}
