package org.onsager.app.read;

import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.onsager.core.linear.LinearAlgebra;

/**
 * Hands on records in batches, so that one thread reads, hashes and splits the next batch while
 * another converts the last. Records and failures arrive in the order of the file.
 */
final class ReadAhead {
  /** Characters and cells in a batch: a few milliseconds of work, and little cache. */
  private static final int BATCH_SIZE = 1 << 18;

  private ReadAhead() {}

  /**
   * Gives the consumer each batch in turn, on any of the back end's threads.
   *
   * @param records those of a text
   */
  static void run(
      Iterator<RecordCells> records,
      LinearAlgebra algebra,
      Consumer<Iterator<RecordCells>> consumer) {
    CellBuffer view = new CellBuffer();
    List<Batch> batches = List.of(new Batch(view), new Batch(view));
    batches.get(0).fill(records);
    for (int turn = 0; ; turn = 1 - turn) {
      Batch ready = batches.get(turn);
      Batch spare = batches.get(1 - turn);
      if (ready.last) {
        consumer.accept(ready);
        return;
      }
      algebra.forEach(
          2,
          task -> {
            if (task == 0) {
              consumer.accept(ready);
            } else {
              spare.fill(records);
            }
          });
    }
  }

  /** Copies of consecutive records, and then the failure that ended them, if one did. */
  private static final class Batch implements Iterator<RecordCells> {
    private final CellBuffer view;
    private final RecordQueue copies = new RecordQueue();
    private boolean last;
    private @Nullable RuntimeException failure;

    Batch(CellBuffer view) {
      this.view = view;
    }

    void fill(Iterator<RecordCells> records) {
      copies.clear();
      try {
        while (copies.size() < BATCH_SIZE && records.hasNext()) {
          ((CellBuffer) records.next()).copyTo(copies);
        }
        last = copies.size() < BATCH_SIZE;
      } catch (RuntimeException e) {
        last = true;
        failure = e;
      }
    }

    @Override
    public boolean hasNext() {
      if (!copies.hasMore() && failure != null) {
        throw failure;
      }
      return copies.hasMore();
    }

    @Override
    public CellBuffer next() {
      copies.moveNextTo(view);
      return view;
    }
  }
}
