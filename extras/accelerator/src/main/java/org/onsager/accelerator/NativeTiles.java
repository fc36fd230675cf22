package org.onsager.accelerator;

import static org.bytedeco.openblas.global.openblas_nolapack.CblasColMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasLower;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dsyrk;

import org.onsager.core.concurrent.Cancellation;

/** Tiles from OpenBLAS. Terms go off the heap a panel at a time, so a task holds about 5 MB. */
final class NativeTiles implements Tiles {
  private static final int PANEL = 384;

  @Override
  public int side() {
    return 512;
  }

  @Override
  public double leastWork() {
    return 3e7;
  }

  @Override
  public void fill(Product product, Span rows, Span columns, Span terms, double[][] result) {
    boolean diagonal = product.symmetric() && rows.equals(columns);
    Factor left = product.left();
    Factor right = product.right();
    try (NativeMatrix a = panel(left, rows.length());
        NativeMatrix b = panel(right, diagonal ? 0 : columns.length());
        NativeMatrix c = new NativeMatrix(rows.length(), columns.length())) {
      int leftLayout = left.transposed() ? CblasTrans : CblasNoTrans;
      int rightLayout = right.transposed() ? CblasNoTrans : CblasTrans;
      for (int from = terms.from(); from < terms.to(); from += PANEL) {
        Cancellation.check();
        Span run = new Span(from, Math.min(terms.to(), from + PANEL));
        double kept = from == terms.from() ? 0 : 1;
        copy(left, rows, product.terms(), run, a);
        if (diagonal) {
          cblas_dsyrk(
              CblasColMajor,
              CblasLower,
              leftLayout,
              rows.length(),
              run.length(),
              1,
              a.pointer(),
              a.stride(),
              kept,
              c.pointer(),
              c.stride());
        } else {
          copy(right, columns, product.terms(), run, b);
          cblas_dgemm(
              CblasColMajor,
              leftLayout,
              rightLayout,
              rows.length(),
              columns.length(),
              run.length(),
              1,
              a.pointer(),
              a.stride(),
              b.pointer(),
              b.stride(),
              kept,
              c.pointer(),
              c.stride());
        }
      }
      for (int j = 0; j < columns.length(); j++) {
        int skipped = diagonal ? j : 0;
        c.read(
            skipped, j, result[columns.from() + j], rows.from() + skipped, rows.length() - skipped);
      }
    }
  }

  private static NativeMatrix panel(Factor factor, int entries) {
    return factor.transposed()
        ? new NativeMatrix(PANEL, entries)
        : new NativeMatrix(entries, PANEL);
  }

  private static void copy(Factor factor, Span entries, Terms terms, Span run, NativeMatrix panel) {
    double[] roots = terms.roots(run);
    if (factor.transposed()) {
      double[] scaled = new double[run.length()];
      for (int i = 0; i < entries.length(); i++) {
        double[] row = factor.arrays()[entries.from() + i];
        if (terms.isWeighted()) {
          terms.gather(row, run, roots, scaled);
          panel.write(i, scaled, 0, scaled.length);
        } else {
          panel.write(i, row, run.from(), run.length());
        }
      }
    } else {
      double[] scaled = new double[entries.length()];
      for (int t = 0; t < run.length(); t++) {
        double[] column = factor.arrays()[terms.index(run.from() + t)];
        System.arraycopy(column, entries.from(), scaled, 0, scaled.length);
        double root = roots[t];
        for (int i = 0; i < scaled.length; i++) {
          scaled[i] *= root;
        }
        panel.write(t, scaled, 0, scaled.length);
      }
    }
  }
}
