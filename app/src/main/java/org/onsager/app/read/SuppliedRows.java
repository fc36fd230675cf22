package org.onsager.app.read;

import com.google.common.collect.Iterators;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.onsager.app.data.DataFile;
import org.onsager.core.InvalidInputException;

/** The rows of a {@link DataReader}, whose numbers are taken as they are. */
final class SuppliedRows implements RecordSource {
  private final DataFile file;
  private final Iterator<RecordCells> rest;
  private final List<RecordCells> first = new ArrayList<>();
  private final Hasher hasher = Hashing.sha256().newHasher();
  private long line;

  SuppliedRows(DataFile file, Iterator<List<?>> rows) {
    // A number that comes as text is spelled as Java spells it.
    this.file = file.withDecimal('.').withHeader(file.header().orElse(true));
    this.rest = Iterators.filter(Iterators.transform(rows, this::copy), row -> !row.isBlank());
    Iterators.addAll(first, Iterators.limit(rest, Preview.MAX_RECORDS));
    if (first.isEmpty()) {
      throw new InvalidInputException(file + " is empty.");
    }
  }

  /** A reader may fill the same list for every row. */
  private RecordCells copy(List<?> cells) {
    Row row = new Row(++line, cells.stream().map(SuppliedRows::typed).toList());
    hasher.putInt(row.size());
    for (Object cell : row.cells()) {
      if (cell instanceof Number number) {
        hasher.putInt(-1).putDouble(number.doubleValue());
      } else {
        hasher.putInt(cell.toString().length()).putUnencodedChars(cell.toString());
      }
    }
    return row;
  }

  /** A float goes by its text, so that 0.1f is 0.1. */
  private static Object typed(@Nullable Object cell) {
    if (cell instanceof Double || cell instanceof Integer || cell instanceof Long) {
      return cell;
    }
    return cell == null ? Null.NA : Cells.strip(cell.toString());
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
  public String sha256() {
    return hasher.hash().toString();
  }

  /** Stands for null. */
  private enum Null {
    NA
  }

  /** Each cell is a number, text or {@link Null}. */
  record Row(long line, List<Object> cells) implements RecordCells {
    @Override
    public int size() {
      return cells.size();
    }

    @Override
    public boolean isBlank() {
      return cells.stream().allMatch(""::equals);
    }

    @Override
    public boolean isBlank(int index) {
      return index >= size() || cells.get(index).equals("");
    }

    @Override
    public boolean isNull(int index) {
      return cells.get(index) instanceof Null;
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
      return numbers.read(text(index));
    }
  }
}
