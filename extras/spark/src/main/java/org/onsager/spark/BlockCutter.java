package org.onsager.spark;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.algorithms.risk.Splits;
import org.onsager.core.InvalidInputException;

/**
 * Deals one partition's rows into folds, and gathers each fold's into blocks. It ends at a bad row.
 */
final class BlockCutter<T> implements Iterator<RowBlock> {
  /** Small enough for the cache, and thick enough that a block's products outweigh merging them. */
  private static final int ENTRIES = 1 << 18;

  private static final int MIN_ROWS = 1024;
  private static final int MAX_ROWS = 8192;

  /** Checks a row. */
  interface Reader<T> extends Serializable {
    /** Empty for a row of weight 0. */
    Optional<RowBlock.Entry> entry(T row);
  }

  private final Iterator<T> rows;
  private final Reader<T> reader;
  private final Optional<SplittableRandom> dealer;
  private final int width;
  private final int blockRows;
  private final List<List<RowBlock.Entry>> waiting;
  private final Deque<RowBlock> ready = new ArrayDeque<>();
  private int[] hand = new int[0];
  private int dealt;
  private boolean ended;

  /** Without a dealer, the rows name their folds. */
  BlockCutter(
      Iterator<T> rows, Reader<T> reader, int width, int folds, Optional<SplittableRandom> dealer) {
    this.rows = rows;
    this.reader = reader;
    this.dealer = dealer;
    this.width = width;
    this.blockRows = Math.max(MIN_ROWS, Math.min(MAX_ROWS, ENTRIES / Math.max(1, width)));
    this.waiting = Stream.<List<RowBlock.Entry>>generate(ArrayList::new).limit(folds).toList();
  }

  @Override
  public boolean hasNext() {
    try {
      while (ready.isEmpty() && !ended) {
        if (rows.hasNext()) {
          reader
              .entry(rows.next())
              .ifPresent(
                  entry -> add(entry, dealer.isPresent() ? deal(dealer.get()) : entry.fold()));
        } else {
          ended = true;
          IntStream.range(0, waiting.size())
              .filter(fold -> !waiting.get(fold).isEmpty())
              .forEach(this::cut);
        }
      }
    } catch (InvalidInputException e) {
      ended = true;
      ready.add(new RowBlock(String.valueOf(e.getMessage())));
    }
    return !ready.isEmpty();
  }

  @Override
  public RowBlock next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return ready.remove();
  }

  /** Each run of as many rows as folds gives one to each, in a random order. */
  private int deal(SplittableRandom random) {
    if (dealt == hand.length) {
      hand = Splits.shuffled(waiting.size(), random.nextLong());
      dealt = 0;
    }
    return hand[dealt++];
  }

  private void add(RowBlock.Entry entry, int fold) {
    waiting.get(fold).add(entry);
    if (waiting.get(fold).size() == blockRows) {
      cut(fold);
    }
  }

  private void cut(int fold) {
    ready.add(new RowBlock(waiting.get(fold), fold, width));
    waiting.get(fold).clear();
  }
}
