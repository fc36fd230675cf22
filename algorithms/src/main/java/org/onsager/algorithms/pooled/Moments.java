package org.onsager.algorithms.pooled;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.onsager.algorithms.shard.Shard;
import org.onsager.core.InvalidColumnException;
import org.onsager.core.Numbers;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.ColumnMoments;
import org.onsager.core.plugin.Range;

/**
 * The weighted means and centred second moments of some rows' columns, with a response as the last.
 * Two sets merge by M = M₁ + M₂ + δδᵀ·W₁W₂/(W₁ + W₂), where δ is the difference of their means, so
 * no large squares are ever subtracted. A mean is kept as an anchor near it plus a small shift,
 * which keeps δ exact for a column such as a time stamp.
 */
public final class Moments implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Range REACH = Range.closed(1e-100, 1e100);

  private long rows;
  private double weight;
  private final double[] anchors;
  private final double[] shifts;
  private final double[] minima;
  private final double[] maxima;

  /** Row j ends with the diagonal entry, and before it has either the j others or none. */
  private final double[][] products;

  private LabelSample sample;

  private Moments(
      long rows,
      double weight,
      double[] anchors,
      double[] shifts,
      double[] minima,
      double[] maxima,
      double[][] products,
      LabelSample sample) {
    this.rows = rows;
    this.weight = weight;
    this.anchors = anchors;
    this.shifts = shifts;
    this.minima = minima;
    this.maxima = maxima;
    this.products = products;
    this.sample = sample;
  }

  /** The moments of one shard, with or without the products of different columns. */
  static Moments of(Shard shard, double[] response, boolean crossed, LinearAlgebra algebra) {
    Matrix features = shard.features();
    Matrix last = DenseMatrix.wrapColumns(response.length, response);
    int width = features.columns();
    double[] weights = shard.weights();
    double weight = Vectors.sum(weights);
    double[] shares = Vectors.scaled(1 / weight, weights);
    double[] minima = new double[width + 1];
    double[] maxima = new double[width + 1];
    double[] anchors =
        Vectors.append(features.transposeTimes(shares, algebra), algebra.dot(shares, response));
    for (int j = 0; j <= width; j++) {
      Matrix.Entries column = j < width ? features.entries(j) : last.entries(0);
      double least = column.count() < response.length ? column.background() : column.value(0);
      double most = least;
      for (int k = 0; k < column.count(); k++) {
        double value = column.value(k);
        least = value < least ? value : least;
        most = value > most ? value : most;
      }
      minima[j] = least;
      maxima[j] = most;
      anchors[j] = Math.max(least, Math.min(most, anchors[j]));
    }
    Matrix centred =
        features.standardized(Arrays.copyOf(anchors, width), Vectors.filled(width, 1), algebra);
    double[] rest = Vectors.of(response.length, i -> response[i] - anchors[width]);
    double[] weighted = Vectors.product(weights, rest);
    double[] shifts =
        Vectors.append(centred.transposeTimes(shares, algebra), algebra.dot(shares, rest));
    double[][] products = new double[width + 1][];
    if (crossed) {
      double[][] gram = centred.gram(weights, algebra);
      Arrays.setAll(
          products,
          j ->
              j < width
                  ? Arrays.copyOf(gram[j], j + 1)
                  : Vectors.append(
                      centred.transposeTimes(weighted, algebra), algebra.dot(weighted, rest)));
    } else {
      double[] squares =
          Vectors.append(centred.columnSquares(weights, algebra), algebra.dot(weighted, rest));
      Arrays.setAll(products, j -> new double[] {squares[j]});
    }
    Moments moments =
        new Moments(
            response.length,
            weight,
            anchors,
            shifts,
            minima,
            maxima,
            products,
            LabelSample.of(shard));
    moments.addOuter(-weight, shifts);
    return moments;
  }

  private void addOuter(double factor, double[] vector) {
    for (int j = 0; j < products.length; j++) {
      double[] row = products[j];
      int first = j + 1 - row.length;
      double scale = factor * vector[j];
      for (int k = 0; k < row.length; k++) {
        row[k] += scale * vector[first + k];
      }
    }
  }

  /** The moments of all these rows together. */
  public static Moments union(List<Moments> parts) {
    Moments first = parts.get(0);
    Moments sum =
        new Moments(
            first.rows,
            first.weight,
            first.anchors,
            first.shifts.clone(),
            first.minima.clone(),
            first.maxima.clone(),
            Vectors.each(first.products, double[]::clone),
            first.sample);
    parts.stream().skip(1).forEach(sum::absorb);
    return sum;
  }

  /** Takes in the other's rows, and returns this. */
  Moments absorb(Moments other) {
    double share = other.weight / (weight + other.weight);
    double[] gap = Vectors.of(anchors.length, j -> other.meanFrom(j, anchors[j]) - shifts[j]);
    addOuter(weight * share, gap);
    for (int j = 0; j < anchors.length; j++) {
      double[] row = products[j];
      double[] added = other.products[j];
      for (int k = 0; k < row.length; k++) {
        row[k] += added[k];
      }
      shifts[j] += share * gap[j];
      minima[j] = Math.min(minima[j], other.minima[j]);
      maxima[j] = Math.max(maxima[j], other.maxima[j]);
    }
    sample = sample.join(rows, other.sample, other.rows);
    rows += other.rows;
    weight += other.weight;
    return this;
  }

  /** The number of columns without the response, and so the response's index. */
  public int width() {
    return anchors.length - 1;
  }

  public long rows() {
    return rows;
  }

  public double weight() {
    return weight;
  }

  /** A column's mean less an origin, which is exact if the two are close. */
  public double meanFrom(int column, double origin) {
    return (anchors[column] - origin) + shifts[column];
  }

  public double minimum(int column) {
    return minima[column];
  }

  public double maximum(int column) {
    return maxima[column];
  }

  /** These moments are sums of plain squares, so the column's range must leave room for them. */
  public ColumnMoments column(int column) {
    double mean = meanFrom(column, 0);
    double reach = maxima[column] - minima[column];
    if (reach <= ColumnMoments.RESOLUTION * Math.abs(mean) && Math.abs(mean) < 1e100) {
      return new ColumnMoments(mean, 0, true);
    }
    if (!REACH.contains(reach)) {
      throw new InvalidColumnException(
          column,
          "has values that span "
              + Numbers.rounded(reach, 2)
              + ". In a distributed fit that must be "
              + REACH
              + "; change its unit.");
    }
    return new ColumnMoments(mean, Math.sqrt(variance(column)), false);
  }

  public double variance(int column) {
    return Math.max(0, products[column][products[column].length - 1] / weight);
  }

  /** Of two columns, if the products were asked for. */
  double covariance(int first, int second) {
    return products[Math.max(first, second)][Math.min(first, second)] / weight;
  }

  public LabelSample sample() {
    return sample;
  }
}
