package org.onsager.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.CancellationException;
import org.apache.spark.broadcast.Broadcast;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Matrix;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.MatrixFile;
import org.onsager.core.plugin.Runner;

/**
 * The tasks of one Spark partition.
 *
 * @param tasks by their index in the whole run
 * @param matrices the columns of the matrix files that the driver has sent, by path
 */
record TaskBatch(
    NavigableMap<Integer, Runner.Task<?>> tasks,
    Shipment plugins,
    Map<String, Broadcast<double[][]>> matrices)
    implements Serializable {
  /** Ends at the first task that is not done. */
  ArrayList<Reply> run() {
    ArrayList<Reply> replies = new ArrayList<>();
    for (Map.Entry<Integer, Runner.Task<?>> task : tasks.entrySet()) {
      Reply reply = run(task.getKey(), task.getValue());
      replies.add(reply);
      if (!(reply instanceof Reply.Done)) {
        break;
      }
    }
    return replies;
  }

  private Reply run(int index, Runner.Task<?> task) {
    // A plugin may catch what the reader throws, so the wish is noted apart.
    List<String> wanted = new ArrayList<>();
    Context shared = plugins.context();
    Reply reply;
    try {
      if (!Memory.fits(task.bytes())) {
        throw InvalidInputException.of(
            "%s. Raise --executor-memory.",
            Memory.shortage(task.bytes(), "One trial on an executor"));
      }
      reply =
          new Reply.Done(
              index,
              task.run(
                  new Context(
                      shared.catalogue(),
                      shared.algebra(),
                      shared.runner(),
                      file -> read(file, wanted))));
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
      if (Thread.currentThread().isInterrupted() || e instanceof CancellationException) {
        // Spark is stopping this attempt, and decides what follows.
        throw e;
      }
      reply = Reply.Failed.of(e);
    }
    return wanted.isEmpty() ? reply : new Reply.Wants(wanted.get(0));
  }

  private Matrix read(MatrixFile file, List<String> wanted) {
    Broadcast<double[][]> sent = matrices.get(file.path());
    if (sent == null) {
      wanted.add(file.path());
      throw InvalidInputException.of("%s has not been sent to the executors.", file.path());
    }
    return DenseMatrix.wrapColumns(sent.value()[0].length, sent.value());
  }
}
