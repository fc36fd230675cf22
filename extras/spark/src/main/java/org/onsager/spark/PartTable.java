package org.onsager.spark;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.shard.Shards;
import org.onsager.app.data.DistributedTable;
import org.onsager.app.plugin.Plugins;
import org.onsager.core.InvalidInputException;
import scala.Tuple2;

/** A table of cells, as that of one fit. Each scan of its parts is one Spark job. */
final class PartTable extends ClusterTable implements DistributedTable.Raw {

  /** The driver gets at most so many results of a scan. Any more are merged on the executors. */
  private static final int DIRECT_RESULTS = 8;

  private final Supplier<Parts> source;
  private final Plugins plugins;
  private @Nullable Parts parts;
  private @Nullable Shipment shipment;

  /**
   * A fault, which comes back as data, since running the task again would not mend it.
   *
   * @param atEnd whether it may be a quoted cell that goes on in the next part
   */
  private record Fault(Reply.Failed failed, boolean atEnd) implements Serializable {}

  /** The parts are opened when they are first read, so that bad settings start no cluster. */
  PartTable(Supplier<Parts> source, Plugins plugins) {
    this.source = source;
    this.plugins = plugins;
  }

  private Parts opened() {
    if (parts == null) {
      parts = source.get();
    }
    return parts;
  }

  private Shipment shipped() {
    if (shipment == null) {
      shipment = Shipment.of(plugins, opened().session());
    }
    return shipment;
  }

  @Override
  public String name() {
    return opened().name();
  }

  @Override
  public <T> T sample(Function<Part, T> reader) {
    return opened().sample(reader);
  }

  /**
   * If a file is cut within a quoted cell, the first part that ends so has a fault at its end, and
   * those before it are sound. From then on each file is read whole.
   */
  @Override
  public <R extends Serializable> Optional<R> summarize(Summary<R> summary) {
    Shipment jars = shipped();
    LongAccumulator sent = opened().session().sparkContext().longAccumulator();
    JavaRDD<Part> all = opened().parts();
    int count = all.getNumPartitions();
    JavaPairRDD<Integer, byte[]> results =
        JavaPairRDD.fromJavaRDD(
            all.mapPartitionsWithIndex(
                (index, only) -> {
                  byte[] result = Serial.bytes(read(only.next(), summary, jars));
                  sent.add(result.length);
                  // Keys rise with the index, and neighbours share their remainder.
                  int key = DIRECT_RESULTS * index + DIRECT_RESULTS * index / count;
                  return List.of(new Tuple2<>(key, result)).iterator();
                },
                true));

    JavaRDD<byte[]> few =
        count <= DIRECT_RESULTS
            ? results.values()
            : results
                .repartitionAndSortWithinPartitions(new HashPartitioner(DIRECT_RESULTS))
                .values()
                .mapPartitions(run -> merged(run, summary).stream().map(Serial::bytes).iterator());
    Optional<Serializable> whole = merged(few.collect().iterator(), summary);
    scanned(sent.value());
    if (whole.orElse(null) instanceof Fault fault) {
      parts =
          (fault.atEnd() ? opened().uncut() : Optional.<Parts>empty())
              .orElseThrow(fault.failed()::failure);
      return summarize(summary);
    }
    return whole.map(PartTable::result);
  }

  private static Serializable read(Part part, Summary<?> summary, Shipment plugins) {
    try {
      return summary.read(part, plugins.context());
    } catch (InvalidInputException e) {
      return new Fault(Reply.Failed.of(e), TextParts.isExhausted(part));
    }
  }

  /** The first fault, or else the merged results. */
  private static <R extends Serializable> Optional<Serializable> merged(
      Iterator<byte[]> results, Summary<R> summary) {
    Optional<Serializable> all = Optional.empty();
    while (results.hasNext()) {
      Serializable next = Serial.value(results.next());
      if (next instanceof Fault) {
        return Optional.of(next);
      }
      all = Optional.of(all.isEmpty() ? next : summary.merge(result(all.get()), result(next)));
    }
    return all;
  }

  /** Whatever is no fault is a result of the scan at hand. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <R extends Serializable> R result(Serializable value) {
    return (R) value;
  }

  @Override
  public Map<Integer, Long> countDistinct(Scan<Iterator<Map.Entry<Integer, String>>> values) {
    scanned(0);
    return Map.copyOf(
        scan(values)
            .mapToPair(each -> new Tuple2<>(each.getKey(), each.getValue()))
            .distinct()
            .countByKey());
  }

  private <T> JavaRDD<T> scan(Scan<Iterator<T>> scan) {
    Shipment jars = shipped();
    return opened().parts().flatMap(part -> scan.read(part, jars.context()));
  }

  @Override
  public Shards shards(Query query, Scan<Iterator<Row>> rows) {
    int width = query.inputs().size();
    return shards(
        scan(rows),
        row ->
            Optional.of(
                new RowBlock.Entry(
                    new org.apache.spark.ml.linalg.SparseVector(width, row.columns(), row.values()),
                    row.label(),
                    row.weight(),
                    row.offset(),
                    row.fold())),
        query,
        shipped());
  }
}
