package org.onsager.accelerator;

/** Scalar loops, with independent sums so that the processor can overlap them. */
record PlainKernels(String description) implements Kernels {
  @Override
  public double dot(double[] a, double[] b, int length) {
    double s0 = 0;
    double s1 = 0;
    double s2 = 0;
    double s3 = 0;
    int i = 0;
    for (; i < length - 3; i += 4) {
      s0 += a[i] * b[i];
      s1 += a[i + 1] * b[i + 1];
      s2 += a[i + 2] * b[i + 2];
      s3 += a[i + 3] * b[i + 3];
    }
    for (; i < length; i++) {
      s0 += a[i] * b[i];
    }
    return (s0 + s1) + (s2 + s3);
  }

  @Override
  public void addScaled(double factor, double[] a, double[] target, int from, int to) {
    for (int i = from; i < to; i++) {
      target[i] += factor * a[i];
    }
  }

  @Override
  public void addProduct(double factor, double[] a, double[] b, double[] target) {
    for (int i = 0; i < a.length; i++) {
      target[i] += factor * a[i] * b[i];
    }
  }

  @Override
  public void exp(double[] values, int from, int to) {
    for (int i = from; i < to; i++) {
      values[i] = Math.exp(values[i]);
    }
  }

  @Override
  public void dotFour(double[][] four, double[] x, double[] sums) {
    dotFour(four, x, 0, four[0].length, sums, 0);
  }

  private static void dotFour(
      double[][] four, double[] x, int from, int to, double[] sums, int at) {
    double[] a = four[0];
    double[] b = four[1];
    double[] c = four[2];
    double[] d = four[3];
    double ax = 0;
    double bx = 0;
    double cx = 0;
    double dx = 0;
    for (int i = from; i < to; i++) {
      ax += a[i] * x[i];
      bx += b[i] * x[i];
      cx += c[i] * x[i];
      dx += d[i] * x[i];
    }
    sums[at] = ax;
    sums[at + 1] = bx;
    sums[at + 2] = cx;
    sums[at + 3] = dx;
  }

  @Override
  public void dotFourByTwo(
      double[][] four, double[] x, double[] y, int from, int to, double[] sums) {
    dotFour(four, x, from, to, sums, 0);
    dotFour(four, y, from, to, sums, 4);
  }

  @Override
  public void mirrorFour(double[][] four, double[] x, double[] y, int at, double[] sums) {
    dotFour(four, x, 0, at, sums, 0);
    for (int k = 0; k < 4; k++) {
      addScaled(x[at + k], four[k], y, 0, at);
    }
  }

  @Override
  public void addFour(double[][] four, double[] factors, double[] x, int from, int to) {
    for (int k = 0; k < 4; k++) {
      addScaled(factors[k], four[k], x, from, to);
    }
  }

  @Override
  public void addFourToTwo(
      double[][] four, double[] factors, double[] x, double[] y, int from, int to) {
    for (int k = 0; k < 4; k++) {
      addScaled(factors[k], four[k], x, from, to);
      addScaled(factors[4 + k], four[k], y, from, to);
    }
  }
}
