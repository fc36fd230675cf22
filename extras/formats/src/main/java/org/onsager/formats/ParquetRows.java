package org.onsager.formats;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReadStore;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import org.onsager.app.data.DataReader;
import org.onsager.core.InvalidInputException;

/** The rows of a Parquet table's parts, whose columns are matched by name. */
final class ParquetRows implements RowSource {
  /** What pandas and Dask call an index without a name. */
  private static final Pattern INDEX = Pattern.compile("__index_level_\\d+__|__null_dask_index__");

  private final Iterator<ParquetPart> parts;

  /** Each column's name, and what stands for it in the first row. */
  private final Map<String, Object> headings = new LinkedHashMap<>();

  private long count = 1;
  private boolean named;
  private @Nullable ParquetPart part;
  private @Nullable ParquetFileReader reader;
  private List<Supplier<@Nullable Object>> columns = List.of();
  private long left;

  ParquetRows(ParquetTable table) throws IOException {
    this.parts = table.parts().iterator();
    table.columns().forEach(name -> headings.put(name, name));
    for (ParquetPart each : table.parts()) {
      try (ParquetFileReader footer = each.open()) {
        Set<String> own = names(each, footer);
        if (headings.isEmpty()) {
          own.forEach(name -> headings.put(name, name));
        } else if (table.columns().isEmpty() && !own.equals(headings.keySet())) {
          throw InvalidInputException.of(
              "%s has other columns than %s: only one of them has '%s'. Keep one table in a"
                  + " folder.",
              each.file(),
              table.parts().get(0).file(),
              Stream.concat(own.stream(), headings.keySet().stream())
                  .filter(name -> own.contains(name) != headings.containsKey(name))
                  .findFirst()
                  .orElseThrow());
        }
        WriterTypes types = types(each, footer);
        headings.replaceAll(
            (name, heading) -> types.isCategory(name) ? new DataReader.Category(name) : heading);
        for (Type field : fields(footer)) {
          if (!isFlat(field)) {
            headings.replace(field.getName(), new DataReader.Nested(field.getName()));
          }
        }
        count += footer.getRecordCount();
        footer
            .getRowGroups()
            .forEach(
                group -> RowSource.requireRoom(each.file(), (double) group.getTotalByteSize()));
      }
    }
  }

  private static Set<String> names(ParquetPart part, ParquetFileReader footer) {
    Set<String> names = new LinkedHashSet<>();
    for (Type field : fields(footer)) {
      if (!names.add(field.getName())) {
        throw InvalidInputException.of(
            "%s has two columns named '%s'. Rename one.", part.file(), field.getName());
      }
    }
    names.addAll(part.partition().keySet());
    return names;
  }

  private static WriterTypes types(ParquetPart part, ParquetFileReader footer) {
    return new WriterTypes(part.file(), footer.getFileMetaData().getKeyValueMetaData());
  }

  private static List<Type> fields(ParquetFileReader file) {
    return file.getFileMetaData().getSchema().getFields().stream()
        .filter(field -> !INDEX.matcher(field.getName()).matches())
        .toList();
  }

  private static boolean isFlat(Type field) {
    return field.isPrimitive() && !field.isRepetition(Type.Repetition.REPEATED);
  }

  @Override
  public long count() {
    return count;
  }

  @Override
  public Optional<List<?>> next() throws IOException {
    if (!named) {
      named = true;
      return Optional.of(List.copyOf(headings.values()));
    }
    while (left == 0) {
      if (part == null || reader == null || !nextGroup(part, reader)) {
        close();
        if (!parts.hasNext()) {
          return Optional.empty();
        }
        part = parts.next();
        reader = part.open();
        reader.setRequestedSchema(flat(reader));
      }
    }
    left--;
    List<@Nullable Object> row = new ArrayList<>(columns.size());
    columns.forEach(column -> row.add(column.get()));
    return Optional.of(row);
  }

  private static MessageType flat(ParquetFileReader file) {
    return new MessageType(
        file.getFileMetaData().getSchema().getName(),
        fields(file).stream().filter(ParquetRows::isFlat).toList());
  }

  private boolean nextGroup(ParquetPart part, ParquetFileReader file) throws IOException {
    PageReadStore pages = file.readNextRowGroup();
    if (pages == null) {
      return false;
    }
    MessageType schema = flat(file);
    ColumnReadStore store =
        new ColumnReadStoreImpl(
            pages,
            new DummyRecordConverter(schema).getRootConverter(),
            schema,
            file.getFileMetaData().getCreatedBy());
    WriterTypes types = types(part, file);
    Map<String, Supplier<@Nullable Object>> cells = new HashMap<>();
    part.partition()
        .forEach((name, value) -> cells.put(name, () -> value.isEmpty() ? null : value));
    // polars and DuckDB keep a partition's column in the file too, where it has its type.
    for (ColumnDescriptor column : schema.getColumns()) {
      String name = column.getPath()[0];
      cells.put(name, types.cells(name, store.getColumnReader(column)));
    }
    columns = headings.keySet().stream().map(name -> cells.getOrDefault(name, () -> null)).toList();
    left = pages.getRowCount();
    return true;
  }

  @Override
  public void close() throws IOException {
    if (reader != null) {
      reader.close();
      reader = null;
    }
  }
}
