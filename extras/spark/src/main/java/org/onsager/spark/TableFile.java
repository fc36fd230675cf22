package org.onsager.spark;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.SparkSession;
import org.onsager.app.FitResult;
import org.onsager.app.cli.Host;
import org.onsager.app.data.DistributedTable;
import org.onsager.app.plugin.Plugins;

/** A table that Spark reads: delimited text, by the name's ending, and otherwise Parquet. */
final class TableFile {
  private static final Pattern TEXT = Pattern.compile("(?is).*\\.(csv|tsv|txt)(\\.gz|\\.bz2)?/*");

  private TableFile() {}

  /** Runs a fit on the table, and words Spark's failures. */
  static Host.Run fit(
      Supplier<SparkSession> spark,
      String location,
      Plugins plugins,
      Function<DistributedTable, FitResult> fit) {
    try (PartTable table = new PartTable(() -> parts(spark.get(), location), plugins)) {
      FitResult result = fit.apply(table);
      Map<String, Long> costs = new LinkedHashMap<>();
      costs.put("passes", (long) table.passes());
      costs.put("bytes", table.bytes());
      return new Host.Run(result, costs);
    } catch (Exception e) {
      // Spark throws checked exceptions that it does not declare.
      if (e instanceof SparkThrowable failure) {
        // Spark classifies the faults of files and queries, but not those of a cluster.
        throw failure.getCondition() == null
            ? SparkFailures.explained(e)
            : SparkFailures.unusable(location, e);
      }
      throw e;
    }
  }

  private static Parts parts(SparkSession spark, String location) {
    return TEXT.matcher(location).matches()
        ? new TextParts(spark, location, TextParts.LEAST_BYTES)
        : ParquetParts.of(spark, location);
  }
}
