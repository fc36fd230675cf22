package org.onsager.scorer.model;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.onsager.scorer.expression.KernelFormula;
import org.onsager.scorer.row.SparseRow;

/** One output's predictor, which takes a row's entries to its link. */
public sealed interface LinkFunction {
  /** The constant term. */
  double intercept();

  /** The link without the offset, as a function for one thread, given the schema's width. */
  ToDoubleFunction<SparseRow> ofRow(int width);

  /** aᵀx + b. */
  record Linear(double[] coefficients, double intercept) implements LinkFunction {
    @Override
    public ToDoubleFunction<SparseRow> ofRow(int width) {
      return entries -> entries.dot(coefficients) + intercept;
    }
  }

  /** b plus a sum of curves, levels and pairs, by falling importance. */
  record Additive(List<AdditiveTerm> terms, double intercept) implements LinkFunction {
    @Override
    public ToDoubleFunction<SparseRow> ofRow(int width) {
      TermValues values = new TermValues(terms);
      double[] row = new double[width];
      return entries -> intercept + values.sum(entries.writeTo(row));
    }
  }

  /**
   * b + Σₖ cₖ·k(centreₖ, (a − shifts)/scales), where a is some columns of the row.
   *
   * @param kernel its specification
   * @param formula empty if the kernel is a plugin's code
   */
  record KernelSum(
      String kernel,
      Optional<KernelFormula> formula,
      int[] columns,
      double[] shifts,
      double[] scales,
      double[][] centers,
      double[] coefficients,
      double intercept)
      implements LinkFunction {
    @Override
    public ToDoubleFunction<SparseRow> ofRow(int width) {
      KernelFormula function = formula.orElseThrow();
      UnaryOperator<double[]> profile = function.profile().compiled(centers.length);
      double[] arguments = new double[centers.length];
      double[] row = new double[width];
      double[] point = new double[columns.length];
      return entries -> {
        entries.writeTo(row);
        for (int j = 0; j < point.length; j++) {
          point[j] = (row[columns[j]] - shifts[j]) / scales[j];
        }
        for (int k = 0; k < centers.length; k++) {
          arguments[k] = function.argument(centers[k], point);
        }
        double[] values = profile.apply(arguments);
        double sum = 0;
        for (int k = 0; k < centers.length; k++) {
          sum += coefficients[k] * values[k];
        }
        return intercept + sum;
      };
    }
  }
}
