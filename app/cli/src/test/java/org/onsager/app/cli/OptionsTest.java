package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.FilterFitting;
import org.onsager.app.Fitting;
import org.onsager.app.Model;
import org.onsager.app.Onsager;
import org.onsager.app.Simulation;
import org.onsager.app.Theory;
import org.onsager.app.bridge.Keywords;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DistributedTable;
import org.onsager.app.data.Missing;
import org.onsager.app.io.FitKind;
import org.onsager.app.io.Option;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message.Setting;
import org.onsager.core.linear.DenseMatrix;

/** Walks the table of settings: each can be set from every front end, and none is ignored. */
class OptionsTest extends CommandFixture {
  private static final Onsager ONSAGER = Onsager.create();

  /** Why a setting is no parameter of Python's estimators. */
  private static final Map<String, String> NOT_IN_PYTHON =
      Map.of(
          "target", "It is fit's y.",
          "weights", "It is fit's sample_weight.",
          "test", "scikit-learn scores rows after the fit.",
          "header", "A frame has its names.",
          "no-header", "A frame has its names.",
          "encoding", "X is no file.",
          "delimiter", "X is no file.",
          "decimal", "X is no file.",
          "sheet", "X is no file.");

  /** What makes a fit of each kind, as keys and words. */
  private static final Map<FitKind, List<String>> CAUSES =
      Map.of(
          FitKind.NO_PENALTY,
          List.of("penalty", "none"),
          FitKind.ADDITIVE,
          List.of("additive", "true"),
          FitKind.FILTERED,
          List.of("filter", "nu"),
          FitKind.ONE_VERSUS_REST,
          List.of("multiclass", "true"),
          FitKind.CLASSES,
          List.of("loss", "multinomial"),
          FitKind.TARGETS,
          List.of("target", "y", "z"),
          FitKind.SURVIVAL,
          List.of("loss", "cox"),
          FitKind.ORDERED,
          List.of("loss", "ordinal"));

  private static Fitting start(FitKind rows) {
    return switch (rows) {
      case FILE -> ONSAGER.fit(Path.of("unread.csv")).target("y");
      case SAMPLES ->
          ONSAGER.fit(Samples.of(DenseMatrix.ofRows(new double[][] {{1}, {2}}), new double[2]));
      default ->
          ONSAGER
              .fit(
                  (DistributedTable)
                      Proxy.newProxyInstance(
                          DistributedTable.class.getClassLoader(),
                          new Class<?>[] {DistributedTable.Raw.class},
                          (table, method, arguments) -> {
                            throw new AssertionError("The rows were read.");
                          }))
              .target("y");
    };
  }

  /** Gives the first value that the setting accepts, and that is not its default. */
  private static void give(Fitting fitting, Option<?> option) {
    String words =
        option.label().replace('|', ' ')
            + " true 3 0.3 x=2 ridge cv nu gaussian newton mse UTF-16 .";
    for (String word : words.strip().split(" ", -1)) {
      try {
        if (!option.usual().equals(Optional.of(word))) {
          fitting.set(option.key(), word);
          return;
        }
      } catch (InvalidInputException e) {
        assertThat(e.message().settings()).contains(option);
      }
    }
    throw new AssertionError("Add a value for " + option + " to this test.");
  }

  /** These change a plain fit's kind, rather than meet its refusal. */
  private static boolean chooses(Option<?> option, FitKind kind) {
    return kind == FitKind.PENALIZED
        ? List.of(Options.FILTER, Options.ADDITIVE).contains(option)
        : kind == FitKind.SCALAR
            && List.of(Options.EVENT, Options.STRATA, Options.START, Options.MULTICLASS)
                .contains(option);
  }

  @ParameterizedTest
  @EnumSource(FitKind.class)
  void eachKindOfFitRefusesByNameWhatItDoesNotTake(FitKind kind) {
    boolean rows = List.of(FitKind.SAMPLES, FitKind.DISTRIBUTED).contains(kind);
    for (Option<?> option : Options.all()) {
      if (option.isTakenBy(kind) || chooses(option, kind)) {
        continue;
      }
      Fitting fitting = start(rows ? kind : FitKind.FILE);
      List<String> cause = CAUSES.getOrDefault(kind, List.of());
      if (!cause.isEmpty()) {
        fitting.set(cause.get(0), cause.subList(1, cause.size()).toArray(String[]::new));
      }
      give(fitting, option);

      assertThatThrownBy(fitting::run, "%s under %s", option, kind)
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContaining(option.call())
          .hasMessageMatching("(?s).*[Ll]eave .* out.*");
    }
  }

  @Test
  void eachSettingIsAParameterInPythonOrSaysWhyNot() throws IOException {
    Path folder = Path.of(System.getProperty("onsager.root"), "python/src/onsager");
    List<String> declared = new ArrayList<>();
    for (String file : List.of("_base.py", "_tasks.py", "_estimators.py")) {
      Pattern.compile("(?m)^    ([a-z]\\w*): .* = [^(\n]+$")
          .matcher(Files.readString(folder.resolve(file)))
          .results()
          .forEach(field -> declared.add(field.group(1)));
    }
    declared.removeAll(List.of("threads", "plugins"));
    assertThat(declared)
        .hasSameElementsAs(
            Options.all().stream()
                .filter(option -> !NOT_IN_PYTHON.containsKey(option.key()))
                .map(option -> Keywords.STYLE.write(option).replace("=False", ""))
                .toList());
  }

  @Test
  void aSettingByNameIsTheSameAsItsMethod() {
    Path data = file("rows.csv", "a,b,y|1,5,2|2,3,3|3,4,7|4,1,8|5,2,12");
    assertThat(
            ONSAGER
                .fit(data)
                .set("target", "y")
                .set("lambda", "0.1")
                .set("no-intercept", "true")
                .set("lower", "b=0", "-9")
                .run()
                .model()
                .toJson())
        .isEqualTo(
            ONSAGER
                .fit(data)
                .target("y")
                .lambda(0.1)
                .intercept(false)
                .lower("b", 0)
                .lower(-9)
                .run()
                .model()
                .toJson());
    assertThatThrownBy(() -> ONSAGER.fit(data).set("lamda", "1")).hasMessageContaining("'lambda'");
  }

  @Test
  void javaNoticesNameMethods() {
    Model model =
        ONSAGER.fit(file("train.csv", "x,y|1,2|2,3|3,7")).target("y").lambda(0.1).run().model();
    DataFile rows = DataFile.of(file("new.csv", "x,y|1,2|,3")).withMissing(Missing.DROP);
    assertThat(model.predict(rows, List.of(), row -> {}))
        .isNotEmpty()
        .noneMatch(notice -> notice.contains("--"));
  }

  private static List<Setting> settings() throws IllegalAccessException {
    List<Setting> settings = new ArrayList<>();
    for (Field field : Options.class.getFields()) {
      if (!(field.get(null) instanceof Option<?> option) || Options.all().contains(option)) {
        settings.add((Setting) field.get(null));
      }
    }
    assertThat(settings).isNotEmpty();
    return settings;
  }

  @Test
  void eachSettingIsAFlagOfSomeCommand() throws IllegalAccessException {
    List<String> words =
        Stream.of("fit", "predict", "evaluate", "theory", "simulate", "run")
            .flatMap(
                command ->
                    Arrays.stream(Run.of(command, "--help").succeeded().out().split("[^\\w-]+")))
            .toList();
    assertThat(settings()).allSatisfy(setting -> assertThat(words).contains("--" + setting.key()));
  }

  @Test
  void eachSettingIsAPublicMethod() throws IllegalAccessException {
    List<String> methods =
        Stream.of(
                Onsager.class,
                DataFile.class,
                Fitting.class,
                FilterFitting.class,
                Model.class,
                Theory.class,
                Simulation.class)
            .flatMap(type -> Arrays.stream(type.getMethods()))
            .map(Method::getName)
            .toList();
    assertThat(settings())
        .allSatisfy(
            setting ->
                assertThat(methods)
                    .contains(setting.call().substring(0, setting.call().indexOf('('))));
  }

  @Test
  void oneFaultNamesAFlagOrAMethod() {
    Path data = file("gap.csv", "x,y|1,2|,3|4,5");
    fit(data, "--target y --missing error").refused("pass --missing drop or --missing mean.");
    assertThatThrownBy(
            () ->
                Onsager.create()
                    .fit(DataFile.of(data).withMissing(Missing.ERROR))
                    .target("y")
                    .run())
        .hasMessageContaining("pass withMissing(Missing.DROP) or withMissing(Missing.MEAN).")
        .hasMessageNotContaining("--");
  }
}
