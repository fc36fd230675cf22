package org.onsager.benchmarks.data;

import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.stream.Stream;

/** Files of little-endian doubles, which Java, NumPy and R all read without a second copy. */
public final class Doubles {
  private Doubles() {}

  /** Writes the blocks one after another. */
  public static void write(Path file, Stream<double[]> blocks) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      for (Iterator<double[]> rest = blocks.iterator(); rest.hasNext(); ) {
        double[] block = rest.next();
        ByteBuffer bytes =
            ByteBuffer.allocate(Double.BYTES * block.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asDoubleBuffer().put(block);
        out.write(bytes.array());
      }
    }
  }

  public static double[] read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return take(in, Math.toIntExact(Files.size(file) / Double.BYTES));
    }
  }

  static double[] take(InputStream in, int count) throws IOException {
    byte[] bytes = new byte[Double.BYTES * count];
    if (in.readNBytes(bytes, 0, bytes.length) < bytes.length) {
      throw new EOFException();
    }
    double[] values = new double[count];
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer().get(values);
    return values;
  }
}
