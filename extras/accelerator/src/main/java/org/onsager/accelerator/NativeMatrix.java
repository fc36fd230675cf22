package org.onsager.accelerator;

import java.util.Objects;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.Pointer;

/**
 * A column-major matrix off the heap, at first undefined, for one thread. Every column starts on a
 * cache line, so that no result can depend on the address that the allocator happened to give.
 */
final class NativeMatrix implements AutoCloseable {
  private static final int LINE = 8;

  private final int rows;
  private final int columns;
  private final int stride;
  private final DoublePointer memory;
  private final long start;

  NativeMatrix(int rows, int columns) {
    this.rows = rows;
    this.columns = columns;
    // An odd number of lines keeps the entries of a row out of each other's cache sets.
    this.stride = (((rows + LINE - 1) / LINE) | 1) * LINE;
    long length = (long) stride * columns + LINE;
    Pointer block = Pointer.malloc(length * Double.BYTES);
    if (block == null || block.isNull()) {
      throw new OutOfMemoryError("No native memory for a " + rows + " × " + columns + " matrix.");
    }
    this.memory = new DoublePointer(block).capacity(length);
    this.start = Math.floorMod(-block.address() / Double.BYTES, LINE);
  }

  static NativeMatrix copyOf(double[][] columns) {
    NativeMatrix copy = new NativeMatrix(columns[0].length, columns.length);
    for (int j = 0; j < columns.length; j++) {
      copy.write(j, columns[j], 0, copy.rows);
    }
    return copy;
  }

  /** The distance between columns, which BLAS calls the leading dimension. */
  int stride() {
    return stride;
  }

  /** The first entry; valid until the next call on this matrix. */
  DoublePointer pointer() {
    return at(0, 0);
  }

  double get(int row, int column) {
    return at(row, column).get();
  }

  /** Copies values to the top of a column. */
  void write(int column, double[] source, int from, int length) {
    Objects.checkFromIndexSize(from, length, source.length);
    Objects.checkFromIndexSize(0, length, rows);
    at(0, Objects.checkIndex(column, columns)).put(source, from, length);
  }

  /** Copies a column out, from the given row down. */
  void read(int row, int column, double[] target, int from, int length) {
    Objects.checkFromIndexSize(from, length, target.length);
    Objects.checkFromIndexSize(row, length, rows);
    at(row, Objects.checkIndex(column, columns)).get(target, from, length);
  }

  double[][] toColumns() {
    double[][] result = new double[columns][rows];
    for (int j = 0; j < columns; j++) {
      read(0, j, result[j], 0, rows);
    }
    return result;
  }

  private DoublePointer at(int row, int column) {
    return memory.position(start + (long) column * stride + row);
  }

  @Override
  public void close() {
    Pointer.free(memory.position(0));
  }
}
