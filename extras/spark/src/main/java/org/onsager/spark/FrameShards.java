package org.onsager.spark;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.LongAccumulator;
import org.onsager.algorithms.shard.Shards;
import org.onsager.app.data.DistributedTable;
import org.onsager.core.plugin.Context;
import scala.Tuple2;

/** Distributed rows as shards. Each pass is one Spark job. */
final class FrameShards implements Shards, AutoCloseable {
  /** Up to this much, every task sends its parts to the driver, which merges them in order. */
  private static final double DIRECT_BYTES = 64e6;

  /** Past this much, fewer and longer tasks send less. */
  private static final double MAX_BYTES = 1e9;

  /** The key of a part that is a {@link Reply.Failed}. */
  private static final int FAILED = -1;

  private final JavaRDD<RowBlock> blocks;
  private final int columns;
  private final int folds;
  private final Shipment plugins;
  private final LongAccumulator bytes;
  private int passes;

  <T> FrameShards(
      JavaRDD<T> rows,
      BlockCutter.Reader<T> reader,
      DistributedTable.Query query,
      Shipment plugins) {
    this.columns = query.inputs().size();
    this.folds = query.folds();
    this.plugins = plugins;
    this.blocks = cut(rows, reader, columns, folds, query.foldColumn().isEmpty(), query.seed());
    this.bytes = blocks.context().longAccumulator();
    if (!query.onePass()) {
      blocks.persist(StorageLevel.MEMORY_AND_DISK());
    }
  }

  /**
   * A partition's seed depends on its index alone, so one that is lost and read again falls into
   * the same folds.
   */
  private static <T> JavaRDD<RowBlock> cut(
      JavaRDD<T> rows,
      BlockCutter.Reader<T> reader,
      int columns,
      int folds,
      boolean deal,
      long seed) {
    long first = new SplittableRandom(seed).nextLong();
    return rows.mapPartitionsWithIndex(
        (index, partition) ->
            new BlockCutter<>(
                partition,
                reader,
                columns,
                folds,
                deal ? Optional.of(new SplittableRandom(first + index)) : Optional.empty()),
        true);
  }

  @Override
  public int columns() {
    return columns;
  }

  @Override
  public int folds() {
    return folds;
  }

  int passes() {
    return passes;
  }

  /** What the tasks have sent, to the driver or to each other. */
  long bytes() {
    return bytes.value();
  }

  @Override
  public <R extends Serializable> Map<Integer, R> summarize(Summary<R> summary) {
    passes++;
    int tasks =
        Math.max(blocks.context().defaultParallelism(), (int) (MAX_BYTES / summary.bytes()));
    JavaRDD<RowBlock> input = tasks < blocks.getNumPartitions() ? blocks.coalesce(tasks) : blocks;
    Shipment shipment = plugins;
    LongAccumulator sent = bytes;
    JavaPairRDD<Integer, byte[]> parts =
        input.mapPartitionsToPair(partition -> summarize(partition, summary, shipment, sent));
    boolean large = summary.bytes() * input.getNumPartitions() > DIRECT_BYTES;
    if (large) {
      parts = mergedOnExecutors(parts, summary, Math.min(input.getNumPartitions(), folds() + 1));
    }
    List<Tuple2<Integer, byte[]>> arrived = parts.collect();
    Map<Integer, R> merged = new HashMap<>();
    for (Tuple2<Integer, byte[]> part : arrived) {
      if (part._1() == FAILED) {
        throw Serial.<Reply.Failed>value(part._2()).failure();
      }
      merged.merge(part._1(), Serial.value(part._2()), summary::merge);
      if (large) {
        bytes.add(part._2().length);
      }
    }
    return merged;
  }

  private static <R extends Serializable> JavaPairRDD<Integer, byte[]> mergedOnExecutors(
      JavaPairRDD<Integer, byte[]> parts, Summary<R> summary, int tasks) {
    return parts.reduceByKey(
        (first, second) -> {
          Serializable value = Serial.value(first);
          return value instanceof Reply.Failed
              ? first
              : Serial.bytes(summary.merge(Serial.value(first), Serial.value(second)));
        },
        tasks);
  }

  private static <R extends Serializable> Iterator<Tuple2<Integer, byte[]>> summarize(
      Iterator<RowBlock> blocks, Summary<R> summary, Shipment plugins, LongAccumulator sent) {
    Context context = plugins.context();
    Map<Integer, R> sums = new TreeMap<>();
    while (blocks.hasNext()) {
      RowBlock block = blocks.next();
      try {
        summary
            .of(block.toShard(), context)
            .forEach((key, part) -> sums.merge(key, part, summary::merge));
      } catch (RuntimeException | LinkageError e) {
        return List.of(new Tuple2<>(FAILED, Serial.bytes(Reply.Failed.of(e)))).iterator();
      }
    }
    return sums.entrySet().stream()
        .map(
            part -> {
              byte[] serial = Serial.bytes(part.getValue());
              sent.add(serial.length);
              return new Tuple2<>(part.getKey(), serial);
            })
        .iterator();
  }

  @Override
  public void close() {
    blocks.unpersist(false);
  }
}
