package org.onsager.app.report;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.onsager.app.chart.Datum;

/** Equal bins from {@code low} to {@code high}, both included. */
record Bins(double low, double high, int count) {
  /** Bins over all the values, even if they are all the same. */
  static Bins over(DoubleStream values, int count) {
    DoubleSummaryStatistics seen = values.summaryStatistics();
    double size = Math.max(Math.abs(seen.getMin()), Math.abs(seen.getMax()));
    double room = seen.getMax() - seen.getMin() > 1e-9 * size ? 0 : Math.max(0.5, size / 10);
    return new Bins(seen.getMin() - room, seen.getMax() + room, count);
  }

  double width() {
    return (high - low) / count;
  }

  int of(double value) {
    return Math.max(0, Math.min(count - 1, (int) ((value - low) / width())));
  }

  /** A histogram, in which each bar's area is the sum of its values' masses. */
  List<Datum> density(double[] values, double[] masses) {
    double[] sums = new double[count];
    for (int i = 0; i < values.length; i++) {
      sums[of(values[i])] += masses[i];
    }
    return IntStream.range(0, count)
        .mapToObj(k -> Datum.at(low + (k + 0.5) * width(), sums[k] / width()))
        .toList();
  }
}
