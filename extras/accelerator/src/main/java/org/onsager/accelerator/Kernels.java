package org.onsager.accelerator;

/** The innermost loops. Those with {@code from} and {@code to} touch only that range of entries. */
interface Kernels {
  /** The length of an array of sums, most of which is working space. */
  int SUMS = 64;

  /** The Vector API's kernels if this JVM runs them well, else plain loops. */
  static Kernels best() {
    if (!VectorModule.PRESENT) {
      return new PlainKernels(
          "plain loops, as Java runs without --add-modules jdk.incubator.vector");
    }
    if (!hasFusedMultiplyAdd()) {
      return new PlainKernels("plain loops, as the processor has no fused multiply-add");
    }
    return VectorKernels.suitProcessor()
        ? new VectorKernels()
        : new PlainKernels("plain loops, as the processor's vectors are too narrow");
  }

  /**
   * Without the instruction, Java emulates it in {@code BigDecimal}, thousands of times more
   * slowly. The instruction passes a NaN's payload on, and the emulation returns {@link
   * Double#NaN}. Asking the JVM for its {@code UseFMA} flag would load the management classes at
   * every start.
   */
  private static boolean hasFusedMultiplyAdd() {
    long marked = Double.doubleToRawLongBits(Double.NaN) + 1;
    return Double.doubleToRawLongBits(Math.fma(Double.longBitsToDouble(marked), 1, 1)) == marked;
  }

  String description();

  double dot(double[] a, double[] b, int length);

  /** target ← target + factor·a. */
  void addScaled(double factor, double[] a, double[] target, int from, int to);

  /** targetᵢ ← targetᵢ + factor·aᵢbᵢ. */
  void addProduct(double factor, double[] a, double[] b, double[] target);

  void exp(double[] values, int from, int to);

  /** sums[k] ← four[k]·x. */
  void dotFour(double[][] four, double[] x, double[] sums);

  /** sums[k] ← four[k]·x and sums[4 + k] ← four[k]·y. */
  void dotFourByTwo(double[][] four, double[] x, double[] y, int from, int to, double[] sums);

  /**
   * Four rows of a symmetric matrix, from row {@code at} on, left of that column: sums[k] ←
   * four[k]·x and y ← y + Σ x[at + k]·four[k].
   */
  void mirrorFour(double[][] four, double[] x, double[] y, int at, double[] sums);

  /** x ← x + Σ factors[k]·four[k]. */
  void addFour(double[][] four, double[] factors, double[] x, int from, int to);

  /** x ← x + Σ factors[k]·four[k] and y ← y + Σ factors[4 + k]·four[k]. */
  void addFourToTwo(double[][] four, double[] factors, double[] x, double[] y, int from, int to);
}
