package org.onsager.app.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.siegmar.fastcsv.reader.CsvReader;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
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

/** No damage to quotes or to a gzip file loses rows unsaid, and what is sound is read whole. */
class DamagedFilesTest {
  private static final Roles ROLES =
      new Roles(
          OptionMap.EMPTY.with(Options.TARGET, List.of("y")).with(Options.IGNORE, List.of("note")),
          Formula.NONE);

  @TempDir Path folder;

  private int rows(byte[]... parts) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(bytes::writeBytes);
    DataFile file = DataFile.of(Files.write(folder.resolve("data"), bytes.toByteArray()));
    return Table.read(file, ROLES, Missing.ERROR, Optional.of(LinearAlgebra.best(2)), notice -> {})
        .weights()
        .length;
  }

  private static byte[] plain(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private static byte[] zipped(byte[] text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (GZIPOutputStream zip = new GZIPOutputStream(bytes)) {
      zip.write(text);
    }
    return bytes.toByteArray();
  }

  /**
   * 1,000 rows with a note in this column, which is "ok" unless it is given by the row's number.
   */
  private static byte[] notes(int column, Map<Integer, String> notes) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i <= 1000; i++) {
      List<String> cells =
          new ArrayList<>(i == 0 ? List.of("x", "y") : List.of("" + i % 7, "" + i % 5));
      cells.add(column, i == 0 ? "note" : notes.getOrDefault(i, "ok"));
      text.append(String.join(",", cells)).append('\n');
    }
    return plain(text.toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "\"open # 800 # 5 inch\"",
        "\"open # 800 # \"again",
        "\"open # 800 # \"quoted\"",
        "\" # 800 # \"",
        "\" # 101 # \"",
        "\"a # 101 # b\"",
        "\"open # 1000 # ok"
      })
  void strayQuotesAreRefusedWithBothLines(String first, int row, String second) {
    for (int column = 0; column < 3; column++) {
      byte[] text = notes(column, Map.of(100, first, row, second));

      assertThatThrownBy(() -> rows(text))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContainingAll("quote", "line 101", "line " + (row + 1));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"two\nlines\"",
        "\"Smith, John\nParis, France\"",
        "\"a,b,c\r\nd,e,f\r\n\r\ng,h,i\"",
        "\"\n\"",
        "5\" pipe",
        "  \"a, \"\"b\"\"\"\t "
      })
  void soundCellsAreReadWhereverTheyAre(String note) throws IOException {
    for (int column = 0; column < 3; column++) {
      assertThat(rows(notes(column, Map.of(100, note, 800, note)))).isEqualTo(1000);
    }
  }

  @Test
  void paddedQuotesAreReadAsByTheSlowParserAcrossBlocks() {
    List<String> cells =
        List.of("a", " 1.5 ", "", "\"b,c\"", "  \"d\"\"\" ", "\"e\nf\"\t", "g\"h", " \"\" ");
    SplittableRandom random = new SplittableRandom(3);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 60_000; i++) {
      text.append(cells.get(random.nextInt(i % 9000 < 4000 ? 3 : cells.size())))
          .append(i % 3 == 2 ? "\r\n" : ",");
    }
    List<List<String>> read = new ArrayList<>();
    new Delimited(',', false)
        .records(new BufferedReader(new StringReader(text.toString())), 0)
        .forEachRemaining(record -> read.add(record.texts()));

    assertThat(read)
        .isEqualTo(
            CsvReader.builder()
                .trimWhitespacesAroundQuotes(true)
                .ofCsvRecord(text.toString())
                .stream()
                .map(record -> record.getFields().stream().map(String::strip).toList())
                .toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\""})
  void hugeCellIsTooLong(String quote) {
    byte[] text = notes(1, Map.of(300, quote + "a".repeat(Delimited.MAX_CELL + (1 << 17)) + quote));

    assertThatThrownBy(() -> rows(text))
        .hasMessageContainingAll("line 301", "too long")
        .hasMessageNotContaining("quote");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 40_000})
  void gzipIsReadToItsLastMemberAndNothingMayFollow(int count) throws IOException {
    byte[] first = zipped(notes(2, Map.of()));
    byte[] more =
        plain(
            new SplittableRandom(1)
                .ints(count, 0, 1_000_000)
                .mapToObj(x -> x + ",1,ok\n")
                .collect(Collectors.joining()));

    assertThat(rows(first, zipped(more), zipped(new byte[0]), zipped(more), new byte[512]))
        .isEqualTo(1000 + 2 * count);
    assertThatThrownBy(() -> rows(first, more)).hasMessageContaining("appended");
    assertThatThrownBy(() -> rows(first, zipped(more), plain("1")))
        .hasMessageContaining("appended");
    assertThatThrownBy(() -> rows(first, plain("\n"), zipped(more)))
        .hasMessageContaining("appended");
    assertThatThrownBy(() -> rows(first, Arrays.copyOf(zipped(more), 5)))
        .hasMessageContaining("appended");
  }
}
