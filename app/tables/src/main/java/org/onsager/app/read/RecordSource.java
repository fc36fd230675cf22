package org.onsager.app.read;

import java.io.IOException;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DataReader;
import org.onsager.app.io.FileErrors;

/** The records of a table: a file's text, or the rows that a {@link DataReader} supplies. */
sealed interface RecordSource permits TextSource, SuppliedRows, PartSource {
  @FunctionalInterface
  interface Task<T> {
    T run(RecordSource source) throws IOException;
  }

  /** Opens the data for the task, and words any failure to read them. */
  static <T> T read(DataFile file, Task<T> task) {
    try {
      DataReader reader = file.reader().orElse(DataReader.FILES);
      Optional<Stream<List<?>>> supplied = reader.rows(file);
      boolean point = supplied.isPresent() && reader.hasDecimalPoint();
      if (supplied.isEmpty()) {
        supplied = InstalledFormats.rows(file);
      }
      if (supplied.isEmpty()) {
        return TextSource.read(file, task);
      }
      try (Stream<List<?>> rows = supplied.get()) {
        return task.run(new SuppliedRows(point ? file.withDecimal('.') : file, rows.spliterator()));
      }
    } catch (IOException e) {
      throw FileErrors.reading(file.path(), e);
    }
  }

  DataFile file();

  /** The first records, with the one that has most of the wanted names as their header. */
  Preview preview(Collection<String> wanted);

  /** All records from the first, each valid until the next is asked for. Call it once. */
  Iterator<RecordCells> records(Preview preview);

  /** The text, if it is in the LIBSVM format. */
  default Optional<TextSource> libsvm() {
    return Optional.empty();
  }

  /** A hint from {@link LineCount}, if the text lies in a file that can be opened again. */
  default OptionalLong lineCount(long most) {
    return OptionalLong.empty();
  }

  /** How many records there are, if that is known before they are read. */
  default OptionalLong recordCount() {
    return OptionalLong.empty();
  }

  /** About what share of the data has been read, or NaN if that is not known, as for a pipe. */
  double shareRead();

  /** The columns that their format declares to be categories, each with any order of levels. */
  default Map<Integer, List<String>> categories() {
    return Map.of();
  }

  /** Refuses a column whose cells hold lists or records. */
  default void requireFlat(int column) {}

  /** The hash of the data, unless they are only a part. Call it once, after reading. */
  default Optional<String> sha256() throws IOException {
    return Optional.empty();
  }
}
