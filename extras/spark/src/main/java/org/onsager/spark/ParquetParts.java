package org.onsager.spark;

import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.arrow.vector.ipc.ReadChannel;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.paths.SparkPath;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.onsager.core.InvalidInputException;

/** Opens Parquet with Spark's reader, and adds the types that pandas and polars name beside it. */
final class ParquetParts {
  private static final int SAMPLED_ROWS = 200;

  /** What pandas and Dask call an index without a name. */
  private static final Pattern INDEX = Pattern.compile("__index_level_\\d+__|__null_dask_index__");

  private ParquetParts() {}

  static Parts of(SparkSession spark, String location) {
    Configuration settings = spark.sessionState().newHadoopConf();
    try {
      if (isFolder(location, settings)
          && (isFolder(location + "/_delta_log", settings)
              || isFolder(location + "/.hoodie", settings))) {
        throw InvalidInputException.of(
            "%s keeps a log of its current files, as Delta and Hudi do, and may hold removed rows."
                + " Export its rows as plain Parquet, or give its DataFrame to OnsagerEstimator.",
            location);
      }
      Dataset<Row> all = spark.read().parquet(location);
      Dataset<Row> frame =
          all.drop(
              Arrays.stream(all.columns()).filter(INDEX.asMatchPredicate()).toArray(String[]::new));
      Map<String, Field> declared = new HashMap<>();
      for (String file : Arrays.stream(all.inputFiles()).limit(1).toList()) {
        arrowFields(SparkPath.fromUrlString(file).toPath(), settings)
            .forEach(field -> declared.put(field.getName(), field));
      }
      List<FrameCells.Column> columns =
          FrameCells.of(frame.schema()).columns().stream()
              .map(
                  column ->
                      Optional.ofNullable(declared.get(column.name()))
                          .map(field -> as(column, field))
                          .orElse(column))
              .toList();
      return new FrameParts(location, frame, new FrameCells(columns), SAMPLED_ROWS);
    } catch (IOException e) {
      throw SparkFailures.unusable(location, e);
    }
  }

  private static boolean isFolder(String location, Configuration settings) throws IOException {

    try {
      return !Parts.status(new Path(location), settings).isFile();
    } catch (FileNotFoundException e) {
      return false;
    }
  }

  private static List<Field> arrowFields(Path file, Configuration settings) throws IOException {
    try (ParquetFileReader reader =
        ParquetFileReader.open(HadoopInputFile.fromPath(file, settings))) {
      String schema = reader.getFileMetaData().getKeyValueMetaData().get("ARROW:schema");
      if (schema == null) {
        return List.of();
      }
      ByteArrayInputStream bytes = new ByteArrayInputStream(Base64.getDecoder().decode(schema));
      return MessageSerializer.deserializeSchema(new ReadChannel(Channels.newChannel(bytes)))
          .getFields();
    }
  }

  private static FrameCells.Column as(FrameCells.Column column, Field field) {
    String zone = field.getType() instanceof ArrowType.Timestamp time ? time.getTimezone() : null;
    return new FrameCells.Column(
        column.name(),
        column.nested(),
        field.getDictionary() != null,
        zone == null || zone.isEmpty() ? ZoneOffset.UTC : ZoneId.of(zone, ZoneId.SHORT_IDS),
        // Arrow numbers its units from the second to the nanosecond.
        field.getType() instanceof ArrowType.Duration time
            ? Math.pow(1000, time.getUnit().getFlatbufID())
            : 0);
  }
}
