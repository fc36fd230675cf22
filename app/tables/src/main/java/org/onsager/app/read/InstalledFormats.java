package org.onsager.app.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DataReader;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;

/** The readers in an installation's folder formats/, which is loaded when a file needs it. */
public final class InstalledFormats {
  private static final Pattern NAMES =
      Pattern.compile("(?is).*\\.(parquet|parq|pq|xls[xmb]?|ods|arff(\\.gz)?)");
  private static final Map<Path, DataReader> LOADED = new ConcurrentHashMap<>();

  private InstalledFormats() {}

  /** Loads the readers of a folder of JARs. The module that loads plugins provides it. */
  public interface Loader {
    /** One reader, which asks each of the folder's. */
    DataReader load(Path folder);
  }

  private static DataReader load(Path folder) {
    return ServiceLoader.load(Loader.class, Loader.class.getClassLoader())
        .findFirst()
        .orElseThrow()
        .load(folder);
  }

  /** Empty for a file that is left to the built-in formats. */
  static Optional<Stream<List<?>>> rows(DataFile file) throws IOException {
    boolean named = NAMES.matcher(file.toString()).matches();
    if (!named && file.sheet().isPresent()) {
      throw InvalidInputException.of(
          "%s is for an Excel workbook, and %s is none.", Options.SHEET, file);
    }
    // Spark writes a table as a folder.
    if (!named && !Files.isDirectory(file.path())) {
      return Optional.empty();
    }
    Optional<Path> folder =
        Optional.ofNullable(System.getProperty("onsager.formats"))
            .map(Path::of)
            .or(
                () ->
                    Optional.ofNullable(System.getProperty("onsager.home"))
                        .map(home -> Path.of(home, "formats")))
            .filter(Files::isDirectory);
    if (named && folder.isEmpty()) {
      throw new InvalidInputException(
          Message.format("The reader for %s is not installed.", file)
              .mend(
                  "Save it as CSV. In Java, add onsager-formats and call withReader(new"
                      + " TableFormats())."));
    }
    return folder.isEmpty()
        ? Optional.empty()
        : LOADED.computeIfAbsent(folder.get(), InstalledFormats::load).rows(file);
  }
}
