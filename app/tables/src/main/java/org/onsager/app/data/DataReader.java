package org.onsager.app.data;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Supplies rows that are not in a CSV, TSV or LIBSVM file: those of a database, or of another
 * format. They get a file's checks and treatment of categories and missing values, whether they are
 * for training, testing or prediction.
 */
@FunctionalInterface
public interface DataReader {
  /** Leaves every path to the built-in formats. */
  DataReader FILES = path -> Optional.empty();

  /**
   * The column names, and then each row's cells: numbers, null for a missing value, or anything
   * else by its text. The stream is read once, and closed.
   *
   * @param path as the user gave it; it need not exist, so it may as well name a table
   * @return empty to have the path read as a file in a built-in format
   */
  Optional<Stream<List<?>>> rows(Path path) throws IOException;

  /** What Onsager calls. Override it to heed the file's settings, such as its sheet. */
  default Optional<Stream<List<?>>> rows(DataFile file) throws IOException {
    return rows(file.path());
  }

  /**
   * Whether a number that comes as text has a decimal point, as by default. If not, its mark is
   * found as in a delimited file.
   */
  default boolean hasDecimalPoint() {
    return true;
  }

  /**
   * In place of a column's name: its values are categories, even if they look like numbers.
   *
   * @param order the levels that come first, in this order; any others follow, sorted
   */
  record Category(String name, List<String> order) {
    /** Copies the order. */
    public Category {
      order = List.copyOf(order);
    }

    /** One whose levels are all sorted. */
    public Category(String name) {
      this(name, List.of());
    }
  }

  /** In place of a null, for a format that spells it: messages then quote this text. */
  record Absent(String text) implements Serializable {
    @Override
    public String toString() {
      return text;
    }
  }

  /** In place of a column's name: its cells hold lists or records, so any use of it is refused. */
  record Nested(String name) {}
}
