package org.onsager.app.read;

import com.google.common.collect.AbstractIterator;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.onsager.core.linear.LinearAlgebra;

/**
 * The records of a delimited file, split in chunks that several threads can share. A chunk is cut
 * at the end of a line, on the guess that this is no line within a quoted cell. From the first
 * chunk with a fault, the text is split in one piece. That finds whether the guess or the file was
 * wrong, so records and failures are those of the plain reader, in the same order.
 */
final class ChunkedRecords extends AbstractIterator<RecordCells> {
  /** In each stage at a time. More threads than this would wait for the one that takes the rows. */
  private static final int CHUNKS = 4;

  private final ChunkedText text;
  private final Delimited format;
  private final int width;

  /** Those that have been cut and not handed on, in order. */
  private final Deque<Chunk> pending = new ArrayDeque<>();

  private Iterator<RecordCells> current = Collections.emptyIterator();
  private long linesAbove;
  private boolean inOnePiece;

  ChunkedRecords(Reader source, Delimited format, int width) {
    this.text = new ChunkedText(source);
    this.format = format;
    this.width = width;
  }

  @Override
  protected @Nullable RecordCells computeNext() {
    while (!current.hasNext()) {
      if (pending.isEmpty() && !inOnePiece) {
        text.next().ifPresent(pending::add);
      }
      if (pending.isEmpty()) {
        return endOfData();
      }
      pending.element().split(format, width);
      inOnePiece = pending.element().isFaulty();
      if (inOnePiece) {
        current = format.records(text.from(pending), width, linesAbove, new CellBuffer());
        pending.clear();
      } else {
        current = takeFirst();
      }
    }
    return current.next();
  }

  private Iterator<RecordCells> takeFirst() {
    Chunk chunk = pending.remove();
    linesAbove += chunk.lineBreaks();
    return chunk.records(linesAbove - chunk.lineBreaks());
  }

  /**
   * Gives the consumer the remaining records in batches, in order, on any of the back end's
   * threads. Meanwhile others split the next chunks and work out their numbers, and one reads,
   * hashes and decodes the text beyond.
   *
   * @param mark the decimal mark of the consumer's numbers
   */
  void forEachBatch(LinearAlgebra algebra, char mark, Consumer<Iterator<RecordCells>> consumer) {
    consumer.accept(current);
    for (boolean more = !inOnePiece; more; ) {
      List<Iterator<RecordCells>> ready = new ArrayList<>();
      while (!pending.isEmpty() && pending.element().isSplit() && !pending.element().isFaulty()) {
        ready.add(takeFirst());
      }
      List<Chunk> unsplit = List.copyOf(pending);
      algebra.forEach(
          2 + unsplit.size(),
          task -> {
            if (task == 0) {
              ready.forEach(consumer);
            } else if (task == 1) {
              for (int k = 0; k < CHUNKS; k++) {
                text.next().ifPresent(pending::add);
              }
            } else {
              unsplit.get(task - 2).split(format, width);
              unsplit.get(task - 2).parseNumbers(mark);
            }
          });
      more = !pending.isEmpty() && !pending.element().isFaulty();
    }
    consumer.accept(this);
  }
}
