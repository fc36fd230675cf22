package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.app.FitResult;
import org.onsager.app.Onsager;
import org.onsager.app.data.DataFile;

/** The flags for files without a header, or with a header of numbers. */
class HeadersTest extends CommandFixture {
  /** y = 1 + 2x, and 10 more for b; y is first. */
  private static final String HEADLESS = "2,0.5,a|3,1,a|5,2,a|21,5,b|11,0,b";

  private Run fitFile(String data, String flags) {
    return fit(file("data.csv", data), "--penalty none " + flags);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "5.1,1,0|4.9,0,0|4.7,1,1 # 1",
        "5.1,1,0|4.9,0,0|4.7,1,1 # 3",
        "5.1,1,0|4.9,3,0|4.7,1,1 # 3",
        "5.1;NA;0|4.9;0;0|4.7;1;1 # 0",
        "5.1 1 0|4.9 0 0|4.7 1 1 # 1",
        "5.1,3,setosa|4.9,2,other|4.7,1,setosa # setosa",
        "2024-01-01,7|2024-01-02,8 # 7"
      })
  void firstRowOfDataIsNotTakenForNames(String data, String target) {
    fitFile(data, "--target " + target).refused("--no-header", "--header");
  }

  @Test
  void valueThatIsSpelledAsTheTargetIsNoHeader() {
    fitFile("a,b,c|5,1,7|6,2,9|8,3,4", "--target 1").refused("Available: a, b, c");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "0,1 # --target 1 # 0",
        "1,2 # --target 2 # 1",
        "400,410.5 # --target 410.5 --header # 400",
        "2019,y # --target y # 2019"
      })
  void numbersAreNamesIfTheyCountOrAreDeclared(String header, String flags, String input) {
    assertThat(fitFile(header + "|-1,0|-1,2|1,4|1,6", flags).coefficient(input))
        .isCloseTo(2, CLOSE);
    assertThat(column(predict(input + "|2", ""), "link")).containsExactly(new double[] {7}, CLOSE);
  }

  @ParameterizedTest
  @ValueSource(strings = {",", ";", "\t", "   "})
  void modelRemembersThatThereWasNoHeader(String delimiter) {
    Run run = fitFile(HEADLESS.replace(",", delimiter), "--no-header --target 1");

    assertThat(run.coefficient("2")).isCloseTo(2, CLOSE);
    assertThat(column(predict(HEADLESS, ""), "link"))
        .containsExactly(new double[] {2, 3, 5, 21, 11}, CLOSE);
    Run withoutTarget = predict("3,b", "");
    assertThat(column(withoutTarget, "link")).containsExactly(new double[] {17}, CLOSE);
    assertThat(withoutTarget.err()).contains("the target, column 1");
    assertThat(column(predict("3,2|b,3", "--header"), "link"))
        .containsExactly(new double[] {17}, CLOSE);
    predict("3", "").refused("1 column", "had 3");
  }

  @Test
  void testFileIsReadAsTheTrainingFileWas() {
    Path data = file("data.csv", HEADLESS);
    FitResult result =
        Onsager.create()
            .fit(DataFile.of(data).withHeader(false))
            .target("1")
            .lambda(0)
            .test(data)
            .run();

    assertThat(result.testError().orElseThrow().value()).isLessThan(1e-10);
    fitFile(HEADLESS, "--header --no-header").refused("contradict");
  }

  @Test
  void singleSpacesMayStillEncloseAnEmptyCell() {
    assertThat(
            fit(
                    "w x y|1 -1 0|1  9|1 -1 2|1 1 4|1 1 6",
                    "--lambda 0.5 --delimiter space --missing drop")
                .coefficient("x"))
        .isCloseTo(1.5, CLOSE);
  }
}
