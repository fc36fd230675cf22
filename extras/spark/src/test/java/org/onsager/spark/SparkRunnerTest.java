package org.onsager.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.onsager.app.Onsager;
import org.onsager.app.Simulation;
import org.onsager.app.plugin.Plugins;
import org.onsager.app.sweep.Grid;
import org.onsager.app.sweep.Row;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Runner;
import org.onsager.core.plugin.Spec;
import org.onsager.core.plugin.ThreadRunner;

/** Simulations on executors against the same on threads, to the last bit. */
final class SparkRunnerTest {
  @TempDir Path folder;

  private static Onsager on(Runner runner, Plugins plugins) {
    return Onsager.create(
        binder -> {
          binder.bind(Runner.class).toInstance(runner);
          binder.bind(Catalogue.class).toInstance(plugins.catalogue());
        });
  }

  private static Onsager local(Plugins plugins) {
    return on(new ThreadRunner(2), plugins);
  }

  private static Onsager spark(Plugins plugins) {
    return on(new SparkRunner(Cluster.SPARK, plugins), plugins);
  }

  /** A Spark runner that does something as each result arrives, before handing it over. */
  private static Runner beforeEachResult(Runnable action) {
    return new Runner() {
      @Override
      public <R extends Serializable> void run(
          List<? extends Task<R>> tasks, Context context, Receiver<R> receiver) {
        new SparkRunner(Cluster.SPARK)
            .run(
                tasks,
                context,
                (index, result) -> {
                  action.run();
                  receiver.accept(index, result);
                });
      }
    };
  }

  private static Simulation lasso(Onsager onsager) {
    return onsager
        .simulate()
        .penalty(Spec.of("lasso"))
        .alpha(Grid.of(0.7, 2))
        .lambda(0.1)
        .size(60)
        .trials(12)
        .seed(5);
  }

  @Test
  void anExecutorKilledMidwayChangesNothing() {
    Plugins plugins = Plugins.load();
    AtomicInteger heard = new AtomicInteger();
    Runner sabotaged =
        beforeEachResult(
            () -> {
              if (heard.incrementAndGet() == 3) {
                Cluster.killAnExecutor();
              }
            });
    assertThat(lasso(on(sabotaged, plugins)).trials(40).run().rows())
        .isEqualTo(lasso(local(plugins)).trials(40).run().rows());
    assertThat(heard).hasValue(80);
  }

  @Test
  void pluginJarsReachTheExecutors() throws IOException {
    Plugins plugins = Plugins.load(Cluster.examplePlugin(folder)).orThrow();
    Function<Onsager, List<Row>> rows =
        onsager ->
            lasso(onsager)
                .loss(Spec.of("log-cosh"))
                .penalty(Spec.of("berhu"))
                .ensemble(Spec.of("band"))
                .trials(3)
                .run()
                .requireConverged()
                .rows();
    assertThat(rows.apply(spark(plugins))).isEqualTo(rows.apply(local(plugins)));
  }

  @Test
  void aRunResumesAndSendsTheMatrixThatItsFileNames() throws IOException {
    Files.copy(Cluster.ROOT.resolve("examples/data/diabetes.csv"), folder.resolve("beside.csv"));
    Path file =
        Files.writeString(
            folder.resolve("experiment.toml"),
            """
            version = 1
            title = "Resumed"
            penalty = "ridge"
            lambda = "0.1..1/4log"
            trials = 5

            [[series]]
            ensemble = "empirical:file=beside.csv"
            """);
    Plugins plugins = Plugins.load();
    AtomicInteger heard = new AtomicInteger();
    AtomicInteger limit = new AtomicInteger(12);
    Runner stopping =
        beforeEachResult(
            () -> {
              if (heard.incrementAndGet() > limit.get()) {
                throw new CancellationException();
              }
            });
    Path out = folder.resolve("spark");
    assertThatThrownBy(() -> on(stopping, plugins).experiment(file).run(out))
        .isInstanceOf(CancellationException.class);
    heard.set(0);
    limit.set(Integer.MAX_VALUE);
    List<Row> resumed = on(stopping, plugins).experiment(file).run(out).table().rows();
    assertThat(heard.get()).isBetween(5, 15);
    assertThat(resumed)
        .isEqualTo(local(plugins).experiment(file).run(folder.resolve("local")).table().rows());
  }
}
