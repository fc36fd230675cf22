package org.onsager.formats;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnReadStore;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import org.onsager.app.data.DataReader;
import org.onsager.core.InvalidInputException;

/** A Parquet file, or the files of a folder, whose folders named key=value add a column. */
final class ParquetRows implements RowSource {
  private static final Pattern NAMES = Pattern.compile("(?is).*\\.(parquet|parq|pq)");

  /** What pandas calls an index without a name. */
  private static final Pattern INDEX = Pattern.compile("__index_level_\\d+__");

  private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

  private final Path root;
  private final Iterator<Path> parts;
  private final List<Object> names;
  private final long count;
  private boolean named;
  private @Nullable ParquetFileReader reader;
  private List<Supplier<@Nullable Object>> columns = List.of();
  private Collection<String> partition = List.of();
  private long left;

  ParquetRows(Path root, List<Path> parts) throws IOException {
    this.root = root;
    this.parts = parts.iterator();
    List<Object> first = List.of();
    long rows = 0;
    for (Path part : parts) {
      try (ParquetFileReader footer = open(part)) {
        List<Object> own = new ArrayList<>();
        for (Type field : fields(footer)) {
          own.add(isFlat(field) ? field.getName() : new DataReader.Nested(field.getName()));
        }
        own.addAll(partition(part).keySet());
        first = first.isEmpty() ? own : first;
        if (!own.equals(first)) {
          throw InvalidInputException.of(
              "%s has other columns than %s. Keep one table in a folder.", part, parts.get(0));
        }
        rows += footer.getRecordCount();
        footer
            .getRowGroups()
            .forEach(group -> RowSource.requireRoom(part, (double) group.getTotalByteSize()));
      }
    }
    this.names = first;
    this.count = rows + 1;
  }

  /** The Parquet files at this path, by name. Those that Spark hides are left out. */
  static List<Path> parts(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return NAMES.matcher(path.toString()).matches() ? List.of(path) : List.of();
    }
    List<Path> parts = new ArrayList<>();
    try (Stream<Path> entries = Files.list(path)) {
      for (Path entry : entries.sorted().toList()) {
        String name = String.valueOf(entry.getFileName());
        boolean partition = name.contains("=");
        if (Files.isDirectory(entry) ? partition : !name.matches("(?s)[._].*")) {
          parts.addAll(parts(entry));
        }
      }
    }
    return parts;
  }

  private Map<String, String> partition(Path part) {
    Map<String, String> values = new LinkedHashMap<>();
    Path folders = root.relativize(part).getParent();
    for (Path folder : folders == null ? List.<Path>of() : folders) {
      String[] pair = folder.toString().replace("+", "%2B").split("=", 2);
      values.put(
          URLDecoder.decode(pair[0], StandardCharsets.UTF_8),
          pair[1].equals(NULL_PARTITION) ? "" : URLDecoder.decode(pair[1], StandardCharsets.UTF_8));
    }
    return values;
  }

  private static ParquetFileReader open(Path part) throws IOException {
    return ParquetFileReader.open(
        new LocalInputFile(part),
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .withCodecFactory(new Codecs(part))
            .usePageChecksumVerification()
            .build());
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
      return Optional.of(names);
    }
    while (left == 0) {
      if (reader == null || !nextGroup(reader)) {
        close();
        if (!parts.hasNext()) {
          return Optional.empty();
        }
        Path part = parts.next();
        partition = partition(part).values();
        reader = open(part);
        reader.setRequestedSchema(flat(reader));
      }
    }
    left--;
    List<@Nullable Object> row = new ArrayList<>(names.size());
    columns.forEach(column -> row.add(column.get()));
    row.addAll(partition);
    return Optional.of(row);
  }

  private static MessageType flat(ParquetFileReader file) {
    return new MessageType(
        file.getFileMetaData().getSchema().getName(),
        fields(file).stream().filter(ParquetRows::isFlat).toList());
  }

  private boolean nextGroup(ParquetFileReader file) throws IOException {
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
    PandasTypes types = new PandasTypes(file.getFileMetaData().getKeyValueMetaData());
    columns =
        fields(file).stream()
            .<Supplier<@Nullable Object>>map(
                field ->
                    isFlat(field)
                        ? types.cells(
                            field.getName(),
                            ParquetCells.of(
                                store.getColumnReader(
                                    schema.getColumnDescription(new String[] {field.getName()}))))
                        : () -> null)
            .toList();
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
