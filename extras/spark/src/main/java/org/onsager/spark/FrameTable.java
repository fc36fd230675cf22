package org.onsager.spark;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.algorithms.shard.Shards;
import org.onsager.app.data.DistributedTable;
import org.onsager.app.plugin.Plugins;
import org.onsager.core.InvalidInputException;

/** A DataFrame with a column of feature vectors, as the table of one fit. A class is 0 or 1. */
final class FrameTable implements DistributedTable, AutoCloseable {
  /** Every task holds a block of rows, and sums, for each fold. */
  private static final int MAX_FOLDS = 100;

  private final Dataset<?> frame;
  private final String features;
  private final Plugins plugins;
  private @Nullable FrameShards shards;
  private @Nullable FitSummary summary;

  FrameTable(Dataset<?> frame, String features, Plugins plugins) {
    this.frame = frame;
    this.features = features;
    this.plugins = plugins;
  }

  static int checkedFolds(int folds) {
    if (folds < 2 || folds > MAX_FOLDS) {
      throw InvalidInputException.of(
          "The number of folds must be from 2 to %s, not %s.", MAX_FOLDS, folds);
    }
    return folds;
  }

  @Override
  public List<String> inputs(List<String> roles, List<String> ignored) {
    return Frames.featureNames(frame, features);
  }

  /** The rows are held to these as they are read. */
  @Override
  public List<String> twoValues(String column, Optional<String> weights) {
    return List.of("0", "1");
  }

  @Override
  public Shards shards(Query query) {
    boolean tuned = query.folds() > 1;
    List<String> roles =
        List.of(
            features,
            query.target(),
            query.weights().orElse(""),
            query.offset().orElse(""),
            query.foldColumn().orElse(""));
    Dataset<Row> columns =
        frame.select(
            Frames.column(features),
            Frames.numbers(roles.get(RowReader.LABEL), 0),
            Frames.numbers(roles.get(RowReader.WEIGHT), 1),
            Frames.numbers(roles.get(RowReader.OFFSET), 0),
            Frames.numbers(roles.get(RowReader.FOLD), 0));
    shards =
        new FrameShards(
            columns,
            new RowReader(
                query.inputs(),
                roles,
                query.loss().labels(),
                tuned ? checkedFolds(query.folds()) : 1),
            query.foldColumn().isPresent() ? OptionalLong.empty() : OptionalLong.of(query.seed()),
            !query.loss().isLeastSquares(),
            Shipment.of(plugins, frame.sparkSession()));
    return shards;
  }

  @Override
  public void fitted(Fit fit, Optional<TunedFit> tuning) {
    FrameShards read = Objects.requireNonNull(shards);
    summary = new FitSummary(fit, tuning, read.passes(), read.bytes());
  }

  /** Once the fit is done. */
  FitSummary summary() {
    return Objects.requireNonNull(summary);
  }

  @Override
  public void close() {
    if (shards != null) {
      shards.close();
    }
  }
}
