package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The text that {@code fit} and {@code show} print. */
class SummaryTest extends CommandFixture {
  private static final String MIXED =
      rows(
          "id,pay,day,g,h,none,y",
          60,
          i ->
              i
                  + ",$"
                  + (i == 7 ? 3 : i * 7 % 13)
                  + ",1/"
                  + (1 + i * 11 % 28)
                  + "/2024,"
                  + (i % 10 == 3 ? "" : "abc".charAt(i % 3))
                  + ","
                  + "uv".charAt(i / 2 % 2)
                  + ",,"
                  + (i * 7 % 13 + 5 * (i % 3) + 4 * (i / 2 % 2) + i % 5));

  private String summary(String data, String flags) {
    return run("--target y " + flags, "fit", file("data.csv", data), "--model", model())
        .succeeded()
        .out();
  }

  /**
   * The labels are 0, 2, 4 and 6. Left out, each is 2 from its pair's other; their variance is 5.
   */
  @Test
  void opensWithTheHeldOutFigureAndEndsWithTheSolver() {
    List<String> lines = summary(D, "--penalty none --tune alo").lines().toList();
    assertThat(lines)
        .startsWith(
            "The model beats a constant prediction on 4 held-out rows.",
            "Its R² is 0.2. Its typical error (RMSE) is 2, and the constant's 2.24.");
    assertThat(lines).anyMatch(line -> line.matches("Risk +RMSE 2 .*by leave-one-out"));
    assertThat(lines.get(lines.size() - 1)).startsWith("Solver");
  }

  /** With so many rows to a coefficient, the fit's own predictions stand in for held-out ones. */
  @Test
  void trainingFigureIsNamedAsOne() {
    assertThat(summary(rows("x,y", 500, i -> i % 2 + "," + (i % 2 + i / 2 % 2)), "--penalty none"))
        .contains("on 500 training rows", "R² is 0.5.", "may flatter it")
        .doesNotContain("held-out");
    assertThat(summary(D, "--filter nu --iterations 2")).contains("on 4 training rows", "--test");
  }

  @Test
  @Tag("slow")
  void columnsTakeThreeLinesAndNoNotice() throws IOException {
    Path page = folder.resolve("page.html");
    Run run = run("--target y", "fit", file("data.csv", MIXED), "--report", page).succeeded();
    assertThat(run.err()).isEmpty();
    assertThat(run.out().lines())
        .containsSequence(
            "Columns    2 categories, 1 amount (pay in $), 1 date (day in days)",
            "Missing    6 cells in g; 'missing' has its own effect",
            "Left out   id (identifier) and none (empty)");
    assertThat(Files.readString(page))
        .containsSubsequence(
            "Is the model good?",
            "Will more rows help?",
            "How the columns were read",
            ">id<",
            "--categorical",
            "--numeric",
            ">day<",
            "--expand",
            "A category of 3 levels",
            "How it was solved");
    assertThat(fit(MIXED, "").json().get("columns").get(0).toString())
        .isEqualTo(
            "{\"name\":\"id\",\"kind\":\"identifier\",\"detail\":\"\",\"missing\":0,\"leftOut\":true}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "--loss poisson",
        "--lambda 0.1 --no-intercept",
        "--filter nu",
        "--filter nu --kernel gaussian",
        "--ignore pay --loss quantile --lambda 0.1"
      })
  void showPrintsWhatFitDid(String flags) {
    String fitted = summary(MIXED, flags);
    assertThat(fitted.lines())
        .containsSubsequence(
            run("", "show", model())
                .succeeded()
                .out()
                .lines()
                .filter(line -> !line.startsWith("Fitted"))
                .toList());
  }

  /** The levels' means are 1, 3 and 7. */
  @Test
  void contrastNamesItsReference() {
    String data = "g,y|a,0|a,2|b,2|b,4|c,6|c,8";
    for (String text :
        List.of(summary(data, "--penalty none --loss squared"), run("", "show", model()).out())) {
      assertThat(text)
          .containsPattern("\\(intercept\\) +1\\s")
          .containsPattern("g=c vs a +6 ")
          .containsPattern("g=b vs a +2 ");
    }
    assertThat(summary(data, "--penalty none --loss squared --no-intercept"))
        .doesNotContain(" vs ");
  }

  @Test
  void testErrorIsAlsoInTheMetricOfTheRisk() {
    String data = rows("x,y", 40, i -> i + "," + (i + 9 * (i % 3) > 28 ? "yes" : "no"));
    assertThat(summary(data, "--test " + file("test.csv", "x,y|0,no|39,yes|38,no|1,no")))
        .contains(
            "on the 4 test rows",
            "It misclassifies 25% of the rows",
            "(positive class: yes)",
            "Loss       logistic")
        .containsPattern("Risk +logistic loss")
        .containsPattern("Test error logistic loss [0-9.]+; misclassification 0.25");
  }

  /** Without an intercept, a λ this large predicts the exposure itself. */
  @Test
  void countsShowThePredictedTotal() {
    assertThat(
            summary(
                "x,t,y|1,2,1|2,3,4|3,4,7",
                "--loss poisson --exposure t --lambda 1e6 --no-intercept"))
        .contains("9 predicted and 12 actual over the training rows: 25% too low");
  }

  @Test
  void survivalShowsItsEvents() {
    String data = "x,e,n,y|1,1,2,5|2,0,3,7|3,1,1,2|1,1,1,9|2,0,1,3";
    String flags = "--loss cox --event e --counts n --lambda 0.1";
    assertThat(summary(data, flags)).contains("Events     4, where e is 1; 4 rows are censored");
    assertThat(fit(data, flags).number("events")).isEqualTo(4);
  }

  @Test
  void manyCoefficientsAreCutShort() {
    String data = rows("g,y", 400, i -> "g" + i % 100 + "," + (i % 100 + i / 100));
    assertThat(summary(data, "--penalty none")).contains("and 54 smaller");
    assertThat(summary(data, "--penalty ridge --lambda 1").lines()).hasSizeLessThan(35);
  }

  @Test
  void flatForecastHasNoChart() throws IOException {
    Path page = folder.resolve("page.html");
    summary(rows("x,y", 600, i -> i % 7 + "," + (i % 7 + i * 5 % 11)), "--report " + page);
    assertThat(Files.readString(page)).contains("Hardly.").doesNotContain("<h2>Forecast");
  }
}
