package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.app.Onsager;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DataReader;

/** Columns that name the rows are left out, as if they had been ignored. */
class IdentifiersTest extends CommandFixture {
  private static String table(String name, int count, IntFunction<Object> cell) {
    return rows(
        name + ",x,y", count, i -> cell.apply(i) + "," + i % 7 + "," + (i % 7 + i % 3) / 4.0);
  }

  private static String address(int row) {
    return "person" + row % 181 + "@example.org";
  }

  private void assertLeftOut(String name, String data, String flags) {
    Run ignored = fit(data, "--lambda 0.1 --ignore " + name + " " + flags);
    Run plain = fit(data, "--lambda 0.1 " + flags).succeeded();
    assertThat(plain.err()).isEmpty();
    assertThat(plain.json().get("coefficients")).isEqualTo(ignored.json().get("coefficients"));
    assertThat(plain.number("rows")).isEqualTo(ignored.number("rows"));
  }

  private int columns(String data, String flags) {
    return fit(data, "--lambda 0.1 " + flags).json().get("coefficients").size();
  }

  @Test
  void noAddressReachesTheModelOrTheReport() throws IOException {
    String data = table("email", 300, IdentifiersTest::address);
    Path report = folder.resolve("report.html");
    Run run = fit(data, "--report " + report).succeeded();
    assertThat(run.out() + run.err() + Files.readString(model()) + Files.readString(report))
        .doesNotContain("example.org");
    predict("x|1", "").succeeded();
    assertLeftOut("email", data, "");
    assertThat(columns(data, "--categorical email")).isEqualTo(182);
    fit(data, "--expand email*x").refused("'email'", "identifier", "--categorical");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--missing drop", "--missing level"})
  void itsGapsNeitherHideItNorCostARow(String flags) {
    assertLeftOut("email", table("email", 300, i -> i % 3 == 0 ? address(i) : ""), flags);
  }

  @Test
  void textNeedsMoreValuesThanHalfOfFiftyRows() {
    assertLeftOut("g", table("g", 50, i -> "v" + i % 26), "");
    assertThat(columns(table("g", 50, i -> "v" + i % 25), "")).isEqualTo(26);
    assertThat(columns(table("g", 49, i -> "v" + i % 30), "")).isEqualTo(31);
    String counted = rows("g,n,y", 60, i -> "v" + i % 40 + ",10," + i % 7);
    assertThat(columns(counted, "--counts n")).isEqualTo(40);
  }

  @Test
  void someCodesMayLackALetter() {
    assertLeftOut("hash", table("hash", 100, i -> Integer.toHexString(40_503 * i + 4096)), "");
  }

  @Test
  void numbersAndDatesThatCannotBeReadAreNoIdentifiers() {
    fit(table("price", 100, i -> "$" + i + "-"), "").refused("'price'", "$0-");
    fit(table("day", 100, i -> (1 + i % 12) + "/" + (1 + i % 5) + "/2024"), "")
        .refused("--date-format");
    assertThat(columns(table("month", 100, i -> (1900 + i) + "-06"), "")).isEqualTo(2);
  }

  @Test
  void numbersNeedTheNameOfAnIdentifier() {
    assertLeftOut("id", table("id", 10, i -> i + 1), "");
    assertLeftOut("CustomerId", table("CustomerId", 60, i -> 7919 * i % 10_007), "");
    assertThat(columns(table("income", 60, i -> 7919 * i % 10_007), "")).isEqualTo(2);
    assertThat(columns(table("index", 10, i -> 100 + i * i), "")).isEqualTo(2);
    assertThat(columns(table("shop_id", 60, i -> i % 6), "")).isEqualTo(2);
    assertThat(columns(table("id", 60, i -> i), "--expand poly(id,2)")).isEqualTo(3);
  }

  @Test
  void aLoneIdentifierLeavesTheMean() {
    Run run = fit(rows("email,y", 60, i -> address(i) + "," + i % 3), "--lambda 0.1");
    assertThat(run.number("intercept")).isCloseTo(1, CLOSE);
  }

  @Test
  void aReadersCategoryMayBeOneToo() {
    DataReader reader =
        path ->
            Optional.of(
                Stream.<List<?>>concat(
                    Stream.of(List.of(new DataReader.Category("email"), "x", "y")),
                    IntStream.range(0, 300).mapToObj(i -> List.of(address(i), i % 7, i % 5))));
    DataFile file = DataFile.of(Path.of("people")).withReader(reader);
    assertThat(Onsager.create().fit(file).target("y").lambda(0.1).run().model().columns())
        .containsExactly("x");
  }
}
