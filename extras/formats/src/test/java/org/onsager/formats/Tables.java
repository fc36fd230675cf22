package org.onsager.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.onsager.app.data.DataFile;

/** The rows that the readers supply, names first, without the blank ones. */
final class Tables {
  static final Path SAMPLES = Path.of("src/test/resources");

  private Tables() {}

  static List<List<?>> rows(DataFile file) throws IOException {
    try (Stream<List<?>> rows = new TableFormats().rows(file).orElseThrow()) {
      return rows.filter(row -> !row.stream().allMatch(""::equals)).toList();
    }
  }

  static List<List<?>> rows(Path path) throws IOException {
    return rows(DataFile.of(path));
  }
}
