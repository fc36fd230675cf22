package org.onsager.app;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One row of a table in the folder reference. */
record ReferenceRow(Map<String, String> cells) {
  private static final Path ROOT = Path.of(System.getProperty("onsager.root"));
  static final Path FOLDER = ROOT.resolve("reference");

  /** A comma with an even number of quotes after it. */
  private static final String SEPARATOR = ",(?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)";

  static List<ReferenceRow> read(String name) {
    try {
      List<String[]> lines =
          Files.readAllLines(FOLDER.resolve(name)).stream()
              .map(line -> line.split(SEPARATOR, -1))
              .toList();
      List<ReferenceRow> rows = new ArrayList<>();
      for (String[] line : lines.subList(1, lines.size())) {
        Map<String, String> cells = new LinkedHashMap<>();
        for (int k = 0; k < line.length; k++) {
          cells.put(lines.get(0)[k], line[k].replace("\"", ""));
        }
        rows.add(new ReferenceRow(cells));
      }
      return rows;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A data set of the examples, or else an outside one, without which the test is skipped. */
  static Path dataSet(String name) {
    Path example = ROOT.resolve("examples/data").resolve(name);
    Path file = Files.exists(example) ? example : Path.of(System.getProperty("onsager.data"), name);
    assumeTrue(
        Files.exists(file) || Boolean.getBoolean("onsager.data.required"),
        name + " is not at hand");
    return file;
  }

  String text(String column) {
    return cells.get(column);
  }

  double number(String column) {
    return Double.parseDouble(text(column));
  }

  boolean has(String option) {
    return "TRUE".equals(text(option));
  }

  boolean lacks(String option) {
    return "FALSE".equals(text(option));
  }
}
