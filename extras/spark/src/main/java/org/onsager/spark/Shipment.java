package org.onsager.spark;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.onsager.app.io.FileErrors;
import org.onsager.app.plugin.Plugins;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Context;

/**
 * The driver's plugin JARs, on their way to the executors, which load them as the command line
 * does.
 *
 * @param key the same for the same JARs
 * @param jars for each plugin, its JAR and then its dependencies
 */
record Shipment(String key, Broadcast<byte[][][]> jars) implements Serializable {
  /** Classes are loaded and compiled once in each executor, however many jobs use them. */
  private static final Map<String, Context> OPENED = new ConcurrentHashMap<>();

  static Shipment of(Plugins plugins, SparkSession spark) {
    byte[][][] jars =
        plugins.files().stream()
            .map(files -> files.stream().map(Shipment::read).toArray(byte[][]::new))
            .toArray(byte[][][]::new);
    // Plugins on the class path come with the application, and JARs may be added to it as it runs.
    String key = UUID.nameUUIDFromBytes(Serial.bytes(jars)) + " " + spark.sparkContext().listJars();
    return new Shipment(
        key, JavaSparkContext.fromSparkContext(spark.sparkContext()).broadcast(jars));
  }

  private static byte[] read(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw FileErrors.reading(file, e);
    }
  }

  /** An executor's context for one task, on one thread. It reads no files. */
  Context context() {
    return OPENED.computeIfAbsent(
        key,
        unused -> {
          Plugins plugins =
              Plugins.load(Arrays.stream(jars.value()).map(Shipment::unpack).toArray(Path[]::new))
                  .orThrow();
          return new Context(plugins.catalogue(), LinearAlgebra.best(1, plugins.algebras()))
              .serial();
        });
  }

  /** Into the executor's own folder, which Spark removes. */
  private static Path unpack(byte[][] files) {
    try {
      Path folder =
          Files.createTempDirectory(Path.of(SparkFiles.getRootDirectory()), "onsager-plugin");
      Files.write(folder.resolve("plugin.jar"), files[0]);
      Path libraries = Files.createDirectory(folder.resolve("lib"));
      for (int k = 1; k < files.length; k++) {
        // They are searched in the order of their names.
        Files.write(libraries.resolve(String.format(Locale.ROOT, "%05d.jar", k)), files[k]);
      }
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
