package org.onsager.formats;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.onsager.core.InvalidInputException;

/**
 * The files that hold a table's rows: one Parquet file, those below a folder, or the current ones
 * of a Delta table.
 *
 * @param columns empty unless they are declared, and a part may then lack some
 */
record ParquetTable(List<ParquetPart> parts, List<String> columns) {
  private static final Pattern NAMES = Pattern.compile("(?is).*\\.(parquet|parq|pq)");

  /** What Spark and pandas hide, and notes and checksums, which hold no rows. */
  private static final Pattern NO_ROWS =
      Pattern.compile("(?is)\\..*|_[^=]*|(readme|licen[cs]e)(\\.txt)?|manifest|.*\\.(md|crc)");

  /** The folders of a transactional table in Hive. */
  private static final Pattern ACID = Pattern.compile("(base|(delete_)?delta_\\d{7,})_\\d{7,}.*");

  /** Empty if there is no Parquet at this path. */
  static Optional<ParquetTable> at(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return Optional.of(new ParquetTable(List.of(new ParquetPart(path, Map.of())), List.of()))
          .filter(table -> NAMES.matcher(path.toString()).matches());
    }
    if (DeltaLog.isIn(path)) {
      return Optional.of(RowSource.guarded(path, "Delta", () -> DeltaLog.table(path)));
    }
    for (Path above = path.toRealPath().getParent(); above != null; above = above.getParent()) {
      requirePlain(above);
    }
    List<ParquetPart> parts = new ArrayList<>();
    List<Path> others = new ArrayList<>();
    collect(path, Map.of(), parts, others);
    if (!parts.isEmpty() && !others.isEmpty()) {
      throw InvalidInputException.of(
          "%s is no Parquet file, but lies among the parts of %s. Move it away, or start its name"
              + " with _.",
          others.get(0), path);
    }
    return parts.isEmpty() ? Optional.empty() : Optional.of(new ParquetTable(parts, List.of()));
  }

  private static void collect(
      Path folder, Map<String, String> partition, List<ParquetPart> parts, List<Path> others)
      throws IOException {
    requirePlain(folder);
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.sorted().toList()) {
        String name = String.valueOf(entry.getFileName());
        if (NO_ROWS.matcher(name).matches()) {
          continue;
        }
        if (Files.isDirectory(entry)) {
          Map<String, String> inner = new LinkedHashMap<>(partition);
          String[] pair = name.split("=", 2);
          if (pair.length == 2) {
            inner.put(
                decoded(pair[0]),
                pair[1].equals("__HIVE_DEFAULT_PARTITION__") ? "" : decoded(pair[1]));
          }
          collect(entry, inner, parts, others);
        } else if (NAMES.matcher(name).matches() || startsAsParquet(entry)) {
          parts.add(new ParquetPart(entry, partition));
        } else if (Files.size(entry) > 0) {
          others.add(entry);
        }
      }
    }
  }

  /** Hive and Trino give their files no extension. */
  private static boolean startsAsParquet(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream bytes = Files.newInputStream(file)) {
      return new String(bytes.readNBytes(4), StandardCharsets.US_ASCII).equals("PAR1");
    }
  }

  /** Undoes percent-encoding. A plus, and a percent that escapes nothing, stand for themselves. */
  static String decoded(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
  }

  /** Refuses the folder of a table that keeps the files of removed rows beside the current ones. */
  private static void requirePlain(Path folder) {
    if (DeltaLog.isIn(folder)) {
      throw InvalidInputException.of(
          "%s is a Delta table, whose log says which files are current. Name that folder itself.",
          folder);
    }
    File[] iceberg =
        folder
            .resolve("metadata")
            .toFile()
            .listFiles((in, name) -> name.contains(".metadata.json"));
    if (iceberg != null && iceberg.length > 0) {
      throw unread(folder, "is an Iceberg table");
    }
    if (Files.exists(folder.resolve(".hoodie"))
        || Files.exists(folder.resolve(".hoodie_partition_metadata"))) {
      throw unread(folder, "belongs to a Hudi table");
    }
    if (ACID.matcher(String.valueOf(folder.getFileName())).matches()) {
      throw unread(folder, "belongs to a transactional Hive table");
    }
  }

  /** For a table whose current rows cannot be told. */
  static InvalidInputException unread(Path folder, String cause) {
    return InvalidInputException.of(
        "%s %s, so its files cannot be taken for its current rows. Export those as plain Parquet.",
        folder, cause);
  }
}
