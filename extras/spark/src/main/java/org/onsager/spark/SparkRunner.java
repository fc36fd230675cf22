package org.onsager.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.FutureAction;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.onsager.app.plugin.Plugins;
import org.onsager.core.linear.Matrix;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.MatrixFile;
import org.onsager.core.plugin.Runner;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * Runs tasks on a cluster's executors, each on one core, and hands over each result as it arrives.
 * A lost executor's tasks are run again elsewhere.
 *
 * <pre>{@code
 * Onsager onsager = Onsager.create(binder -> binder.bind(Runner.class).toInstance(new SparkRunner(spark)));
 * }</pre>
 */
public final class SparkRunner implements Runner {
  /**
   * Beyond this many, neighbouring tasks share a partition, as each costs Spark some milliseconds.
   */
  private static final int MAX_PARTITIONS = 2000;

  private static final long POLL_MILLISECONDS = 50;

  private final Supplier<SparkSession> spark;
  private final Plugins plugins;

  /** For plugins that are on the application's class path, as by {@code --jars}. */
  public SparkRunner(SparkSession spark) {
    this(spark, Plugins.load());
  }

  /** Also sends these plugins' JARs to the executors. */
  public SparkRunner(SparkSession spark, Plugins plugins) {
    this(() -> spark, plugins);
  }

  SparkRunner(Supplier<SparkSession> spark, Plugins plugins) {
    this.spark = spark;
    this.plugins = plugins;
  }

  @Override
  @SuppressWarnings("unchecked") // The result is what the task at that index returned.
  public <R extends Serializable> void run(
      List<? extends Task<R>> tasks, Context context, Receiver<R> receiver) {
    if (tasks.isEmpty()) {
      return;
    }
    JavaSparkContext cluster = JavaSparkContext.fromSparkContext(spark.get().sparkContext());
    Shipment shipment = Shipment.of(plugins, spark.get());
    Map<String, Broadcast<double[][]>> matrices = new HashMap<>();
    NavigableMap<Integer, Task<?>> pending = new TreeMap<>();
    IntStream.range(0, tasks.size()).forEach(index -> pending.put(index, tasks.get(index)));
    while (!pending.isEmpty()) {
      Set<String> wanted = new TreeSet<>();
      submit(
          cluster,
          batches(pending, shipment, matrices),
          reply -> {
            if (reply instanceof Reply.Done done) {
              pending.remove(done.index());
              receiver.accept(done.index(), (R) done.result());
            } else if (reply instanceof Reply.Wants wants) {
              wanted.add(wants.path());
            } else {
              throw ((Reply.Failed) reply).failure();
            }
          });
      for (String path : wanted) {
        Matrix matrix = context.read(new MatrixFile(path));
        matrices.put(
            path,
            cluster.broadcast(
                IntStream.range(0, matrix.columns())
                    .mapToObj(matrix::column)
                    .toArray(double[][]::new)));
      }
    }
  }

  private static List<byte[]> batches(
      NavigableMap<Integer, Task<?>> tasks,
      Shipment shipment,
      Map<String, Broadcast<double[][]>> matrices) {
    List<Integer> indices = List.copyOf(tasks.keySet());
    int size = (indices.size() + MAX_PARTITIONS - 1) / MAX_PARTITIONS;
    List<byte[]> batches = new ArrayList<>();
    for (int from = 0; from < indices.size(); from += size) {
      int last = indices.get(Math.min(indices.size(), from + size) - 1);
      batches.add(
          Serial.bytes(
              new TaskBatch(
                  new TreeMap<>(tasks.subMap(indices.get(from), true, last, true)),
                  shipment,
                  matrices)));
    }
    return batches;
  }

  /** One job, whose replies are heard on this thread. It is cancelled if the listener throws. */
  private static void submit(
      JavaSparkContext cluster, List<byte[]> batches, Consumer<Reply> listener) {
    BlockingQueue<byte[]> arrived = new LinkedBlockingQueue<>();
    FutureAction<BoxedUnit> job =
        cluster
            .sc()
            .submitJob(
                cluster.parallelize(batches, batches.size()).rdd(),
                new RunBatch(),
                CollectionConverters.asScala(
                        IntStream.range(0, batches.size()).<Object>mapToObj(k -> k).toList())
                    .toSeq(),
                (partition, replies) -> {
                  arrived.add(replies);
                  return BoxedUnit.UNIT;
                },
                () -> BoxedUnit.UNIT);
    try {
      for (int heard = 0; heard < batches.size(); ) {
        boolean ended = job.isCompleted();
        byte[] replies = arrived.poll(POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
        if (replies != null) {
          heard++;
          Serial.<List<Reply>>value(replies).forEach(listener);
        } else if (ended) {
          throw SparkFailures.explained(job.value().get().failed().get());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("The run was interrupted.");
    } finally {
      if (!job.isCompleted()) {
        job.cancel();
      }
    }
  }

  private static final class RunBatch
      extends AbstractFunction1<scala.collection.Iterator<byte[]>, byte[]> implements Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public byte[] apply(scala.collection.Iterator<byte[]> partition) {
      return Serial.bytes(Serial.<TaskBatch>value(partition.next()).run());
    }
  }
}
