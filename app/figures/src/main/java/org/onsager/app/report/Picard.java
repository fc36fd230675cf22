package org.onsager.app.report;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.onsager.algorithms.filtered.FilterFit;
import org.onsager.algorithms.fit.KernelModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.FilterValues;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Eigensystem;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.ColumnMoments;

/**
 * A filter's fit in the singular basis of its features. With weights W that sum to 1, W^½Φ = Σ
 * sᵢuᵢvᵢᵀ, and sᵢ² are the eigenvalues of the covariance or kernel matrix. With y = W^½ times the
 * residuals of the constant model, least squares has the coefficients uᵢᵀy/sᵢ, and a filter keeps
 * the share 1 − r(sᵢ²) of each.
 *
 * <p>Where there is no r, that share is measured as 1 − uᵢᵀg′(fit)/uᵢᵀg′(constant), which is the
 * same number wherever both exist.
 *
 * @param singularValues sᵢ, descending, without those that are zero
 * @param coefficients |uᵢᵀy|
 * @param factors NaN where one is not known
 * @param rows how many were used, of {@code allRows}
 */
record Picard(
    double[] singularValues,
    double[] coefficients,
    double[] factors,
    Source source,
    int rows,
    int allRows) {
  /** The order of the largest matrix that is decomposed. */
  private static final int MAX_ORDER = 600;

  /** The most rows times columns squared that go into a covariance. */
  private static final double MAX_PRODUCTS = 4e9;

  private static final int MAX_ROWS = 200_000;

  /** Below this share of the largest, an eigenvalue or a coefficient is rounding error. */
  private static final double ZERO = 1e-12;

  /** The fit drops weaker directions of its centres' kernel matrix. */
  private static final double WEAKEST_CENTRES = 1e-8;

  /** Where the factors come from. */
  enum Source {
    /** The filter's residual function. */
    FORMULA,
    /** The fitted values, since the loss is not quadratic or the filter is not a fixed one. */
    MEASURED,
    /** Nowhere: they would have to be measured, which a sample of the rows does not allow. */
    NONE
  }

  /** The eigenvalues, descending, and the map from a value per row to its uᵢᵀW^½·. */
  private record Basis(double[] eigenvalues, UnaryOperator<double[]> project) {}

  /**
   * @param constant the link of the constant model; empty without an intercept
   */
  static Picard of(
      Samples training,
      Loss loss,
      SpectralFilter filter,
      FilterFit fit,
      OptionalDouble constant,
      boolean standardize,
      LinearAlgebra algebra) {
    int[] counted = Thinning.countedRows(training);
    Samples all = training.selectRows(counted);
    int width =
        fit.model() instanceof KernelModel model
            ? model.centers().length
            : all.features().columns();
    int most =
        width > MAX_ORDER ? MAX_ORDER : (int) Math.min(MAX_ROWS, MAX_PRODUCTS / width / width);
    Samples rows = training.selectRows(Thinning.sample(counted, most));
    boolean sampled = rows.rows() < all.rows();
    Basis basis =
        fit.model() instanceof KernelModel model
            ? kernelBasis(model, rows, width < all.rows() && width <= MAX_ORDER, algebra)
            : basis(
                standardized(all, rows.features(), constant.isPresent(), standardize, algebra),
                Thinning.shares(rows),
                algebra);

    boolean quadratic = loss.curvature().isConstant();
    double curvature = quadratic ? loss.curvature().upper() : 1;
    double[] before =
        basis.project().apply(slopes(loss, rows, Vectors.filled(rows.rows(), constant.orElse(0))));
    Source source =
        quadratic && !(filter instanceof IterativeFilter iterative && !iterative.isFixed())
            ? Source.FORMULA
            : sampled ? Source.NONE : Source.MEASURED;
    double[] factors =
        switch (source) {
          case FORMULA ->
              formula(filter, fit, Vectors.scaled(curvature, basis.eigenvalues()), sampled);
          case MEASURED ->
              measured(
                  before,
                  basis
                      .project()
                      .apply(slopes(loss, rows, fit.model().link(rows.features(), algebra))));
          case NONE -> Vectors.filled(before.length, Double.NaN);
        };
    return new Picard(
        Arrays.stream(basis.eigenvalues()).map(Math::sqrt).toArray(),
        Arrays.stream(before).map(slope -> Math.abs(slope) / curvature).toArray(),
        factors,
        source,
        rows.rows(),
        all.rows());
  }

  private static double[] formula(
      SpectralFilter filter, FilterFit fit, double[] eigenvalues, boolean sampled) {
    int count = eigenvalues.length;
    if (fit.last().index() == 0) {
      return new double[count];
    }
    if (filter instanceof DirectFilter direct) {
      return Vectors.of(count, i -> 1 - direct.residual(eigenvalues[i], fit.last().lambda()));
    }
    Supplier<double[]> residuals =
        FilterValues.residuals((IterativeFilter) filter, fit.step(), eigenvalues);
    for (int t = 1; t < fit.last().index(); t++) {
      double[] unused = residuals.get();
    }
    double[] last = residuals.get();
    // A sample's top eigenvalue can lie beyond those for which the step was chosen.
    return Vectors.of(
        count, i -> sampled && fit.step() * eigenvalues[i] > 1 ? Double.NaN : 1 - last[i]);
  }

  private static double[] measured(double[] before, double[] after) {
    double least = ZERO * Vectors.norm(before);
    return Vectors.of(
        before.length, i -> Math.abs(before[i]) > least ? 1 - after[i] / before[i] : Double.NaN);
  }

  private static double[] slopes(Loss loss, Samples rows, double[] links) {
    return Vectors.of(
        rows.rows(), i -> loss.subgradient(links[i] + rows.offsets()[i], rows.labels()[i]));
  }

  /** Some rows' columns as the filter saw them, which is by the moments of all rows. */
  private static Matrix standardized(
      Samples all, Matrix part, boolean centre, boolean scale, LinearAlgebra algebra) {
    ColumnMoments[] moments = ColumnMoments.of(all.features(), Thinning.shares(all), algebra);
    double[] sizes =
        Vectors.of(
            moments.length,
            j ->
                moments[j].constant() && !centre
                    ? Math.abs(moments[j].mean())
                    : moments[j].deviation());
    int[] kept = Vectors.support(sizes);
    return part.selectColumns(kept)
        .standardized(
            Vectors.of(kept.length, k -> centre ? moments[kept[k]].mean() : 0),
            Vectors.of(kept.length, k -> scale ? sizes[kept[k]] : 1),
            algebra);
  }

  /**
   * @param projected whether to take the Nyström features k(a, centres)·K_mm^−½, and not the kernel
   */
  private static Basis kernelBasis(
      KernelModel model, Samples rows, boolean projected, LinearAlgebra algebra) {
    Matrix matrix =
        rows.features()
            .selectColumns(model.columns())
            .standardized(model.shifts(), model.scales(), algebra);
    double[][] points = new double[matrix.rows()][matrix.columns()];
    for (int j = 0; j < matrix.columns(); j++) {
      double[] column = matrix.column(j);
      for (int i = 0; i < column.length; i++) {
        points[i][j] = column[i];
      }
    }
    UnaryOperator<double[]> againstRows = model.kernel().against(points, algebra);
    if (!projected) {
      return rowBasis(each(points, againstRows), Thinning.shares(rows), algebra);
    }
    Eigensystem centres =
        descending(
            algebra.eigensystem(
                each(model.centers(), model.kernel().against(model.centers(), algebra))),
            WEAKEST_CENTRES);
    double[][] whitening = new double[centres.values().length][];
    Arrays.setAll(
        whitening, k -> Vectors.scaled(1 / Math.sqrt(centres.values()[k]), centres.vectors()[k]));
    return basis(
        DenseMatrix.wrapColumns(
            points.length, algebra.product(each(model.centers(), againstRows), whitening)),
        Thinning.shares(rows),
        algebra);
  }

  private static double[][] each(double[][] points, UnaryOperator<double[]> function) {
    return Arrays.stream(points).map(function).toArray(double[][]::new);
  }

  private static Basis basis(Matrix features, double[] shares, LinearAlgebra algebra) {
    if (features.columns() == 0) {
      return new Basis(new double[0], values -> new double[0]);
    }
    if (features.columns() > features.rows() || features.columns() > MAX_ORDER) {
      return rowBasis(
          features.rowGram(Vectors.filled(features.columns(), 1), algebra), shares, algebra);
    }
    Eigensystem system = descending(algebra.eigensystem(features.gram(shares, algebra)), ZERO);
    return new Basis(
        system.values(),
        values -> {
          // uᵢ = W^½Φvᵢ/sᵢ.
          double[] moments = features.transposeTimes(Vectors.product(shares, values), algebra);
          return Vectors.of(
              system.values().length,
              i -> algebra.dot(system.vectors()[i], moments) / Math.sqrt(system.values()[i]));
        });
  }

  /** From ΦΦᵀ. */
  private static Basis rowBasis(double[][] products, double[] shares, LinearAlgebra algebra) {
    double[] roots = Arrays.stream(shares).map(Math::sqrt).toArray();
    double[][] weighted = new double[roots.length][];
    Arrays.setAll(weighted, i -> Vectors.scaled(roots[i], Vectors.product(roots, products[i])));
    Eigensystem system = descending(algebra.eigensystem(weighted), ZERO);
    return new Basis(
        system.values(),
        values -> {
          double[] scaled = Vectors.product(roots, values);
          return Vectors.of(system.values().length, i -> algebra.dot(system.vectors()[i], scaled));
        });
  }

  /** The eigenpairs above this share of the largest, from the largest down. */
  private static Eigensystem descending(Eigensystem system, double least) {
    double[] values = system.values();
    int last = values.length - 1;
    int[] kept =
        IntStream.rangeClosed(0, last)
            .map(k -> last - k)
            .filter(k -> values[k] > 0 && values[k] > least * values[last])
            .toArray();
    return new Eigensystem(
        Vectors.select(values, kept),
        Arrays.stream(kept).mapToObj(k -> system.vectors()[k]).toArray(double[][]::new));
  }
}
