package org.onsager.spark;

import java.util.Objects;
import java.util.Optional;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.algorithms.shard.Shards;
import org.onsager.app.data.DistributedTable;
import org.onsager.core.InvalidInputException;

/** What the tables of one fit share: their shards, and the summary of the fit. */
abstract class ClusterTable implements AutoCloseable {

  /** Every task holds a block of rows, and sums, for each fold. */
  private static final int MAX_FOLDS = 100;

  private @Nullable FrameShards shards;
  private Optional<Fit> fit = Optional.empty();
  private Optional<TunedFit> tuning = Optional.empty();
  private int scans;
  private long scanBytes;

  static int checkedFolds(int folds) {
    if (folds < 2 || folds > MAX_FOLDS) {
      throw InvalidInputException.of(
          "The number of folds must be from 2 to %s, not %s.", MAX_FOLDS, folds);
    }
    return folds;
  }

  /** The shards of some rows. The reader gives nothing for a row of weight 0. */
  final <T> Shards shards(
      JavaRDD<T> rows,
      BlockCutter.Reader<T> reader,
      DistributedTable.Query query,
      Shipment plugins) {
    if (query.foldColumn().isPresent() && query.folds() > MAX_FOLDS) {
      throw InvalidInputException.of(
          "Each of the %s values of '%s' would be a fold, and a distributed fit takes %s. Number"
              + " the folds in a column of their own.",
          query.folds(), query.foldColumn().get(), MAX_FOLDS);
    } else if (query.folds() > 1) {
      checkedFolds(query.folds());
    }
    shards = new FrameShards(rows, reader, query, plugins);
    return shards;
  }

  /** Counts a pass that came before the shards' own, and what its tasks sent. */
  final void scanned(long bytes) {
    scans++;
    scanBytes += bytes;
  }

  /** As {@link DistributedTable#fitted}. */
  public final void fitted(Fit fit, Optional<TunedFit> tuning) {
    this.fit = Optional.of(fit);
    this.tuning = tuning;
  }

  /** Over the rows, so far. */
  final int passes() {
    return scans + Objects.requireNonNull(shards).passes();
  }

  /** What the tasks have sent. */
  final long bytes() {
    return scanBytes + Objects.requireNonNull(shards).bytes();
  }

  /** That of a penalised fit, once it is done. */
  final Optional<FitSummary> summary() {
    return fit.map(chosen -> new FitSummary(chosen, tuning, passes(), bytes()));
  }

  @Override
  public final void close() {
    if (shards != null) {
      shards.close();
    }
  }
}
