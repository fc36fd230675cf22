package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ExpansionsTest extends CommandFixture {
  private static final Path REFERENCE =
      Path.of(System.getProperty("onsager.root"), "reference/expansions");
  private static final Path TRAIN = REFERENCE.resolve("train.csv");
  private static final Path NEW = REFERENCE.resolve("new.csv");

  private Run expand(Path data, String terms, String flags) {
    return run(flags, "fit", data, "--expand", terms, "--model", model(), "--format", "json");
  }

  private Run expand(String data, String terms, String flags) {
    return expand(file("data.csv", data), terms, "--target y " + flags);
  }

  private double[] links(Path rows) {
    return column(Run.of("predict", model(), rows, "--format", "json"), "link");
  }

  static Stream<String> casesOfR() throws IOException {
    return Files.readAllLines(REFERENCE.resolve("lm.csv")).stream().skip(1);
  }

  @ParameterizedTest
  @MethodSource("casesOfR")
  void predictsAsRDoesWithAsManyColumns(String line) {
    String[] cells = line.split(";", -1);
    Run run = expand(TRAIN, cells[0], "--target y --penalty none " + cells[1]);
    assertThat(run.json().get("coefficients")).hasSize(Integer.parseInt(cells[2]));
    assertThat(run.err()).doesNotContain("collinear", "constant");
    double[] expected =
        Arrays.stream(cells[3].split(" ")).mapToDouble(Double::parseDouble).toArray();
    double[] links = links(NEW);
    assertThat(links).hasSameSizeAs(expected);
    for (int i = 0; i < links.length; i++) {
      assertThat(links[i] / expected[i]).isCloseTo(1, within(1e-7));
    }
  }

  @Test
  void coefficientsAndErrorsAreThoseOfR() {
    Run run =
        expand(TRAIN, "region*open, poly(temp,3)", "--target y --penalty none --ignore w,base");
    JsonNode errors = run.json().get("standardErrors");
    assertThat(run.coefficient("region=west*open")).isCloseTo(-1.63949240326, CLOSE);
    assertThat(errors.findValue("region=west*open").doubleValue()).isCloseTo(1.02875510453, CLOSE);
    double root = Math.sqrt(240);
    assertThat(root * run.coefficient("poly(temp,3)[3]")).isCloseTo(13.3572341087, CLOSE);
    assertThat(root * errors.findValue("poly(temp,3)[3]").doubleValue())
        .isCloseTo(3.14846868048, CLOSE);
  }

  @Test
  void filipHasItsCertifiedResiduals() {
    Path data = shared("nist/filip.csv");
    Run run = expand(data, "poly(x,10)", "--target y --penalty none");
    assertThat(run.err()).isEmpty();
    assertThat(2 * 82 * run.number("objective") / 0.795851382172941e-3).isCloseTo(1, within(1e-10));
    // The certified constant is the curve at 0, far outside the data.
    assertThat(links(file("zero.csv", "x|0"))[0] / -1467.48961422980).isCloseTo(1, within(1e-10));
  }

  private static Path shared(String name) {
    Path file = Path.of(System.getProperty("onsager.data"), name);
    assumeTrue(
        Files.exists(file) || Boolean.getBoolean("onsager.data.required"), file + " is absent");
    return file;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--lambda 0.05",
        "--folds 3 --lambda 0.01,0.1 --penalty ridge",
        "--filter tikhonov --lambda 0.1",
        "--filter nu --kernel gaussian --iterations 5"
      })
  void fittingTestingAndScoringEncodeAlike(String flags) throws IOException {
    Run run =
        expand(
            TRAIN,
            "spline(temp,3)*region, month(when)*size, log(price)",
            "--target y --ignore w,base,price --test " + TRAIN + " " + flags);
    double[] links = links(TRAIN);
    List<String> lines = Files.readAllLines(TRAIN);
    double squares = 0;
    for (int i = 0; i < links.length; i++) {
      String line = lines.get(i + 1);
      squares +=
          Math.pow(links[i] - Double.parseDouble(line.substring(line.lastIndexOf(',') + 1)), 2);
    }
    assertThat(run.number("testError"))
        .isCloseTo(squares / links.length, within(1e-10))
        .isLessThan(20);
  }

  @Test
  void aPenalisedProductIsTheOneMadeByHand() {
    IntFunction<String> row =
        i -> "abc".charAt(i % 3) + "," + i % 7 + "," + (i % 3 * (i % 7) + i % 5);
    Run expanded = expand(rows("g,x,y", 40, row), "g*x", "--lambda 0.05");
    Run byHand =
        fit(
            rows(
                "g,x,y,g=a*x,g=b*x,g=c*x",
                40,
                i ->
                    row.apply(i)
                        + IntStream.range(0, 3)
                            .mapToObj(k -> "," + (i % 3 == k ? i % 7 : 0))
                            .collect(Collectors.joining())),
            "--lambda 0.05");
    assertThat(expanded.json().get("coefficients").propertyNames())
        .containsExactlyElementsOf(byHand.json().get("coefficients").propertyNames());
    assertThat(expanded.number("objective")).isCloseTo(byHand.number("objective"), within(1e-10));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--counts n", "--weights n"})
  void countedRowsPlaceTheKnotsAsRepeatedOnesDo(String flag) {
    IntFunction<String> row = i -> i * i / 10.0 + "," + (7 * i % 11) + "," + i % 4;
    String repeated =
        "x,y,n"
            + IntStream.range(0, 20)
                .mapToObj(i -> ("|" + row.apply(i)).repeat(i % 4))
                .collect(Collectors.joining());
    String terms = "spline(x,3), poly(x,2)";
    double expected =
        expand(repeated, terms, "--ignore n --lambda 0.01 --penalty ridge").number("objective");
    assertThat(
            expand(rows("x,y,n", 20, row), terms, flag + " --lambda 0.01 --penalty ridge")
                .number("objective"))
        .isCloseTo(expected, within(1e-10));
  }

  @Test
  void aFreeTermFreesItsPartsAndHasReferences() {
    String terms = "spline(temp,3)*region";
    String flags = "--target y --ignore w,base ";
    Run free =
        expand(TRAIN, terms + ", log(price)", flags + "--lambda 1000 --unpenalized " + terms);
    assertThat(free.err()).doesNotContain("collinear");
    assertThat(free.coefficient("log(price)")).isZero();
    double[] links = links(NEW);
    expand(TRAIN, terms, flags + "--ignore when,price,open,size --penalty none").succeeded();
    assertThat(links).containsExactly(links(NEW), within(1e-6));

    Run line = expand(TRAIN, "spline(temp,3)", flags + "--lambda 1000 --unpenalized temp");
    assertThat(line.coefficient("temp")).isNotZero();
    assertThat(line.number("nonzeros")).isEqualTo(1);
  }

  @Test
  void eachClassOfSeveralHasTheTerms() {
    String data = rows("x,y", 60, i -> i + "," + (i < 20 ? "low" : i < 40 ? "middle" : "high"));
    Path report = folder.resolve("report.html");
    expand(data, "poly(x,2)", "--multiclass --lambda 0.001 --report " + report).succeeded();
    assertThat(predict("x|5|30|55", "").json().findValuesAsString("prediction"))
        .containsExactly("low", "middle", "high");
    assertThat(report).content().containsPattern("(?s)(<h3>Fitted curves.*){3}");
  }

  @Test
  void aMissingNumberIsItsMeanAndAMissingLevelTheShares() {
    String data =
        rows(
            "x,g,y",
            41,
            i -> i == 40 ? ",,3" : (1 + i % 5) + "," + (i < 10 ? "a" : "b") + "," + (7 * i % 11));
    expand(data, "log(x)*g", "--missing mean --penalty none").succeeded();
    double[] links = column(predict("x,g|3,a|3,b|NA,a|3,NA|3,c", "--unseen mean"), "link");
    assertThat(links[2]).isCloseTo(links[0], CLOSE);
    assertThat(links[3]).isEqualTo(links[4]).isCloseTo(0.25 * links[0] + 0.75 * links[1], CLOSE);

    assertThat(
            expand(data, "log(x)*g", "--missing level --ignore x --lambda 0.1")
                .json()
                .get("coefficients")
                .propertyNames())
        .contains("x=(missing)", "log(x)*g=(missing)")
        .doesNotContain("x");
    assertThat(column(predict("x,g|NA,NA", ""), "link")).hasSize(1);
  }

  @Test
  void newRowsThatATermCannotTakeAreNamed() {
    String data =
        rows(
            "day,x,y",
            20,
            i -> "2024-0" + (1 + i % 2) + "-" + (1 + i) + "," + (1 + i % 3) + "," + i % 7);
    expand(data, "month(day), log(x)", "--ignore day --penalty none").succeeded();
    predict("day,x|2024-01-05,1|2024-01-05,0", "")
        .refused("row 2", "column 'x'", "'log(x)' needs values > 0");
    predict("day,x|2024-03-05,1", "--unseen error")
        .refused("row 1", "'month(day)' is Mar", "Jan, Feb", "--unseen mean");
    Run run = predict("day,x|2025-01-05,1|2025-02-05,1|2025-03-05,1", "--unseen mean");
    double[] links = column(run, "link");
    assertThat(links[2]).isCloseTo((links[0] + links[1]) / 2, CLOSE);
    assertThat(run.err()).contains("1 in 'month(day)'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      value = {
        "x*g, spline(tmp,4) # term 'spline(tmp,4)' of --expand # Did you mean 'temp'",
        "x*g, splin(x,2)*g, x*temp # term 'splin(x,2)*g' of # Did you mean 'spline'",
        "spline(x,4 # at character 11 # expected ')' after 'spline(x,4'",
        "x**g # at character 3 # found '*'",
        "x*g, # at character 5 # found the end",
        "log(x)g # at character 7 # expected '*' or ','",
        "`x*g # expected a closing ` # --expand",
        "x:g # term 'x:g' # a*b for a product",
        "log(x) # row 1 (line 2) # 'x' is 0. In all, 4 rows",
        "spline(x,3) # needs 4 distinct values # Lower the df to 2",
        "poly(x,0) # term 'poly(x,0)' # 'degree' must be a whole number",
        "poly(x,2,3) # term 'poly(x,2,3)' # only: degree",
        "poly(x,degre=2) # term # Did you mean 'degree'",
        "x*y # term 'x*y' # 'y' is the column of --target",
        "spline(g,2) # term # 'g' is a category",
        "log(poly(temp,2)) # term # 'poly(temp,2)' is a whole basis",
        "month(x) # needs dates # 'x' holds numbers",
        "hour(day) # term # is 0 in every training row",
        "log(x*temp) # term 'log(x*temp)' # no product",
        "x*x # factor twice # poly",
        "x # term 'x' # an input already"
      })
  void aBadTermIsPointedAt(String terms, String where, String what) {
    String data =
        rows(
            "x,temp,g,day,y",
            12,
            i ->
                i % 3
                    + ","
                    + (i + 0.5)
                    + ","
                    + "ab".charAt(i % 2)
                    + ",2024-01-"
                    + (1 + i)
                    + ","
                    + i % 5);
    expand(data, terms, "").refused(where, what);
  }

  @Test
  void namesMayHaveSpacesAndSymbols() {
    String data =
        rows("unit price,\"a*b, (c)\",y", 12, i -> (1 + i) + "," + i * i % 7 + "," + i % 5);
    for (String terms :
        List.of("log( Unit Price ) * `a*b, (c)`", "log(\"unit price\")*\"a*b, (c)\"")) {
      assertThat(expand(data, terms, "--lambda 0.1").json().get("coefficients").propertyNames())
          .containsExactly("unit price", "a*b, (c)", "log(unit price)", "log(unit price)*a*b, (c)");
      assertThat(links(folder.resolve("data.csv"))).hasSize(12);
    }
    expand(data, "\"unit price\"*\"a*b, (c)\"", "--lambda 0.1").succeeded();
  }

  @Test
  void warnsOfHoursThatAreANumber() {
    String data = rows("hour,open,y", 96, i -> i % 24 + "," + i / 48 + "," + i % 13);
    assertThat(expand(data, "hour*open", "--lambda 0.1").err())
        .contains("24 values", "--categorical");
    Run levels = expand(data, "hour*open", "--lambda 0.1 --categorical hour");
    assertThat(levels.json().get("coefficients")).hasSize(24 + 1 + 24);
    assertThat(levels.err()).isEmpty();
  }

  @Test
  void tooManyColumnsAreCounted() {
    String data =
        rows(
            "a,b,c,y",
            4000,
            i -> "a" + i % 2000 + ",b" + i / 2 + ",c" + 7 * i % 1000 + "," + i % 13);
    expand(data, "a*b*c", "")
        .refused("4,008,000,000 columns", "4,000,000,000 of them for 'a*b*c'", "GB");
  }

  @Test
  void libsvmIsRefused() {
    expand(file("rows.libsvm", "1 1:2 2:1|2 1:3|5 2:4"), "1*2", "").refused("LIBSVM", "--expand");
  }

  @Test
  void theReportDrawsEachExpandedInput() {
    Path report = folder.resolve("report.html");
    String data =
        rows(
            "x,<b>,day,y",
            60,
            i -> i % 17 + "," + "ab".charAt(i % 2) + ",2024-01-" + (1 + i % 28) + "," + i % 13);
    expand(data, "spline(x,3)*<b>, weekday(day)", "--lambda 0.01 --report " + report).succeeded();
    assertThat(report)
        .content()
        .contains("Fitted curves", "x by &#60;b&#62;", "&#60;b&#62; = a", ">weekday(day)<", ">Sun<")
        .doesNotContain("<b>");
  }
}
