package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.app.FitResult;
import org.onsager.app.Onsager;
import org.onsager.app.data.ColumnReading;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.Scorer;

/**
 * Amounts, dates and codes as people write them, read alike by a fit, by predict and by the scorer.
 */
class PublishedFilesTest extends CommandFixture {
  private static final String OLS = "--penalty none";

  private double scored(String input, Object cell) throws IOException {
    return Scorer.load(model()).predict(Map.of(input, cell)).value();
  }

  /** The target is the number itself, so the fit is the identity. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "x,y|\"$84,835.00\",84835|-$5,-5|\"($1,200)\",-1200|$-,0|7,7 # $1,234 # 1234",
        "x,y|\"(1,200)\",-1200|350,350|\"2,500\",2500 # (3,000) # -3000",
        "x,y|\"$1,200\",1200|\"$2,500\",2500|$900,900 # $-1,100 # -1100",
        "x,y|12 €,12|-3 €,-3|1 000 €,1000 # 7 € # 7",
        "x;y|1.234,50 €;1234,5|2,25 €;2,25|1.000 €;1000 # 2.000 € # 2000",
        "x,y|8.90%,8.9|0,0|-1.5 %,-1.5 # 12.125% # 12.125",
        "x,y|R$ 5.5,5.5|R$ 6,6|R$ 9,9 # R$ 7 # 7",
        "x,y|\"1,247\",1247|\"1,000,000\",1e6|3,3 # 2,001 # 2001"
      })
  void amountsAreTheirNumbers(String data, String cell, double number) throws IOException {
    Run run = fit(data, OLS);
    assertThat(run.coefficient("x")).isCloseTo(1, CLOSE);
    assertThat(run.number("intercept")).isCloseTo(0, within(1e-6));
    assertThat(column(predict("x|\"" + cell + "\"", ""), "link")[0])
        .isCloseTo(number, within(1e-6));
    assertThat(scored("x", cell)).isCloseTo(number, within(1e-6));
    assertThat(scored("x", number)).isCloseTo(number, within(1e-6));
  }

  @Test
  void aTargetAndWeightsHaveUnitsToo() {
    String data = "x,w,y|0,$2,1.5%|1,$1,3.5%|2,$3,5.5%";
    assertThat(fit(data, OLS + " --weights w").coefficient("x")).isCloseTo(2, CLOSE);
    Run run =
        run(
            "",
            "evaluate",
            model(),
            file("test.csv", "x,w,y|3,$1,9.5%|0,$3,1.5%"),
            "--format",
            "json");
    assertThat(run.json().at("/metrics/mse").doubleValue()).isCloseTo(1, CLOSE);
  }

  @Test
  void anotherUnitOrADoubtfulMarkIsRefused() {
    fit("x,y|$1,1|$2,2|$4,4", OLS).succeeded();
    predict("x|3 €", "").refused("'3 €'", "unit");
    assertThatThrownBy(() -> scored("x", "3 €")).hasMessageContaining("3 €");
    fit("x,y|\"1,799 €\",1|\"1,829 €\",2", OLS).refused("--decimal");
    fit("x,y|1.799 €,1|1.829 €,2", OLS).refused("--decimal");
  }

  /** The target is the days since 1970. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "M/d/yyyy # 2024-01-02",
        "d/M/yyyy # 2024-01-02",
        "dd-MM-yyyy # 2024-01-02",
        "M/d/yy # 2014-06-01",
        "d/M/yy # 1999-10-01",
        "dd.MM.yy # 2024-01-02",
        "d-MMM-yy # 2024-01-02",
        "MMMM d, yyyy # 2024-01-02",
        "M/d/yyyy h:mm a # 2024-01-02",
        "dd/MM/yyyy HH:mm:ss # 2024-01-02"
      })
  void aLaterCellSettlesTheOrderOfADate(String pattern, LocalDate start) throws IOException {
    DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
    IntFunction<String> text = day -> format.format(start.plusDays(day).atStartOfDay());
    Run run =
        fit(
            rows(
                "day,y",
                60,
                i -> "\"" + text.apply(3 * i) + "\"," + start.plusDays(3L * i).toEpochDay()),
            OLS);
    assertThat(run.err()).isEmpty();
    assertThat(run.coefficient("day")).isCloseTo(1, CLOSE);
    assertThat(run.number("intercept")).isCloseTo(0, within(1e-4));
    double expected = (double) start.plusDays(1).toEpochDay();
    assertThat(column(predict("day|\"" + text.apply(1) + "\"|" + start.plusDays(1), ""), "link"))
        .containsExactly(new double[] {expected, expected}, within(1e-6));
    assertThat(scored("day", text.apply(1))).isCloseTo(expected, within(1e-6));
  }

  @Test
  void yearsOfTwoDigitsKeepTheirOrder() {
    IntFunction<LocalDate> born = i -> LocalDate.of(1935 + i, 3, 20);
    Run run =
        fit(
            rows(
                "born,y",
                70,
                i ->
                    "3/20/%02d,%d"
                        .formatted(born.apply(i).getYear() % 100, born.apply(i).toEpochDay())),
            OLS);
    assertThat(run.coefficient("born")).isCloseTo(1, CLOSE);
    assertThat(run.number("intercept")).isCloseTo(0, within(1e-4));
  }

  @Test
  void aPatternSettlesWhatNoCellDoes() {
    String data = "day,y|1/2/2024,0|1/3/2024,29|1/4/2024,60";
    fit(data, OLS).refused("'1/2/2024'", "--date-format M/d/yyyy or --date-format d/M/yyyy");
    assertThat(fit(data, OLS + " --date-format d/M/yyyy").coefficient("day")).isCloseTo(1, CLOSE);
    assertThat(column(predict("day|2/3/2024", ""), "link")[0]).isCloseTo(30, within(1e-6));
    assertThat(column(predict("day|2/3/2024", "--date-format M/d/yyyy"), "link")[0])
        .isCloseTo(2, within(1e-6));
    fit("day,y|13/2/2024,0|2/13/2024,1|1/4/2024,3", OLS).refused("row 2", "d/M/yyyy");
    Run packed =
        fit(
            "day,x,y|20240130,1,0|20240201,5,2|20240205,2,6|20240206,2,7",
            OLS + " --date-format yyyyMMdd");
    assertThat(packed.coefficient("day")).isCloseTo(1, CLOSE);
    assertThat(fit(D, OLS + " --date-format d/M/yyyy").err()).contains("No input has dates");
    fit(D, "--date-format b").refused("date format 'b'");
  }

  @Test
  void partsOfADateFollowItsOwnClock() throws IOException {
    String data = rows("t,y", 8, i -> "2024-01-0" + (1 + i % 2) + "T00:30+09:00," + 4 * (i % 2));
    assertThat(
            fit(data, OLS + " --loss squared --ignore t --expand weekday(t)")
                .coefficient("weekday(t)=Tue"))
        .isCloseTo(4, CLOSE);
    assertThat(column(predict("t|2024-01-02T23:30-08:00", "--unseen error"), "link")[0])
        .isCloseTo(4, CLOSE);
    assertThat(scored("t", OffsetDateTime.parse("2024-01-01T23:30-08:00"))).isCloseTo(0, CLOSE);
  }

  @Test
  void leadingZerosMakeCodes() {
    String data = "zip,y|10001,5|02134,1|10001,7|02134,3|00501,9";
    assertThat(fit(data, OLS).json().get("coefficients").propertyNames())
        .containsExactly("zip=02134", "zip=10001");
    assertThat(column(predict("zip|2134|02134", ""), "link"))
        .containsExactly(new double[] {2, 2}, CLOSE);
    assertThat(fit(data, OLS + " --numeric zip").json().get("coefficients")).hasSize(1);
    assertThat(fit("x,y|01,1|1.5,1.5|02,2", OLS).coefficient("x")).isCloseTo(1, CLOSE);
    String numbered = rows("id,x,y", 60, i -> "%04d,%d,%d".formatted(i, i % 7, i));
    assertThat(fit(numbered, OLS).json().get("coefficients").propertyNames()).containsExactly("x");
    assertThat(fit(numbered, OLS + " --numeric id").coefficient("id")).isCloseTo(1, CLOSE);
  }

  @Test
  void aNameUsedTwiceGetsASuffixAndACopyOfTheTargetIsNoInput() {
    Run run = fit("x,x,y,y|0,0,0,0|1,0,2,2|0,1,3,3|1,1,5,5", OLS);
    assertThat(run.err()).hasLineCount(1).contains("'x.1'");
    assertThat(run.json().get("coefficients").propertyNames()).containsExactly("x", "x.1");
    assertThat(column(predict("x,x|1,10", ""), "link")[0]).isCloseTo(32, CLOSE);
  }

  @Test
  void theResultSaysHowEachColumnWasRead() {
    Path data =
        file(
            "data.csv",
            rows(
                "id,pay,day,g,none,y",
                20,
                i ->
                    i
                        + ",$"
                        + i * i
                        + ",1/"
                        + (i + 1)
                        + "/24,"
                        + (i == 3 ? "" : "g" + i % 2)
                        + ",,"
                        + i % 13));
    FitResult result =
        Onsager.create().fit(data).target("y").penalty(Spec.of("ridge")).lambda(1).run();
    assertThat(result.notices()).isEmpty();
    assertThat(result.columns())
        .containsExactly(
            new ColumnReading("id", ColumnReading.Kind.IDENTIFIER, "", 0),
            new ColumnReading("pay", ColumnReading.Kind.AMOUNT, "$", 0),
            new ColumnReading("day", ColumnReading.Kind.DATE, "M/d/yy", 0),
            new ColumnReading("g", ColumnReading.Kind.CATEGORY, "2 levels", 1),
            new ColumnReading("none", ColumnReading.Kind.EMPTY, "", 0));
    assertThat(fit(data, "--target y " + OLS).number("rows")).isEqualTo(19);
  }

  @Test
  void numbersFarOutsideTheTrainingRangeGetOneNotice() {
    fit(rows("minutes,x,y", 30, i -> (5.37 + i * 7 % 30) + "," + i % 4 + "," + i % 9), OLS)
        .succeeded();
    assertThat(predict("minutes,x|50,4|0,0", "").err()).isEmpty();
    assertThat(predict("minutes,x|600,1|1200,1|20,-9", "").err())
        .hasLineCount(1)
        .contains("2 in 'minutes'", "1 in 'x'");
    assertThat(model()).content().doesNotContain("5.37");
  }

  @Test
  void aRepeatedNegativeCodeAmongPositiveValuesIsNamed() {
    assertThat(fit(rows("x,y", 60, i -> (i % 9 == 0 ? -200 : 25 * i) + "," + i % 13), OLS).err())
        .contains("'x' has -200", "--na -200");
  }
}
