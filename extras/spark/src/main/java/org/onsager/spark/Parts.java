package org.onsager.spark;

import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.onsager.app.data.DistributedTable.Part;

/** A table's cells as Spark holds them. */
interface Parts {
  /** What messages call the table. */
  String name();

  SparkSession session();

  /** As {@link DistributedTable.Raw#sample}. */
  <T> T sample(Function<Part, T> reader);

  /** One part in each partition. It is a cursor, so it must be read in the task that opens it. */
  JavaRDD<Part> parts();

  /** The same table with one part for each file, if these parts cut any file in pieces. */
  default Optional<Parts> uncut() {
    return Optional.empty();
  }

  /** What the file system knows of a file or a folder. */
  static FileStatus status(Path path, Configuration settings) throws IOException {
    return path.getFileSystem(settings).getFileStatus(path);
  }
}
