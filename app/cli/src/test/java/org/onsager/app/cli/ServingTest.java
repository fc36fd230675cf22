package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.app.Onsager;
import org.onsager.app.Prediction;
import org.onsager.app.io.Json;
import org.onsager.core.NoAnswerException;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.Score;
import org.onsager.scorer.Scorer;
import org.onsager.scorer.ScoringException;
import org.onsager.scorer.expression.KernelFormula;
import org.onsager.scorer.json.JsonObject;
import org.onsager.scorer.json.JsonValue;
import org.onsager.scorer.model.Family;
import org.onsager.scorer.model.ModelFile;
import org.onsager.scorer.model.Part;
import org.onsager.scorer.model.Resolver;
import org.onsager.scorer.model.Transform;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * The scorer, SQL and ONNX Runtime against {@code onsager predict}, for all that the catalogue has.
 */
class ServingTest {
  private static final String INPUTS = "a,b,c,g,when,gap";
  private static final String OTHERS = "y,y2,count,amount,share,yes,kind,event,w,site";
  private static final Path SAMPLES =
      Path.of(System.getProperty("onsager.root"), "reference/files");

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

  private static String run(String line) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    assertThat(Main.run(out, err, line.split(" +", -1))).as(err::toString).isZero();
    return out.toString();
  }

  private static Path fit(String flags) {
    Path model = folder.resolve("model.json");
    List<String> words = List.of(flags.split(" ", -1));
    String ignored =
        Stream.of(OTHERS.split(",", -1))
            .filter(name -> !words.contains(name))
            .collect(Collectors.joining(","));
    run("fit " + train + " --model " + model + " --ignore " + ignored + " " + flags);
    return model;
  }

  static List<Map<String, String>> table(String csv) {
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

  /** The flags of a fit, and what else to ask, for each loss and kernel. */
  static Stream<Arguments> catalogue() {
    Context context = new Context(Catalogue.load(), LinearAlgebra.portable());
    List<Arguments> all = new ArrayList<>();
    String quick = " --missing mean --penalty ridge --lambda 0.01 --tune cv --folds 2";
    for (Spec spec : examples(Loss.KIND, context)) {
      LabelDomain labels = context.create(Loss.KIND, spec).labels();
      String target =
          switch (labels) {
            case REAL -> "y";
            case NON_NEGATIVE -> "count";
            case POSITIVE -> "amount";
            case PROPORTION -> "share --weights w";
            case BINARY -> "yes";
          };
      all.add(
          Arguments.of(
              "--loss " + spec + quick + " --target " + target,
              labels == LabelDomain.BINARY ? null : "0.9"));
      if (labels == LabelDomain.BINARY) {
        all.add(Arguments.of("--loss " + spec + quick + " --target kind --multiclass", null));
      }
    }
    for (Spec spec : examples(JointLoss.KIND, context)) {
      String flags = "--loss " + spec + quick + " --target ";
      all.add(
          switch (context.create(JointLoss.KIND, spec).response()) {
            case CLASSES -> Arguments.of(flags + "kind", null);
            case ORDERED -> Arguments.of(flags + "kind --order kind=low,mid,top", null);
            case QUANTITIES -> Arguments.of(flags + "y --target y2", "0.9");
            case SURVIVAL -> Arguments.of(flags + "amount --event event --strata site", "times");
          });
    }
    for (Spec spec : examples(Kernel.KIND, context)) {
      all.add(
          Arguments.of(
              "--target y --missing mean --filter nu --centers 20 --iterations 9 --kernel " + spec,
              null));
    }
    return all.stream();
  }

  private static <T extends Plugin> List<Spec> examples(Kind<T> kind, Context context) {
    return context.catalogue().providers(kind).stream()
        .flatMap(provider -> provider.examples(context).stream())
        .toList();
  }

  @ParameterizedTest
  @MethodSource("catalogue")
  @CsvSource(
      delimiter = '|',
      value = {
        "--target y --missing mean --weights w --lambda 0.01 --tune alo | 0.9",
        "--target y --additive --weights w | 0.9",
        "--target y --additive --steps --missing mean --offset y2 --loss huber | 0.8",
        "--target count --additive --linear a,gap --loss poisson --exposure w | 0.9",
        "--target yes --additive --threshold 0.3 --monotone gap=up |",
        "--target kind --additive --steps |",
        "--target kind --additive --loss ordinal --order kind=low,mid,top |",
        "--target amount --additive --loss cox --event event --strata site |",
        "--target y --missing level --penalty ridge --lambda 0.1 --tune alo --expand"
            + " spline(a,5)*g,poly(gap,3),log(b)*c,spline(b,1) | 0.8",
        "--target y --missing level --penalty ridge --lambda 0.1 --tune alo --expand"
            + " year(when),quarter(when)*g,month(when),week(when),spline(yearday(when)),day(when),weekday(when),hour(when)"
            + " |",
        "--target y --missing mean --loss huber --offset y2 --unpenalized g --lambda 0.1 |",
        "--target count --missing mean --loss poisson --exposure w --lambda 0.1 --tune alo | 0.9",
        "--target yes --missing level --threshold 0.2 --positive no --lambda 0.01 |",
        "--target y --missing mean --filter nu --kernel matern:order=2.5 --stop holdout --centers"
            + " 20 |",
        "--target kind --missing mean --multiclass --filter nu --kernel laplacian --iterations 9 |"
      })
  void agreeWithPredict(String flags, String extra) throws Exception {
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
        table(run("predict " + model + " " + fresh + " --unseen mean --format csv" + asked));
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

    // ONNX has no stand-in for an unseen level, so it gets rows of the training file.
    if (!flags.contains("--kernel")) {
      SqlRuns.assertSame(
          query(model, "times".equals(extra) ? asked : ""),
          rows,
          extra == null || extra.equals("times")
              ? expected
              : table(run("predict " + model + " " + fresh + " --format csv")));
    }
    // An additive model knows every part of a date, and the fresh rows lie beyond its knots.
    List<Map<String, String>> known =
        flags.contains("--additive") ? rows : table(Files.readString(train)).subList(0, 40);
    List<Map<String, Object>> answers = OnnxRuns.run(export(model, asked), scorer, known);
    for (int i = 0; i < known.size(); i++) {
      OnnxRuns.assertSame(answers.get(i), scorer.predict(known.get(i)));
    }
  }

  /** The sample's rows had the cost 10 + age, or 10 + 3·age for petrol with a garage, and noise. */
  @Test
  void aTermOfThreeInputsIsServedBetweenAndBeyondItsKnots() throws Exception {
    Path model = SAMPLES.resolve("additive-model-version-3.json");
    Scorer scorer = Scorer.load(model);
    String cars =
        """
        fuel,garage,age,cost
        petrol,1,4,22
        diesel,1,1,11
        petrol,0.25,5,17.5
        petrol,9,99,28
        petrol,0.5,,16
        diesel,-1,-1,10
        """;
    List<Map<String, String>> rows = table(cars);
    List<Map<String, Object>> answers = OnnxRuns.run(export(model, ""), scorer, rows);
    for (int i = 0; i < rows.size(); i++) {
      Score score = scorer.predict(rows.get(i));
      assertThat(score.value()).isCloseTo(Double.parseDouble(rows.get(i).get("cost")), within(0.4));
      OnnxRuns.assertSame(answers.get(i), score);
    }
    SqlRuns.assertSame(
        query(model, ""),
        rows,
        table(
            run(
                "predict "
                    + model
                    + " "
                    + Files.writeString(folder.resolve("cars.csv"), cars)
                    + " --format csv")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "M/d/yyyy |",
        "dd/MM/yy |",
        "d.M.yyyy H:mm |",
        "M/d/yyyy h:mm:ss a |",
        "d-MMM-yy |",
        "d MMM yyyy |",
        "yyyy/M/d |",
        "MMMM d, yyyy |",
        "yyyyMMdd | --date-format yyyyMMdd"
      })
  void sqlReadsDatesAsTheTrainingFileWroteThem(String pattern, String flags) throws Exception {
    DateTimeFormatter form = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
    StringBuilder text = new StringBuilder("when,y\n");
    List<Map<String, String>> rows = new ArrayList<>();
    for (int i = 0; i < 48; i++) {
      LocalDateTime when = LocalDateTime.of(1997, 1, 1, 0, 5, 9).plusDays(47L * i).plusHours(i);
      rows.add(Map.of("when", form.format(when)));
      text.append("\"" + form.format(when) + "\"," + (i + i % 3) + "\n");
    }
    Path data = Files.writeString(folder.resolve("dated.csv"), text);
    Path model = folder.resolve("dated.json");
    run(
        ("fit "
                + data
                + " --target y --lambda 0.01 --model "
                + model
                + " "
                + Objects.toString(flags, ""))
            .strip());
    rows.add(Map.of("when", "2001-02-03"));
    Files.writeString(data, text + "2001-02-03,1\n");
    SqlRuns.assertSame(
        query(model, ""), rows, table(run("predict " + model + " " + data + " --format csv")));
  }

  private static String query(Path model, String asked) throws IOException {
    Path sql = folder.resolve("model.sql");
    run("export " + model + " --output " + sql + asked);
    return Files.readString(sql);
  }

  private static Path export(Path model, String asked) {
    Path onnx = folder.resolve("model.onnx");
    run("export " + model + " --output " + onnx + asked);
    return onnx;
  }

  /** The list is that of release 0.2.0, and never grows. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "y --loss squared",
        "y --loss absolute",
        "y --loss huber",
        "y --loss quantile",
        "y --loss epsilon-insensitive:epsilon=0.1",
        "yes --loss hinge",
        "yes --loss squared-hinge",
        "yes --loss logistic",
        "yes --loss probit",
        "share --loss binomial",
        "count --loss poisson",
        "amount --loss gamma",
        "count --loss tweedie:power=1.3",
        "count --loss negative-binomial:size=2.5",
        "y --target y2",
        "kind --loss multinomial",
        "amount --event event",
        "y --kernel gaussian",
        "y --kernel laplacian",
        "y --kernel matern:order=1.5",
        "y --kernel matern:order=2.5",
        "y --kernel polynomial",
        "y --kernel linear"
      })
  void aFileOfVersion2GetsWhatVersion3Stores(String flags) throws IOException {
    String how =
        flags.contains("kernel")
            ? " --filter nu --iterations 3 --centers 5"
            : " --penalty ridge --lambda 0.1";
    String text = Files.readString(fit("--missing mean --target " + flags + how));
    String older =
        text.replaceAll("\"(family|formula)\": \\{[^}]*},", "")
            .replace("\"version\": 3", "\"version\": 2");
    assertThat(older).doesNotContain("\"family\"", "\"formula\"", "\"version\": 3");
    Resolver migrated =
        new Resolver() {
          @Override
          public Family family(Part loss, Optional<Family> declared) {
            return declared.orElseThrow();
          }

          @Override
          public Optional<KernelFormula> formula(
              Part kernel, int columns, Optional<KernelFormula> declared) {
            return declared;
          }

          @Override
          public Transform transform(String name, Part expansion, JsonValue learned) {
            throw new AssertionError(name);
          }

          @Override
          public boolean isPlugin(Part expansion) {
            return false;
          }

          @Override
          public RuntimeException newer(long version) {
            return new IllegalStateException();
          }
        };
    String again =
        Json.document(ModelFile.write(new ModelFile(older, migrated).model(), new JsonObject()));
    assertThat(again).startsWith(text.substring(0, text.indexOf("\"provenance\"")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"logistic", "probit"})
  void farFromEveryClassTheProbabilitiesStillSumToOne(String loss) throws Exception {
    Path model = fit("--target kind --missing mean --multiclass --lambda 0.1 --loss " + loss);
    Files.writeString(
        model,
        Files.readString(model).replaceAll("\"intercept\": [-0-9.e]+", "\"intercept\": -900"));
    Scorer scorer = Scorer.load(model);
    Map<String, String> row = table(Files.readString(train)).get(1);
    Score score = scorer.predict(row);
    assertThat(
            scorer.classes().stream().mapToDouble(label -> score.get("probability=" + label)).sum())
        .isCloseTo(1, within(1e-12));
    OnnxRuns.assertSame(OnnxRuns.run(export(model, ""), scorer, List.of(row)).get(0), score);
  }

  @ParameterizedTest
  @CsvSource({
    "w,-1,The weight 'w'",
    "w,Infinity,The weight 'w'",
    "g,q,The input 'g'",
    "b,-1,is not defined"
  })
  void onnxFailsOnWhatPredictRefusesAndByNoIndex(String column, String value, String words)
      throws Exception {
    Path model =
        fit("--target y --missing mean --weights w --lambda 0.01 --tune alo --expand log(b)");
    Scorer scorer = Scorer.load(model).withInterval(0.9);
    Path onnx = export(model, " --interval 0.9");
    List<Map<String, String>> rows = table(Files.readString(train)).subList(0, 3);
    assertThat(OnnxRuns.run(onnx, scorer, rows.subList(0, 0))).isEmpty();
    rows.get(1).put(column, value);
    assertThatThrownBy(() -> OnnxRuns.run(onnx, scorer, rows))
        .hasMessageContainingAll("Reshape node", words);
  }

  @Test
  void aRelativeHazardIsNeverInfinite() throws Exception {
    Path data =
        Files.writeString(
            folder.resolve("far.csv"),
            "x,t,e\n5001,1,1\n5000,2,1\n5001,3,1\n5001,4,1\n5000,5,1\n5000,6,0\n");
    Path model = folder.resolve("far.json");
    run("fit " + data + " --target t --event e --penalty none --model " + model);
    Prediction own = Onsager.create().load(model).withTimes(3).predict(5001.0);
    assertThat(own.link()).isGreaterThan(1000);
    assertThat(own.number()).isEmpty();
    assertThatThrownBy(own::value).isInstanceOf(NoAnswerException.class);
    Scorer scorer = Scorer.load(model).withTimes(3);
    Score score = scorer.predict(Map.of("x", 5001));
    assertThat(score.get("survival=3")).isEqualTo(own.survival().get(0)).isBetween(0.01, 0.99);
    assertThatThrownBy(score::value).hasMessageContaining("'link'");
    assertThatThrownBy(() -> scorer.bind(List.of("x")).predict(new double[] {5001}))
        .hasMessageContaining("'link'");
    Map<String, Object> graph =
        OnnxRuns.run(export(model, " --times 3"), scorer, List.of(Map.of("x", "5001"))).get(0);
    assertThat((Double) graph.get("prediction")).isNaN();
    assertThat((Double) graph.get("survival=3")).isCloseTo(own.survival().get(0), within(1e-9));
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
    run("fit " + data + " --penalty ridge --lambda 0.1 --model " + model);
    Map<String, String> expected =
        table(run("predict " + model + " " + data + " --format csv")).get(0);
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
            with.apply("when", 1.7e12), "not a date",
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

  /** Every key outside the provenance, left out or repeated. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "--target count --missing level --loss poisson --exposure w --lambda 0.1 --tune alo"
            + " --expand log(b)*g,quarter(when)",
        "--target kind --missing mean --multiclass --lambda 0.1",
        "--target yes --missing mean --filter nu --kernel gaussian --centers 3 --iterations 2",
        "--target kind --additive --pairs 1",
        "--target y --target y2 --missing mean --lambda 0.1",
        "--target amount --missing mean --loss cox --event event --strata site --lambda 0.1"
      })
  @Tag("slow")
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
        "\"family\": [^}]*. | \"family\": null | loss 'gamma' of a plugin",
        "\"loss\": \"gamma\" | $0, \"plugins\": [\"expansion log\"] | expansion 'log' of a plugin",
        "(?s)\"version\": 3.*?\"family\": [^}]*. | \"version\": 2, \"loss\": \"gamma:link=inverse\""
            + " | loss 'gamma' of a plugin",
        "(?s)\"version\": 3(.*?)\"family\": [^}]*.,(.*\"onsager\": \")[^\"]* | \"version\":"
            + " 1$1$20.1.0-SNAPSHOT | loss 'gamma' of a plugin"
      })
  void refusesWhatItWouldScoreWrongly(String pattern, String replacement, String words)
      throws IOException {
    Path model = fit("--target amount --missing mean --loss gamma --lambda 0.1 --expand log(b)");
    Files.writeString(model, Files.readString(model).replaceFirst(pattern, replacement));
    assertThatThrownBy(() -> Scorer.load(model))
        .isInstanceOf(ScoringException.class)
        .hasMessageContaining(words);
  }
}
