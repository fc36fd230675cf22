package org.onsager.algorithms.pooled;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.onsager.algorithms.shard.Shard;
import org.onsager.core.linear.Vectors;

/**
 * A few evenly spread rows' labels and offsets, from which a problem takes its units and its start.
 */
public record LabelSample(double[] labels, double[] offsets) implements Serializable {
  private static final int SIZE = 512;

  static LabelSample of(Shard shard) {
    return new LabelSample(shard.labels(), shard.offsets()).thinned(SIZE);
  }

  /** Each side keeps a share in proportion to the rows that it stands for. */
  LabelSample join(long rows, LabelSample other, long otherRows) {
    int kept = (int) Math.round((double) SIZE * rows / (rows + otherRows));
    LabelSample first = thinned(kept);
    LabelSample second = other.thinned(SIZE - kept);
    return new LabelSample(
        joined(first.labels, second.labels), joined(first.offsets, second.offsets));
  }

  private LabelSample thinned(int size) {
    int count = Math.min(size, labels.length);
    int[] rows =
        IntStream.range(0, count).map(k -> (int) ((long) k * labels.length / count)).toArray();
    return new LabelSample(Vectors.select(labels, rows), Vectors.select(offsets, rows));
  }

  private static double[] joined(double[] first, double[] second) {
    return DoubleStream.concat(Arrays.stream(first), Arrays.stream(second)).toArray();
  }
}
