package org.onsager.spark;

import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.onsager.app.cli.Host;
import org.onsager.core.plugin.Runner;

/**
 * The command line under spark-submit: trials and fits run on the cluster, and the rest on the
 * driver.
 */
public final class Main {
  private @Nullable SparkSession session;

  private Main() {}

  /** Runs a command under {@code spark-submit}. */
  public static void main(String[] arguments) {
    int code = new Main().run(arguments);
    // In cluster mode a driver that calls exit, even with 0, may count as failed.
    if (code != 0) {
      System.exit(code);
    }
  }

  private int run(String[] arguments) {
    Host host =
        new Host(
            plugins ->
                binder ->
                    binder.bind(Runner.class).toInstance(new SparkRunner(this::session, plugins)),
            Optional.of(
                (location, plugins, fit) -> TableFile.fit(this::session, location, plugins, fit)));
    try {
      return org.onsager.app.cli.Main.run(host, arguments);
    } finally {
      if (session != null) {
        session.stop();
      }
    }
  }

  /** Started on first use, so that bad usage is refused without a cluster. */
  private synchronized SparkSession session() {
    if (session == null) {
      session =
          SparkSession.builder()
              .config(
                  new SparkConf()
                      .setIfMissing("spark.log.level", "FATAL")
                      // A folder named zip=02134 holds text, as it does on one machine.
                      .setIfMissing(
                          "spark.sql.sources.partitionColumnTypeInference.enabled", "false"))
              .getOrCreate();
    }
    return session;
  }
}
