package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.Numbers;

/** What {@code fit --report} writes for each kind of fit. */
class FitReportTest extends CommandFixture {
  private static final String LINE =
      rows("x,z,y", i -> i + "," + i * 7 % 5 + "," + (2 * i + i % 3));
  private static final String TWO =
      rows("x,z,y", i -> i + "," + i * 7 % 5 + "," + (i + 9 * (i % 3) > 23 ? "yes" : "no"));

  private static String rows(String header, IntFunction<String> row) {
    return IntStream.range(0, 30).mapToObj(row).collect(Collectors.joining("|", header + "|", ""));
  }

  private Path page() {
    return folder.resolve("report.html");
  }

  private String report(String data, String flags) throws IOException {
    run("--target y " + flags, "fit", file("data.csv", data), "--report", page()).succeeded();
    String html = Files.readString(page());
    assertThat(html).doesNotContain("NaN", "Infinity", "no values", "<script", "src=", "href=");
    return html;
  }

  private static List<String> headings(String html) {
    return Pattern.compile("<h[23]>(.*)</h")
        .matcher(html)
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  /** The model's ratio for a term is that of the odds which it predicts for two rows. */
  @ParameterizedTest
  @ValueSource(strings = {"", "--expand x*g", "--no-intercept"})
  void theModelsOwnRatioComesBeforeTheDebiasedOne(String flags) throws IOException {
    String data =
        rows(
            "x,g,y",
            120,
            i ->
                i % 5
                    + ","
                    + "pqr".charAt(i % 3)
                    + ","
                    + (7 * i % 11 < i % 5 * (2 - i % 3) + 3 * (i % 3) ? 1 : 0));
    String html = report(data, "--lambda 0.01 --intervals --model " + model() + " " + flags);
    double[] links = column(predict("x,g|0,p|1,p|0,r", ""), "link");
    assertThat(html.replaceAll("<[^>]*>", " "))
        .containsPattern("odds ratio\\s+debiased odds ratio");
    Map<String, Double> expected =
        flags.equals("--no-intercept")
            ? Map.of("x", links[1] - links[0], "g=r", links[2])
            : Map.of("x", links[1] - links[0], "g=r vs p", links[2] - links[0]);
    expected.forEach(
        (term, link) -> {
          Matcher cell =
              Pattern.compile(">" + term + "</div></td>\\s*<td[^>]*>([0-9.]+)<").matcher(html);
          assertThat(cell.find(html.indexOf("debiased odds ratio"))).as(term).isTrue();
          assertThat(Double.parseDouble(cell.group(1)) / Math.exp(link)).isBetween(0.99, 1.01);
        });
  }

  @Test
  void tunedFitShowsItsPathRiskAndChoice() throws IOException {
    String html = report(LINE, "");
    assertThat(headings(html))
        .containsExactly(
            "The fit",
            "Inputs by effect",
            "Coefficients",
            "Beside the baseline",
            "Calibration",
            "Residuals",
            "Forecast",
            "Coefficient path",
            "Estimated risk",
            "Spectrum of the data",
            "How it was solved");
    Run same = fit(LINE, "");
    assertThat(html)
        .contains(
            "λ = " + Numbers.rounded(same.number("lambda"), 3) + " (chosen)",
            "least risk, λ",
            "one standard error, λ",
            ">" + Numbers.rounded(same.coefficient("x"), 5) + "</td>");
  }

  @Test
  void oneLambdaHasNoPath() throws IOException {
    String html = report(D, "--lambda 0.5");
    assertThat(headings(html))
        .contains("Residuals", "Coefficients")
        .doesNotContain("Coefficient path", "Estimated risk");
    assertThat(html)
        .contains(">1.5</td>", "The intercept is 3.")
        .doesNotContain("standard error</th>");
    assertThat(report(D, "--penalty none")).contains("standard error</th>", ">0.70711</td>");
  }

  @Test
  void constantTargetHasNoPathToDraw() throws IOException {
    assertThat(report("x,y|1,5|2,5|3,5|4,5", "")).contains("0 along the whole path");
  }

  @Test
  void classifiersShowCalibrationOrMargins() throws IOException {
    assertThat(headings(report(TWO, "--lambda 0.1")))
        .contains("Odds ratios", "Confusion", "ROC, lift and calibration")
        .doesNotContain("Margins");
    assertThat(
            report(
                TWO,
                "--lambda 0.1 --loss hinge --test " + file("test.csv", "x,z,y|1,2,no|29,1,yes")))
        .contains("<h2>Margins", "the 2 test rows");
  }

  @Test
  void filtersShowTheirErrors() throws IOException {
    assertThat(headings(report(LINE, "--filter nu --kernel gaussian --max-iterations 50")))
        .containsExactly(
            "The fit",
            "Beside the baseline",
            "Calibration",
            "Residuals",
            "Error against iteration",
            "What the filter kept",
            "Spectrum of the data",
            "How it was solved");
    assertThat(report(LINE, "--filter nu --iterations 7")).contains("stopped at 7");
  }

  @Test
  void usersTextStaysTextInEveryClass() throws IOException {
    String html =
        report(
            rows(
                "<script>,</svg>&,y",
                i -> i + "," + i * 7 % 5 + ",<b>" + "abc".charAt((i + i % 4) / 11)),
            "--multiclass");
    assertThat(headings(html))
        .filteredOn(text -> text.startsWith("Class"))
        .containsExactly(
            "Class &#60;b&#62;a against the rest",
            "Class &#60;b&#62;b against the rest",
            "Class &#60;b&#62;c against the rest");
    assertThat(html)
        .contains("&#60;script&#62;</text>", "&#60;script&#62;</div>")
        .doesNotContain("<b>", "</svg>&");
  }

  @Test
  void pathIsCheckedBeforeTheDataAreRead() {
    Path data = file("data.csv", "x,y|oops");
    run("--target y", "fit", data, "--report", data).refused("replace the input");
    run("--target y", "fit", data, "--report", folder.resolve("no/r.html"))
        .refused("does not exist");
    run("--target y", "fit", data, "--report", model(), "--model", model())
        .refused("--model and --report");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void noFileAppearsIfTheReportFails() {
    fit(D, "--lambda 0.5 --report /dev/full").refused("Cannot write /dev/full");
    assertThat(model()).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"--lambda 0.1", "--filter nu --iterations 2"})
  void estimatorsErrorsNameTheUsersColumn(String flags) {
    fit("y,a,tiny|1,1,1e-70|2,5,3e-70|4,2,0", "--no-standardize " + flags)
        .refused("The column 'tiny' varies by about");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "real; --steps; Curves and levels",
        "real; --linear x --weights n --missing mean; Curves and levels",
        "classes; --pairs 1; Class c2",
        "times; --event n --positive 1; Survival"
      })
  void anAdditiveFitDrawsItsTerms(String kind, String flags, String heading) throws IOException {
    String html = report(RatingTableTest.data(kind, 400, 1), "--additive " + flags);
    assertThat(headings(html))
        .contains("Terms by importance", heading)
        .doesNotContain("Spectrum", "Coefficients");
    assertThat(html)
        .contains(
            "<b>weekday(day)</b>", "the largest are", "chose only the number of rounds of pairs")
        .doesNotContain("kernel", "--expand", "Not checked");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--steps", "--linear tiny,one,time"})
  void anAdditiveFitDrawsInputsOfAnyRange(String flags) throws IOException {
    String data =
        rows(
            "tiny,huge,one,time,y",
            90,
            i ->
                i % 17 * 1e-30
                    + ","
                    + -Math.pow(10, i % 40)
                    + ","
                    + (i % 4 == 0 ? "" : "7")
                    + ",2024-01-01T10:"
                    + (10 + i % 45)
                    + ","
                    + (i % 17 + i % 40 / 2 + (i % 4 == 0 ? 9 : 0) + i % 45 / 3));
    assertThat(report(data, "--additive --pairs 0 " + flags))
        .contains("<b>tiny</b>", "<b>huge</b>", "<b>one</b>", "Yes. The RMSE");
    assertThat(report("x,y|1,1|1,2|1,4|1,3|1,5|1,7", "--additive"))
        .contains("uses none of its inputs");
  }
}
