package org.onsager.algorithms.dependence;

import java.util.Arrays;

/**
 * Rows in classes of equal keys.
 *
 * @param codes each row's class, numbered from 0 in the order of their first rows
 */
public record Partition(int[] codes, int size) {
  /** A NaN is equal to nothing. */
  public static Partition of(double[] values) {
    long[] keys = new long[values.length];
    long missing = Double.doubleToLongBits(Double.NaN);
    Arrays.setAll(
        keys,
        i -> Double.isNaN(values[i]) ? missing + i : Double.doubleToLongBits(values[i] + 0.0));
    return of(keys);
  }

  /** Rows whose classes are numbered already, from 0. */
  public static Partition ofCodes(int[] codes) {
    return new Partition(codes, Arrays.stream(codes).max().orElse(0) + 1);
  }

  /** By open addressing, since a map of boxed keys would cost as much as a fit. */
  static Partition of(long[] keys) {
    int[] firsts = new int[Integer.highestOneBit(keys.length + keys.length / 2 + 1) * 2];
    int[] codes = new int[keys.length];
    int size = 0;
    for (int i = 0; i < keys.length; i++) {
      int slot = (int) mix(keys[i]) & (firsts.length - 1);
      while (firsts[slot] != 0 && keys[firsts[slot] - 1] != keys[i]) {
        slot = (slot + 1) & (firsts.length - 1);
      }
      if (firsts[slot] == 0) {
        firsts[slot] = i + 1;
        codes[i] = size++;
      } else {
        codes[i] = codes[firsts[slot] - 1];
      }
    }
    return new Partition(codes, size);
  }

  /** Every bit of the result depends on every bit of the key. */
  static long mix(long key) {
    long mixed = (key ^ (key >>> 32)) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L;
    return mixed ^ (mixed >>> 32);
  }

  /** The classes of rows that are together in both. */
  public Partition and(Partition other) {
    long[] keys = new long[codes.length];
    Arrays.setAll(keys, i -> (long) codes[i] * other.size + other.codes[i]);
    return of(keys);
  }

  /** Each class's sum of these numbers. */
  public double[] totals(double[] counts) {
    double[] totals = new double[size];
    for (int i = 0; i < codes.length; i++) {
      totals[codes[i]] += counts[i];
    }
    return totals;
  }

  /** How many pairs share a class, where each row stands for so many. */
  double pairs(double[] counts) {
    double pairs = 0;
    for (double total : totals(counts)) {
      pairs += total * (total - 1) / 2;
    }
    return pairs;
  }
}
