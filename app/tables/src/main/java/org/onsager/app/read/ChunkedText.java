package org.onsager.app.read;

import java.io.CharArrayReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Cuts a text into chunks at the ends of lines. */
final class ChunkedText {
  /** In characters: a millisecond of work, and little cache. */
  static final int CHUNK = 1 << 16;

  private final Reader source;

  /** The start of a line, which the last chunk left over. */
  private char[] carried = new char[0];

  private boolean ended;

  /** Held back until all text before it has been used. */
  private @Nullable IOException failure;

  ChunkedText(Reader source) {
    this.source = source;
  }

  /** Empty at the end of the text. */
  Optional<Chunk> next() {
    if (ended) {
      return Optional.empty();
    }
    char[] text = Arrays.copyOf(carried, carried.length + CHUNK);
    int length = carried.length;
    int cut = 0;
    try {
      while (!ended && (length < text.length || (cut == 0 && length < Delimited.MAX_CELL))) {
        text = length < text.length ? text : Arrays.copyOf(text, 2 * length);
        int count = source.read(text, length, text.length - length);
        ended = count < 0;
        for (int at = length + count; at > Math.max(length, cut); at--) {
          cut = text[at - 1] == '\n' ? at : cut;
        }
        length += Math.max(0, count);
      }
    } catch (IOException e) {
      failure = e;
      ended = true;
    }
    boolean whole = failure == null && (ended || cut > 0);
    int end = ended || cut == 0 ? length : cut;
    carried = Arrays.copyOfRange(text, end, length);
    return Optional.of(new Chunk(Arrays.copyOf(text, end), whole));
  }

  /** The text of these chunks, which are the last that were cut, and all that follows them. */
  Reader from(Collection<Chunk> chunks) {
    Deque<Reader> parts = new ArrayDeque<>(chunks.stream().map(Chunk::text).toList());
    parts.add(new CharArrayReader(carried));
    return new Reader() {
      @Override
      public int read(char[] block, int offset, int size) throws IOException {
        for (; !parts.isEmpty(); parts.remove()) {
          int count = parts.element().read(block, offset, size);
          if (count >= 0) {
            return count;
          }
        }
        if (failure != null) {
          throw failure;
        }
        return source.read(block, offset, size);
      }

      @Override
      public void close() {}
    };
  }
}
