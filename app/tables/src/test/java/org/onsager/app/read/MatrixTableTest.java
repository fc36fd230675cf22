package org.onsager.app.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.app.data.DataFile;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.Matrix;

class MatrixTableTest {
  @TempDir Path folder;

  private Matrix read(String text) throws IOException {
    return MatrixTable.read(DataFile.of(Files.writeString(folder.resolve("matrix"), text)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.5,2,3\n4,5,6\n",
        "a,b,c\n1.5,2,3\n4,5,6\n",
        "a,,c,\n1.5,2,3,\n4,5,6,\n",
        "\uFEFF1,5;2;3\r\n\r\n4;5;6\r\n",
        "1.5e+00\t2\t3\n4\t5\t6",
        "0,1,2\n1.5,2,3\n4,5,6\n",
        ",0,1,2\n0,1.5,2,3\n1,4,5,6\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1.5,2,3\n\"2\",4,5,6\n",
        "1 1:1.5 2:2 3:3\n-1 1:4 2:5 3:6\n"
      })
  void readsAMatrixAsPeopleSaveIt(String text) throws IOException {
    Matrix matrix = read(text);
    assertThat(
            IntStream.range(0, matrix.columns()).mapToObj(matrix::column).toArray(double[][]::new))
        .isDeepEqualTo(new double[][] {{1.5, 4}, {2, 5}, {3, 6}});
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,2,3\n4,NA,6\n", "1,NA,3\n4,5,6\n", "1,,3\n4,5,6\n", "a,b\n1,red\n"})
  void namesTheCellThatIsNoNumber(String text) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("column 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,234;2\n2,345;3\n", "1,2\n3,\0\n", "a,b\n1,2\n3\n"})
  void namesNoFlagSinceNoneReachesAMatrix(String text) {
    assertThatThrownBy(() -> read(text))
        .hasMessageContaining("Save the matrix as")
        .hasMessageNotContaining("--");
  }

  @Test
  void refusesAFirstCellThatMayBeMissingOrMayHeadRowNames() {
    assertThatThrownBy(() -> read(",2.5,3\n4,5,6\n")).hasMessageContaining("column 1");
  }
}
