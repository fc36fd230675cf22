package org.onsager.app;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.plugin.Spec;

/** Tables with row names, without a header, or aligned by spaces. */
class PrintedTablesTest extends TableFixture {
  private FitResult headless(String data, String target) {
    return ONSAGER.fit(table(data).withHeader(false)).target(target).penalty(NONE).run();
  }

  @Test
  void semicolonsOutrankDecimalCommasWithoutAHeader() {
    assertThat(coefficient(headless("0,5;2,0|1,5;4,0|2,5;6,0", "2"), "1")).isCloseTo(2, CLOSE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"rownames", "Unnamed: 0", "row.names", ""})
  void rowNamesAreLeftOut(String name) {
    FitResult run = fit(name + ",x,y|1,-1,0|2,-1,2|3,1,4|4,1,6").lambda(0.5).run();

    assertThat(run.model().columns()).containsExactly("x");
    assertThat(run.notices()).asString().contains("row names");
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
    FitResult run = fit(data).lambda(0.5).run();

    assertThat(run.model().columns()).containsExactly("x");
    assertThat(coefficient(run, "x")).isCloseTo(1.5, CLOSE);
    assertThat(run.model().intercept()).isCloseTo(3, CLOSE);
  }

  @Test
  void printedCellsAndNamesMayHoldSpaces() {
    FitResult run =
        fit("  home town y|1  New York 1|2  New York 3|3      Rome 7|4      Rome 9")
            .penalty(NONE)
            .loss(Spec.parse("squared"))
            .run();

    assertThat(coefficient(run, "home town=Rome")).isCloseTo(6, CLOSE);
  }

  @Test
  void printedRowNamesMayHaveGuttersAndCellsMayEndInASpace() {
    String longName =
        "              g y|Oats and Bran a 1|Kix           a 3|Life          b 7|Trix          b 9";
    String trailing = "     g y|1 NCR  1|2  NCR 3|3 IB M 7|4 IB M 9";

    assertThat(coefficient(fit(longName).penalty(NONE).run(), "g=b")).isCloseTo(6, CLOSE);
    assertThat(coefficient(fit(trailing).penalty(NONE).run(), "g=NCR")).isCloseTo(-6, CLOSE);
  }

  @Test
  void spacesAndTabsMayBothSetOffColumns() {
    String mixed = "2   0.5\t\"a a\"|3   1\t\"a a\"|5   2\t\"a a\"|21  5\tb|11  0\tb";
    assertThat(coefficient(headless(mixed, "1"), "2")).isCloseTo(2, CLOSE);
    assertThat(coefficient(fit("w x\ty|1 0\t1|0 1\t2|0 2\t4|1 3\t7").penalty(NONE).run(), "x"))
        .isCloseTo(2, CLOSE);
    // One name above two numbers, and spaces between thousands, leave the tabs alone.
    assertThat(
            coefficient(
                fit("k\tg\ty|1\t1 2\t1|5\t1 2\t5|3\t3 4\t3").penalty(NONE).ignore("g").run(), "k"))
        .isCloseTo(1, CLOSE);
    assertThat(coefficient(headless("1 000.5\t1|2 000.5\t2|4 000.5\t4", "2"), "1"))
        .isCloseTo(0.001, CLOSE);
  }

  @Test
  void tablePrintedInBlocksIsRefused() {
    assertRefused(
        fit("  a b|1 1 5|2 3 4|3 2 2|  x y|1 1 2|2 3 5|3 4 4").lambda(0.5)::run, "blocks", "width");
  }
}
