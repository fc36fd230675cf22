package org.onsager.accelerator;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * eˣ = 2ᵏ·eʳ with r = x − k·log 2, and eʳ from its Taylor series. The Vector API's own exponential
 * changes its last bit when the JIT compiles it, which would make runs differ.
 */
final class VectorExp {
  private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

  private static final double LOG_TWO = 0x1.62e42fefa39efp-1;
  private static final double LOG_TWO_REST = 0x1.abc9e3b39803fp-56;

  /** Adding this rounds to an integer, and leaves it in the low bits with an exponent's bias. */
  private static final double ROUNDER = 0x1.8p52 + 1023;

  /** Up to this size, 2ᵏ and the result are normal numbers. */
  private static final double ORDINARY = 708;

  private VectorExp() {}

  static void apply(double[] values, int from, int to) {
    int i = from;
    for (; i <= to - LANES; i += LANES) {
      applyAt(values, i);
    }
    if (i < to) {
      double[] padded = Arrays.copyOf(Arrays.copyOfRange(values, i, to), LANES);
      applyAt(padded, 0);
      System.arraycopy(padded, 0, values, i, to - i);
    }
  }

  private static void applyAt(double[] values, int at) {
    if (fromArray(SPECIES, values, at).abs().lt(ORDINARY).allTrue()) {
      applyOrdinary(values, at);
      return;
    }
    double[] arguments = Arrays.copyOfRange(values, at, at + LANES);
    applyOrdinary(values, at);
    for (int k = 0; k < LANES; k++) {
      if (!(Math.abs(arguments[k]) < ORDINARY)) {
        values[at + k] = Math.exp(arguments[k]);
      }
    }
  }

  private static void applyOrdinary(double[] values, int at) {
    DoubleVector x = fromArray(SPECIES, values, at);
    DoubleVector rounder = broadcast(SPECIES, ROUNDER);
    DoubleVector rounded = x.fma(broadcast(SPECIES, 1 / LOG_TWO), rounder);
    DoubleVector k = rounded.sub(rounder);
    DoubleVector r =
        k.fma(broadcast(SPECIES, -LOG_TWO_REST), k.fma(broadcast(SPECIES, -LOG_TWO), x));
    // Written out, because a loop this short would keep its vector on the heap.
    DoubleVector sum = broadcast(SPECIES, 1.0 / 6227020800L);
    sum = sum.fma(r, broadcast(SPECIES, 1.0 / 479001600));
    sum = sum.fma(r, broadcast(SPECIES, 1.0 / 39916800));
    sum = sum.fma(r, broadcast(SPECIES, 1.0 / 3628800));
    sum = sum.fma(r, broadcast(SPECIES, 1.0 / 362880));
    sum = sum.fma(r, broadcast(SPECIES, 1.0 / 40320));
    sum = sum.fma(r, broadcast(SPECIES, 1.0 / 5040));
    sum = sum.fma(r, broadcast(SPECIES, 1.0 / 720));
    sum = sum.fma(r, broadcast(SPECIES, 1.0 / 120));
    sum = sum.fma(r, broadcast(SPECIES, 1.0 / 24));
    sum = sum.fma(r, broadcast(SPECIES, 1.0 / 6));
    sum = sum.fma(r, broadcast(SPECIES, 0.5));
    sum = sum.fma(r, broadcast(SPECIES, 1.0));
    sum = sum.fma(r, broadcast(SPECIES, 1.0));
    sum.mul(rounded.reinterpretAsLongs().lanewise(VectorOperators.LSHL, 52).reinterpretAsDoubles())
        .intoArray(values, at);
  }
}
