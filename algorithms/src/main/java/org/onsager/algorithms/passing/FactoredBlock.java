package org.onsager.algorithms.passing;

import org.onsager.core.linear.Factored;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/** The linear block of an operator that brings its own singular basis; all weights are equal. */
final class FactoredBlock implements LinearBlock {
  private final Factored operator;
  private final double weight;
  private final double[] eigenvalues;
  private final double[] units;
  private final LinearAlgebra algebra;

  FactoredBlock(Factored operator, double weight, LinearAlgebra algebra) {
    this.operator = operator;
    this.weight = weight;
    this.eigenvalues =
        Vectors.scaled(
            weight, Vectors.product(operator.singularValues(), operator.singularValues()));
    this.units = Vectors.filled(operator.columns(), 1);
    this.algebra = algebra;
  }

  @Override
  public double[] eigenvalues() {
    return eigenvalues;
  }

  @Override
  public double[] units() {
    return units;
  }

  @Override
  public double[] prepare(double[] outputField) {
    return Vectors.scaled(
        weight, operator.stretch(operator.toLeftBasis(outputField, algebra), operator.columns()));
  }

  @Override
  public Estimate solve(
      double signalPrecision, double[] signalField, double outputPrecision, double[] prepared) {
    double[] coordinates = operator.toRightBasis(signalField, algebra);
    for (int k = 0; k < coordinates.length; k++) {
      double eigenvalue = k < eigenvalues.length ? eigenvalues[k] : 0;
      coordinates[k] =
          (coordinates[k] + prepared[k]) / (signalPrecision + outputPrecision * eigenvalue);
    }
    return new Estimate(
        operator.fromRightBasis(coordinates, algebra),
        () -> operator.fromLeftBasis(operator.stretch(coordinates, operator.rows()), algebra));
  }
}
