package org.onsager.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.onsager.formats.Tables.SAMPLES;
import static org.onsager.formats.Tables.rows;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.app.data.DataFile;

class ExcelTest {
  private static DataFile sheet(String name) {
    return DataFile.of(SAMPLES.resolve("layouts.xlsx")).withSheet(name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          merged | [[site, x, y], [N, 1, 2], [N, 3, 3], [S, 5, 6], [Source: a survey, , ]]
          header | [[Report], [y, x, 2024], [1, 2, 3]]
          roomy  | [[x, , y], [1, , 2], [3, , 4]]
          table  | [[, x, y], [, 1, 2], [, 3, 4]]
          sums   | [[x, y], [1, 1], [3, 4]]
          """)
  void mergedCellsAndTotalsGiveTheTableThatIsSeen(String name, String expected) throws IOException {
    assertThat(rows(sheet(name))).hasToString(expected);
  }

  @Test
  void withoutAHeaderTheFirstMergedCellIsAValue() throws IOException {
    assertThat(rows(sheet("bare").withHeader(false))).hasToString("[[N, a], [N, b]]");
  }

  @Test
  void escapesAreDecodedOnce() throws IOException {
    assertThat(rows(sheet("escapes")).get(1)).hasToString("[a\rb, _x000D_]");
  }
}
