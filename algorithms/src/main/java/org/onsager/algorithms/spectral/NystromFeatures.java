package org.onsager.algorithms.spectral;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.core.Memory;
import org.onsager.core.filter.MatrixRows;
import org.onsager.core.filter.RowVectors;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.linear.Eigensystem;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * The features φ(a) = K_mm^−½ k_m(a), for M centres: the kernel's feature map projected on their
 * span. The n × M kernel is kept if it is small, and otherwise recomputed in blocks at each use.
 */
public final class NystromFeatures implements Features {
  /** Weaker directions of K_mm would magnify rounding in the moments beyond this same share. */
  private static final double WEAKEST = 1e-8;

  private final Kernel kernel;
  private final Matrix rows;
  private final KernelRows kernelRows;
  private final int centreCount;
  private final double[][] whitening;
  private final LinearAlgebra algebra;
  private final DoubleConsumer share;
  private double @Nullable [][] kept;

  /** The rows in the moments so far. The splits of the rows make up one pass. */
  private long summed;

  /** Sums over some rows: Σ wφφᵀ, Σ wφy, Σ wφ, Σ wy², Σ wy and Σ w. */
  record Moments(
      double[][] gram,
      double[] withLabel,
      double[] mean,
      double labelSquare,
      double label,
      double weight) {}

  public NystromFeatures(
      Kernel kernel, double[][] centres, Matrix rows, DoubleConsumer share, LinearAlgebra algebra) {
    this.share = share;
    this.kernel = kernel;
    this.rows = rows;
    this.kernelRows = new KernelRows(kernel, centres, algebra);
    this.centreCount = centres.length;
    this.algebra = algebra;
    Eigensystem system = algebra.eigensystem(kernelRows.at(centres));
    double least = WEAKEST * Vectors.largest(system.values());
    this.whitening =
        IntStream.range(0, centres.length)
            .filter(k -> system.values()[k] > least)
            .mapToObj(k -> Vectors.scaled(1 / Math.sqrt(system.values()[k]), system.vectors()[k]))
            .toArray(double[][]::new);
  }

  /** The same function as a combination of the centres' kernels. */
  public double[] onCentres(double[] coefficients) {
    double[] result = new double[centreCount];
    algebra.times(whitening, coefficients, result);
    return result;
  }

  private double[] whiten(double[] onCentres) {
    double[] result = new double[whitening.length];
    algebra.transposeTimes(whitening, onCentres, result);
    return result;
  }

  private void forEachBlock(KernelRows.Visitor visitor) {
    if (kept == null && Memory.fits(3 * 8.0 * rows.rows() * (centreCount + rows.columns()))) {
      kept = kernelRows.at(KernelRows.points(rows, 0, rows.rows()));
    }
    if (kept == null) {
      kernelRows.forEachBlock(rows, visitor);
    } else {
      visitor.visit(0, kept);
    }
  }

  @Override
  public int size() {
    return whitening.length;
  }

  @Override
  public double[] image(double[] coefficients) {
    return image(coefficients, rows.rows(), this::forEachBlock);
  }

  /** The same on some of the rows. */
  double[] image(double[] coefficients, int[] indices) {
    return image(
        coefficients,
        indices.length,
        visitor -> kernelRows.forEachBlock(rows.selectRows(indices), visitor));
  }

  private double[] image(double[] coefficients, int size, Consumer<KernelRows.Visitor> blocks) {
    double[] onCentres = onCentres(coefficients);
    double[] image = new double[size];
    blocks.accept(
        (from, values) -> {
          double[] block = new double[values.length];
          algebra.transposeTimes(values, onCentres, block);
          System.arraycopy(block, 0, image, from, block.length);
        });
    return image;
  }

  @Override
  public double[] combine(double[] rowValues) {
    double[] sum = new double[centreCount];
    forEachBlock(
        (from, values) ->
            addProduct(values, Arrays.copyOfRange(rowValues, from, from + values.length), sum));
    return whiten(sum);
  }

  private void addProduct(double[][] values, double[] factors, double[] sum) {
    double[] part = new double[sum.length];
    algebra.times(values, factors, part);
    algebra.addScaled(1, part, sum);
  }

  /** One pass over these rows. */
  Moments moments(int[] indices, double[] allLabels, double[] allWeights) {
    double[] labels = Vectors.select(allLabels, indices);
    double[] weights = Vectors.select(allWeights, indices);
    double[] weighted = Vectors.product(weights, labels);
    double[][] gram = new double[centreCount][centreCount];
    double[] withLabel = new double[centreCount];
    double[] mean = new double[centreCount];
    kernelRows.forEachBlock(
        rows.selectRows(indices),
        (from, values) -> {
          double[] blockWeights = Arrays.copyOfRange(weights, from, from + values.length);
          double[][] part = algebra.rowGram(values, blockWeights);
          algebra.forEach(centreCount, j -> algebra.addScaled(1, part[j], gram[j]));
          addProduct(values, Arrays.copyOfRange(weighted, from, from + values.length), withLabel);
          addProduct(values, blockWeights, mean);
          summed += values.length;
          share.accept(((summed - 1) % rows.rows() + 1.0) / rows.rows());
        });
    return new Moments(
        algebra.cross(whitening, algebra.product(gram, whitening)),
        whiten(withLabel),
        whiten(mean),
        algebra.dot(weighted, labels),
        Vectors.sum(weighted),
        Vectors.sum(weights));
  }

  @Override
  public boolean isDual() {
    return false;
  }

  @Override
  public double[] eigenvalues(double[] weights) {
    return algebra.eigenvalues(
        moments(IntStream.range(0, weights.length).toArray(), weights, weights).gram());
  }

  /** A projection shortens, so k(a, a) is a bound. */
  @Override
  public double largestSquare() {
    return Vectors.largest(
        Vectors.of(
            rows.rows(),
            i -> {
              double[] point = KernelRows.points(rows, i, i + 1)[0];
              return kernel.value(point, point);
            }));
  }

  @Override
  public RowVectors byRows() {
    MatrixRows.requireRoom(8.0 * rows.rows() * (size() + 4));
    double[][] features = new double[rows.rows()][];
    kernelRows.forEachBlock(
        rows,
        (from, values) ->
            System.arraycopy(algebra.cross(whitening, values), 0, features, from, values.length));
    return MatrixRows.wrap(features, size(), algebra);
  }
}
