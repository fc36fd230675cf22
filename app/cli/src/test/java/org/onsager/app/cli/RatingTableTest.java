package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.TextStyle;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.app.FitResult;
import org.onsager.app.Fitting;
import org.onsager.app.Model;
import org.onsager.app.Onsager;
import org.onsager.app.result.Rating;
import org.onsager.core.linear.DenseMatrix;
import tools.jackson.databind.JsonNode;

/** show --table, held to predict by a reader who has nothing but the table and the manual. */
class RatingTableTest extends CommandFixture {
  private static final String MISSING = "(missing)";

  static String data(String kind, int count, long seed) {
    return AdditiveFitsTest.table(
            count,
            seed,
            (link, random) -> {
              double noisy = link + 0.3 * random.nextGaussian();
              return switch (kind) {
                case "classes" -> "c" + Math.max(0, Math.min(2, Math.round(noisy)));
                case "counts" -> Math.round(Math.exp(noisy));
                case "times" -> -Math.log(random.nextDouble()) / Math.exp(link);
                default -> noisy;
              };
            })
        // Some dates are missing.
        .replaceAll("2024-0\\d-13", "");
  }

  private List<JsonNode> table() {
    return run("--table --format json", "show", model()).json().valueStream().toList();
  }

  /** The cell that an input, or a function of one, has in a row; a date is its day since 1970. */
  private static String cell(String input, Map<String, String> row) {
    String[] call = input.split("[(),]", -1);
    String text = row.get(call[call.length == 1 ? 0 : 1]);
    if (text.isEmpty()) {
      return MISSING;
    }
    return switch (call[0]) {
      case "log" -> "" + Math.log(number(text));
      case "hour" -> "0";
      case "weekday" ->
          LocalDate.parse(text).getDayOfWeek().getDisplayName(TextStyle.SHORT, Locale.US);
      default -> text;
    };
  }

  private static double number(String text) {
    return text.matches("\\d{4}-.*")
        ? (double) Instant.parse(text + (text.contains("T") ? "Z" : "T00:00:00Z")).toEpochMilli()
            / 86_400_000
        : Double.parseDouble(text.replace("inf", "Infinity"));
  }

  /** How much of each place along one input a cell takes. */
  private static Map<String, Double> weights(List<String> places, String cell) {
    if (places.contains(cell)) {
      return Map.of(cell, 1.0);
    }
    double x = number(cell);
    for (String place : places) {
      if (place.equals("per unit") || place.equals("per day since 1970")) {
        return Map.of(place, x);
      }
      String[] ends = place.substring(1).replace(")", "").split(", ", -1);
      if (ends.length == 2 && number(ends[0]) <= x && x < number(ends[1])) {
        return Map.of(place, 1.0);
      }
    }
    List<String> knots = places.stream().filter(place -> place.matches("-?\\d.*")).toList();
    int above = (int) knots.stream().filter(knot -> number(knot) <= x).count();
    if (above == 0 || above == knots.size()) {
      String end = knots.get(Math.max(0, above - 1));
      return Map.of(end, 1.0, "per unit beyond", x - number(end));
    }
    double low = number(knots.get(above - 1));
    double share = (x - low) / (number(knots.get(above)) - low);
    return Map.of(knots.get(above - 1), 1 - share, knots.get(above), share);
  }

  private static double link(List<JsonNode> table, Map<String, String> row) {
    double link = 0;
    for (List<JsonNode> term :
        table.stream()
            .collect(Collectors.groupingBy(each -> each.get("term").asString()))
            .values()) {
      String[] inputs = term.get(0).get("term").asString().split("\\*", -1);
      double[] parts =
          term.stream().mapToDouble(each -> each.get("effect").doubleValue()).toArray();
      for (int a = 0; a < inputs.length && !inputs[0].equals("(intercept)"); a++) {
        int axis = a;
        List<String> places =
            term.stream()
                .map(each -> each.get("at").asString())
                .map(at -> inputs.length == 1 ? at : at.split("(^|, )[a-z()]+=", -1)[axis + 1])
                .toList();
        Map<String, Double> weights =
            weights(places.stream().distinct().toList(), cell(inputs[a], row));
        Arrays.setAll(parts, k -> parts[k] * weights.getOrDefault(places.get(k), 0.0));
      }
      link += Arrays.stream(parts).sum();
    }
    return link;
  }

  private void assertRebuilt(String rows, double tolerance) {
    List<JsonNode> table = table();
    JsonNode predicted = predict(rows, "").json();
    String[] lines = rows.split("\\|", -1);
    for (int i = 1; i < lines.length; i++) {
      Map<String, String> row = new HashMap<>();
      for (String cell : lines[i].split(",", -1)) {
        row.put(lines[0].split(",", -1)[row.size()], cell);
      }
      JsonNode answer = predicted.get(i - 1);
      List<JsonNode> own =
          table.stream()
              .filter(
                  each -> !each.has("class") || each.get("class").equals(answer.get("prediction")))
              .toList();
      assertThat(link(own, row))
          .as(lines[i])
          .isCloseTo(answer.get("link").doubleValue(), within(tolerance));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "real; --additive",
        "real; --additive --steps",
        "real; --additive --linear x,z --offset n",
        "real; --additive --missing mean",
        "counts; --additive --loss poisson --exposure n",
        "classes; --additive",
        "times; --additive --event n --positive 1",
        "real; --lambda 0.001",
        "real; --penalty none --missing mean --expand x*g,z*g,weekday(day),log(n),x*z",
        "real; --lambda 0.001 --ignore z --expand z*x,weekday(day)*g",
        "classes; --lambda 0.001",
        "classes; --lambda 0.001 --multiclass",
        "times; --penalty none --missing level --event n --positive 1"
      })
  void aLinkCanBeWorkedOutFromTheTableAlone(String kind, String flags) {
    fit(data(kind, 500, 1), flags).succeeded();
    assertRebuilt(data(kind, 40, 2) + "|9,-9,g1,2026-01-01,1,0|-9,,,,2,0", 1e-9);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--penalty none --missing level", "--penalty ridge --lambda 0.001"})
  void aSplineIsExactAtItsRowsAndCloseBetweenThem(String flags) {
    fit(data("real", 500, 1), flags + " --expand spline(x,4)*g,poly(z,2)").succeeded();
    Map<String, List<String>> knots =
        table().stream()
            .filter(row -> row.get("at").isNumber())
            .collect(
                Collectors.groupingBy(
                    row -> row.get("term").asString(),
                    Collectors.mapping(row -> row.get("at").asString(), Collectors.toList())));
    List<String> x = knots.get("spline(x,4)");
    List<String> z = knots.get("poly(z,2)");
    assertRebuilt(
        rows(
            "x,z,g,day,n",
            30,
            i -> x.get(i) + "," + (i == 0 ? "" : z.get(i)) + ",g" + i % 3 + ",2024-02-02,1"),
        1e-9);
    assertRebuilt(data("real", 40, 1), 0.02);
  }

  @Test
  void levelsHaveTheirFactorsIntervalsAndShares() {
    // With so many rows to a level, its mean is hardly shrunk.
    String rows =
        rows(
            "g,y",
            4000,
            i -> i % 4 == 0 ? "a," + (i / 4 % 5 == 0 ? 1 : 0) : "b," + (i % 5 < 3 ? 1 : 0));
    String csv =
        run("--target y --additive --format csv --model " + model(), "fit", file("d.csv", rows))
            .succeeded()
            .out();
    assertThat(csv)
        .startsWith("term,at,effect,factor,low,high,share\n(intercept),,")
        .isEqualTo(run("--format csv", "show", model()).out())
        .isEqualTo(run("--table --format csv", "show", model()).out());
    List<JsonNode> table = table();
    JsonNode a = table.get(1);
    assertThat(a.get("share").doubleValue()).isEqualTo(0.25);
    assertThat(table.get(0).get("factor").doubleValue() * a.get("factor").doubleValue())
        .isCloseTo(0.2 / 0.8, within(0.003));

    assertThat(run("--table", "show", model()).out()).hasLineCount(4).doesNotContain("NA");

    // The level less the average is 3/4 of the difference of two means, whose variance is pooled.
    fit(rows, "--additive --loss squared").succeeded();
    double error = 0.75 * Math.sqrt((160 + 720) / 3998.0 * (1 / 1000.0 + 1 / 3000.0));
    assertThat(table().get(1).get("low").doubleValue())
        .isCloseTo(-0.3 - 1.96 * error, within(0.001));
    assertThat(table().get(1).get("high").doubleValue())
        .isCloseTo(-0.3 + 1.96 * error, within(0.001));
  }

  @Test
  void namesSeveralTargetsAndRefusesAKernel() {
    fit(data("real", 60, 1), "--target n --lambda 0.01").succeeded();
    assertThat(table().get(0).propertyNames())
        .containsExactly("target", "term", "at", "effect", "low", "high", "share");
    assertThat(table()).allMatch(row -> row.get("low").isNull());
    fit(D, "--filter tikhonov --kernel gaussian --lambda 1").succeeded();
    run("--table", "show", model()).refused("--table", "--kernel");
  }

  @ParameterizedTest
  @ValueSource(strings = {"real", "classes", "times"})
  void everyMethodOfAnAdditiveFitAnswersOrSaysWhatToAsk(String kind) throws IllegalAccessException {
    Fitting fitting =
        Onsager.create().fit(file("d.csv", data(kind, 200, 1))).target("y").set("additive", "true");
    FitResult result =
        (kind.equals("times") ? fitting.set("event", "n").set("positive", "1") : fitting).run();
    Model model = result.model();
    Set<String> refused = new TreeSet<>();
    for (Object owner : List.of(result, model)) {
      for (Method method : owner.getClass().getDeclaredMethods()) {
        if (Modifier.isPublic(method.getModifiers()) && method.getParameterCount() == 0) {
          try {
            method.invoke(owner);
          } catch (InvocationTargetException e) {
            assertThat(e.getCause())
                .as(method.getName())
                .isInstanceOf(IllegalStateException.class)
                .hasMessageMatching(".*(table|jointLoss)\\(\\)\\.");
            refused.add(method.getName());
          }
        }
      }
    }
    assertThat(String.join(" ", refused))
        .isEqualTo(
            switch (kind) {
              case "real" -> "coefficients contrasts nonzeros terms";
              case "times" -> "coefficients contrasts loss nonzeros terms";
              default -> "coefficients contrasts intercept loss nonzeros outputs terms";
            });
    assertThat(model.labels()).hasSize(kind.equals("classes") ? 3 : 0);
  }

  @Test
  void aMatrixGivesALevelByItsPositionInTheTable() {
    fit(data("real", 200, 1), "--additive --ignore day,n").succeeded();
    Model model = Onsager.create().load(model());
    assertThat(model.inputs()).containsExactly("x", "z", "z=(missing)", "g");
    int position =
        model.table().stream()
            .filter(row -> row.term().equals("g"))
            .map(Rating::at)
            .toList()
            .indexOf("g1");
    assertThat(model.predict(1, 0, 1, position).link())
        .isEqualTo(column(predict("x,z,g|1,,g1", ""), "link")[0]);
    assertThatThrownBy(() -> model.predict(1, 0, 0, 1.5))
        .hasMessageContaining("position of a level");
    assertThatThrownBy(() -> model.predict(Double.NaN, 0, 0, 1)).hasMessageContaining("finite");
    assertThatThrownBy(() -> model.predict(1, 0, 2, 1)).hasMessageContaining("0 or 1");
    assertThatThrownBy(() -> model.predict(DenseMatrix.ofRows(new double[5])))
        .hasMessageContaining("5 columns");
  }
}
