package org.onsager.core.linear;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dense matrix with centred and scaled columns, Aᵢⱼ = (Rᵢⱼ − cⱼ)/sⱼ, that shares the storage of
 * R. Products are taken with R and then corrected, which is accurate only while each centre is of
 * the order of its column's spread. Any other column is copied in its final form.
 */
final class ShiftedMatrix implements Matrix {
  /** The greatest centre that is left to the corrections, in units of the column's spread. */
  private static final double MAX_SHIFT = 2;

  /** Products of two stored values must neither overflow nor underflow. */
  private static final double LARGEST = 1e50;

  private final DenseMatrix stored;
  private final double[] centres;
  private final double[] scales;

  /** The solver and each check of its answers ask for the same squares, a pass over the matrix. */
  private volatile @Nullable Squares lastSquares;

  private record Squares(double[] weights, double[] values) {}

  private ShiftedMatrix(DenseMatrix stored, double[] centres, double[] scales) {
    this.stored = stored;
    this.centres = centres;
    this.scales = scales;
  }

  static ShiftedMatrix of(
      int rows, double[][] columns, double[] centres, double[] scales, LinearAlgebra algebra) {
    double[][] kept = columns.clone();
    double[] keptCentres = centres.clone();
    double[] keptScales = scales.clone();
    algebra.forEach(
        kept.length,
        j -> {
          double meanSquare = algebra.dot(kept[j], kept[j]) / rows;
          double spread = Math.sqrt(meanSquare - centres[j] * centres[j]);
          if (!(Math.abs(centres[j]) <= MAX_SHIFT * Math.min(spread, scales[j])
              && isModerate(spread)
              && isModerate(scales[j]))) {
            kept[j] = DenseMatrix.standardized(kept[j], centres[j], scales[j]);
            keptCentres[j] = 0;
            keptScales[j] = 1;
          }
        });
    return new ShiftedMatrix(DenseMatrix.wrapColumns(rows, kept), keptCentres, keptScales);
  }

  private static boolean isModerate(double size) {
    return size > 1 / LARGEST && size < LARGEST;
  }

  @Override
  public int rows() {
    return stored.rows();
  }

  @Override
  public int columns() {
    return stored.columns();
  }

  @Override
  public long storedEntries() {
    return stored.storedEntries();
  }

  @Override
  public double[] column(int index) {
    return DenseMatrix.standardized(stored.storage(index), centres[index], scales[index]);
  }

  @Override
  public Entries entries(int column) {
    return DenseMatrix.wrapColumns(rows(), column(column)).entries(0);
  }

  @Override
  public double[] times(double[] x, LinearAlgebra algebra) {
    int[] used = Vectors.support(x);
    double[] scaled = Vectors.of(used.length, k -> x[used[k]] / scales[used[k]]);
    return lowered(
        stored.selectColumns(used).times(scaled, algebra),
        algebra.dot(Vectors.select(centres, used), scaled));
  }

  @Override
  public double[][] timesEach(double[][] vectors, LinearAlgebra algebra) {
    double[][] scaled = Vectors.each(vectors, this::unscaled);
    double[][] products = stored.timesEach(scaled, algebra);
    Arrays.setAll(products, k -> lowered(products[k], algebra.dot(centres, scaled[k])));
    return products;
  }

  private double[] unscaled(double[] x) {
    double[] result = new double[scales.length];
    for (int j = 0; j < result.length; j++) {
      result[j] = x[j] / scales[j];
    }
    return result;
  }

  private static double[] lowered(double[] values, double amount) {
    for (int i = 0; i < values.length; i++) {
      values[i] -= amount;
    }
    return values;
  }

  @Override
  public double[] transposeTimes(double[] r, LinearAlgebra algebra) {
    return corrected(stored.transposeTimes(r, algebra), Vectors.sum(r));
  }

  @Override
  public double[] transposeTimes(int[] indices, double[] r, LinearAlgebra algebra) {
    double[] products = stored.transposeTimes(indices, r, algebra);
    double total = Vectors.sum(r);
    for (int k = 0; k < indices.length; k++) {
      products[k] = (products[k] - centres[indices[k]] * total) / scales[indices[k]];
    }
    return products;
  }

  /** Turns Rᵀr into Aᵀr in place, given Σrᵢ. */
  private double[] corrected(double[] products, double total) {
    for (int j = 0; j < products.length; j++) {
      products[j] = (products[j] - centres[j] * total) / scales[j];
    }
    return products;
  }

  @Override
  public double[] columnSquares(double[] weights, LinearAlgebra algebra) {
    Squares known = lastSquares;
    if (known == null || !Arrays.equals(known.weights(), weights)) {
      known =
          new Squares(
              weights.clone(),
              DenseMatrix.squares(
                  this,
                  weights,
                  algebra,
                  (j, target) ->
                      DenseMatrix.standardize(stored.storage(j), centres[j], scales[j], target)));
      lastSquares = known;
    }
    return known.values().clone();
  }

  @Override
  public Matrix selectColumns(int[] indices) {
    return new ShiftedMatrix(
        stored.selectColumns(indices),
        Vectors.select(centres, indices),
        Vectors.select(scales, indices));
  }

  /** A copy in its final form, since a centre may not suit the rows that remain. */
  @Override
  public Matrix selectRows(int[] indices) {
    if (indices.length == rows()) {
      return this;
    }
    double[][] result = new double[columns()][];
    for (int j = 0; j < result.length; j++) {
      result[j] = Vectors.select(stored.storage(j), indices);
      DenseMatrix.standardize(result[j], centres[j], scales[j], result[j]);
    }
    return DenseMatrix.wrapColumns(indices.length, result);
  }

  @Override
  public Matrix standardized(double[] moreCentres, double[] moreScales, LinearAlgebra algebra) {
    return stored.standardized(
        Vectors.plus(centres, 1, Vectors.product(scales, moreCentres)),
        Vectors.product(scales, moreScales),
        algebra);
  }

  @Override
  public Matrix withOnes() {
    return new ShiftedMatrix(
        stored.withOnes(), Vectors.append(centres, 0), Vectors.append(scales, 1));
  }

  /** With m = Rᵀw, entry (j, k) is (RᵀWR − cmᵀ − mcᵀ + ccᵀΣw)ⱼₖ/(sⱼsₖ). */
  @Override
  public double[][] gram(double[] weights, LinearAlgebra algebra) {
    double[][] gram = stored.gram(weights, algebra);
    // With half of the last term in each, the two corrections are mirror images, and so is the
    // result.
    double[] half =
        Vectors.plus(stored.transposeTimes(weights, algebra), -Vectors.sum(weights) / 2, centres);

    algebra.forEach(
        gram.length,
        k -> {
          double[] column = gram[k];
          double uncorrected = column[k] / (scales[k] * scales[k]);
          for (int j = 0; j < column.length; j++) {
            column[j] =
                (column[j] - (centres[j] * half[k] + half[j] * centres[k]))
                    / (scales[j] * scales[k]);
          }
          // Where the weights hide all but a column's centre, the difference is rounding, and may
          // be negative.
          if (column[k] < 1e-6 * uncorrected) {
            double[] values = column(k);
            column[k] = algebra.dot(weights, Vectors.product(values, values));
          }
        });
    return gram;
  }

  /** With V = diag(w/s²) and m = RVc, this is RVRᵀ − m1ᵀ − 1mᵀ + cᵀVc·11ᵀ. */
  @Override
  public double[][] rowGram(double[] weights, LinearAlgebra algebra) {
    double[] scaled = unscaled(unscaled(weights));
    double[] weightedCentres = Vectors.product(scaled, centres);
    double[] half =
        lowered(stored.times(weightedCentres, algebra), algebra.dot(weightedCentres, centres) / 2);
    double[][] gram = stored.rowGram(scaled, algebra);
    for (int k = 0; k < gram.length; k++) {
      for (int i = 0; i < gram.length; i++) {
        gram[k][i] -= half[i] + half[k];
      }
    }
    return gram;
  }

  @Override
  public double[][] gramColumns(int[] indices, double[] weights, LinearAlgebra algebra) {
    double[][] weighted = new double[indices.length][];
    double[] squares = new double[indices.length];
    double[] values = new double[rows()];
    for (int k = 0; k < indices.length; k++) {
      DenseMatrix.standardize(
          stored.storage(indices[k]), centres[indices[k]], scales[indices[k]], values);
      weighted[k] = Vectors.product(weights, values);
      squares[k] = algebra.dot(weighted[k], values);
    }
    double[][] products = algebra.cross(stored.storage(), weighted);
    for (int k = 0; k < products.length; k++) {
      corrected(products[k], Vectors.sum(weighted[k]));
      products[k][indices[k]] = squares[k];
    }
    return products;
  }

  /** ‖L⁻¹aᵢ‖² for each row, from the rows of L. The scales go into the factor. */
  double[] squaredDistances(List<double[]> lower, LinearAlgebra algebra) {
    double[][] scaled = new double[columns()][];
    Arrays.setAll(scaled, j -> Vectors.scaled(scales[j], lower.get(j)));
    return algebra.squaredDistances(stored.storage(), centres, scaled);
  }

  /** The sum is kept as a sum of stored columns, less a constant. */
  @Override
  public Combination combination(double[] weights, LinearAlgebra algebra) {
    Combination sum = stored.combination(weights, algebra);
    double[] totals = stored.transposeTimes(weights, algebra);
    double totalWeight = Vectors.sum(weights);
    return new Combination() {
      private double storedTotal;
      private double constant;

      @Override
      public void add(int column, double amount) {
        double scaled = amount / scales[column];
        sum.add(column, scaled);
        storedTotal += scaled * totals[column];
        constant += scaled * centres[column];
      }

      @Override
      public double dot(int column) {
        return (sum.dot(column)
                - constant * totals[column]
                - centres[column] * (storedTotal - constant * totalWeight))
            / scales[column];
      }
    };
  }
}
