package org.onsager.app.read;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DistributedTable;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;

/** The records of one part of a distributed table, under the whole table's header. */
final class PartSource implements RecordSource {
  private final PartFormat format;
  private final DistributedTable.Part part;
  private final DataFile file;

  /** Work that reads a part. */
  @FunctionalInterface
  interface Reading<T> {
    T run() throws IOException;
  }

  PartSource(PartFormat format, DistributedTable.Part part, DataFile file) {
    this.format = format;
    this.part = part;
    this.file = file;
  }

  /** Any other failure than that of decoding is left to the cluster, which may try again. */
  static <T> T unchecked(DataFile file, Reading<T> reading) {
    try {
      return reading.run();
    } catch (CharacterCodingException e) {
      throw TextSource.notText(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The values of a reading, up to the first that is empty. */
  static <T> Iterator<T> until(DataFile file, Reading<Optional<T>> next) {
    return new AbstractIterator<>() {
      @Override
      protected @Nullable T computeNext() {
        return unchecked(file, next).orElseGet(this::endOfData);
      }
    };
  }

  @Override
  public DataFile file() {
    return file;
  }

  @Override
  public Preview preview(Collection<String> wanted) {
    return new Preview(format.splitting(), 0, format.header(), List.of(), 0);
  }

  @Override
  public Iterator<RecordCells> records(Preview preview) {
    Iterator<RecordCells> heading =
        format.heading().isEmpty()
            ? Collections.emptyIterator()
            : Iterators.singletonIterator(new SuppliedRows.Row(0, List.copyOf(format.heading())));
    return Iterators.concat(
        heading,
        part instanceof DistributedTable.Lines lines
            ? rows(lines)
            : rows((DistributedTable.Records) part));
  }

  private static Iterator<RecordCells> rows(DistributedTable.Records records) {
    records.rows().next();
    long[] line = {0};
    return Iterators.transform(
        records.rows(),
        cells -> {
          List<Object> typed = new ArrayList<>(cells.size());
          cells.forEach(cell -> typed.add(SuppliedRows.typed(cell)));
          return new SuppliedRows.Row(++line[0], typed);
        });
  }

  /** A file's title and heading are passed over when its first row is asked for. */
  private Iterator<RecordCells> rows(DistributedTable.Lines lines) {
    BufferedReader text =
        new BufferedReader(new InputStreamReader(lines.bytes(), file.encoding().newDecoder()));
    int above = lines.startsFile() ? format.title() + (format.heading().isEmpty() ? 0 : 1) : 0;
    int[] passed = {0};
    return Iterators.filter(
        format.splitting().records(text, format.header().size()),
        record -> {
          if (passed[0] == above || record.isBlank()) {
            return true;
          }
          if (passed[0]++ == format.title() && !record.texts().equals(format.heading())) {
            throw InvalidInputException.of(
                "%s has another header than the table's other files: %s. Give all the same columns,"
                    + " in the same order.",
                file, Names.list(record.texts()));
          }
          return false;
        });
  }

  @Override
  public Map<Integer, List<String>> categories() {
    return format.categories();
  }

  @Override
  public double shareRead() {
    return Double.NaN;
  }
}
