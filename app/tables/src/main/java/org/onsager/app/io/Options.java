package org.onsager.app.io;

import static java.util.stream.Collectors.joining;
import static org.onsager.app.io.FitKind.ANY_LOSS;
import static org.onsager.app.io.FitKind.ANY_METHOD;
import static org.onsager.app.io.FitKind.ANY_ROWS;
import static org.onsager.app.io.FitKind.CLASSES;
import static org.onsager.app.io.FitKind.CURVES;
import static org.onsager.app.io.FitKind.FILES;
import static org.onsager.app.io.FitKind.FILTERS;
import static org.onsager.app.io.FitKind.LOCAL_ROWS;
import static org.onsager.app.io.FitKind.ONE_TARGET;
import static org.onsager.app.io.FitKind.ONE_VERSUS_REST;
import static org.onsager.app.io.FitKind.ON_COLUMNS;
import static org.onsager.app.io.FitKind.OPTIMA;
import static org.onsager.app.io.FitKind.ORDERED;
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
      row("target", OptionType.list(REPEATED, "COLUMN"), ANY_METHOD, ANY_LOSS, TABLES)
          .means("The column to predict; repeat it for several. LIBSVM needs none");
  public static final Option<String> EVENT =
      row("event", COLUMN, OPTIMA, Set.of(SURVIVAL), FILES)
          .means("For cox: 1 for an event and 0 for a censored row. The target is the time");
  public static final Option<String> STRATA =
      row("strata", COLUMN, OPTIMA, Set.of(SURVIVAL), FILES)
          .means("For cox: each of its values has its own baseline hazard");
  public static final Option<String> START =
      row("start", COLUMN, OPTIMA, Set.of(SURVIVAL), FILES)
          .means("For cox: a row is at risk only after this time, up to the target");
  public static final Option<String> POSITIVE =
      row("positive", text("LABEL"), ANY_METHOD, Set.of(SCALAR, SURVIVAL), ANY_ROWS)
          .means("The positive class, or the label of an event")
          .usually("the larger number or the later word");
  public static final Option<String> WEIGHTS =
      row("weights", COLUMN, ANY_METHOD, ANY_LOSS, TABLES)
          .means("Relative row weights; 0 deletes a row");
  public static final Option<String> COUNTS =
      row("counts", COLUMN, OPTIMA, ANY_LOSS, FILES)
          .means("Each row stands for so many rows, in the tuning and the standard errors too");
  public static final Option<String> OFFSET =
      row("offset", COLUMN, ANY_METHOD, Set.of(SCALAR, TARGETS, SURVIVAL), TABLES)
          .means("A known term of the linear predictor");
  public static final Option<String> EXPOSURE =
      row("exposure", COLUMN, ANY_METHOD, Set.of(SCALAR, TARGETS, SURVIVAL), TABLES)
          .means("Time or population at risk; its logarithm is the offset");
  public static final Option<List<String>> IGNORE =
      row("ignore", COLUMNS, ANY_METHOD, ANY_LOSS, TABLES).means("Columns to leave out");
  public static final Option<List<String>> CATEGORICAL =
      row("categorical", COLUMNS, ANY_METHOD, ANY_LOSS, TABLES)
          .means("Columns whose numbers are categories");
  public static final Option<List<String>> ORDER =
      row("order", OptionType.list(REPEATED, "COLUMN=A,B,C"), ANY_METHOD, ANY_LOSS, FILES)
          .means(
              "The order of a category's levels, or of the classes; the first is the reference."
                  + " Repeat it for each column")
          .checked(items -> items.forEach(OptionRules::order))
          .recorded(items -> String.join("; ", items));
  public static final Option<List<String>> NUMERIC =
      row("numeric", COLUMNS, ANY_METHOD, ANY_LOSS, TABLES)
          .means("Columns that are numbers, though they look like codes or identifiers");
  public static final Option<List<String>> EXPAND =
      row("expand", OptionType.list(REPEATED, "TERMS"), ON_COLUMNS, ANY_LOSS, ANY_ROWS)
          .means(
              "Add columns, such as 'a*b, spline(temp,4), log(price), month(date)'. See 'onsager"
                  + " plugins expansion'");

  // What is minimised.
  public static final Option<Plugin> LOSS =
      row("loss", OptionType.spec(OptionRules::loss), ANY_METHOD, ANY_LOSS, ANY_ROWS)
          .means("Such as huber:delta=2, poisson, multinomial, ordinal or cox")
          .usually("logistic for two values, multinomial for more words, else squared");
  public static final Option<Boolean> MULTICLASS =
      row("multiclass", SWITCH, ON_COLUMNS, Set.of(ONE_VERSUS_REST), LOCAL_ROWS)
          .means("Fit one model per class against the rest");
  public static final Option<ClassWeights> CLASS_WEIGHTS =
      row(
              "class-weights",
              choice("weighting", ClassWeights.values()),
              ANY_METHOD,
              Set.of(SCALAR, ONE_VERSUS_REST, CLASSES, ORDERED),
              LOCAL_ROWS)
          .means("Give each class the same total weight")
          .labelled("balanced")
          .orElse(ClassWeights.NONE);
  public static final Option<List<Regularizer>> PENALTY =
      row("penalty", plugins(Regularizer.KIND), SOLVERS, ANY_LOSS, ANY_ROWS)
          .means("Such as ridge, none, or elastic-net:l1-ratio=0.1..0.9/5 to tune the ratio too")
          .usually("lasso");
  public static final Option<List<Double>> LAMBDA =
      row("lambda", GRID, ON_COLUMNS, ANY_LOSS, ANY_ROWS)
          .means(
              "The strength of the penalty, or values to choose among, such as 1e-3..1/30log. For a"
                  + " filter, where to stop")
          .labelled("L|GRID")
          .usually("tuned along a path")
          .checked(values -> values.forEach(Problem::requireLambda));
  public static final Option<Boolean> NO_STANDARDIZE =
      row("no-standardize", SWITCH, ON_COLUMNS, ANY_LOSS, ANY_ROWS)
          .means("Penalise the coefficients on the columns' own scales");
  public static final Option<Boolean> NO_INTERCEPT =
      row(
              "no-intercept",
              SWITCH,
              ON_COLUMNS,
              Set.of(SCALAR, ONE_VERSUS_REST, CLASSES, TARGETS, SURVIVAL),
              ANY_ROWS)
          .means("Fit no intercept");

  // Curves, levels and pairs in place of the coefficients.

  public static final Option<Boolean> ADDITIVE =
      row("additive", SWITCH, CURVES, ONE_TARGET, ANY_ROWS)
          .means(
              "Learn a curve for each number, shrunken levels for each category, and the pairs that"
                  + " help");
  public static final Option<Integer> PAIRS =
      row("pairs", COUNT, ANY_METHOD, ONE_TARGET, ANY_ROWS)
          .means("The most pairs of an additive model; 0 for none")
          .usually("as many as help")
          .checked(OptionRules::checkPairs)
          .needs(ADDITIVE)
          .recorded(String::valueOf);
  public static final Option<List<String>> MONOTONE =
      row(
              "monotone",
              OptionType.list(LIST, "COLUMN=up|down"),
              ANY_METHOD,
              Set.of(SCALAR, ORDERED, SURVIVAL),
              ANY_ROWS)
          .means("The prediction never falls, or never rises, with this input")
          .checked(items -> items.forEach(OptionRules::direction))
          .needs(ADDITIVE)
          .recorded(items -> String.join(",", items));
  public static final Option<List<String>> LINEAR =
      row("linear", COLUMNS, ANY_METHOD, ONE_TARGET, ANY_ROWS)
          .means("Inputs that stay straight lines in an additive model")
          .needs(ADDITIVE)
          .recorded(names -> String.join(",", names));
  public static final Option<Boolean> STEPS =
      row("steps", SWITCH, ANY_METHOD, ONE_TARGET, ANY_ROWS)
          .means("Make each curve a few flat bands with round edges")
          .needs(ADDITIVE)
          .recorded(String::valueOf);

  // The penalty, column by column.
  public static final Option<List<String>> UNPENALIZED =
      row("unpenalized", COLUMNS, SOLVERS, ANY_LOSS, ANY_ROWS)
          .means("Columns that the penalty leaves alone");
  public static final Option<ColumnValues> PENALTY_FACTOR =
      row("penalty-factor", BY_COLUMN, PENALTIES, ANY_LOSS, LOCAL_ROWS)
          .means("Multiply a column's penalty by C")
          .labelled("COLUMN=C")
          .checked(OptionRules::checkFactors)
          .recorded(ColumnValues::toString);
  public static final Option<ColumnValues> LOWER =
      row("lower", BY_COLUMN, SOLVERS, ANY_LOSS, LOCAL_ROWS)
          .means("The least value of every coefficient, or of a column's, on the original scale")
          .recorded(ColumnValues::toString);
  public static final Option<ColumnValues> UPPER =
      row("upper", BY_COLUMN, SOLVERS, ANY_LOSS, LOCAL_ROWS)
          .means("The greatest value, likewise")
          .recorded(ColumnValues::toString);
  public static final Option<List<List<String>>> GROUP =
      row("group", GROUPS, PENALTIES, ANY_LOSS, LOCAL_ROWS)
          .means(
              "Columns that group-lasso, fused-lasso or slope takes together; repeat it for each"
                  + " group")
          .recorded(all -> all.stream().map(one -> String.join(",", one)).collect(joining("; ")));
  public static final Option<List<Double>> RELAX =
      row(
              "relax",
              toggle(List.of(0.0, 0.25, 0.5, 0.75, 1.0), List.<Double>of()),
              PENALTIES,
              ANY_LOSS,
              LOCAL_ROWS)
          .means("Blend the fit with the unpenalised refit on its support, by a tuned share gamma")
          .recorded(gammas -> gammas.stream().map(Numbers::exact).collect(joining(",")));
  public static final Option<List<Double>> GAMMA =
      row("gamma", GRID, PENALTIES, ANY_LOSS, LOCAL_ROWS)
          .means("Relax with this share of the penalised fit")
          .labelled("G|GRID")
          .usually("0..1/5");
  public static final Option<Boolean> ADAPTIVE =
      row("adaptive", SWITCH, PENALTIES, ANY_LOSS, LOCAL_ROWS)
          .means("Divide each column's penalty by its size in a tuned ridge fit")
          .recorded(String::valueOf);

  // Tuning.
  public static final Option<Tuner> TUNE =
      row("tune", plugin(Tuner.KIND), OPTIMA, ANY_LOSS, ANY_ROWS)
          .means("How to estimate the risk: auto, alo, gcv or cv")
          .usually("auto, or cv if folds are given");
  public static final Option<Integer> FOLDS =
      row("folds", COUNT, ANY_METHOD, ANY_LOSS, ANY_ROWS)
          .means("The folds of the tuner cv, or of a filter's stopping rule cv")
          .labelled("K")
          .usually("10")
          .checked(Resampling.Folds::new);
  public static final Option<String> FOLD_COLUMN =
      row("fold-column", COLUMN, ANY_METHOD, ANY_LOSS, TABLES)
          .means("Hold out together the rows that agree in this column. It is never an input");
  public static final Option<String> TIME_COLUMN =
      row("time-column", COLUMN, ANY_METHOD, ANY_LOSS, FILES)
          .means(
              "Numbers or dates: folds train on the past, and test on what follows. It is no"
                  + " input");
  public static final Option<String> SELECT =
      row("select", choice("choice", new String[] {"min", "1se"}), SOLVERS, ANY_LOSS, ANY_ROWS)
          .means("The lambda of least risk, or the largest within a standard error of it")
          .usually("min");
  public static final Option<Metric> METRIC =
      row("metric", choice("metric", Metric.values()), ANY_METHOD, ANY_LOSS, ANY_ROWS)
          .means(
              "The error to minimise and report: loss, mse, mae, deviance, misclassification,"
                  + " brier, auc or concordance")
          .labelled("M")
          .usually("the loss's own");

  // A spectral filter in place of the penalty.
  public static final Option<SpectralFilter> FILTER =
      row("filter", plugin(SpectralFilter.KIND), FILTERS, SCALAR_LOSSES, LOCAL_ROWS)
          .means("Regularise by a spectral filter, such as nu:nu=1, in place of a penalty");
  public static final Option<List<Kernel>> KERNEL =
      row("kernel", plugins(Kernel.KIND), FILTERS, SCALAR_LOSSES, LOCAL_ROWS)
          .means("Such as gaussian:width=1.2; a width that is left out comes from the data");
  public static final Option<Integer> CENTERS =
      row("centers", COUNT, FILTERS, SCALAR_LOSSES, LOCAL_ROWS)
          .means("Approximate the kernel on M random rows")
          .labelled("M")
          .needs(KERNEL);
  public static final Option<OptionalDouble> STEP =
      row("step", OptionType.one("S|sup", OptionRules::step), FILTERS, SCALAR_LOSSES, LOCAL_ROWS)
          .means("The filter's step")
          .usually("0.9 over the largest eigenvalue; less for sgd");
  public static final Option<Stop> STOP =
      row(
              "stop",
              OptionType.spec(
                  (spec, lookup) ->
                      new Stop(lookup.context().create(StoppingRule.KIND, spec), spec)),
              FILTERS,
              SCALAR_LOSSES,
              LOCAL_ROWS)
          .means("The stopping rule; see 'onsager plugins stop'")
          .usually("holdout");
  public static final Option<Integer> ITERATIONS =
      row("iterations", COUNT, FILTERS, SCALAR_LOSSES, LOCAL_ROWS)
          .means("Run the filter for T iterations, with no stopping rule")
          .labelled("T");
  public static final Option<String> TRUTH =
      row("truth", COLUMN, FILTERS, SCALAR_LOSSES, FILES)
          .means("A noiseless response, for the excess risk. It is never an input");

  // What is asked of a fit.
  public static final Option<DataFile> TEST =
      row("test", OptionType.one("DATA", OptionRules::file), ANY_METHOD, ANY_LOSS, LOCAL_ROWS)
          .means("Labelled rows to measure the model on; they do not affect the fit");
  public static final Option<Errors> ERRORS =
      row("errors", choice("kind of error", Errors.values()), SOLVERS, ANY_LOSS, LOCAL_ROWS)
          .means("The kind of standard error, for a fit without a penalty");
  public static final Option<List<Double>> FORECAST_ROWS =
      row("forecast-rows", GRID, SOLVERS, ANY_LOSS, LOCAL_ROWS)
          .means("The numbers of rows to forecast the risk at")
          .usually("2, 4 and 8 times these")
          .checked(OptionRules::checkRows);
  public static final Option<List<String>> INTERVALS =
      row("intervals", words(OPTIONAL_LIST, "COLUMN"), SOLVERS, ANY_LOSS, LOCAL_ROWS)
          .means("Confidence intervals and p-values, for these columns or for all");
  public static final Option<Double> LEVEL =
      row("level", NUMBER, SOLVERS, ANY_LOSS, LOCAL_ROWS)
          .means("The level of the confidence intervals")
          .labelled("P")
          .usually("0.95")
          .needs(INTERVALS);
  public static final Option<Integer> STABILITY =
      row("stability", COUNT, SOLVERS, ANY_LOSS, LOCAL_ROWS)
          .means("Refit on B half-samples, and give the share that selects each column")
          .labelled("B");
  public static final Option<Integer> NESTED =
      row("nested", COUNT, ANY_METHOD, ANY_LOSS, LOCAL_ROWS)
          .means("The risk of the whole procedure, tuning included, from K outer folds")
          .labelled("K")
          .checked(OptionRules::checkOuterFolds);
  public static final Option<String> THRESHOLD =
      row("threshold", text("P|cost:fn=C"), ANY_METHOD, Set.of(SCALAR), LOCAL_ROWS)
          .means(
              "The probability from which the positive class is predicted, or the costs of a false"
                  + " negative (fn) and a false positive (fp)")
          .usually("0.5");

  // The solver.
  public static final Option<Solver> SOLVER =
      row("solver", plugin(Solver.KIND), SOLVERS, ANY_LOSS, LOCAL_ROWS)
          .means("See 'onsager plugins solver'")
          .usually("auto");
  public static final Option<Double> TOLERANCE =
      row("tolerance", NUMBER, SOLVERS, ANY_LOSS, ANY_ROWS)
          .means("The relative KKT residual to reach")
          .labelled("T")
          .orElse(Control.DEFAULT.tolerance())
          .checked(Control.DEFAULT::withTolerance);
  public static final Option<Integer> MAX_ITERATIONS =
      row("max-iterations", COUNT, ON_COLUMNS, ANY_LOSS, ANY_ROWS)
          .means("Give up after N iterations")
          .usually("the solver's own limit; 10000 for a stopping rule")
          .checked(Control.DEFAULT::withMaxIterations);
  public static final Option<Long> SEED =
      row("seed", LONG, ANY_METHOD, ANY_LOSS, ANY_ROWS)
          .means("For folds, held-out rows, centres, and solvers that draw random numbers")
          .orElse(Control.DEFAULT.seed());

  // How a file is read.
  public static final Option<Missing> MISSING =
      reading("missing", choice("choice", Missing.values()), DataFile::withMissing)
          .means(
              "For an empty, NA, NaN or Inf cell: stop, drop the row, use the training mean, or"
                  + " make it a level of its own")
          .usually("in a fit, level, or drop without a penalty");
  public static final Option<List<String>> NA =
      reading("na", words(LIST, "TEXT"), (file, cells) -> file.withNa(cells.toArray(String[]::new)))
          .means(
              "The cells that mean missing, such as -999, in place of the usual ones; '' leaves"
                  + " only the empty cell");
  public static final Option<Unseen> UNSEEN =
      reading("unseen", choice("choice", Unseen.values()), DataFile::withUnseen)
          .means("A level that training did not have is an error, or gets the training shares")
          .orElse(Unseen.MEAN);
  public static final Option<Boolean> NO_HEADER =
      reading("no-header", SWITCH, (file, none) -> file.withHeader(false))
          .means("The first row is data, and the columns are named by their numbers from 1");
  public static final Option<Boolean> HEADER =
      reading("header", SWITCH, DataFile::withHeader)
          .means("The first row names the columns, numbers or not");
  public static final Option<Charset> ENCODING =
      reading("encoding", CHARSET, DataFile::withEncoding)
          .means("The file's encoding")
          .usually("UTF-8");
  public static final Option<Character> DELIMITER =
      reading("delimiter", CHARACTER, DataFile::withDelimiter)
          .means("What separates cells, such as ';' or tab")
          .usually("taken from the header");
  public static final Option<Character> DECIMAL =
      reading("decimal", CHARACTER, DataFile::withDecimal)
          .means("The decimal mark, '.' or ','")
          .usually("taken from the first rows");
  public static final Option<String> DATE_FORMAT =
      reading("date-format", text("PATTERN"), DataFile::withDateFormat)
          .means("How dates are written, such as d/M/yyyy or yyyyMMdd")
          .usually("taken from each column's cells");
  public static final Option<String> SHEET =
      reading("sheet", text("NAME|N"), DataFile::withSheet, FILES)
          .means("The sheet of an Excel workbook that has several");

  /** Settings of which at most one may be given, and the end of the sentence "Both a and b …". */
  record Rivals(List<Option<?>> options, String fault) {}

  static final List<Rivals> RIVALS =
      List.of(
          new Rivals(
              List.of(OFFSET, EXPOSURE),
              "give the offset. Add the exposure's logarithm to the offset column, and give"
                  + " that alone."),
          new Rivals(List.of(FOLD_COLUMN, TIME_COLUMN), "give the folds. Give only one."),
          new Rivals(List.of(STOP, ITERATIONS, LAMBDA), "say where to stop. Give only one."),
          new Rivals(
              List.of(HEADER, NO_HEADER), "are given, and contradict each other. Give only one."));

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
  public static final Setting BY = Setting.of("by", "withBy");
  public static final Setting HORIZON = Setting.of("horizon", "withHorizon");
  public static final Setting TIMES = Setting.of("times", "withTimes");

  /** A stopping rule, and its specification with only the parameters that were given. */
  public record Stop(StoppingRule rule, Spec given) {}

  private Options() {}

  /**
   * A row, with the methods, the losses and the rows that take it. All others refuse it by name.
   */
  private static <T> Option<T> row(
      String key,
      OptionType<T> type,
      Set<FitKind> methods,
      Set<FitKind> losses,
      Set<FitKind> rows) {
    return listed(new Option<>(key, type, List.of(methods, losses, rows), Optional.empty()));
  }

  /** A row that every fit to a table takes, as do the other commands that read a file. */
  private static <T> Option<T> reading(
      String key, OptionType<T> type, BiFunction<DataFile, T, DataFile> reader) {
    return reading(key, type, reader, TABLES);
  }

  private static <T> Option<T> reading(
      String key, OptionType<T> type, BiFunction<DataFile, T, DataFile> reader, Set<FitKind> rows) {
    return listed(
        new Option<>(key, type, List.of(ANY_METHOD, ANY_LOSS, rows), Optional.of(reader)));
  }

  private static <T> Option<T> listed(Option<T> option) {
    ROWS.add(option);
    return option;
  }

  private static <T> Option<T> unlisted(String key, T usual) {
    return new Option<>(key, OptionType.one("", text -> usual), List.of(), Optional.empty())
        .orElse(usual);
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
