package org.onsager.app.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A growing list of doubles, kept in blocks so that growth neither copies nor doubles it. */
public final class DoubleList {
  private static final int MIN_BLOCK = 16;
  private static final int MAX_BLOCK = 1 << 13;

  private final List<double[]> full = new ArrayList<>();
  private double[] block = new double[0];
  private int used;
  private int size;

  /** So many empty lists, such as one for each column. */
  public static List<DoubleList> several(int count) {
    return Stream.generate(DoubleList::new).limit(count).toList();
  }

  /** Adds each value to the list in its place. */
  public static void addEach(List<DoubleList> lists, double[] values) {
    for (int k = 0; k < values.length; k++) {
      lists.get(k).add(values[k]);
    }
  }

  /** {@linkplain #drain Drains} each list. */
  public static double[][] drainAll(List<DoubleList> lists) {
    return lists.stream().map(DoubleList::drain).toArray(double[][]::new);
  }

  public void add(double value) {
    if (used == block.length) {
      full.add(block);
      block = new double[Math.max(MIN_BLOCK, Math.min(size / 8, MAX_BLOCK))];
      used = 0;
    }
    block[used++] = value;
    size++;
  }

  /** Makes room for so many values in all. If that proves right, draining copies nothing. */
  void reserve(int total) {
    int count = size;
    block = Arrays.copyOf(drain(), Math.max(total, count));
    used = count;
    size = count;
  }

  public int size() {
    return size;
  }

  /** Moves the values into one array, and leaves this list empty. */
  public double[] drain() {
    double[] values = block.length == size && used == size ? block : joined();
    full.clear();
    block = new double[0];
    used = 0;
    size = 0;
    return values;
  }

  /** A copy of the values. */
  double[] joined() {
    double[] values = new double[size];
    int at = 0;
    for (double[] part : full) {
      System.arraycopy(part, 0, values, at, part.length);
      at += part.length;
    }
    System.arraycopy(block, 0, values, at, used);
    return values;
  }
}
