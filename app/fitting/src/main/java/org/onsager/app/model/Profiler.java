package org.onsager.app.model;

import com.google.common.base.Suppliers;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.DoubleToIntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.onsager.algorithms.evaluation.RoundBands;
import org.onsager.algorithms.fit.KernelModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Profile;

/**
 * Works out a model's {@link Profile}. Most fits are never asked for it, so until then it holds a
 * sample of the rows.
 */
public final class Profiler {
  private static final int CELLS = 1 << 21;
  private static final int MIN_ROWS = 2000;

  /** So many rows place the edges. */
  private static final int EDGE_ROWS = 2000;

  private static final int BANDS = 10;

  /** A band of fewer rows would say too much of them, and too little of new ones. */
  private static final int BAND_ROWS = 20;

  private Profiler() {}

  /**
   * The cells are those of {@link org.onsager.app.read.Table#cells}. Rows count by their counts,
   * and not by their weights.
   */
  public static Supplier<Profile> of(
      FittedModel model, List<double[]> cells, Samples rows, LinearAlgebra algebra) {
    double width =
        model.predictors().get(0) instanceof KernelModel
            ? CELLS
            : Math.max(cells.size(), rows.features().storedEntries() / (double) rows.rows());
    int[] sample =
        sample(
            Vectors.support(rows.weights()), (int) Math.max(MIN_ROWS, CELLS / Math.max(1, width)));
    boolean whole = sample.length == rows.rows();
    Matrix features = whole ? rows.features() : rows.features().selectRows(sample);
    List<double[]> columns =
        cells.stream().map(column -> whole ? column : Vectors.select(column, sample)).toList();
    double[] counts = Vectors.select(rows.counts(), sample);
    return Suppliers.memoize(
        () -> {
          Map<String, Profile.Shares> inputs = new LinkedHashMap<>();
          for (double[] column : columns) {
            Feature feature =
                ((Layout.Named) model.schema().layout()).features().get(inputs.size());
            inputs.put(
                feature.name(),
                feature instanceof Feature.Category category
                    ? levels(category, column, counts)
                    : bands(column, counts, ((Feature.Numeric) feature).range()));
          }
          return new Profile(
              Math.round(Vectors.sum(counts)),
              inputs,
              model.predictors().stream()
                  .map(each -> bands(each.link(features, algebra), counts, Optional.empty()))
                  .toList());
        });
  }

  /** From that of each class against the rest. */
  public static Supplier<Profile> joined(List<Supplier<Profile>> parts) {
    return () ->
        new Profile(
            parts.get(0).get().rows(),
            parts.get(0).get().inputs(),
            parts.stream().map(part -> part.get().links().get(0)).toList());
  }

  /** One at random from each of so many stretches. */
  private static int[] sample(int[] rows, int most) {
    SplittableRandom random = new SplittableRandom(0);
    return rows.length <= most
        ? rows
        : IntStream.range(0, most)
            .map(
                k ->
                    rows[
                        (int)
                            random.nextLong(
                                (long) k * rows.length / most, (k + 1L) * rows.length / most)])
            .toArray();
  }

  private static Profile.Shares levels(Feature.Category category, double[] cells, double[] counts) {
    return new Profile.Shares(
        new double[0],
        shares(cells, counts, category.levels().size(), cell -> (int) cell),
        Optional.empty());
  }

  private static Profile.Shares bands(
      double[] cells, double[] counts, Optional<Feature.Range> known) {
    int[] present = Vectors.where(cells.length, i -> !Double.isNaN(cells[i]));
    int[] some = sample(present, EDGE_ROWS);
    double[] values = Vectors.distinct(Vectors.select(cells, some));
    double[] masses = new double[values.length];
    for (int i : some) {
      masses[Arrays.binarySearch(values, cells[i] + 0.0)] += counts[i];
    }
    double[] edges =
        RoundBands.edges(
            values, masses, (int) Math.min(BANDS, Math.max(2, Vectors.sum(masses) / BAND_ROWS)));
    DoubleSummaryStatistics ends =
        Arrays.stream(Vectors.select(cells, present)).summaryStatistics();
    return new Profile.Shares(
        edges,
        shares(cells, counts, edges.length + 1, cell -> RoundBands.of(edges, cell)),
        known.or(() -> Feature.Range.around(ends.getMin(), ends.getMax())));
  }

  private static double[] shares(
      double[] cells, double[] counts, int size, DoubleToIntFunction place) {
    double[] totals = new double[size + 1];
    for (int i = 0; i < cells.length; i++) {
      totals[Double.isNaN(cells[i]) ? size : place.applyAsInt(cells[i])] += counts[i];
    }
    double total = Vectors.sum(totals);
    return Vectors.of(totals.length, k -> Math.rint(1e6 * totals[k] / total) / 1e6);
  }
}
