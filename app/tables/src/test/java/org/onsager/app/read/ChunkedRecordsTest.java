package org.onsager.app.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.Missing;
import org.onsager.app.io.OptionMap;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;

/** Files of several chunks give the same table, or the same message, with and without threads. */
class ChunkedRecordsTest {
  private static final Roles ROLES =
      new Roles(OptionMap.EMPTY.with(Options.TARGET, List.of("y")), Formula.NONE);

  @TempDir Path folder;

  private static List<Object> outcome(DataFile file, Optional<LinearAlgebra> algebra) {
    List<Object> outcome = new ArrayList<>();
    try {
      Table table = Table.read(file, ROLES, Missing.ERROR, algebra, outcome::add);
      Matrix matrix = table.inputs().encode(name -> false, true).matrix();
      outcome.add(matrix.rows());
      outcome.add(table.sha256());
      IntStream.range(0, matrix.columns())
          .forEach(j -> outcome.add(Arrays.hashCode(matrix.column(j))));
    } catch (InvalidInputException e) {
      outcome.add(String.valueOf(e.getMessage()));
    }
    return outcome;
  }

  private static String awkwardRows(SplittableRandom random) {
    List<String> words = List.of("red", "\"a, b\"", "\"two\nlines\"", "\"\"\"q\"\"\"", " é ");
    List<String> ends = List.of("\n", "\r\n", "\r", "\n\n", ",\n", "\n,,\n");
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 12_000; i++) {
      text.append(random.nextInt(50) == 0 ? "NA" : random.nextGaussian()).append(',');
      text.append(words.get(random.nextInt(words.size()))).append(',');
      text.append(random.nextInt(100)).append(ends.get(random.nextInt(ends.size())));
    }
    return text.toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1,red,2|Dropped",
        "one,red,2|is not a number",
        "1,red,2,3|4 cells",
        "1,\"red\"x,2|a quote is misplaced",
        "1,red,\"2|quote",
        "1,red,~|is not UTF-8"
      })
  void agreesWithThePlainLoop(String middle, String expected) throws IOException {
    SplittableRandom random = new SplittableRandom(middle.hashCode());
    byte[] bytes =
        ("x,colour,y\n" + awkwardRows(random) + middle + "\n" + awkwardRows(random))
            .getBytes(StandardCharsets.UTF_8);
    for (int k = 0; k < bytes.length; k++) {
      bytes[k] = bytes[k] == '~' ? (byte) 0xFF : bytes[k];
    }
    DataFile file =
        DataFile.of(Files.write(folder.resolve("data.csv"), bytes)).withMissing(Missing.DROP);
    List<Object> plain = outcome(file, Optional.empty());
    assertThat(plain.toString()).contains(expected);
    assertThat(outcome(file, Optional.of(LinearAlgebra.best(2)))).isEqualTo(plain);
  }

  private static List<String> texts(Iterator<RecordCells> records, List<String> found) {
    records.forEachRemaining(
        cells ->
            found.add(cells.line() + " " + cells.texts() + cells.number(0, NumberReader.plain())));
    return found;
  }

  /** The odd line lies across the cut between two chunks, or near it. */
  @ParameterizedTest
  @ValueSource(
      strings = {"1,5\" nail,2\r\n", "1,\"a\nb\nc\",2\n", "1,\"a\"b,2\n", "1,\"a,2\n", "\r\r\n\n"})
  void splitsAsTheWholeTextIsSplit(String odd) {
    Delimited format = new Delimited(',', false);
    for (int shift = -8; shift <= 2; shift++) {
      String filler = "0.25,\"b\",3\r\n";
      int rows = (ChunkedText.CHUNK - 40) / filler.length();
      String text =
          filler.repeat(rows)
              + "7,".concat("w".repeat(ChunkedText.CHUNK + shift - rows * filler.length() - 5))
              + ",1\n"
              + odd
              + "-1e3,c,4\n".repeat(shift == 0 ? 100_000 : 9)
              + "9,last,9";
      List<String> plain = new ArrayList<>();
      Throwable fault =
          catchThrowable(
              () -> texts(format.records(new BufferedReader(new StringReader(text)), 3), plain));
      List<String> chunked = new ArrayList<>();
      Throwable same =
          catchThrowable(
              () ->
                  new ChunkedRecords(new StringReader(text), format, 3)
                      .forEachBatch(LinearAlgebra.best(2), '.', batch -> texts(batch, chunked)));

      assertThat(chunked).hasSizeGreaterThan(rows).isEqualTo(plain);
      assertThat(told(same)).isEqualTo(told(fault));
    }
  }

  private String told(Throwable fault) {
    return fault == null
        ? ""
        : ((MalformedRecordException) fault).in(DataFile.of(folder)).getMessage();
  }

  /** Past a million cells the arrays are sized by counting lines, which these ends mislead. */
  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r", "\n\n"})
  void keepsEveryRowWhateverTheCountOfLines(String laterEnd) throws IOException {
    StringBuilder text = new StringBuilder("y");
    IntStream.range(0, 100).forEach(j -> text.append(",x").append(j));
    for (int i = 0; i < 11_000; i++) {
      text.append(i < 10_900 ? "\n" : laterEnd).append("1,".repeat(100)).append(i);
    }
    DataFile file = DataFile.of(Files.writeString(folder.resolve("data.csv"), text));
    Table table =
        Table.read(file, ROLES, Missing.ERROR, Optional.of(LinearAlgebra.best(2)), notice -> {});
    assertThat(table.inputs().encode(name -> false, true).matrix().column(99))
        .isEqualTo(IntStream.range(0, 11_000).asDoubleStream().toArray());
  }

  @Test
  void countsLinesUpToTheLastThatIsNotBlank() throws IOException {
    String text = awkwardRows(new SplittableRandom(1)) + "Ê\u008A\u000B" + " \r\n".repeat(30_000);
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    assertThat(LineCount.of(new ByteArrayInputStream(bytes), Long.MAX_VALUE))
        .isEqualTo(1 + text.strip().chars().filter(c -> c == '\n').count());
  }
}
