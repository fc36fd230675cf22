package org.onsager.app.read;

import com.google.common.collect.Iterators;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Spliterator;
import java.util.Spliterators;
import org.jspecify.annotations.Nullable;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DataReader;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.scorer.row.CellText;

/** The rows of a {@link DataReader}, whose numbers are taken as they are. */
final class SuppliedRows implements RecordSource {
  private static final DataReader.Absent NULL = new DataReader.Absent("NA");

  private final DataFile file;
  private final Iterator<RecordCells> rest;
  private final List<RecordCells> first = new ArrayList<>();
  private final Hasher hasher = Hashing.sha256().newHasher();
  private final Spliterator<List<?>> rows;
  private final long count;
  private final Map<Integer, List<String>> categories = new HashMap<>();
  private final Map<Integer, String> nested = new HashMap<>();
  private ByteBuffer bytes = ByteBuffer.allocate(0);
  private long line;

  SuppliedRows(DataFile file, Spliterator<List<?>> rows) {
    this.file = file.withHeader(file.header().orElse(true));
    this.rows = rows;
    this.count = rows.getExactSizeIfKnown();
    this.rest =
        Iterators.filter(
            Iterators.transform(Spliterators.iterator(rows), this::copy), row -> !row.isBlank());
    Iterators.addAll(first, Iterators.limit(rest, Preview.MAX_RECORDS));
    if (first.isEmpty()) {
      throw InvalidInputException.of("%s is empty.", file);
    }
  }

  /** A reader may fill the same list for every row. */
  private RecordCells copy(List<?> cells) {
    Object[] own = cells.toArray(new Object[0]);
    long size = Integer.BYTES;
    for (int j = 0; j < own.length; j++) {
      if (own[j] instanceof DataReader.Category category) {
        categories.put(j, category.order());
        own[j] = category.name();
      } else if (own[j] instanceof DataReader.Nested column) {
        nested.put(j, column.name());
        own[j] = column.name();
      }
    }
    List<Object> typed = new ArrayList<>(own.length);
    for (Object cell : own) {
      Object kept = typed(cell);
      typed.add(kept);
      size +=
          Integer.BYTES + (kept instanceof Number ? Double.BYTES : 2L * kept.toString().length());
    }
    hash(typed, Math.toIntExact(size));
    return new Row(++line, typed);
  }

  /** A row at a time, since the digest is slow on a few bytes. */
  private void hash(List<Object> cells, int size) {
    if (bytes.capacity() < size) {
      bytes = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }
    bytes.clear().putInt(cells.size());
    for (Object cell : cells) {
      if (cell instanceof Number number) {
        bytes.putInt(-1).putDouble(number.doubleValue());
      } else {
        String text = cell.toString();
        bytes.putInt(text.length());
        for (int k = 0; k < text.length(); k++) {
          bytes.putChar(text.charAt(k));
        }
      }
    }
    hasher.putBytes(bytes.array(), 0, size);
  }

  /** A float goes by its text, so that 0.1f is 0.1. */
  static Object typed(@Nullable Object cell) {
    if (cell instanceof Double
        || cell instanceof Integer
        || cell instanceof Long
        || cell instanceof DataReader.Absent) {
      return cell;
    }
    if (cell instanceof Number) {
      return new Spelled(cell.toString());
    }
    return cell == null ? NULL : CellText.strip(cell.toString());
  }

  @Override
  public DataFile file() {
    return file;
  }

  @Override
  public Preview preview(Collection<String> wanted) {
    return Preview.of(
        file, new Delimited(',', false), first.stream().map(RecordCells::texts).toList(), wanted);
  }

  @Override
  public Iterator<RecordCells> records(Preview preview) {
    return Iterators.concat(first.iterator(), rest);
  }

  @Override
  public double shareRead() {
    long left = count < 0 ? rows.estimateSize() : count - line;
    return left == Long.MAX_VALUE ? Double.NaN : line / ((double) line + left);
  }

  @Override
  public OptionalLong recordCount() {
    return count < 0 ? OptionalLong.empty() : OptionalLong.of(count);
  }

  @Override
  public Map<Integer, List<String>> categories() {
    return categories;
  }

  @Override
  public void requireFlat(int column) {
    if (nested.containsKey(column)) {
      throw new InvalidInputException(
          Message.format(
                  "%s: the column '%s' is nested, so its cells are lists or records.",
                  file, nested.getOrDefault(column, ""))
              .mend("Flatten it into columns, or leave it out of a fit with %s.", Options.IGNORE));
    }
  }

  @Override
  public Optional<String> sha256() {
    return Optional.of(hasher.hash().toString());
  }

  /** A number as Java spells it, whatever the decimal mark of the text cells. */
  private record Spelled(String text) implements Serializable {
    @Override
    public String toString() {
      return text;
    }
  }

  /** Each cell is a number, text, {@link Spelled} or {@link DataReader.Absent}. */
  record Row(long line, List<Object> cells) implements RecordCells {
    @Override
    public int size() {
      return cells.size();
    }

    @Override
    public boolean isBlank() {
      return isBlank(0) && cells.stream().allMatch(""::equals);
    }

    @Override
    public boolean isBlank(int index) {
      return index >= size() || cells.get(index).equals("");
    }

    @Override
    public boolean isNull(int index) {
      return cells.get(index) instanceof DataReader.Absent;
    }

    @Override
    public Object value(int index) {
      return cells.get(index);
    }

    @Override
    public boolean isPadded(int index) {
      return cells.get(index) instanceof String text
          && text.length() > 1
          && text.charAt(0) == '0'
          && Character.isDigit(text.charAt(1));
    }

    @Override
    public String text(int index) {
      return cells.get(index).toString();
    }

    @Override
    public double number(int index, NumberReader numbers) {
      if (cells.get(index) instanceof Number number) {
        double value = number.doubleValue() + 0.0;
        return Double.isFinite(value) ? value : Double.NaN;
      }
      return (cells.get(index) instanceof Spelled ? NumberReader.plain() : numbers)
          .read(text(index));
    }
  }
}
