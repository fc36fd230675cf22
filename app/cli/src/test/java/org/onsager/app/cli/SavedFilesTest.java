package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save them give the clean file's result, or a message that names the cause. */
class SavedFilesTest extends CommandFixture {
  private static void assertIsD(Run run) {
    assertThat(run.json().get("coefficients").propertyNames()).containsExactly("x");
    assertThat(run.coefficient("x")).isCloseTo(1.5, CLOSE);
    assertThat(run.number("intercept")).isCloseTo(3, CLOSE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x;y|-1;0|-1;2|1;4|1;6",
        "x\ty|-1,0\t0|-1\t2|1\t4|1\t6",
        "x;y|-1,0;0,0|-1,000;2,0|1,0;4,0|1,0;6,0",
        "x,y|\"-1,0\",0|-1,2|1,4|1,\"0,6e1\"",
        "\uFEFFx,y\r|-1,0\r|-1,2\r|1,4\r|1,6\r",
        "x,y\r-1,0\r-1,2\r1,4\r1,6",
        "|x,y||-1,0|,|-1,2|  |1,4|1,6||",
        " x , y | -1 , 0|-1,\u00A02|+1,4 |1.,6",
        "\"x\", \"y\"|\"-1\", \"0\"|−1, 2|1, 4|1, 6",
        "Results, by site; 2024||x,y|-1,0|-1,2|1,4|1,6",
        "y;|sep=;|x;y|-1;0|-1;2|1;4|1;6",
        "\"\",\"x\",\"y\"|\"1\",-1,0|\"2\",-1,2|\"3\",1,4|\"4\",1,6",
        "x\ty|a\t-1\t0|b\t-1\t2|c\t1\t4|d\t1\t6",
        "x,y,|-1,0,|-1,2,|1,4,|1,6,",
        "x,Y|-1,0|-1,2|1,4|1,6"
      })
  void givesTheCleanResult(String data) {
    assertIsD(fit(data, "--lambda 0.5"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "x,y|1,2|,3|2,4 # row 2 (line 3), column 'x': the cell is empty",
        "x,y|1,2|NA,3 # --missing",
        "x,y|1,2|2,NaN # column 'y'",
        "x,y|1,2|-Inf,3 # column 'x'",
        "x,y|1,2|1e999,3 # too large",
        "x,y|1,2|oops,3|2,4 # row 2 (line 3), column 'x': 'oops' is not a number",
        "x,y|oops,2|1,3|2,4 # row 1 (line 2), column 'x': 'oops' is not a number",
        "x,y|1,2|1f,3 # '1f' is not a number",
        "x,y|5%,2|0.05,3|7%,4 # '0.05' has no %",
        "x,y|$5,2|5 €,3|$7,4 # '5 €' is not a number",
        "id,y|a,1|b,2|c,3|d,4 # --ignore",
        "x;y|1,234;2|2,345;3 # --decimal",
        "x;y|1.234;2|2.345;3 # --decimal",
        "x;y|1,5;2|2.5;3 # --decimal",
        "x,y|1,2|3 # row 2 (line 3): it has 1 cell",
        "x,y|1,5,2|1,5,3|2,5,4 # it has 3 cells",
        "y,g|1,a|2,\"b|3,a|4,b # quote is not closed",
        "x,y|\"1\"2,3|4,5 # quote",
        "x,y,y|1,2,3 # columns 2 and 3 are both called 'y'",
        "x,,y|1,2,3 # has no name",
        "g,y|north,1|North,2|north,3 # both",
        "g,y|St,1|St.,2|St,3 # --categorical",
        "g,y|fin,1|\uFB01n,2|fin,3 # Unicode form",
        "g,y|New York,1|New  York,2|New York,3 # spacing",
        "x,y|1,yes|2,no|3,Yes # Spell them alike",
        "x,y # no rows",
        "5,2|3,4 # no header",
        "x,yy|1,2 # Did you mean",
        "g,g=a,y|a,1,2|b,2,3|a,3,5 # both be called 'g=a'"
      })
  void namesTheFault(String data, String message) {
    fit(data, "--lambda 0.5 --missing error").refused(message);
  }

  @Test
  void missingCellsAreALevelUnderAPenaltyAndCostTheirRowWithout() {
    String data = "x,y|1,2|,9|2,4|4,8|,9";
    assertThat(fit(data, "--lambda 1e-9").coefficient("x=(missing)"))
        .isCloseTo(9 - 14.0 / 3, within(1e-6));
    Run plain = fit(data, "--penalty none --test " + file("test.csv", data));
    assertThat(plain.number("rows")).isEqualTo(3);
    assertThat(plain.coefficient("x")).isCloseTo(2, CLOSE);
  }

  @Test
  void flagsSettleWhatIsAmbiguous() {
    assertIsD(fit("x;y|-1,000;0|-1,000;2|1,000;4|1,000;6", "--lambda 0.5 --decimal ,"));
    assertThat(
            fit("x;y|-1,000;0|-1,000;2|1,000;4|1,000.0;6", "--lambda 0.5 --decimal .")
                .coefficient("x"))
        .isCloseTo(0.0015, within(1e-10));
    assertIsD(fit(D.replace(',', ' '), "--lambda 0.5 --delimiter space"));
    assertIsD(fit("id,x,y|a,-1,0|b,-1,2|7,1,4|,1,6", "--lambda 0.5 --ignore ID"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"windows-1252", "UTF-16", "UTF-16LE"})
  void otherEncodingsAreNamedNotGuessed(String encoding) throws IOException {
    Path data =
        Files.writeString(
            folder.resolve("data.csv"),
            ("Größe|" + D).replace('|', '\n'),
            Charset.forName(encoding));
    fit(data, "--target y --lambda 0.5").refused("--encoding");
    assertIsD(fit(data, "--target y --lambda 0.5 --encoding " + encoding));
  }

  @Test
  void levelsThatLookAlikeAreKeptApartOnRequest() {
    assertThat(
            fit("g,y|AA,1|Aa,2|aa,3", "--lambda 0.1 --categorical g")
                .json()
                .get("coefficients")
                .propertyNames())
        .containsExactlyInAnyOrder("g=AA", "g=Aa", "g=aa");
  }

  @Test
  void nulCharacterIsNamedWithItsLine() {
    fit("x,y|1,2|3,\0" + "4|5,6", "--lambda 0.5").refused("line 3", "NUL", "--encoding UTF-16LE");
  }

  @Test
  void gzipIsReadAndMustBeWhole() throws IOException {
    Path data = folder.resolve("data.csv.gz");
    try (OutputStream bytes = new GZIPOutputStream(Files.newOutputStream(data))) {
      bytes.write(
          ("x,y" + "|-1,0|-1,2|1,4|1,6".repeat(10_000))
              .replace('|', '\n')
              .getBytes(StandardCharsets.UTF_8));
    }
    assertIsD(fit(data, "--target y --lambda 0.5"));
    Files.write(data, Arrays.copyOf(Files.readAllBytes(data), (int) Files.size(data) - 20));
    fit(data, "--target y --lambda 0.5").refused("data.csv.gz", "cut short");
  }

  @Test
  void missingCellsAreDroppedOrFilled() {
    Run dropped = fit(D + "|NA,100|5,", "--lambda 0.5 --missing drop");
    assertIsD(dropped);
    assertThat(dropped.err()).contains("Dropped 2 of 6 rows");
    Run filled = fit("x,y|1,1|,2|5,7|3,NA", "--lambda 0.1 --missing mean");
    assertThat(filled.number("objective"))
        .isCloseTo(fit("x,y|1,1|3,2|5,7", "--lambda 0.1").number("objective"), CLOSE);
  }

  @Test
  void firstLevelIsTheReferenceOnlyWithoutAPenalty() {
    String data = "g,y|b,3|a,0|c,9|a,2|b,5|c,11";
    Run free = fit(data, "--penalty none");

    assertThat(free.json().get("coefficients").propertyNames()).containsExactly("g=b", "g=c");
    assertThat(free.coefficient("g=c")).isCloseTo(9, CLOSE);
    assertThat(fit(data, "--lambda 99 --unpenalized g").coefficient("g=b")).isCloseTo(3, CLOSE);
    assertThat(fit(data, "--penalty none --no-intercept").coefficient("g=a")).isCloseTo(1, CLOSE);
    assertThat(
            fit("g,y|10,1|9,2|10,3", "--lambda 0.1 --categorical g")
                .json()
                .get("coefficients")
                .propertyNames())
        .containsExactly("g=9", "g=10");
  }

  @Test
  void manyLevelsReproduceTheirMeans() {
    String data =
        IntStream.range(0, 80)
            .mapToObj(i -> "|g" + i / 2 + "," + i)
            .collect(Collectors.joining("", "g,y", ""));
    fit(data, "--penalty none").succeeded();
    assertThat(column(predict("g|g0|g39", ""), "prediction"))
        .containsExactly(new double[] {0.5, 78.5}, within(1e-5));
  }

  @Test
  void libsvmEqualsCsv() {
    Run run =
        fit(
            file("d.svm", "# comment|0 2:-1|2 qid:3 2:-1 # note||4\t2:1 |6 2:1 1:0"),
            "--lambda 0.5");
    assertThat(run.coefficient("2")).isCloseTo(1.5, CLOSE);
    assertThat(run.coefficient("1")).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "1 1:1|2 2000000000:1 # GB",
        "1 1:1|2 99999999999:1 # limit",
        "1 1:1|2 1:1 1:2 # twice",
        "1 1:1|2 1:x # row 2, column '1'",
        "1 1:1|2 -1:3 # index:value",
        "1 1:1|2 1:nan # --missing drop",
        "1 1:1|yes 1:2 # 'label'"
      })
  void namesTheFaultInLibsvm(String data, String message) {
    fit(file("d.svm", data), "--lambda 0.5").refused("d.svm", message);
  }
}
