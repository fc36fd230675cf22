package org.onsager.accelerator;

import java.util.Arrays;
import org.onsager.core.concurrent.Cancellation;

/** Tiles from 4 × 2 blocks that stay in registers, run along whichever way the arrays lie. */
record JavaTiles(Kernels kernels) implements Tiles {
  /** Four runs of this length fit in the fastest cache. */
  private static final int RUN = 512;

  /** With few columns nothing is reused, and longer runs stream better from memory. */
  private static final int STREAMING_RUN = 4096;

  @Override
  public int side() {
    return 128;
  }

  @Override
  public double leastWork() {
    return 5e5;
  }

  @Override
  public void fill(Product product, Span rows, Span columns, Span terms, double[][] result) {
    boolean diagonal = product.symmetric() && rows.equals(columns);
    if (!product.left().transposed()) {
      addColumns(product, rows, columns, terms, diagonal, result);
      return;
    }
    double[][] left = Arrays.copyOfRange(product.left().arrays(), rows.from(), rows.to());
    double[][] right = Arrays.copyOfRange(product.right().arrays(), columns.from(), columns.to());
    double[][] targets = Arrays.copyOfRange(result, columns.from(), columns.to());
    if (product.terms().isWeighted()) {
      addWeightedDots(left, right, product.terms(), terms, diagonal, targets, rows.from());
    } else {
      int runs = terms.partsOf(columns.length() <= 8 ? STREAMING_RUN : RUN);
      for (int k = 0; k < runs; k++) {
        Cancellation.check();
        addDots(left, right, terms.part(k, runs), diagonal, targets, rows.from());
      }
    }
  }

  private void addWeightedDots(
      double[][] left,
      double[][] right,
      Terms terms,
      Span span,
      boolean diagonal,
      double[][] targets,
      int firstRow) {
    int depth = Math.min(RUN, span.length());
    double[][] leftPanel = new double[left.length][depth];
    double[][] rightPanel = diagonal ? leftPanel : new double[right.length][depth];
    for (int from = span.from(); from < span.to(); from += depth) {
      Cancellation.check();
      Span run = new Span(from, Math.min(span.to(), from + depth));
      double[] roots = terms.roots(run);
      for (int i = 0; i < left.length; i++) {
        terms.gather(left[i], run, roots, leftPanel[i]);
      }
      for (int j = 0; !diagonal && j < right.length; j++) {
        terms.gather(right[j], run, roots, rightPanel[j]);
      }
      addDots(leftPanel, rightPanel, new Span(0, run.length()), diagonal, targets, firstRow);
    }
  }

  /** A block that hangs over an edge repeats the last array, and its extra sums are dropped. */
  private void addDots(
      double[][] left,
      double[][] right,
      Span run,
      boolean diagonal,
      double[][] targets,
      int firstRow) {
    double[][] four = new double[4][];
    double[] sums = new double[Kernels.SUMS];
    for (int i = 0; i < left.length; i += 4) {
      int height = Math.min(4, left.length - i);
      for (int k = 0; k < 4; k++) {
        four[k] = left[i + Math.min(k, height - 1)];
      }
      int width = diagonal ? i + height : right.length;
      for (int j = 0; j < width; j += 2) {
        int next = Math.min(j + 1, width - 1);
        kernels.dotFourByTwo(four, right[j], right[next], run.from(), run.to(), sums);
        for (int k = 0; k < height; k++) {
          targets[j][firstRow + i + k] += sums[k];
          if (next > j) {
            targets[next][firstRow + i + k] += sums[4 + k];
          }
        }
      }
    }
  }

  private void addColumns(
      Product product, Span rows, Span columns, Span span, boolean diagonal, double[][] result) {
    Terms terms = product.terms();
    Factor right = product.right();
    double[][] four = new double[4][];
    double[] factors = new double[8];
    int t = span.from();
    for (; t + 4 <= span.to(); t += 4) {
      Cancellation.check();
      for (int k = 0; k < 4; k++) {
        four[k] = product.left().arrays()[terms.index(t + k)];
      }
      for (int j = columns.from(); j < columns.to(); j += 2) {
        int next = Math.min(j + 1, columns.to() - 1);
        for (int k = 0; k < 4; k++) {
          factors[k] = terms.weight(t + k) * right.get(j, terms.index(t + k));
          factors[4 + k] = terms.weight(t + k) * right.get(next, terms.index(t + k));
        }
        int from = diagonal ? j & -8 : rows.from();
        if (next > j) {
          kernels.addFourToTwo(four, factors, result[j], result[next], from, rows.to());
        } else {
          kernels.addFour(four, factors, result[j], from, rows.to());
        }
      }
    }
    for (; t < span.to(); t++) {
      double[] column = product.left().arrays()[terms.index(t)];
      for (int j = columns.from(); j < columns.to(); j++) {
        kernels.addScaled(
            terms.weight(t) * right.get(j, terms.index(t)),
            column,
            result[j],
            rows.from(),
            rows.to());
      }
    }
  }
}
