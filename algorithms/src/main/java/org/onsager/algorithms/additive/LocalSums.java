package org.onsager.algorithms.additive;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.onsager.core.linear.CodedMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/** Sums over rows in memory, which are all of a fit's or those of one shard. */
record LocalSums(@Override Likelihood atHand, LinearAlgebra algebra) implements Sums {
  @Override
  public double size() {
    return Vectors.sum(atHand.weights());
  }

  @Override
  public Point at(List<Term> terms, double[][][] tables) {
    return of(terms.stream().map(term -> term.matrix).toList(), tables);
  }

  /** The same, given the terms' matrices. */
  Point of(List<CodedMatrix> matrices, double[][][] tables) {
    return new At(atHand.at(atHand.links(matrices, tables)));
  }

  @Override
  public double[][] powers(List<Term> terms, double[][] tables) {
    double[][] sums = new double[terms.size()][];
    algebra.forEach(sums.length, t -> sums[t] = powers(terms.get(t).matrix, tables[t]));
    return sums;
  }

  /** Those of one table. */
  double[] powers(CodedMatrix matrix, double[] table) {
    double[] values = matrix.times(table, algebra);
    double[] sums = new double[2];
    for (int i = 0; i < values.length; i++) {
      double weighted = atHand.weights()[i] * values[i];
      sums[0] += weighted;
      sums[1] += weighted * values[i];
    }
    return sums;
  }

  private final class At implements Point {
    private final Likelihood.Point rows;
    private double @Nullable [][] curvatures;

    At(Likelihood.Point rows) {
      this.rows = rows;
    }

    @Override
    public List<Supplier<double[]>> histograms(List<Histogram> wanted) {
      Map<Summand, double[][]> summands = new EnumMap<>(Summand.class);
      List<Supplier<double[]>> histograms = new ArrayList<>();
      for (Histogram each : wanted) {
        double[] values = summands.computeIfAbsent(each.summand(), this::summands)[each.output()];
        histograms.add(() -> each.matrix().transposeTimes(values, algebra));
      }
      return histograms;
    }

    private double[][] summands(Summand summand) {
      return switch (summand) {
        case WEIGHT -> Vectors.table(atHand.outputs(), k -> atHand.weights());
        case SLOPE -> rows.slopes();
        case SQUARED_SLOPE -> Vectors.each(rows.slopes(), each -> Vectors.product(each, each));
        case CURVATURE -> curvatures();
      };
    }

    @Override
    public double value() {
      return rows.value();
    }

    @Override
    public double[] noise() {
      return atHand.noise(rows, curvatures());
    }

    @Override
    public double[][] links() {
      return rows.links();
    }

    @Override
    public double[][] curvatures() {
      if (curvatures == null) {
        curvatures = rows.curvatures().get();
      }
      return curvatures;
    }
  }
}
