package org.onsager.algorithms.additive;

import java.util.Arrays;
import java.util.List;
import org.onsager.core.linear.Vectors;

/** The products of two margins' directions that have most variance. */
final class PairBasis implements Basis {
  private final double[][] slow;
  private final double[][] fast;

  /** For each direction of the first margin, how many of the second's it is multiplied with. */
  private final int[] counts;

  private final int size;

  PairBasis(Margin first, Margin second, int most) {
    int[] taken = new int[first.variances().length];
    this.size = Math.min(most, taken.length * second.variances().length);
    for (int k = 0; k < size; k++) {
      int best = -1;
      double largest = -1;
      for (int a = 0; a < taken.length && (a == 0 || taken[a - 1] > 0); a++) {
        double next =
            taken[a] < second.variances().length
                ? first.variances()[a] * second.variances()[taken[a]]
                : -1;
        best = next > largest ? a : best;
        largest = Math.max(largest, next);
      }
      taken[best]++;
    }
    this.counts = Arrays.stream(taken).filter(count -> count > 0).toArray();
    this.slow = first.directions();
    this.fast = second.directions();
  }

  @Override
  public List<Part> parts() {
    return List.of(new Part(Kind.PAIR, 0, size));
  }

  @Override
  public double[] table(double[] coefficients) {
    int width = fast[0].length;
    double[] table = new double[slow[0].length * width];
    for (int a = 0, k = 0; a < counts.length; a++) {
      double[] line = new double[width];
      for (int b = 0; b < counts[a]; b++) {
        Basis.addScaled(coefficients[k++], fast[b], line);
      }
      for (int x = 0; x < slow[a].length; x++) {
        for (int y = 0; y < width; y++) {
          table[x * width + y] += slow[a][x] * line[y];
        }
      }
    }
    return table;
  }

  @Override
  public double[] project(double[] sums) {
    return project(sums, slow, fast);
  }

  /** The diagonal of {@link #gram}. */
  double[] diagonal(double[] sums) {
    return project(
        sums,
        Vectors.table(counts.length, a -> Vectors.product(slow[a], slow[a])),
        Vectors.table(counts[0], b -> Vectors.product(fast[b], fast[b])));
  }

  private double[] project(double[] sums, double[][] left, double[][] right) {
    double[] projected = new double[size];
    for (int a = 0, k = 0; a < counts.length; a++) {
      double[] line = line(sums, left[a]);
      for (int b = 0; b < counts[a]; b++) {
        projected[k++] = Basis.dot(line, right[b]);
      }
    }
    return projected;
  }

  /** The sums along the first axis, under these factors. */
  private double[] line(double[] sums, double[] factors) {
    double[] line = new double[fast[0].length];
    for (int x = 0; x < factors.length; x++) {
      for (int y = 0; y < line.length; y++) {
        line[y] += factors[x] * sums[x * line.length + y];
      }
    }
    return line;
  }

  /** Rᵀ diag(sums) R. With each row's curvature shared among its cells, it bounds the Hessian. */
  double[][] gram(double[] sums) {
    double[][] gram = new double[size][size];
    for (int a = 0, row = 0; a < counts.length; row += counts[a++]) {
      for (int other = 0, column = 0; other <= a; column += counts[other++]) {
        double[] line = line(sums, Vectors.product(slow[a], slow[other]));
        for (int b = 0; b < counts[a]; b++) {
          double[] weighted = Vectors.product(line, fast[b]);
          for (int c = 0; c < counts[other]; c++) {
            gram[row + b][column + c] = Basis.dot(weighted, fast[c]);
            gram[column + c][row + b] = gram[row + b][column + c];
          }
        }
      }
    }
    return gram;
  }
}
