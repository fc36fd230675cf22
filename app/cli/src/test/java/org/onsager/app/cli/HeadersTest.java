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

/** Files without a header, with a header of numbers, with row names, and aligned by spaces. */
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
  void semicolonsOutrankDecimalCommasWithoutAHeader() {
    assertThat(fitFile("0,5;2,0|1,5;4,0|2,5;6,0", "--no-header --target 2").coefficient("1"))
        .isCloseTo(2, CLOSE);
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

  @ParameterizedTest
  @ValueSource(strings = {"rownames", "Unnamed: 0", "row.names", ""})
  void rowNamesAreLeftOut(String name) {
    Run run = fit(name + ",x,y|1,-1,0|2,-1,2|3,1,4|4,1,6", "--lambda 0.5");

    assertThat(run.json().get("coefficients").propertyNames()).containsExactly("x");
    assertThat(run.err()).contains("row names");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "  x    y|-1    0|-1    2| 1    4| 1    6",
        "x \t y|-1\t0|-1 2 |1\t\t4|1   6",
        "   x y|3 -1 0|7 -1 2|8  1 4|9  1 6",
        "\"x\" \"y\"|\"a b\" -1 0|\"c\" -1 2|\"d\" 1 4|\"e\" 1 6",
        "            x y|Mazda RX4  -1 0|Valiant    -1 2|Fiat X 1/9  1 4|Volvo       1 6",
        "# y is the response of the trial|# x y|-1 0|-1 2|1 4|1 6",
        "Trial of y|x y|-1,0 0|-1,0 2|1,0 4|1,0 6"
      })
  void columnsAlignedBySpacesAreRead(String data) {
    Run run = fit(data, "--lambda 0.5");

    assertThat(run.json().get("coefficients").propertyNames()).containsExactly("x");
    assertThat(run.coefficient("x")).isCloseTo(1.5, CLOSE);
    assertThat(run.number("intercept")).isCloseTo(3, CLOSE);
  }

  @Test
  void printedCellsAndNamesMayHoldSpaces() {
    Run run =
        fit(
            "  home town y|1  New York 1|2  New York 3|3      Rome 7|4      Rome 9",
            "--penalty none --loss squared");

    assertThat(run.coefficient("home town=Rome")).isCloseTo(6, CLOSE);
  }

  @Test
  void printedRowNamesMayHaveGuttersAndCellsMayEndInASpace() {
    String longName =
        "              g y|Oats and Bran a 1|Kix           a 3|Life          b 7|Trix          b 9";
    String trailing = "     g y|1 NCR  1|2  NCR 3|3 IB M 7|4 IB M 9";

    assertThat(fitFile(longName, "--target y").coefficient("g=b")).isCloseTo(6, CLOSE);
    assertThat(fitFile(trailing, "--target y").coefficient("g=NCR")).isCloseTo(-6, CLOSE);
  }

  @Test
  void spacesAndTabsMayBothSetOffColumns() {
    String mixed = "2   0.5\t\"a a\"|3   1\t\"a a\"|5   2\t\"a a\"|21  5\tb|11  0\tb";
    assertThat(fitFile(mixed, "--no-header --target 1").coefficient("2")).isCloseTo(2, CLOSE);
    assertThat(fitFile("w x\ty|1 0\t1|0 1\t2|0 2\t4|1 3\t7", "--target y").coefficient("x"))
        .isCloseTo(2, CLOSE);
    // One name above two numbers, and spaces between thousands, leave the tabs alone.
    assertThat(
            fitFile("k\tg\ty|1\t1 2\t1|5\t1 2\t5|3\t3 4\t3", "--target y --ignore g")
                .coefficient("k"))
        .isCloseTo(1, CLOSE);
    assertThat(
            fitFile("1 000.5\t1|2 000.5\t2|4 000.5\t4", "--no-header --target 2").coefficient("1"))
        .isCloseTo(0.001, CLOSE);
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

  @Test
  void tablePrintedInBlocksIsRefused() {
    fit("  a b|1 1 5|2 3 4|3 2 2|  x y|1 1 2|2 3 5|3 4 4", "--lambda 0.5")
        .refused("blocks", "width");
  }
}
