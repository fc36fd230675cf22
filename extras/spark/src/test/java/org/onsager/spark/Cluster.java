package org.onsager.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** One cluster of two executor processes on this machine, for all tests. */
final class Cluster {
  static final Path ROOT = Path.of(System.getProperty("onsager.root"));
  static final String JAR = System.getProperty("onsager.spark.jar");

  static final SparkSession SPARK =
      SparkSession.builder()
          .master("local-cluster[2,1,1024]")
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.driver.bindAddress", "127.0.0.1")
          .config("spark.ui.enabled", false)
          // Otherwise a survivor waits long for the blocks of an executor that was killed.
          .config("spark.shuffle.io.maxRetries", 0)
          .config("spark.jars", JAR)
          .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
          .config("spark.sql.warehouse.dir", Path.of(JAR).resolveSibling("warehouse").toString())
          .config("spark.executorEnv.SPARK_LOCAL_IP", "127.0.0.1")
          .getOrCreate();

  private Cluster() {}

  /** Kills one of the executors that this JVM started, with no chance to tidy up. */
  static void killAnExecutor() {
    ProcessHandle victim =
        ProcessHandle.current()
            .children()
            .filter(
                process ->
                    process.info().command().orElse("").endsWith("java") && isExecutor(process))
            .findFirst()
            .orElseThrow();
    victim.destroyForcibly();
    victim.onExit().join();
  }

  private static boolean isExecutor(ProcessHandle process) {
    return process.info().commandLine().orElse("").contains("CoarseGrainedExecutorBackend");
  }

  /** The example plugins, compiled into a JAR that is on nobody's class path. */
  static Path examplePlugin(Path folder) throws IOException {
    Path source = ROOT.resolve("examples/plugin/src/main");
    Path classes = Files.createDirectories(folder.resolve("classes"));
    Path jar = folder.resolve("example.jar");
    try (Stream<Path> files = Files.walk(source.resolve("java/com"))) {
      tool(
          "javac",
          Stream.concat(
                  Stream.of("-proc:none", "-cp", JAR, "-d", classes.toString()),
                  files.map(Path::toString).filter(name -> name.endsWith(".java")))
              .toArray(String[]::new));
    }
    tool(
        "jar",
        "cf",
        jar.toString(),
        "-C",
        classes.toString(),
        ".",
        "-C",
        source.resolve("resources").toString(),
        ".");
    return jar;
  }

  private static void tool(String name, String... arguments) {
    assertThat(
            java.util.spi.ToolProvider.findFirst(name)
                .orElseThrow()
                .run(System.out, System.err, arguments))
        .isZero();
  }
}
