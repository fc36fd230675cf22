package org.onsager.app.io;

import static java.util.stream.Collectors.joining;
import static org.onsager.app.io.FitKind.ANY_LOSS;
import static org.onsager.app.io.FitKind.ANY_METHOD;
import static org.onsager.app.io.FitKind.ANY_ROWS;
import static org.onsager.app.io.FitKind.CLASSES;
import static org.onsager.app.io.FitKind.FILES;
import static org.onsager.app.io.FitKind.FILTERS;
import static org.onsager.app.io.FitKind.LOCAL_ROWS;
import static org.onsager.app.io.FitKind.ONE_VERSUS_REST;
import static org.onsager.app.io.FitKind.PENALTIES;
import static org.onsager.app.io.FitKind.SCALAR;
import static org.onsager.app.io.FitKind.SCALAR_LOSSES;
import static org.onsager.app.io.FitKind.SOLVERS;
import static org.onsager.app.io.FitKind.SURVIVAL;
import static org.onsager.app.io.FitKind.TABLES;
import static org.onsager.app.io.FitKind.TARGETS;
import static org.onsager.app.io.OptionType.BY_COLUMN;
import static org.onsager.app.io.OptionType.CHARACTER;
import static org.onsager.app.io.OptionType.CHARSET;
import static org.onsager.app.io.OptionType.COLUMN;
import static org.onsager.app.io.OptionType.COLUMNS;
import static org.onsager.app.io.OptionType.COUNT;
import static org.onsager.app.io.OptionType.GRID;
import static org.onsager.app.io.OptionType.GROUPS;
import static org.onsager.app.io.OptionType.LONG;
import static org.onsager.app.io.OptionType.NUMBER;
import static org.onsager.app.io.OptionType.SWITCH;
import static org.onsager.app.io.OptionType.Shape.LIST;
import static org.onsager.app.io.OptionType.Shape.OPTIONAL_LIST;
import static org.onsager.app.io.OptionType.Shape.REPEATED;
import static org.onsager.app.io.OptionType.choice;
import static org.onsager.app.io.OptionType.plugin;
import static org.onsager.app.io.OptionType.plugins;
import static org.onsager.app.io.OptionType.toggle;
import static org.onsager.app.io.OptionType.words;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;
import org.onsager.app.data.ClassWeights;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.Missing;
import org.onsager.app.data.Unseen;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message.Setting;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Regularizer;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;
import org.onsager.core.validation.Errors;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Tuner;

/**
 * The table of the settings of a fit, and of reading a file, in the order of the help. The flags,
 * Python's arguments, the names in messages and the refusals of combinations all come from it.
 */
public final class Options {
  private static final List<Option<?>> ROWS = new ArrayList<>();

  // The parts that columns play.
  public static final Option<List<String>> TARGET =
      row(
              "target",
              OptionType.list(REPEATED, "COLUMN"),
              "The column to predict; repeat it for several. LIBSVM needs none")
          .takenBy(ANY_METHOD, ANY_LOSS, TABLES);
  public static final Option<String> EVENT =
      row(
              "event",
              COLUMN,
              "For cox: 1 for an event and 0 for a censored row. The target is the time")
          .takenBy(SOLVERS, Set.of(SURVIVAL), FILES);
  public static final Option<String> STRATA =
      row("strata", COLUMN, "For cox: each of its values has its own baseline hazard")
          .takenBy(SOLVERS, Set.of(SURVIVAL), FILES);
  public static final Option<String> POSITIVE =
      row("positive", text("LABEL"), "The positive class, or the label of an event")
          .usually("the larger number or the later word")
          .takenBy(ANY_METHOD, Set.of(SCALAR, SURVIVAL), ANY_ROWS);
  public static final Option<String> WEIGHTS =
      row("weights", COLUMN, "Row weights: 2 counts a row twice, 0 deletes it")
          .takenBy(ANY_METHOD, ANY_LOSS, TABLES);
  public static final Option<String> COUNTS =
      row(
              "counts",
              COLUMN,
              "Each row stands for so many rows, in the tuning and the standard errors too")
          .takenBy(SOLVERS, ANY_LOSS, FILES);
  public static final Option<String> OFFSET =
      row("offset", COLUMN, "A known term of the linear predictor")
          .takenBy(ANY_METHOD, Set.of(SCALAR, TARGETS, SURVIVAL), TABLES);
  public static final Option<String> EXPOSURE =
      row("exposure", COLUMN, "Time or population at risk; its logarithm is the offset")
          .takenBy(ANY_METHOD, Set.of(SCALAR, TARGETS, SURVIVAL), FILES);
  public static final Option<List<String>> IGNORE =
      row("ignore", COLUMNS, "Columns to leave out").takenBy(ANY_METHOD, ANY_LOSS, TABLES);
  public static final Option<List<String>> CATEGORICAL =
      row("categorical", COLUMNS, "Columns whose numbers are categories")
          .takenBy(ANY_METHOD, ANY_LOSS, TABLES);
  public static final Option<List<String>> EXPAND =
      row(
              "expand",
              OptionType.list(REPEATED, "TERMS"),
              "Add columns, such as 'a*b, spline(temp,4), log(price), month(date)'. See 'onsager"
                  + " plugins expansion'")
          .takenBy(ANY_METHOD, ANY_LOSS, LOCAL_ROWS);

  // What is minimised.
  public static final Option<Plugin> LOSS =
      row(
              "loss",
              OptionType.spec(OptionRules::loss),
              "Such as huber:delta=2, poisson, multinomial or cox")
          .usually("logistic for a two-valued target, else squared")
          .takenBy(ANY_METHOD, ANY_LOSS, ANY_ROWS);
  public static final Option<Boolean> MULTICLASS =
      row("multiclass", SWITCH, "Fit one model per class against the rest")
          .takenBy(ANY_METHOD, Set.of(ONE_VERSUS_REST), LOCAL_ROWS);
  public static final Option<ClassWeights> CLASS_WEIGHTS =
      row(
              "class-weights",
              choice("weighting", ClassWeights.values()),
              "Give each class the same total weight")
          .labelled("balanced")
          .orElse(ClassWeights.NONE)
          .takenBy(ANY_METHOD, Set.of(SCALAR, ONE_VERSUS_REST, CLASSES), LOCAL_ROWS);
  public static final Option<List<Regularizer>> PENALTY =
      row(
              "penalty",
              plugins(Regularizer.KIND),
              "Such as ridge, none, or elastic-net:l1-ratio=0.1..0.9/5 to tune the ratio too")
          .usually("lasso")
          .takenBy(SOLVERS, ANY_LOSS, ANY_ROWS);
  public static final Option<List<Double>> LAMBDA =
      row(
              "lambda",
              GRID,
              "The strength of the penalty, or values to choose among, such as 1e-3..1/30log. For a"
                  + " filter, where to stop")
          .labelled("L|GRID")
          .usually("tuned along a path")
          .checked(values -> values.forEach(Problem::requireLambda))
          .takenBy(ANY_METHOD, ANY_LOSS, ANY_ROWS);
  public static final Option<Boolean> NO_STANDARDIZE =
      row("no-standardize", SWITCH, "Penalise the coefficients on the columns' own scales")
          .takenBy(ANY_METHOD, ANY_LOSS, ANY_ROWS);
  public static final Option<Boolean> NO_INTERCEPT =
      row("no-intercept", SWITCH, "Fit no intercept").takenBy(ANY_METHOD, ANY_LOSS, ANY_ROWS);

  // The penalty, column by column.
  public static final Option<List<String>> UNPENALIZED =
      row("unpenalized", COLUMNS, "Columns that the penalty leaves alone")
          .takenBy(SOLVERS, ANY_LOSS, ANY_ROWS);
  public static final Option<ColumnValues> PENALTY_FACTOR =
      row("penalty-factor", BY_COLUMN, "Multiply a column's penalty by C")
          .labelled("COLUMN=C")
          .checked(OptionRules::checkFactors)
          .recorded(ColumnValues::toString)
          .takenBy(PENALTIES, ANY_LOSS, LOCAL_ROWS);
  public static final Option<ColumnValues> LOWER =
      row(
              "lower",
              BY_COLUMN,
              "The least value of every coefficient, or of a column's, on the original scale")
          .recorded(ColumnValues::toString)
          .takenBy(SOLVERS, ANY_LOSS, LOCAL_ROWS);
  public static final Option<ColumnValues> UPPER =
      row("upper", BY_COLUMN, "The greatest value, likewise")
          .recorded(ColumnValues::toString)
          .takenBy(SOLVERS, ANY_LOSS, LOCAL_ROWS);
  public static final Option<List<List<String>>> GROUP =
      row("group", GROUPS, "Columns that group-lasso selects together; repeat it for each group")
          .recorded(all -> all.stream().map(one -> String.join(",", one)).collect(joining("; ")))
          .takenBy(PENALTIES, ANY_LOSS, LOCAL_ROWS);
  public static final Option<List<Double>> RELAX =
      row(
              "relax",
              toggle(List.of(0.0, 0.25, 0.5, 0.75, 1.0), List.<Double>of()),
              "Blend the fit with the unpenalised refit on its support, by a tuned share gamma")
          .recorded(gammas -> gammas.stream().map(Numbers::exact).collect(joining(",")))
          .takenBy(PENALTIES, ANY_LOSS, LOCAL_ROWS);
  public static final Option<List<Double>> GAMMA =
      row("gamma", GRID, "Relax with this share of the penalised fit")
          .labelled("G|GRID")
          .usually("0..1/5")
          .takenBy(PENALTIES, ANY_LOSS, LOCAL_ROWS);
  public static final Option<Boolean> ADAPTIVE =
      row("adaptive", SWITCH, "Divide each column's penalty by its size in a tuned ridge fit")
          .recorded(String::valueOf)
          .takenBy(PENALTIES, ANY_LOSS, LOCAL_ROWS);

  // Tuning.
  public static final Option<Tuner> TUNE =
      row("tune", plugin(Tuner.KIND), "How to estimate the risk: auto, alo, gcv or cv")
          .usually("auto, or cv if folds are given")
          .takenBy(SOLVERS, ANY_LOSS, ANY_ROWS);
  public static final Option<Integer> FOLDS =
      row("folds", COUNT, "The folds of the tuner cv, or of a filter's stopping rule cv")
          .labelled("K")
          .usually("10")
          .checked(Resampling.Folds::new)
          .takenBy(ANY_METHOD, ANY_LOSS, ANY_ROWS);
  public static final Option<String> FOLD_COLUMN =
      row(
              "fold-column",
              COLUMN,
              "Hold out together the rows that agree in this column. It is never an input")
          .takenBy(ANY_METHOD, ANY_LOSS, TABLES);
  public static final Option<String> TIME_COLUMN =
      row(
              "time-column",
              COLUMN,
              "Numbers or dates: folds train on the past, and test on what follows. It is no input")
          .takenBy(ANY_METHOD, ANY_LOSS, FILES);
  public static final Option<String> SELECT =
      row(
              "select",
              choice("choice", new String[] {"min", "1se"}),
              "The lambda of least risk, or the largest within a standard error of it")
          .usually("min")
          .takenBy(SOLVERS, ANY_LOSS, ANY_ROWS);
  public static final Option<Metric> METRIC =
      row(
              "metric",
              choice("metric", Metric.values()),
              "The error to minimise and report: loss, mse, mae, deviance, misclassification,"
                  + " brier, auc or concordance")
          .labelled("M")
          .usually("the loss's own")
          .takenBy(ANY_METHOD, ANY_LOSS, ANY_ROWS);

  // A spectral filter in place of the penalty.
  public static final Option<SpectralFilter> FILTER =
      row(
              "filter",
              plugin(SpectralFilter.KIND),
              "Regularise by a spectral filter, such as nu:nu=1, in place of a penalty")
          .takenBy(FILTERS, SCALAR_LOSSES, LOCAL_ROWS);
  public static final Option<List<Kernel>> KERNEL =
      row(
              "kernel",
              plugins(Kernel.KIND),
              "Such as gaussian:width=1.2; a width that is left out comes from the data")
          .takenBy(FILTERS, SCALAR_LOSSES, LOCAL_ROWS);
  public static final Option<Integer> CENTERS =
      row("centers", COUNT, "Approximate the kernel on M random rows")
          .labelled("M")
          .needs(KERNEL)
          .takenBy(FILTERS, SCALAR_LOSSES, LOCAL_ROWS);
  public static final Option<OptionalDouble> STEP =
      row("step", OptionType.one("S|sup", OptionRules::step), "The filter's step")
          .usually("0.9 over the largest eigenvalue")
          .takenBy(FILTERS, SCALAR_LOSSES, LOCAL_ROWS);
  public static final Option<Stop> STOP =
      row(
              "stop",
              OptionType.spec(
                  (spec, lookup) ->
                      new Stop(lookup.context().create(StoppingRule.KIND, spec), spec)),
              "The stopping rule; see 'onsager plugins stop'")
          .usually("holdout")
          .takenBy(FILTERS, SCALAR_LOSSES, LOCAL_ROWS);
  public static final Option<Integer> ITERATIONS =
      row("iterations", COUNT, "Run the filter for T iterations, with no stopping rule")
          .labelled("T")
          .takenBy(FILTERS, SCALAR_LOSSES, LOCAL_ROWS);
  public static final Option<String> TRUTH =
      row("truth", COLUMN, "A noiseless response, for the excess risk. It is never an input")
          .takenBy(FILTERS, SCALAR_LOSSES, FILES);

  // What is asked of a fit.
  public static final Option<DataFile> TEST =
      row(
              "test",
              OptionType.one("DATA", OptionRules::file),
              "Labelled rows to measure the model on; they do not affect the fit")
          .takenBy(ANY_METHOD, ANY_LOSS, LOCAL_ROWS);
  public static final Option<Errors> ERRORS =
      row(
              "errors",
              choice("kind of error", Errors.values()),
              "The kind of standard error, for a fit without a penalty")
          .takenBy(SOLVERS, ANY_LOSS, LOCAL_ROWS);
  public static final Option<List<Double>> FORECAST_ROWS =
      row("forecast-rows", GRID, "The numbers of rows to forecast the risk at")
          .usually("2, 4 and 8 times these")
          .checked(OptionRules::checkRows)
          .takenBy(SOLVERS, ANY_LOSS, LOCAL_ROWS);
  public static final Option<List<String>> INTERVALS =
      row(
              "intervals",
              words(OPTIONAL_LIST, "COLUMN"),
              "Confidence intervals and p-values, for these columns or for all")
          .takenBy(SOLVERS, ANY_LOSS, LOCAL_ROWS);
  public static final Option<Double> LEVEL =
      row("level", NUMBER, "The level of the confidence intervals")
          .labelled("P")
          .usually("0.95")
          .needs(INTERVALS)
          .takenBy(SOLVERS, ANY_LOSS, LOCAL_ROWS);
  public static final Option<Integer> STABILITY =
      row(
              "stability",
              COUNT,
              "Refit on B half-samples, and give the share that selects each column")
          .labelled("B")
          .takenBy(SOLVERS, ANY_LOSS, LOCAL_ROWS);
  public static final Option<Integer> NESTED =
      row("nested", COUNT, "The risk of the whole procedure, tuning included, from K outer folds")
          .labelled("K")
          .checked(OptionRules::checkOuterFolds)
          .takenBy(ANY_METHOD, ANY_LOSS, LOCAL_ROWS);
  public static final Option<String> THRESHOLD =
      row(
              "threshold",
              text("P|cost:fn=C"),
              "The probability from which the positive class is predicted, or the costs of a false"
                  + " negative (fn) and a false positive (fp)")
          .usually("0.5")
          .takenBy(ANY_METHOD, Set.of(SCALAR), LOCAL_ROWS);

  // The solver.
  public static final Option<Solver> SOLVER =
      row("solver", plugin(Solver.KIND), "See 'onsager plugins solver'")
          .usually("auto")
          .takenBy(SOLVERS, ANY_LOSS, LOCAL_ROWS);
  public static final Option<Double> TOLERANCE =
      row("tolerance", NUMBER, "The relative KKT residual to reach")
          .labelled("T")
          .orElse(Control.DEFAULT.tolerance())
          .checked(Control.DEFAULT::withTolerance)
          .takenBy(SOLVERS, ANY_LOSS, ANY_ROWS);
  public static final Option<Integer> MAX_ITERATIONS =
      row("max-iterations", COUNT, "Give up after N iterations")
          .usually("the solver's own limit; 10000 for a stopping rule")
          .checked(Control.DEFAULT::withMaxIterations)
          .takenBy(ANY_METHOD, ANY_LOSS, ANY_ROWS);
  public static final Option<Long> SEED =
      row("seed", LONG, "For folds, held-out rows, centres, and solvers that draw random numbers")
          .orElse(Control.DEFAULT.seed())
          .takenBy(ANY_METHOD, ANY_LOSS, ANY_ROWS);

  // How a file is read.
  public static final Option<Missing> MISSING =
      reading(
              "missing",
              choice("choice", Missing.values()),
              DataFile::withMissing,
              "For an empty, NA, NaN or Inf cell: stop, drop the row, use the training mean, or"
                  + " make it a level of its own")
          .usually("in a fit, level, or drop without a penalty");
  public static final Option<List<String>> NA =
      reading(
          "na",
          words(LIST, "TEXT"),
          (file, cells) -> file.withNa(cells.toArray(String[]::new)),
          "The cells that mean missing, such as -999, in place of the usual ones; '' leaves only"
              + " the empty cell");
  public static final Option<Unseen> UNSEEN =
      reading(
              "unseen",
              choice("choice", Unseen.values()),
              DataFile::withUnseen,
              "A level that training did not have is an error, or gets the training shares")
          .orElse(Unseen.ERROR);
  public static final Option<Boolean> NO_HEADER =
      reading(
          "no-header",
          SWITCH,
          (file, none) -> file.withHeader(false),
          "The first row is data, and the columns are named by their numbers from 1");
  public static final Option<Boolean> HEADER =
      reading(
          "header",
          SWITCH,
          DataFile::withHeader,
          "The first row names the columns, numbers or not");
  public static final Option<Charset> ENCODING =
      reading("encoding", CHARSET, DataFile::withEncoding, "The file's encoding").usually("UTF-8");
  public static final Option<Character> DELIMITER =
      reading(
              "delimiter",
              CHARACTER,
              DataFile::withDelimiter,
              "What separates cells, such as ';' or tab")
          .usually("taken from the header");
  public static final Option<Character> DECIMAL =
      reading("decimal", CHARACTER, DataFile::withDecimal, "The decimal mark, '.' or ','")
          .usually("taken from the first rows");
  public static final Option<String> SHEET =
      reading(
          "sheet",
          text("NAME|N"),
          DataFile::withSheet,
          "The sheet of an Excel workbook that has several");

  /** Settings of which at most one may be given, and the rest of the sentence that names two. */
  record Rivals(List<Option<?>> options, String fault) {}

  static final List<Rivals> RIVALS =
      List.of(
          new Rivals(
              List.of(OFFSET, EXPOSURE),
              "both give the offset. Add the exposure's logarithm to the offset column, and give"
                  + " that alone."),
          new Rivals(List.of(FOLD_COLUMN, TIME_COLUMN), "both give the folds. Give only one."),
          new Rivals(List.of(STOP, ITERATIONS, LAMBDA), "both say where to stop. Give only one."),
          new Rivals(List.of(HEADER, NO_HEADER), "contradict each other. Give only one."));

  // What only Java can give. These are no rows, and no fit refuses them.
  public static final Option<Control.Listener> LISTENER =
      unlisted("control", Control.DEFAULT.listener());
  public static final Option<IntConsumer> PROGRESS = unlisted("on-progress", count -> {});
  public static final Option<DoubleConsumer> SHARE_DONE = unlisted("on-share-done", share -> {});
  public static final Option<Boolean> WHOLE_PATH = unlisted("whole-path", true);

  // Values that messages propose, and the settings of other commands that they name.
  public static final Setting MISSING_DROP = MISSING.to("drop", "Missing.DROP");
  public static final Setting MISSING_MEAN = MISSING.to("mean", "Missing.MEAN");
  public static final Setting MISSING_LEVEL = MISSING.to("level", "Missing.LEVEL");
  public static final Setting UNSEEN_MEAN = UNSEEN.to("mean", "Unseen.MEAN");
  public static final Setting KEEP = new Setting("keep", "", "predict(data, keep, consumer)");
  public static final Setting DATA = new Setting("data", "", "experiment(file, seed, data)");
  public static final Setting TIMES = Setting.of("times", "withTimes");

  /** A stopping rule, and its specification with only the parameters that were given. */
  public record Stop(StoppingRule rule, Spec given) {}

  private Options() {}

  private static <T> Option<T> row(String key, OptionType<T> type, String help) {
    Option<T> option = new Option<>("", key, type, help);
    ROWS.add(option);
    return option;
  }

  private static <T> Option<T> reading(
      String key, OptionType<T> type, BiFunction<DataFile, T, DataFile> reader, String help) {
    Option<T> option = new Option<>("with-", key, type, help);
    option.reader = Optional.of(reader);
    ROWS.add(option);
    return option.takenBy(ANY_METHOD, ANY_LOSS, FILES);
  }

  private static <T> Option<T> unlisted(String key, T usual) {
    return new Option<>("", key, OptionType.one("", text -> usual), "").orElse(usual);
  }

  private static OptionType<String> text(String label) {
    return OptionType.one(label, text -> text);
  }

  /** Every row. */
  public static List<Option<?>> all() {
    return Collections.unmodifiableList(ROWS);
  }

  /** The row of this key. */
  public static Option<?> named(String key) {
    return ROWS.stream()
        .filter(option -> option.key().equals(key))
        .findFirst()
        .orElseThrow(
            () ->
                new InvalidInputException(
                    Names.unknown("setting", key, ROWS.stream().map(Setting::key).toList())));
  }

  /** A setting whose value names a plugin. */
  public static Setting spec(Setting setting, String name) {
    return setting.to(name, (name.contains(":") ? "Spec.parse(\"" : "Spec.of(\"") + name + "\")");
  }

  /** A setting whose value is a list of names or cells. */
  public static Setting list(Setting setting, List<String> items) {
    return setting.to(
        shellWord(
            items.stream()
                .map(item -> item.contains(",") ? '"' + item + '"' : item)
                .collect(joining(","))),
        items.stream()
            .map(item -> '"' + item.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
            .collect(joining(", ")));
  }

  /** A name from a list, in which it stands in double quotes if it holds a comma. */
  public static String unquoted(String text) {
    return text.strip().replaceAll("(?s)^\"(.*)\"$", "$1");
  }

  /** The text as one word for a POSIX shell. */
  public static String shellWord(String text) {
    return text.matches("[\\p{L}\\p{N}_.,:/=+@%-]+")
        ? text
        : "'" + text.replace("'", "'\\''") + "'";
  }
}
