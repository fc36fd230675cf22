package org.onsager.spark;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.onsager.algorithms.shard.Shards;
import org.onsager.app.data.DistributedTable;
import org.onsager.app.plugin.Plugins;

/** A DataFrame with a column of feature vectors, as the table of one fit. A class is 0 or 1. */
final class FrameTable extends ClusterTable implements DistributedTable.Encoded {
  private final Dataset<?> frame;
  private final String features;
  private final Plugins plugins;

  FrameTable(Dataset<?> frame, String features, Plugins plugins) {
    this.frame = frame;
    this.features = features;
    this.plugins = plugins;
  }

  @Override
  public List<String> columns() {
    return Frames.featureNames(frame, features);
  }

  @Override
  public Shards shards(Query query) {
    List<String> roles =
        List.of(
            features,
            query.target(),
            query.weights().orElse(""),
            query.offset().orElse(""),
            query.foldColumn().orElse(""));
    return shards(
        frame
            .select(
                Frames.column(features),
                Frames.numbers(roles.get(RowReader.LABEL), 0),
                Frames.numbers(roles.get(RowReader.WEIGHT), 1),
                Frames.numbers(roles.get(RowReader.OFFSET), 0),
                Frames.numbers(roles.get(RowReader.FOLD), 0))
            .javaRDD(),
        new RowReader(query.inputs(), roles, query.loss().labels(), query.folds()),
        query,
        Shipment.of(plugins, frame.sparkSession()));
  }
}
