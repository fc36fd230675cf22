package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.text.Normalizer;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.onsager.app.Onsager;

/** Missing cells, levels, dates and labels, in a fit and in the files that its model then reads. */
class CellsTest extends CommandFixture {
  private static final String OLS = "--penalty none --loss squared";

  private void assertLinks(String data, String flags, double... expected) {
    assertThat(column(predict(data, flags), "link")).containsExactly(expected, within(1e-6));
  }

  @Test
  void naIsALevelOnRequestAndTheModelRemembers() throws IOException {
    String data = "region,y|EU,1|NA,5|EU,3|NA,7";

    fit(data, OLS + " --missing error").refused("'region'", "--na ''");
    assertThat(fit(data, OLS + " --missing mean").err()).contains("--na ''");
    Run run =
        run(
            OLS + " --target y --format json",
            "fit",
            file("data.csv", data),
            "--na",
            "",
            "--model",
            model());
    assertThat(run.coefficient("region=NA")).isCloseTo(4, CLOSE);

    assertLinks("region|NA|EU", "", 6, 2);
  }

  @Test
  void namedNumbersAreMissingByValue() {
    fit(D + "|-999.0,50|.,60|3,-999", "--lambda 0.5 --na -999,. --missing drop").succeeded();

    assertLinks("x|1|-999|-9.99e2", "--missing mean", 4.5, 3, 3);
    predict("x|-999", "").refused("'-999' is a missing value");
    predict("x|NA", "--missing mean").refused("'NA' is not a number", "--na");
    fit(file("d.svm", "1 1:1|2 1:2"), "--na 2").refused("LIBSVM", "--na");
  }

  @Test
  void missingAsALevelFitsThoseRowsOnTheirOwn() {
    // y = 1 + 2x, 10 more for b, and 20 more without a g; the row without an x is 100 above its
    // mean's.
    Run run = fit("x,g,y|0,a,1|1,a,3|2,b,15|5,,31|NA,a,105", OLS + " --missing level");

    assertThat(run.json().get("coefficients").propertyNames())
        .containsExactly("x", "x=(missing)", "g=b", "g=(missing)");
    assertThat(run.coefficient("x=(missing)")).isCloseTo(100, within(1e-6));
    assertLinks("x,g|,b|1,NA|1,a", "", 115, 23, 3);
  }

  @Test
  void sparseMatrixMarksMissingCellsAsADenseOneDoes() {
    String data =
        rows(
            "x,g,y",
            120,
            i ->
                (i % 7 == 0 ? "" : i % 3)
                    + ",g"
                    + i % 40
                    + ","
                    + (i % 40 + (i % 7 == 0 ? 50 : i % 3)));
    fit(data, OLS + " --missing level").succeeded();

    assertThat(column(predict("x,g|,g5|2,g5", ""), "link"))
        .containsExactly(new double[] {55, 7}, within(1e-4));
  }

  @Test
  void levelsAreFoundInAnySpelling() {
    String decomposed = Normalizer.normalize("café", Normalizer.Form.NFD);
    Run run =
        fit(
            "k,b,w,y|1,True,café,0|2.5,TRUE,tea,101|1.0,False,"
                + decomposed
                + ",10|1,true,tea,100|2.5,False,café,11",
            OLS + " --categorical k");

    assertThat(run.json().get("coefficients").propertyNames())
        .containsExactly("k=2.5", "b=TRUE", "w=tea");
    assertLinks("k,b,w|1.0,true," + decomposed + "|2.50,FALSE,tea|1e0,True,tea", "", 0, 111, 100);
  }

  @Test
  void codesThatAreEqualOnlyAsNumbersStayApart() {
    Run run = fit("v,y|1.1,1|1.10,5|1.1,3|1.10,7", OLS + " --categorical v");

    assertThat(run.err()).contains("different levels");
    assertLinks("v|1.10|1.1", "", 6, 2);
    predict("v|1.100", "--unseen error").refused("did not have");
  }

  @Test
  void unseenLevelGetsTheTrainingShares() {
    String data = "g,y|a,0|a,2|a,4|b,10";
    fit(data, OLS).succeeded();

    predict("g|c", "--unseen error").refused("'c'", "--unseen mean");
    assertLinks("g|c|b", "", 4, 10);
    assertThat(predict("g|c|d|a", "").err()).hasLineCount(1).contains("2 in 'g'");
    String test = " --test " + file("test.csv", "g,y|c,7");
    fit(data, OLS + test + " --unseen error").refused("--unseen mean");
    assertThat(fit(data, OLS + test).number("testError")).isCloseTo(9, CLOSE);
  }

  @Test
  void datesAreDays() {
    LocalDate start = LocalDate.of(2024, 2, 27);
    Run run = fit(rows("day,y", 5, i -> start.plusDays(i) + "," + 2 * i), OLS);

    assertThat(run.coefficient("day")).isCloseTo(2, CLOSE);
    assertThat(run.number("intercept")).isCloseTo(-2.0 * start.toEpochDay(), within(1e-4));
    assertThat(run.err()).isEmpty();
    assertLinks(
        "day|2024-03-01T12:00:00Z|2024-03-01 08:00+02:00|2024/2/28 6:00:00.000", "", 7, 6.5, 2.5);
    assertLinks("day|28.02.2024 12:00|1 Mar 2024|29-February-2024", "", 3, 6, 4);
    predict("day|01/03/2024", "").refused("not a date");
    predict("day|20240301", "").refused("not a date");
    fit("day,y|2024-02-28,1|2024-02-30,2|2024-03-01,4", OLS).refused("row 2", "not a date");
    assertThat(
            fit("day,y|2024-02-28,1|2024-03-01,4", OLS + " --categorical day")
                .coefficient("day=2024-03-01"))
        .isCloseTo(3, CLOSE);
  }

  @Test
  void monthsAreDatesButSeasonsAreNot() {
    Run run = fit("month,y|2023-12,0|2024-01,31|2024-02,62|2024-03,91", OLS);

    assertThat(run.coefficient("month")).isCloseTo(1, CLOSE);

    assertLinks("month|2024-04|2024-01-02", "", 122, 32);
    assertThat(fit("season,y|2010-11,1|2011-12,4|2011-12,6", OLS).coefficient("season=2011-12"))
        .isCloseTo(4, CLOSE);
  }

  @Test
  void thousandsBeforeDecimalsNeedNoFlag() {
    for (String data :
        List.of(
            "x,y|999.5,0|\"1,000.5\",2|\"1,002.0\",5",
            "x;y|1.000,5;2|1.002,0;5|1.003,5;8",
            "x;y|-1 002,0;0|-1 000,5;3|-999;6",
            "x;y|1'000.5;2|1'002.0;5|1'003.5;8")) {
      assertThat(fit(data, OLS).coefficient("x")).as(data).isCloseTo(2, CLOSE);
    }
    fit("x;y|1,000.5;2|1.002,0;5|3;8", OLS).refused("1.002,0", "--decimal");
    assertThat(fit("x;y|1,000.5;2|1,002;5|3;-1993", OLS).coefficient("x")).isCloseTo(2, CLOSE);
  }

  static Stream<Arguments> suspects() {
    IntFunction<String> noise = i -> Double.toString(20 + Math.sin(i));
    return Stream.of(
        suspect(i -> i % 17 == 0 ? "-999" : noise.apply(i), "'c' has -999", "--na -999"),
        suspect(i -> i == 3 ? "9999" : i == 9 ? "-99" : noise.apply(i), "--na -99,9999"),
        suspect(i -> i == 5 ? "-99" : "" + 1000 * (i * i % 31), "--na -99"),
        suspect(i -> i % 9 == 0 ? "99" : "" + i % 5, "--na 99"),
        suspect(i -> i % 9 == 0 ? "-5000" : noise.apply(i), "--na -5000"),
        suspect(i -> i % 9 == 0 ? "-1" : noise.apply(i), "--na -1"),
        suspect(i -> "" + i, "--ignore c"),
        suspect(i -> "" + (5001 + i), "--ignore c"),
        suspect(i -> "" + (1 + 7 * i % 60), "--ignore c"),
        suspect(i -> "" + (20240100 + 100 * (i % 3) + 1 + i % 28), "20240131"),
        suspect(i -> "" + (1947 + i)),
        suspect(i -> "" + (4 + 7 * i % 60)),
        suspect(i -> "" + (40 + 7 * i % 59 + i % 2)),
        suspect(i -> i % 3 == 0 ? "0" : noise.apply(i)),
        suspect(i -> "" + (i % 3 - 1)),
        suspect(i -> "" + 99 * (i % 2)));
  }

  private static Arguments suspect(IntFunction<String> cell, String... words) {
    return Arguments.of(cell, words);
  }

  @ParameterizedTest
  @MethodSource("suspects")
  void numbersThatMeanSomethingElseGetAWarningAndOthersNone(
      IntFunction<String> cell, String[] words) {
    String notices =
        fit(
                rows("c,x,y", 60, i -> cell.apply(i) + "," + Math.cos(i) + "," + Math.cos(3 * i)),
                "--lambda 0.1")
            .succeeded()
            .err();

    assertThat(notices).hasLineCount(Math.min(1, words.length));
    Arrays.stream(words).forEach(word -> assertThat(notices).contains(word));
  }

  /** Runs the command at the end of an error, which has no quotes but around whole words. */
  private static Run follow(Run refused) {
    String command = refused.err().substring(refused.err().indexOf(": onsager ") + 10);
    return Run.of(
        Pattern.compile("'([^']*)'|\\S+")
            .matcher(command)
            .results()
            .map(word -> word.group(word.group(1) == null ? 0 : 1))
            .toArray());
  }

  @Test
  void allBadColumnsAreToldWithACommandThatWorks() {
    String data =
        rows(
            "skip,\"id, old\",gap,stray,unit price,town,empty,x,y",
            12,
            i ->
                String.join(
                    ",",
                    "s" + i,
                    "p" + i,
                    i == 2 ? "NA" : "" + i % 5,
                    i == 4 ? "oops" : "" + i % 3,
                    (i == 5 ? "€" : "$") + i,
                    i == 6 ? "rome" : "Rome",
                    "",
                    "" + i % 4,
                    i == 7 ? "unknown" : "" + i * i));
    Run run = fit(data, "--lambda 0.1 --ignore skip --missing error");

    run.refused("6 bad columns", "'id, old'", "'gap'", "'stray'", "'unit price'", "'town'", "'y'");
    assertThat(follow(run).json().get("coefficients").propertyNames())
        .containsExactly("gap", "stray", "x");
    assertThatThrownBy(() -> Onsager.create().fit(folder.resolve("data.csv")).target("y").run())
        .hasMessageContainingAll(
            "ignore(\"skip\", \"id, old\", \"unit price\", \"town\")",
            "withNa(\"NA\", \"oops\", \"unknown\")")
        .hasMessageNotContaining("--");
  }

  @Test
  void rowOfTotalsIsNotFittedUnsaid() {
    assertThat(fit("g,x,y|a,1,2|a,2,3|b,4,1|b,3,3|Total,10,9", "--lambda 0.1").succeeded().err())
        .contains("row 5 (line 6)", "totals");
    fit("x,g,y|1,a,2|2,a,3|4,b,1|Total,,6", "--lambda 0.1").refused("row 4", "totals");
  }

  @Test
  void predictTellsAllBadColumnsToo() {
    fit("x,g,y|0,a,1|1,a,3|2,a,5|5,b,21", OLS).succeeded();
    Run run = predict("x,g|1,a|,a|1,c", "--unseen error");

    run.refused("row 2", "row 3");
    assertThat(column(follow(run), "link")).containsExactly(new double[] {3, 5, 5.5}, CLOSE);
    predict("u,v|1,2", "").refused("'x', 'g'");
  }

  @ParameterizedTest
  @CsvSource({"churn,stay,churn", "stay,churn,stay", "0,1,0.0", "False,True,FALSE"})
  void positiveClassIsChosen(String positive, String negative, String typed) {
    String data =
        "x,y|0,n|0,n|0,p|1,n|1,p|1,p"
            .replace("n", "#")
            .replace("p", positive)
            .replace("#", negative);
    Run run = fit(data, "--penalty none --positive " + typed + " --test " + file("test.csv", data));

    assertThat(run.coefficient("x")).isCloseTo(Math.log(4), CLOSE);
    assertThat(run.number("testError")).isCloseTo(1.0 / 3, CLOSE);
    assertThat(column(predict("x|1", ""), "probability"))
        .containsExactly(new double[] {2.0 / 3}, CLOSE);
    fit(data, "--filter nu --iterations 5 --positive " + typed).succeeded();
    assertThat(column(predict("x|1", ""), "link")[0]).isPositive();
    assertThat(predict("x|1", "").json().get(0).get("prediction").asString()).isEqualTo(positive);
  }

  @Test
  void positiveClassMustBeOneOfTwo() {
    String data = "x,y|0,churn|0,stay|1,churn|1,stay";

    fit(data, "--positive chrun").refused("Did you mean 'churn'");
    fit(data, "--positive churn --multiclass").refused("--positive", "--multiclass");
    fit(data, "--positive churn --loss squared").refused("--positive", "--loss");
    fit(D, "--positive 2").refused("--positive", "4 distinct values");
  }
}
