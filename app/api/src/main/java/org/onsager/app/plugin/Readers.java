package org.onsager.app.plugin;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DataReader;

/** The rows of the first reader that has any. */
record Readers(List<DataReader> readers) implements DataReader {
  @Override
  public Optional<Stream<List<?>>> rows(Path path) throws IOException {
    return rows(DataFile.of(path));
  }

  @Override
  public Optional<Stream<List<?>>> rows(DataFile file) throws IOException {
    for (DataReader reader : readers) {
      Optional<Stream<List<?>>> rows = reader.rows(file);
      if (rows.isPresent()) {
        return rows;
      }
    }
    return Optional.empty();
  }

  @Override
  public boolean hasDecimalPoint() {
    return false;
  }
}
