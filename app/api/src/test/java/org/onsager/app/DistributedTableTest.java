package org.onsager.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.app.data.ColumnReading;
import org.onsager.core.InvalidInputException;
import org.onsager.core.plugin.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A table that is read in parts, beside the same file on one machine. */
final class DistributedTableTest {
  private static final Onsager ONSAGER = Onsager.create();
  private static final int ROWS = 120;

  @TempDir Path folder;

  /** Settings are key=value, with spaces between them and ; between words. */
  private static FitResult fit(Fitting fitting, String settings) {
    fitting.target("y");
    if (!settings.contains("additive")) {
      fitting.penalty(Spec.of("ridge")).lambda(0.05).set("tolerance", "1e-11");
    }
    for (String setting : settings.isBlank() ? new String[0] : settings.strip().split(" +", -1)) {
      String[] pair = setting.split("=", 2);
      fitting.set(pair[0], pair[1].split(";", -1));
    }
    return fitting.run();
  }

  private Path file(List<String> lines) throws IOException {
    return Files.write(folder.resolve("table.csv"), lines);
  }

  private static List<String> lines(String header, int rows, IntFunction<String> row) {
    return Stream.concat(header.lines(), IntStream.range(0, rows).mapToObj(row)).toList();
  }

  private static JsonNode json(FitResult result) {
    return JsonMapper.shared().readTree(result.model().toJson());
  }

  private static void assertAlike(JsonNode actual, JsonNode expected, double tolerance) {
    assertThat(
            actual.equals(
                (one, other) ->
                    one.isNumber() && other.isNumber()
                        ? Math.abs(one.doubleValue() - other.doubleValue())
                                <= tolerance * (1 + Math.abs(other.doubleValue()))
                            ? 0
                            : 1
                        : one.equals(other) ? 0 : 1,
                expected))
        .as("%s%nshould be%n%s", actual, expected)
        .isTrue();
  }

  /** Whole, and in parts so short that each shows little of a column. */
  private FitResult assertSameModel(List<String> lines, String settings) throws IOException {
    Path file = file(lines);
    FitResult local = fit(ONSAGER.fit(file), settings);
    for (int size : new int[] {lines.size(), 7}) {
      FitResult parted = fit(ONSAGER.fit(new TableInParts(file.toString(), lines, size)), settings);
      assertThat(parted.columns()).isEqualTo(local.columns());
      assertAlike(json(parted).get("schema"), json(local).get("schema"), 1e-10);
      assertAlike(json(parted).get("predictor"), json(local).get("predictor"), 1e-7);
      assertThat(parted.model().provenance().data().rows())
          .isEqualTo(local.model().provenance().data().rows());
      assertThat(local.notices()).containsAll(parted.notices());
    }
    return local;
  }

  /** What only a late row shows holds for all. The pattern takes i mod 12 + 1, i mod 5 and i. */
  private static List<String> column(String name, String usual, String late) {
    SplittableRandom random = new SplittableRandom(1);
    return lines(
        name + ",z,y",
        ROWS,
        i -> {
          double z = random.nextGaussian();
          String cell = i == 101 ? late : String.format(Locale.ROOT, usual, i % 12 + 1, i % 5, i);
          return '"' + cell + "\"," + z + "," + (z + i % 5 + random.nextGaussian());
        });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          x | %d.5 | NA | NUMBER | ``
          x | %d.5 | `` | NUMBER | missing=mean
          x | %d.5 | ? | NUMBER | missing=drop
          x | %d.5 | -999 | NUMBER | na=-999
          x | %d | $1,200.50 | AMOUNT | ``
          x | %d.5%% | 0 | AMOUNT | ``
          x | %d00 | (3) | AMOUNT | ``
          x | 1%2$d | 07 | CATEGORY | ``
          x | 0%2$d | 1.5 | NUMBER | ``
          x | 0%2$d | -1 | NUMBER | ``
          x | 0%2$d | 9 | NUMBER | numeric=x
          x | %2$d | 1.0 | CATEGORY | categorical=x unpenalized=x
          x | w%2$d | rare | CATEGORY | ``
          x | w%2$d | `` | CATEGORY | ``
          x | w%2$d | `` | CATEGORY | missing=mean
          x | w%2$d | NA | CATEGORY | na=
          x | TRUE | True | CATEGORY | ``
          x | %d/3/202%d | 13/3/2020 | DATE | ``
          x | %d/3/202%d | 3/13/2020 | DATE | ``
          x | %d/3/202%d | 2020-01-31 | DATE | date-format=d/M/yyyy
          x | %d/13/1%d | 1/13/68 | DATE | ``
          x | 2024%02d1%d | `` | DATE | date-format=yyyyMMdd
          x | 201%2$d-%1$02d | `` | DATE | expand=month(x)
          x | u%3$d | `` | IDENTIFIER | missing=drop
          x | u%3$d | 123 | IDENTIFIER | ``
          x | 0%3$d | 999 | IDENTIFIER | ``
          id | %3$d | 999 | IDENTIFIER | ``
          id | %3$d | 3 | NUMBER | ``
          id | %3$d | 0.5 | NUMBER | ``
          x | `` | NA | EMPTY | missing=drop
          x | `` | 4 | NUMBER | ``
          """)
  void aLateCellSettlesItsColumn(
      String name, String usual, String late, ColumnReading.Kind kind, String settings)
      throws IOException {
    assertThat(assertSameModel(column(name, usual, late), settings).columns().get(0).kind())
        .isEqualTo(kind);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          %d.5 | none | ``
          %d.5 | `` | missing=error
          %d.5%% | 0.05 | ``
          $%d | 3 € | ``
          w%d | 3 | ``
          w%d | W1 | ``
          %d/3/202%d | 1/3/2020 | ``
          %d/13/202%d | 13/1/2020 | ``
          2024-%02d-01 | 7 | ``
          u%3$d | u | expand=x*z
          """)
  void aFaultIsThatOfOneMachine(String usual, String late, String settings) throws IOException {
    List<String> lines = column("x", usual, late);
    Path file = file(lines);
    Throwable local = catchThrowable(() -> fit(ONSAGER.fit(file), settings));
    assertThat(local).isInstanceOf(InvalidInputException.class);
    assertThatThrownBy(
            () -> fit(ONSAGER.fit(new TableInParts(file.toString(), lines, 1000)), settings))
        .hasMessage(local.getMessage());
    // Each part counts its own rows.
    String place = "(?i)row \\d+( \\(line \\d+\\))?";
    assertThat(
            catchThrowable(
                    () -> fit(ONSAGER.fit(new TableInParts(file.toString(), lines, 7)), settings))
                .getMessage()
                .replaceAll(place, ""))
        .isEqualTo(local.getMessage().replaceAll(place, ""));
  }

  private static List<String> sales() {
    SplittableRandom random = new SplittableRandom(2);
    return lines(
        "Sales of 2024\n;when;town;price;price;w;hours;fold;y;y;won",
        ROWS,
        i ->
            String.format(
                Locale.GERMAN,
                "%d;%sT%02d:30+02:00;%s;%s;%.2f;%s;%d;f%d;%10$d;%10$d;%11$s",
                i,
                LocalDate.of(2024, 1, 1).plusDays(3L * i),
                i % 3,
                i == 4
                    ? "Weightless"
                    : i == 9 ? "Dropped" : i % 17 == 0 ? "" : "T" + random.nextInt(3),
                i % 9 == 0 ? "NA" : String.format(Locale.GERMAN, "%.2f €", random.nextDouble(1, 9)),
                random.nextDouble(0.5, 2),
                i == 4 ? "0" : i == 5 ? "" : 1 + i % 3,
                1 + i % 4,
                i % 3,
                random.nextInt(6),
                i == 9 ? "" : random.nextBoolean() ? "Yes" : "no"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "weights=w missing=drop lambda=0",
        "additive=true",
        "additive=true loss=poisson exposure=hours weights=w missing=mean monotone=price=up",
        "additive=true target=won offset=price.1 steps=true linear=hours pairs=1 seed=3",
        "loss=poisson exposure=hours weights=w",
        "target=won positive=no offset=price.1 missing=mean",
        "weights=w expand=spline(price,3)*town,hour(when),poly(log(hours),2) unpenalized=town",
        "weights=price.1 ignore=when;town expand=spline(hours,2),spline(yearday(when),3),town*price"
      })
  void rolesAndTermsAreThoseOfOneMachine(String settings) throws IOException {
    assertSameModel(sales(), settings);
  }

  @Test
  void aFileWithoutAHeader() throws IOException {
    assertSameModel(column("x", "w%2$d", "").subList(1, ROWS), "no-header=true target=3");
  }

  /** No number is missing, since one machine would learn its mean anew in each fold. */
  @Test
  void theSameFoldsChooseTheSameLambda() throws IOException {
    String settings = "lambda=1e-3..10/9log fold-column=fold ignore=price;w";
    Path file = file(sales());
    FitResult local = assertSameModel(sales(), settings);
    assertThat(
            fit(ONSAGER.fit(new TableInParts(file.toString(), sales(), 7)), settings)
                .risk()
                .orElseThrow()
                .risk()
                .value())
        .isCloseTo(local.risk().orElseThrow().risk().value(), within(1e-9));
  }

  /** Too many rows to gather, with a date on its own clock, and gaps in a number and a category. */
  @Test
  @Tag("slow")
  void aLargeAdditiveFitIsAsGoodAsThatOfOneMachine() throws IOException {
    SplittableRandom random = new SplittableRandom(4);
    List<String> lines =
        lines(
            "when,x,town,y",
            101_000,
            i -> {
              int hour = random.nextInt(24);
              double x = i % 10 == 0 ? Double.NaN : random.nextInt(-200, 200) / 100.0;
              double y = (hour == 8 ? 1 : 0) + (Double.isNaN(x) ? 3 : x * x) + (i % 7 == 0 ? 1 : 0);
              return LocalDateTime.of(2024, 1, 1 + i % 9, hour, 0)
                  + "+05:00,"
                  + (Double.isNaN(x) ? "" : x)
                  + (i % 7 == 0 ? ",," : ",T" + i % 3 + ",")
                  + (float) (y + random.nextGaussian());
            });
    Path file = file(lines);
    FitResult parted =
        fit(ONSAGER.fit(new TableInParts(file.toString(), lines, 60_000)), "additive=true pairs=0");
    FitResult local = fit(ONSAGER.fit(file), "additive=true pairs=0");
    assertAlike(json(parted).get("schema"), json(local).get("schema"), 1e-10);
    for (int term = 0; term < 3; term++) {
      for (String key : List.of("/mean", "/importance")) {
        String place = "/predictor/terms/" + term + key;
        assertAlike(json(parted).requiredAt(place), json(local).at(place), 1e-3);
      }
    }
    assertThat(parted.risk().orElseThrow().risk().value())
        .isCloseTo(local.risk().orElseThrow().risk().value(), within(2e-3));
    assertThat(parted.summary()).contains("hour(when)", "101,000");
    assertThat(parted.report().html()).contains("hour(when)");
  }

  /** One row lies in an hour of its own, which a sketch of the times would miss. */
  @Test
  @Tag("slow")
  void manyValuesAreSummarisedInBoundedSpace() throws IOException {
    SplittableRandom random = new SplittableRandom(3);
    int rows = 70_000;
    List<String> lines =
        lines(
            "mail,when,x,y",
            rows,
            i -> {
              double x = Math.exp(random.nextGaussian());
              LocalDateTime when =
                  LocalDateTime.of(2024, 1, 1, i == 12_345 ? 23 : i % 2, 0)
                      .plusDays(i / 1000)
                      .plusSeconds(i % 1000);
              return "u"
                  + i
                  + ","
                  + when
                  + ","
                  + x
                  + ","
                  + (Math.log(x) + i % 2 + random.nextGaussian());
            });
    Path file = file(lines);
    String settings = "expand=hour(when),spline(x,4)";
    TableInParts table = new TableInParts(file.toString(), lines, 60_000);
    FitResult parted = fit(ONSAGER.fit(table), settings);
    FitResult local = fit(ONSAGER.fit(file), settings);

    assertThat(parted.columns()).isEqualTo(local.columns());
    assertThat(parted.model().columns()).isEqualTo(local.model().columns());
    assertAlike(json(parted).at("/schema/columns"), json(local).at("/schema/columns"), 1e-10);
    // A knot may be off by a thousandth of the rows, where the density is at least 0.16.
    assertAlike(json(parted).at("/schema/terms"), json(local).at("/schema/terms"), 2e-3);
    assertThat(parted.objective()).isCloseTo(local.objective(), within(1e-4));

    TableInParts plain = new TableInParts(file.toString(), lines, 20_000);
    fit(ONSAGER.fit(plain), "ignore=when");
    assertThat(plain.largestResult())
        .as("less than the identifiers' own text")
        .isLessThan(6 * rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          target=town | more than two classes
          target=town loss=squared | holds words
          loss=logistic | exactly two classes
          loss=gamma | must be more than zero
          fold-column=town folds=2 | there are 5
          loss=negative-binomial | Give it a number
          additive=true loss=huber:delta=auto | Give it a number
          additive=true folds=3 | does not take folds(...) with additive
          additive=true fold-column=fold | does not take foldColumn(...) with additive
          additive=true target=won metric=auc | auc
          additive=true expand=log(hours) | cannot be combined
          additive=true loss=absolute | smooth loss
          encoding=UTF-16 | cannot be cut
          expand=log(w) | Correct such rows
          """)
  void whatItCannotDoIsRefused(String settings, String cause) {
    assertThatThrownBy(() -> fit(ONSAGER.fit(new TableInParts("sales", sales(), 7)), settings))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({
    "w%d, 5000, has 5000",
    "w%d, 9000, more than 8000 different",
    "0%d, 9000, numeric(...)"
  })
  void tooManyLevelsAreRefusedByName(String pattern, int levels, String cause) {
    List<String> lines = lines("x,y", 3 * levels, i -> pattern.formatted(i % levels) + "," + i % 7);
    assertThatThrownBy(() -> fit(ONSAGER.fit(new TableInParts("wide", lines, 4000)), ""))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(cause);
  }
}
