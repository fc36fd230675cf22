package org.onsager.accelerator;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Kernels on the Vector API. Lanes are summed by hand, since {@code reduceLanes} may change its
 * order, and so its bits, once it is compiled. Nothing here allocates.
 */
final class VectorKernels implements Kernels {
  private static final VectorSpecies<Double> SPECIES =
      DoubleVector.SPECIES_PREFERRED.length() > 8
          ? DoubleVector.SPECIES_512
          : DoubleVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

  /** Whether the vectors are wide enough to gain on plain loops. */
  static boolean suitProcessor() {
    return LANES >= 4 || (LANES == 2 && "aarch64".equals(System.getProperty("os.arch")));
  }

  @Override
  public String description() {
    return "Vector API, " + SPECIES.vectorBitSize() + " bits";
  }

  @Override
  public double dot(double[] a, double[] b, int length) {
    int i = 0;
    double sum = 0;
    if (length >= 2 * LANES) {
      DoubleVector s0 = DoubleVector.zero(SPECIES);
      DoubleVector s1 = s0;
      DoubleVector s2 = s0;
      DoubleVector s3 = s0;
      for (int end = length & (-4 * LANES); i < end; i += 4 * LANES) {
        s0 = fromArray(SPECIES, a, i).fma(fromArray(SPECIES, b, i), s0);
        s1 = fromArray(SPECIES, a, i + LANES).fma(fromArray(SPECIES, b, i + LANES), s1);
        s2 = fromArray(SPECIES, a, i + 2 * LANES).fma(fromArray(SPECIES, b, i + 2 * LANES), s2);
        s3 = fromArray(SPECIES, a, i + 3 * LANES).fma(fromArray(SPECIES, b, i + 3 * LANES), s3);
      }
      for (int end = length & -LANES; i < end; i += LANES) {
        s0 = fromArray(SPECIES, a, i).fma(fromArray(SPECIES, b, i), s0);
      }
      DoubleVector s = s0.add(s1).add(s2.add(s3));
      sum = s.lane(0) + s.lane(1);
      if (LANES > 2) {
        sum += s.lane(2) + s.lane(3);
      }
      if (LANES > 4) {
        sum += (s.lane(4) + s.lane(5)) + (s.lane(6) + s.lane(7));
      }
    }
    return finishDot(sum, a, b, i, length);
  }

  /** The sum of the vector that was stored in the given slot. */
  private static double total(double[] lanes, int slot) {
    double even = 0;
    double odd = 0;
    for (int k = 0; k < LANES; k += 2) {
      even += lanes[slot * LANES + k];
      odd += lanes[slot * LANES + k + 1];
    }
    return even + odd;
  }

  private static double finishDot(double start, double[] a, double[] b, int from, int to) {
    double sum = start;
    for (int i = from; i < to; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  @Override
  public void addScaled(double factor, double[] a, double[] target, int from, int to) {
    DoubleVector scale = broadcast(SPECIES, factor);
    int end = wholeVectorsEnd(from, to);
    for (int i = from; i < end; i += LANES) {
      fromArray(SPECIES, a, i).fma(scale, fromArray(SPECIES, target, i)).intoArray(target, i);
    }
    for (int i = end; i < to; i++) {
      target[i] = Math.fma(a[i], factor, target[i]);
    }
  }

  private static int wholeVectorsEnd(int from, int to) {
    return from + ((to - from) & -LANES);
  }

  @Override
  public void addProduct(double factor, double[] a, double[] b, double[] target) {
    DoubleVector scale = broadcast(SPECIES, factor);
    int end = wholeVectorsEnd(0, a.length);
    for (int i = 0; i < end; i += LANES) {
      fromArray(SPECIES, a, i)
          .mul(scale)
          .fma(fromArray(SPECIES, b, i), fromArray(SPECIES, target, i))
          .intoArray(target, i);
    }
    for (int i = end; i < a.length; i++) {
      target[i] = Math.fma(a[i] * factor, b[i], target[i]);
    }
  }

  @Override
  public void exp(double[] values, int from, int to) {
    VectorExp.apply(values, from, to);
  }

  @Override
  public void dotFour(double[][] four, double[] x, double[] sums) {
    double[] a = four[0];
    double[] b = four[1];
    double[] c = four[2];
    double[] d = four[3];
    DoubleVector ax = DoubleVector.zero(SPECIES);
    DoubleVector bx = ax;
    DoubleVector cx = ax;
    DoubleVector dx = ax;
    int end = wholeVectorsEnd(0, a.length);
    for (int i = 0; i < end; i += LANES) {
      DoubleVector xs = fromArray(SPECIES, x, i);
      ax = fromArray(SPECIES, a, i).fma(xs, ax);
      bx = fromArray(SPECIES, b, i).fma(xs, bx);
      cx = fromArray(SPECIES, c, i).fma(xs, cx);
      dx = fromArray(SPECIES, d, i).fma(xs, dx);
    }

    ax.intoArray(sums, 0);
    bx.intoArray(sums, LANES);
    cx.intoArray(sums, 2 * LANES);
    dx.intoArray(sums, 3 * LANES);
    for (int k = 0; k < 4; k++) {
      sums[k] = finishDot(total(sums, k), four[k], x, end, a.length);
    }
  }

  @Override
  public void dotFourByTwo(
      double[][] four, double[] x, double[] y, int from, int to, double[] sums) {
    double[] a = four[0];
    double[] b = four[1];
    double[] c = four[2];
    double[] d = four[3];
    DoubleVector ax = DoubleVector.zero(SPECIES);
    DoubleVector bx = ax;
    DoubleVector cx = ax;
    DoubleVector dx = ax;
    DoubleVector ay = ax;
    DoubleVector by = ax;
    DoubleVector cy = ax;
    DoubleVector dy = ax;
    int end = wholeVectorsEnd(from, to);
    for (int i = from; i < end; i += LANES) {
      DoubleVector xs = fromArray(SPECIES, x, i);
      DoubleVector ys = fromArray(SPECIES, y, i);
      DoubleVector as = fromArray(SPECIES, a, i);
      ax = as.fma(xs, ax);
      ay = as.fma(ys, ay);
      DoubleVector bs = fromArray(SPECIES, b, i);
      bx = bs.fma(xs, bx);
      by = bs.fma(ys, by);
      DoubleVector cs = fromArray(SPECIES, c, i);
      cx = cs.fma(xs, cx);
      cy = cs.fma(ys, cy);
      DoubleVector ds = fromArray(SPECIES, d, i);
      dx = ds.fma(xs, dx);
      dy = ds.fma(ys, dy);
    }

    ax.intoArray(sums, 0);
    bx.intoArray(sums, LANES);
    cx.intoArray(sums, 2 * LANES);
    dx.intoArray(sums, 3 * LANES);
    ay.intoArray(sums, 4 * LANES);
    by.intoArray(sums, 5 * LANES);
    cy.intoArray(sums, 6 * LANES);
    dy.intoArray(sums, 7 * LANES);
    for (int k = 0; k < 8; k++) {
      sums[k] = finishDot(total(sums, k), four[k & 3], k < 4 ? x : y, end, to);
    }
  }

  @Override
  public void mirrorFour(double[][] four, double[] x, double[] y, int at, double[] sums) {
    double[] a = four[0];
    double[] b = four[1];
    double[] c = four[2];
    double[] d = four[3];
    DoubleVector ay = broadcast(SPECIES, x[at]);
    DoubleVector by = broadcast(SPECIES, x[at + 1]);
    DoubleVector cy = broadcast(SPECIES, x[at + 2]);
    DoubleVector dy = broadcast(SPECIES, x[at + 3]);
    DoubleVector ax = DoubleVector.zero(SPECIES);
    DoubleVector bx = ax;
    DoubleVector cx = ax;
    DoubleVector dx = ax;
    int end = wholeVectorsEnd(0, at);
    for (int i = 0; i < end; i += LANES) {
      DoubleVector xs = fromArray(SPECIES, x, i);
      DoubleVector as = fromArray(SPECIES, a, i);
      DoubleVector bs = fromArray(SPECIES, b, i);
      DoubleVector cs = fromArray(SPECIES, c, i);
      DoubleVector ds = fromArray(SPECIES, d, i);
      ax = as.fma(xs, ax);
      bx = bs.fma(xs, bx);
      cx = cs.fma(xs, cx);
      dx = ds.fma(xs, dx);
      ds.fma(dy, cs.fma(cy, bs.fma(by, as.fma(ay, fromArray(SPECIES, y, i))))).intoArray(y, i);
    }
    ax.intoArray(sums, 0);
    bx.intoArray(sums, LANES);
    cx.intoArray(sums, 2 * LANES);
    dx.intoArray(sums, 3 * LANES);
    for (int k = 0; k < 4; k++) {
      sums[k] = finishDot(total(sums, k), four[k], x, end, at);
      for (int i = end; i < at; i++) {
        y[i] += x[at + k] * four[k][i];
      }
    }
  }

  @Override
  public void addFour(double[][] four, double[] factors, double[] x, int from, int to) {
    double[] a = four[0];
    double[] b = four[1];
    double[] c = four[2];
    double[] d = four[3];
    DoubleVector ax = broadcast(SPECIES, factors[0]);
    DoubleVector bx = broadcast(SPECIES, factors[1]);
    DoubleVector cx = broadcast(SPECIES, factors[2]);
    DoubleVector dx = broadcast(SPECIES, factors[3]);
    int end = wholeVectorsEnd(from, to);
    for (int i = from; i < end; i += LANES) {
      DoubleVector xs = fromArray(SPECIES, a, i).fma(ax, fromArray(SPECIES, x, i));
      xs = fromArray(SPECIES, b, i).fma(bx, xs);
      xs = fromArray(SPECIES, c, i).fma(cx, xs);
      fromArray(SPECIES, d, i).fma(dx, xs).intoArray(x, i);
    }
    finishAdding(four, factors, 0, x, end, to);
  }

  @Override
  public void addFourToTwo(
      double[][] four, double[] factors, double[] x, double[] y, int from, int to) {
    double[] a = four[0];
    double[] b = four[1];
    double[] c = four[2];
    double[] d = four[3];
    DoubleVector ax = broadcast(SPECIES, factors[0]);
    DoubleVector bx = broadcast(SPECIES, factors[1]);
    DoubleVector cx = broadcast(SPECIES, factors[2]);
    DoubleVector dx = broadcast(SPECIES, factors[3]);
    DoubleVector ay = broadcast(SPECIES, factors[4]);
    DoubleVector by = broadcast(SPECIES, factors[5]);
    DoubleVector cy = broadcast(SPECIES, factors[6]);
    DoubleVector dy = broadcast(SPECIES, factors[7]);
    int end = wholeVectorsEnd(from, to);
    for (int i = from; i < end; i += LANES) {
      DoubleVector as = fromArray(SPECIES, a, i);
      DoubleVector bs = fromArray(SPECIES, b, i);
      DoubleVector cs = fromArray(SPECIES, c, i);
      DoubleVector ds = fromArray(SPECIES, d, i);
      DoubleVector xs = fromArray(SPECIES, x, i);
      DoubleVector ys = fromArray(SPECIES, y, i);
      ds.fma(dx, cs.fma(cx, bs.fma(bx, as.fma(ax, xs)))).intoArray(x, i);
      ds.fma(dy, cs.fma(cy, bs.fma(by, as.fma(ay, ys)))).intoArray(y, i);
    }
    finishAdding(four, factors, 0, x, end, to);
    finishAdding(four, factors, 4, y, end, to);
  }

  private static void finishAdding(
      double[][] four, double[] factors, int at, double[] x, int from, int to) {
    for (int i = from; i < to; i++) {
      double sum = Math.fma(four[0][i], factors[at], x[i]);
      sum = Math.fma(four[1][i], factors[at + 1], sum);
      sum = Math.fma(four[2][i], factors[at + 2], sum);
      x[i] = Math.fma(four[3][i], factors[at + 3], sum);
    }
  }
}
