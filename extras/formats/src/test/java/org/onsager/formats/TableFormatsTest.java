package org.onsager.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.onsager.formats.Tables.SAMPLES;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.app.Fitting;
import org.onsager.app.Model;
import org.onsager.app.Onsager;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.Missing;
import org.onsager.core.InvalidInputException;
import org.onsager.core.plugin.Spec;

class TableFormatsTest {
  private static final Onsager ONSAGER = Onsager.create();

  @TempDir Path folder;

  private static DataFile file(Path path) {
    return DataFile.of(path).withReader(new TableFormats()).withMissing(Missing.LEVEL);
  }

  private static DataFile sample(String name) {
    DataFile file = file(SAMPLES.resolve(name));
    return name.startsWith("libre") ? file.withSheet("homes") : file;
  }

  private static Fitting fitting(DataFile file) {
    return ONSAGER.fit(file).target("y").penalty(Spec.of("ridge")).lambda(0.1);
  }

  private static Map<String, Double> coefficients(Model model) {
    Map<String, Double> named = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    named.putAll(model.coefficients());
    return named;
  }

  private static double[] sortedPredictions(Model model, DataFile file) {
    return model.predict(file).stream()
        .mapToDouble(row -> row.prediction().orElseThrow().value())
        .sorted()
        .toArray();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pandas-snappy.parquet",
        "pandas-gzip.parquet",
        "pandas-zstd.parquet",
        "pandas-lz4.parquet",
        "pandas-nested.parquet",
        "spark",
        "pandas.xlsx",
        "libreoffice.xlsx",
        "homes.arff"
      })
  void eachGivesTheResultOfTheCsv(String name) {
    // The nested file has the same instants on Tokyo's clock, and so other hours.
    String term = name.contains("nested") ? "poly(size,2)" : "hour(sold)";
    Model expected = fitting(sample("homes.csv")).expand(term).run().model();
    Fitting fitting = fitting(sample(name)).expand(term);
    Map<String, Double> found =
        coefficients((name.contains("nested") ? fitting.ignore("tags") : fitting).run().model());
    assertThat(found).hasSameSizeAs(expected.coefficients());
    expected
        .coefficients()
        .forEach(
            (column, value) ->
                assertThat(found.get(column)).as(column).isCloseTo(value, withinPercentage(1e-6)));
    assertThat(sortedPredictions(expected, sample(name)))
        .containsExactly(sortedPredictions(expected, sample("homes.csv")), within(1e-12));
  }

  private static void refused(DataFile file, String... words) {
    assertThatThrownBy(() -> fitting(file).run())
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll(words);
  }

  @Test
  void whatCannotBeReadIsNamed() {
    refused(sample("pandas-nested.parquet"), "'tags' is nested", "ignore");
    refused(sample("pandas-brotli.parquet"), "BROTLI", "snappy");
    refused(file(SAMPLES.resolve("libreoffice.xlsx")), "'Read me', 'Homes'", "withSheet");
    refused(sample("pandas.xlsx").withSheet("2"), "no sheet '2'");
    refused(sample("pandas-gzip.parquet").withSheet("1"), "withSheet");
    refused(sample("homes.csv").withSheet("1"), "is for an Excel workbook");
    refused(sample("old.xls"), "Save it as .xlsx");
    refused(sample("absent.parquet"), "absent.parquet", "no such");
    refused(sample("libreoffice.xlsx").withMissing(Missing.ERROR), "row 4 (line 7)", "'size'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pandas-snappy.parquet", "pandas.xlsx"})
  void damageIsRefusedOrHarmless(String name) throws IOException {
    byte[] whole = Files.readAllBytes(SAMPLES.resolve(name));
    Path copy = folder.resolve(name);
    refused(file(Files.write(copy, Arrays.copyOf(whole, whole.length / 2))), "damaged");
    double expected = fitting(sample(name)).run().objective();
    // Parquet has no checksum for its footer, which is the latter half of this file.
    for (int place = 0; place < whole.length / 2; place += 97) {
      byte[] bytes = whole.clone();
      bytes[place] ^= 0x10;
      Files.write(copy, bytes);
      double[] objective = {expected};
      Throwable thrown = catchThrowable(() -> objective[0] = fitting(file(copy)).run().objective());
      assertThat(thrown == null || thrown instanceof InvalidInputException)
          .as("%s", thrown)
          .isTrue();
      assertThat(objective[0]).as("byte %d", place).isEqualTo(expected);
    }
  }

  @Test
  void anArchiveThatUnpacksPastTheHeapIsRefusedUnread() throws IOException {
    ByteBuffer bytes =
        ByteBuffer.wrap(Files.readAllBytes(SAMPLES.resolve("pandas.xlsx")))
            .order(ByteOrder.LITTLE_ENDIAN);
    for (int at = 0; at + 28 < bytes.limit(); at++) {
      // An entry of the archive's directory, and its unpacked size.
      if (bytes.getInt(at) == 0x02014b50) {
        bytes.putInt(at + 24, Integer.MAX_VALUE);
      }
    }
    refused(file(Files.write(folder.resolve("big.xlsx"), bytes.array())), "Unpacking", "heap");
  }

  private DataFile arff(String rows) throws IOException {
    return file(
        Files.writeString(
            folder.resolve("a.arff"),
            "@relation r\n@attribute code {1,2,10}\n@attribute y real\n@data\n" + rows));
  }

  @Test
  void aNominalAttributeIsACategoryThoughItLooksLikeNumbers() throws IOException {
    assertThat(fitting(arff("1,0.5\n2,3 % remark\n10,1\n{1 2}\n")).run().model().columns())
        .containsExactly("code=1", "code=2", "code=10");
    refused(arff("1,0.5\n3,1\n"), "line 6", "'3' is not a declared value");
    refused(arff("1,0.5,{2}\n"), "weight");
    refused(arff("1\n"), "1 values for 2");
  }

  @Test
  void aZonedTimeHasTheWeekdayOfItsZone() {
    Model model = fitting(file(hard("zoned.parquet"))).expand("weekday(day)").run().model();
    assertThat(model.coefficients().get("weekday(day)=Mon")).isGreaterThan(5);
  }

  @Test
  void aMessageAboutArffHasTheLineAndTheCellAsWritten() throws IOException {
    DataFile file = arff("1,2\n% remark\n2,-1.50\n\n");
    assertThatThrownBy(() -> fitting(file).loss(Spec.of("poisson")).run())
        .hasMessageContaining("line 7");
    refused(arff("1,2\n\n?,3\n").withMissing(Missing.ERROR), "line 7", "'?' is a missing");
    refused(arff("1,2\n\n2,NaN\n").withNa("-9").withMissing(Missing.ERROR), "'NaN' is a missing");
    refused(arff("1,2\n\n2,1.2.3\n"), "line 7", "'1.2.3'");
    assertThat(Tables.rows(arff("2,-1.50\n")).get(1)).hasToString("[2, -1.50]");
  }

  @Test
  void arffHasEscapesMissingNumbersAndOffsets() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("b.arff"),
            """
            @attribute s string
            @attribute x real
            @attribute t date "yyyy-MM-dd HH:mmXXX"
            @data
            'caf\\351\\t\\u00e9\\'$',NaN,'2024-01-01 00:30+09:00'
            b,-Infinity,'2024-01-01 00:30Z'
            """);
    assertThat(Tables.rows(file))
        .hasToString(
            "[[s, x, t], [café\té'$, NaN, 2024-01-01T00:30+09:00], [b, -Infinity,"
                + " 2024-01-01T00:30Z]]");
  }

  private static Path hard(String name) {
    Path path = Path.of(System.getProperty("onsager.data"), "hard", name);
    assumeTrue(Files.exists(path) || Boolean.getBoolean("onsager.data.required"));
    return path;
  }

  @ParameterizedTest
  @CsvSource({
    "delta, 40, 2",
    "parts-nested, 60, 2",
    "parts-hive, 60, 2",
    "parts-polars, 60, 2",
    "index-dask, 44, 2",
    "nan-metadata.parquet, 60, 2",
    "totals.xlsx, 40, -1",
    "no-styles.xlsx, 40, 2",
    "merged.xlsx, 40, 2",
    "two-row-header.xlsx, 40, 2"
  })
  void aHardFileHasItsRowsAndSlope(String name, int count, double slope) throws IOException {
    assertThat(Tables.rows(hard(name))).hasSize(count + 1);
    assertThat(fitting(file(hard(name))).lambda(0).run().model().coefficients().get("x"))
        .isCloseTo(slope, within(0.05));
  }

  /** The values are those that pyarrow and openpyxl read. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hadoop_lz4_compressed.parquet | [1593604800, abc, 42.0]
          datapage_v2_empty_datapage.snappy.parquet | [null]
          duration-arrowdtype.parquet | [0.126, 180000.0, 2.142]
          conditional-format.xlsx | [101.26, 2024-02-20T00:00, 0.336, 74.5]
          index-dask | [-2.325, -4.754]
          """)
  void aHardFileHasItsFirstRow(String name, String expected) throws IOException {
    assertThat(Tables.rows(hard(name)).get(1)).hasToString(expected);
  }

  /** A constant has the log loss 0.68. */
  @Test
  void foldsOfAFileWithRareAndMissingLevelsBeatTheConstant() {
    Path bands = Path.of(System.getProperty("onsager.data"), "raw/cylinder.bands.arff.gz");
    assumeTrue(Files.exists(bands) || Boolean.getBoolean("onsager.data.required"));
    Fitting fitting = ONSAGER.fit(file(bands).withMissing(Missing.MEAN)).target("band_type");
    assertThat(fitting.run().risk().orElseThrow().risk().value()).isLessThan(0.55);
  }

  private static List<List<?>> cells(String name) throws IOException {
    try (Stream<List<?>> rows = new TableFormats().rows(SAMPLES.resolve(name)).orElseThrow()) {
      return rows.skip(1).toList();
    }
  }

  @Test
  void durationsPeriodsClocksAndFormulasKeepTheirMeaning() throws IOException {
    assertThat(cells("pandas-times.parquet")).hasToString("[[90.0, 90.0, 2020-02-01, 1969Q4]]");
    assertThat(cells("libreoffice-times.xlsx")).hasToString("[[08:30:00, 1.5, , 6]]");
    assertThatThrownBy(() -> cells("uncomputed.xlsx")).hasMessageContaining("formula in C2");
  }

  @Test
  void textWithACommaIsAsAmbiguousAsInACsv() throws IOException {
    DataFile file =
        file(
            Files.writeString(
                folder.resolve("a.arff"),
"""
@relation r
@attribute x string
@attribute y real
@data
'1,250',1
'2,500',2
"""));
    refused(file, "withDecimal");
    assertThat(
            fitting(file.withDecimal(','))
                .loss(Spec.of("squared"))
                .lambda(0)
                .run()
                .model()
                .coefficients()
                .get("x"))
        .isCloseTo(0.8, within(1e-9));
  }
}
