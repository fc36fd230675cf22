package org.onsager.scorer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.app.Onsager;
import org.onsager.app.cli.Commands;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * The scorer against {@code onsager predict}, which has plugins, parsers and kernels of its own.
 */
class ScorerTest {
  private static final String INPUTS = "a,b,c,g,when,gap";
  private static final String OTHERS = "y,y2,count,amount,share,yes,kind,event,w,site";
  private static final Path SAMPLES =
      Path.of(System.getProperty("onsager.root"), "app/cli/src/test/resources");

  @TempDir static Path folder;
  private static Path train;
  private static Path fresh;

  @BeforeAll
  static void makeUpRows() throws IOException {
    train = write("train.csv", 400, 1);
    fresh = write("fresh.csv", 40, 2);
  }

  private static Path write(String name, int rows, int spread) throws IOException {
    SplittableRandom random = new SplittableRandom(rows);
    List<String> lines = new ArrayList<>(List.of(INPUTS + "," + OTHERS));
    for (int i = 0; i < rows; i++) {
      double a = spread * random.nextGaussian();
      double b = Math.exp(random.nextGaussian());
      int g = random.nextInt(3);
      int weight = 1 + random.nextInt(30);
      double z =
          Math.sin(a) + 0.3 * g + 0.2 * Math.log(b) + 2 * random.nextGaussian() / Math.sqrt(weight);
      lines.add(
          Stream.of(
                  a,
                  b,
                  i % 9 == 0 ? "NA" : List.of("True", "False").get(random.nextInt(2)),
                  List.of("x", "é", "z").get(g),
                  LocalDate.ofEpochDay(random.nextInt(18_000, 20_000))
                      .atTime(random.nextInt(24), 0),
                  i % 7 == 0 ? "" : random.nextDouble() + z,
                  z,
                  a - z,
                  (int) (Math.exp(z) * random.nextExponential()),
                  Math.exp(z),
                  1 / (1 + Math.exp(-z)),
                  z > 0.3 ? "yes" : "no",
                  z < 0 ? "low" : z < 1 ? "mid" : "top",
                  random.nextInt(4) > 0 ? 1 : 0,
                  weight,
                  "s" + random.nextInt(2))
              .map(String::valueOf)
              .collect(Collectors.joining(",")));
    }
    return Files.write(folder.resolve(name), lines);
  }

  private static Path fit(String flags) {
    Path model = folder.resolve("model.json");
    List<String> words = List.of(flags.split(" ", -1));
    String ignored =
        Stream.of(OTHERS.split(",", -1))
            .filter(name -> !words.contains(name))
            .collect(Collectors.joining(","));
    Commands.run("fit " + train + " --model " + model + " --ignore " + ignored + " " + flags);
    return model;
  }

  private static List<Map<String, String>> table(String csv) {
    List<String> names = List.of(csv.lines().findFirst().orElseThrow().split(",", -1));
    return csv.lines()
        .skip(1)
        .<Map<String, String>>map(
            line -> {
              Map<String, String> row = new LinkedHashMap<>();
              Stream.of(line.split(",", -1)).forEach(cell -> row.put(names.get(row.size()), cell));
              return row;
            })
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--target y --missing mean --weights w | 0.9",
        "--target y --missing level --penalty ridge --expand"
            + " spline(a,5)*g,poly(gap,3),log(b)*c,spline(b,1) | 0.8",
        "--target y --missing level --penalty ridge --expand"
            + " year(when),quarter(when)*g,month(when),week(when),spline(yearday(when)),day(when),weekday(when),hour(when)"
            + " |",
        "--target y --missing mean --loss huber --offset y2 --unpenalized g | 0.5",
        "--target y --missing mean --loss quantile --lambda 0.01 |",
        "--target y --missing mean --loss absolute --lambda 0.01 |",
        "--target y --missing mean --loss epsilon-insensitive:epsilon=0.1 --lambda 0.01 |",
        "--target y --target y2 --missing mean | 0.9",
        "--target count --missing mean --loss poisson --exposure w | 0.9",
        "--target count --missing mean --loss negative-binomial | 0.9",
        "--target count --missing mean --loss tweedie:power=1.3 | 0.9",
        "--target amount --missing mean --loss gamma | 0.9",
        "--target share --missing mean --loss binomial --weights w | 0.9",
        "--target yes --missing level --threshold 0.2 |",
        "--target yes --missing mean --loss probit --positive no |",
        "--target yes --missing mean --loss hinge --lambda 0.01 |",
        "--target kind --missing mean --loss multinomial --lambda 0.01 |",
        "--target kind --missing mean --multiclass --lambda 0.01 |",
        "--target kind --missing mean --multiclass --loss squared-hinge --lambda 0.01 |",
        "--target amount --missing mean --loss cox --event event --strata site --lambda 0.01 |"
            + " times",
        "--target y --missing mean --filter nu --kernel gaussian --stop cv | 0.9",
        "--target y --missing mean --filter nu --kernel laplacian --centers 50 |",
        "--target yes --missing mean --filter nu --kernel matern:order=2.5 |",
        "--target kind --missing mean --multiclass --filter nu --kernel matern --iterations 20 |",
        "--target y --missing mean --filter nu --kernel polynomial --iterations 20 |",
        "--target y --missing mean --filter nu --kernel linear --iterations 20 |"
      })
  void agreesWithPredictByNameAndInArrays(String flags, String extra) throws IOException {
    Path model = fit(flags);
    Scorer scorer = Scorer.load(model).withUnseenAsMean();
    String asked = "";
    if ("times".equals(extra)) {
      scorer = scorer.withTimes(0, 1.5, 10);
      asked = " --times 0,1.5,10";
    } else if (extra != null) {
      scorer = scorer.withInterval(Double.parseDouble(extra));
      asked = " --interval " + extra;
    }
    List<Map<String, String>> expected =
        table(
            Commands.run("predict " + model + " " + fresh + " --unseen mean --format csv" + asked));
    List<Map<String, String>> rows = table(Files.readString(fresh));
    assertThat(expected).hasSameSizeAs(rows);
    assertThat(scorer.outputs()).containsExactlyElementsOf(expected.get(0).keySet());
    List<String> order = scorer.inputs().stream().sorted().toList();
    Scorer.Bound bound = scorer.bind(order);
    double[] cells = new double[order.size()];
    double[] into = new double[scorer.outputs().size()];
    for (int i = 0; i < rows.size(); i++) {
      Score score = scorer.predict(rows.get(i));
      assertSame(score, expected.get(i));
      for (int j = 0; j < cells.length; j++) {
        cells[j] = scorer.code(order.get(j), rows.get(i).get(order.get(j)));
      }
      bound.predict(cells, into);
      assertThat(into).containsExactly(scorer.outputs().stream().mapToDouble(score::get).toArray());
    }
    assertThat(bytesFor(() -> bound.predict(cells, into))).isZero();
  }

  private static void assertSame(Score score, Map<String, String> expected) {
    score
        .toMap()
        .forEach(
            (name, value) -> {
              if (value instanceof Double number) {
                assertThat(number)
                    .as(name)
                    .isCloseTo(
                        Double.parseDouble(expected.get(name)),
                        within(1e-11 * (1 + Math.abs(number))));
              } else {
                assertThat(value).isEqualTo(expected.get(name));
              }
            });
  }

  /** For one call, with no help from the compiler: any object would be 16 bytes or more. */
  private static long bytesFor(Runnable call) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int k = 0; k < 1000; k++) {
      call.run();
    }
    return (threads.getCurrentThreadAllocatedBytes() - before) / 1000 / 16;
  }

  @Test
  void readsEverySampleOfEveryVersion() throws IOException {
    try (Stream<Path> files = Files.list(SAMPLES)) {
      List<Path> models =
          files.filter(file -> file.toString().matches(".*model-version-\\d+.json")).toList();
      assertThat(models).hasSizeGreaterThan(7);
      for (Path model : models) {
        assertThat(Scorer.load(model).inputs()).isNotEmpty();
      }
    }
  }

  @Test
  void theColumnsOfALibsvmModelAreZeroUnlessGiven() throws IOException {
    Path data =
        Files.writeString(folder.resolve("rows.svm"), "1 1:2 3:1\n-1 2:1\n1 1:1\n-1 2:3 3:1\n");
    Path model = folder.resolve("svm.json");
    Commands.run("fit " + data + " --penalty ridge --lambda 0.1 --model " + model);
    Map<String, String> expected =
        table(Commands.run("predict " + model + " " + data + " --format csv")).get(0);
    Scorer scorer = Scorer.load(model);
    assertSame(scorer.predict(Map.of("1", 2, "3", 1.0, "99", 5)), expected);
    assertThatThrownBy(() -> scorer.predict(Map.of("age", 2))).hasMessageContaining("'age'");
    assertThatThrownBy(() -> scorer.bind(List.of("0", "1", "2"))).hasMessageContaining("from 1");
  }

  @Test
  void takesTypedValuesAndNamesWhatIsWrongWithARow() throws IOException {
    Scorer scorer = Scorer.load(fit("--target y --missing drop --lambda 0.01 --expand log(b)"));
    Map<String, Object> row =
        Map.of(
            "a",
            0.1f,
            "b",
            2,
            "c",
            true,
            "g",
            "e\u0301",
            "when",
            LocalDate.of(2020, 1, 2),
            "gap",
            BigDecimal.ONE);
    Map<String, String> texts =
        Map.of("a", "0.1", "b", "2", "c", "True", "g", "é", "when", "2020-01-02", "gap", "1");
    assertThat(scorer.predict(row).toMap()).isEqualTo(scorer.predict(texts).toMap());
    BiFunction<String, Object, Map<String, Object>> with =
        (name, value) -> {
          Map<String, Object> changed = new HashMap<>(row);
          changed.put(name, value);
          return changed;
        };
    Map.of(
            Map.of("b", 1), "'a' is not among the row's keys",
            with.apply("a", null), "'a' is missing",
            with.apply("a", "12%"), "'a' is '12%', which is not a number",
            with.apply("g", "q"), "'g' is 'q', and the training data had only x, z, é",
            with.apply("when", 1.7e12), "not an ISO date",
            with.apply("b", -1), "'log(b)' is not defined at -1")
        .forEach(
            (bad, message) ->
                assertThatThrownBy(() -> scorer.predict(bad))
                    .isInstanceOf(ScoringException.class)
                    .hasMessageContaining(message));
    assertThat(scorer.withMissingAsMean().predict(with.apply("a", null)).value()).isFinite();
    assertThatThrownBy(() -> scorer.bind(List.of("a"))).hasMessageContaining("'b' is not among");
    assertThatThrownBy(
            () -> scorer.bind(scorer.inputs()).predict(new double[] {1, 1, 0.5, 0, 1, 1}))
        .hasMessageContaining("not the position of a level");
  }

  @Test
  void threadsShareOneScorer() throws IOException {
    Scorer scorer =
        Scorer.load(fit("--target y --missing mean --lambda 0.01 --expand spline(a)*g"));
    List<Map<String, String>> rows = table(Files.readString(train));
    double[] alone = rows.stream().mapToDouble(row -> scorer.predict(row).value()).toArray();
    assertThat(
            IntStream.range(0, 40 * alone.length)
                .parallel()
                .allMatch(
                    i ->
                        scorer.predict(rows.get(i % alone.length)).value()
                            == alone[i % alone.length]))
        .isTrue();
  }

  @Test
  void anyDamageToAFileIsAScoringException() throws IOException {
    String whole = Files.readString(SAMPLES.resolve("expanded-model-version-2.json"));
    assertThatThrownBy(() -> Scorer.parse(whole.substring(0, whole.length() / 2)))
        .hasMessageContaining("damaged");
    assertThatThrownBy(() -> Scorer.parse(whole.replaceFirst("\"version\" ?: 2", "\"version\": 3")))
        .hasMessageContaining("version 3");
    assertThatThrownBy(() -> Scorer.parse(whole.replaceFirst("\"loss\" ?: \"", "$0my-")))
        .hasMessageContaining("needs the loss 'my-");
    Matcher tokens = Pattern.compile("\"[^\"]*\"|[-.\\dE]+|\\[[^\\[\\]{}]*]").matcher(whole);
    while (tokens.find()) {
      for (String other : List.of("null", "\"x\"", "-1", "[]", "{}")) {
        String damaged = whole.substring(0, tokens.start()) + other + whole.substring(tokens.end());
        Throwable thrown = catchThrowable(() -> Scorer.parse(damaged));
        assertThat(thrown == null || thrown instanceof ScoringException).as("%s", thrown).isTrue();
      }
    }
  }

  /** Every key outside the provenance, left out or repeated. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "--target count --missing level --loss poisson --exposure w --lambda 0.1 --tune alo"
            + " --expand log(b)*g,quarter(when)",
        "--target kind --missing mean --multiclass --lambda 0.1",
        "--target yes --missing mean --filter nu --kernel gaussian --centers 3 --iterations 2",
        "--target y --target y2 --missing mean --lambda 0.1",
        "--target amount --missing mean --loss cox --event event --strata site --lambda 0.1"
      })
  void refusesEveryRepeatedKeyAndEveryMissingOneThatPredictDoes(String flags) throws IOException {
    String text = Files.readString(fit(flags));
    Onsager onsager = Onsager.create();
    Path file = folder.resolve("damaged.json");
    Matcher key =
        Pattern.compile("\"[^\"]+\":").matcher(text).region(0, text.indexOf("\"provenance\""));
    while (key.find()) {
      Files.writeString(file, text.substring(0, key.end()) + "0," + text.substring(key.start()));
      assertThatThrownBy(() -> Scorer.load(file))
          .as(key.group())
          .hasMessageContaining("given once");
    }
    JsonNode root = JsonMapper.shared().readTree(text);
    List<ObjectNode> objects = new ArrayList<>();
    collect(root, objects);
    for (ObjectNode object : objects) {
      for (String name : List.copyOf(object.propertyNames())) {
        JsonNode value = object.remove(name);
        Files.writeString(file, root.toString());
        if (catchThrowable(() -> onsager.load(file)) != null) {
          assertThatThrownBy(() -> Scorer.load(file), "without %s", name)
              .isInstanceOf(ScoringException.class);
        }
        object.set(name, value);
      }
    }
  }

  private static void collect(JsonNode node, List<ObjectNode> objects) {
    if (node instanceof ObjectNode object) {
      objects.add(object);
    }
    node.valueStream()
        .filter(inner -> !inner.has("onsager"))
        .forEach(inner -> collect(inner, objects));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"a\": [-0-9.eE]+ | \"a\": 1e308 | predictor.coefficients.a",
        "\"intercept\": [-0-9.eE]+ | \"intercept\": -1e308 | predictor.intercept",
        "\"imputed\": true | \"imputed\": null | schema.imputed",
        "\"loss\": \"gamma\" | $0, \"plugins\": [\"loss gamma\"] | loss 'gamma' of a plugin",
        "\"loss\": \"gamma\" | $0, \"plugins\": [\"expansion log\"] | expansion 'log' of a plugin",
        "\"loss\": \"gamma\" | \"loss\": \"gamma:link=inverse\" | loss 'gamma' of a plugin",
        "(?s)\"version\": 2(.*\"onsager\": \")[^\"]* | \"version\": 1$10.1.0-SNAPSHOT | loss"
            + " 'gamma' of a plugin"
      })
  void refusesWhatItWouldScoreWrongly(String pattern, String replacement, String words)
      throws IOException {
    Path model = fit("--target amount --missing mean --loss gamma --lambda 0.1");
    Files.writeString(model, Files.readString(model).replaceFirst(pattern, replacement));
    assertThatThrownBy(() -> Scorer.load(model))
        .isInstanceOf(ScoringException.class)
        .hasMessageContaining(words);
  }
}
