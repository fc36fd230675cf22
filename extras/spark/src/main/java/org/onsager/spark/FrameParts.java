package org.onsager.spark;

import java.util.List;
import java.util.function.Function;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.onsager.app.data.DistributedTable.Part;
import org.onsager.app.data.DistributedTable.Records;

/**
 * The partitions of a DataFrame.
 *
 * @param sampled how many rows show the decimal mark; 0 if it is given
 */
record FrameParts(String name, Dataset<Row> frame, FrameCells cells, int sampled) implements Parts {

  /** What messages call a partition of the table of this name. */
  static String partition(String table, int index) {
    return table + ", partition " + index;
  }

  @Override
  public <T> T sample(Function<Part, T> reader) {
    List<Row> first = sampled == 0 ? List.of() : frame.takeAsList(sampled);
    return reader.apply(new Records(name, cells.table(first.iterator())));
  }

  @Override
  public JavaRDD<Part> parts() {
    String table = name;
    FrameCells reader = cells;
    return frame
        .javaRDD()
        .mapPartitionsWithIndex(
            (index, rows) ->
                List.<Part>of(new Records(partition(table, index), reader.table(rows))).iterator(),
            true);
  }

  @Override
  public SparkSession session() {
    return frame.sparkSession();
  }
}
