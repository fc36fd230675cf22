package org.onsager.formats;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessMode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;

/** An open file, whose first row names the columns. */
interface RowSource extends Closeable {
  /** Opens one. */
  interface Opener {
    RowSource open() throws IOException;
  }

  /** Empty after the last row. */
  Optional<List<?>> next() throws IOException;

  /** How many rows there are, the names included, or −1 if only reading tells. */
  default long count() {
    return -1;
  }

  /** About how many rows are yet to come, or the largest long if that is not known. */
  default long estimateLeft() {
    return count() < 0 ? Long.MAX_VALUE : count();
  }

  /** Whatever else a library throws on the way means that the file is damaged. */
  static Stream<List<?>> stream(Path path, String format, Opener opener) throws IOException {
    path.getFileSystem().provider().checkAccess(path, AccessMode.READ);
    RowSource source = guarded(path, format, opener::open);
    Spliterator<List<?>> rows =
        new Spliterators.AbstractSpliterator<>(
            source.count() < 0 ? Long.MAX_VALUE : source.count(),
            Spliterator.ORDERED | (source.count() < 0 ? 0 : Spliterator.SIZED)) {
          @Override
          public long estimateSize() {
            return source.estimateLeft();
          }

          @Override
          public boolean tryAdvance(Consumer<? super List<?>> action) {
            Optional<List<?>> row = guarded(path, format, source::next);
            row.ifPresent(action);
            return row.isPresent();
          }
        };
    return StreamSupport.stream(rows, false)
        .onClose(
            () -> {
              try {
                source.close();
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }

  /** Takes a step, and words its failure. */
  static <T> T guarded(Path path, String format, Callable<T> step) {
    try {
      return step.call();
    } catch (Exception e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof InvalidInputException worded) {
          throw worded;
        }
      }
      throw new InvalidInputException(
          path
              + " is damaged, encrypted, or no kind of "
              + format
              + " file that is read. Copy it again, or save it anew in the usual form.",
          e);
    }
  }

  /** Refuses data that would not fit in the heap once they are unpacked. */
  static void requireRoom(Path path, double bytes) {
    Memory.require(
        bytes, "Unpacking " + path, "Split the file, or " + Memory.largerHeap(bytes) + ".");
  }
}
