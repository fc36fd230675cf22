package org.onsager.benchmarks.data;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.DenseMatrix;

/** The CSV files that the benchmarks read and write. */
public final class Csv {
  private static final int GENERATED_COLUMNS = 100;

  private Csv() {}

  static List<NamedCsvRecord> records(Path file) throws IOException {
    try (CsvReader<NamedCsvRecord> reader = CsvReader.builder().ofNamedCsvRecord(file)) {
      return reader.stream().toList();
    }
  }

  /** A table of numbers whose last column is the label. */
  public static Samples read(Path file) throws IOException {
    List<double[]> rows =
        records(file).stream()
            .map(row -> row.getFields().stream().mapToDouble(Double::parseDouble).toArray())
            .toList();
    return Samples.of(
        DenseMatrix.ofRows(
            rows.stream().map(row -> Arrays.copyOf(row, row.length - 1)).toArray(double[][]::new)),
        rows.stream().mapToDouble(row -> row[row.length - 1]).toArray());
  }

  /**
   * Writes about so many bytes: 100 columns of normal numbers to six decimals, the last named y.
   */
  public static void generate(Path file, long bytes, long seed) throws IOException {
    RandomGenerator random = new SplittableRandom(seed);
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(
          IntStream.range(1, GENERATED_COLUMNS)
              .mapToObj(j -> "x" + j)
              .collect(Collectors.joining(",", "", ",y\n")));
      for (long written = 0; written < bytes; ) {
        String line =
            Stream.generate(
                    () ->
                        BigDecimal.valueOf(Math.round(1e6 * random.nextGaussian()), 6)
                            .toPlainString())
                .limit(GENERATED_COLUMNS)
                .collect(Collectors.joining(",", "", "\n"));
        out.write(line);
        written += line.length();
      }
    }
  }
}
