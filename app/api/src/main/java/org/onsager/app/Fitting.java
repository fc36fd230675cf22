package org.onsager.app;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.onsager.app.curve.SpecGrid;
import org.onsager.app.data.ClassWeights;
import org.onsager.app.data.DataFile;
import org.onsager.app.fit.ColumnSettings;
import org.onsager.app.fit.FitPipeline;
import org.onsager.app.fit.FitRequest;
import org.onsager.app.fit.Questions;
import org.onsager.app.fit.Source;
import org.onsager.app.fit.Wiring;
import org.onsager.app.io.Options;
import org.onsager.app.read.Formula;
import org.onsager.app.read.JointColumns;
import org.onsager.app.read.Roles;
import org.onsager.app.result.Select;
import org.onsager.app.schema.Offset;
import org.onsager.app.sweep.Grid;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.NoAnswerException;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;
import org.onsager.core.validation.Errors;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Tuner;

/**
 * Describes a fit step by step; {@link #run} reads the data and solves. Each setter changes this
 * object and returns it, so it belongs to one thread.
 */
public final class Fitting {
  private final Wiring wiring;
  private final Context context;
  private final Source source;

  private List<String> targets = List.of();
  private Optional<String> event = Optional.empty();
  private Optional<String> strata = Optional.empty();
  private Optional<String> weights = Optional.empty();
  private Optional<String> counts = Optional.empty();
  private Optional<Offset> offset = Optional.empty();
  private ClassWeights classWeights = ClassWeights.NONE;
  private Optional<String> foldColumn = Optional.empty();
  private Optional<String> timeColumn = Optional.empty();
  private Optional<String> positive = Optional.empty();
  private List<String> ignored = List.of();
  private List<String> categorical = List.of();
  private Formula formula = Formula.NONE;

  private Optional<Plugin> loss = Optional.empty();
  private Optional<Metric> metric = Optional.empty();
  private Optional<DataFile> test = Optional.empty();
  private boolean standardize = true;
  private boolean intercept = true;
  private boolean multiclass;
  private Control control = Control.DEFAULT;

  private List<Regularizer> penalties = List.of();
  private Optional<Solver> solver = Optional.empty();
  private List<String> unpenalized = List.of();
  private ColumnSettings.Values factors = ColumnSettings.Values.NONE;
  private ColumnSettings.Values lower = ColumnSettings.Values.NONE;
  private ColumnSettings.Values upper = ColumnSettings.Values.NONE;
  private final List<List<String>> groups = new ArrayList<>();
  private List<Double> gammas = List.of();
  private boolean adaptive;
  private List<Double> lambdas = List.of();
  private Optional<Tuner> tuner = Optional.empty();
  private Optional<Resampling.Folds> folds = Optional.empty();
  private Optional<Select> select = Optional.empty();
  private Optional<Errors> errors = Optional.empty();
  private IntConsumer progress = fits -> {};
  private DoubleConsumer share = done -> {};
  private boolean wholePath = true;

  private List<Double> forecastRows = List.of();
  private OptionalInt nested = OptionalInt.empty();
  private Optional<List<String>> intervals = Optional.empty();
  private OptionalDouble level = OptionalDouble.empty();
  private OptionalInt stability = OptionalInt.empty();
  private Optional<String> threshold = Optional.empty();

  Fitting(Wiring wiring, Source source) {
    this.wiring = wiring;
    this.context = wiring.context();
    this.source = source;
  }

  /** The column to predict. A LIBSVM file needs none. */
  public Fitting target(String column) {
    return targets(column);
  }

  /** Several columns to predict at once, by least squares unless a joint loss is given. */
  public Fitting targets(String... columns) {
    this.targets = List.of(columns);
    return this;
  }

  /**
   * The column that is 1, true or yes for an event, and else marks a censored time; other labels
   * need {@link #positive}. The target is then a time, and the loss by default {@code cox}.
   */
  public Fitting event(String column) {
    this.event = Optional.of(column);
    return this;
  }

  /** The column whose every value has a baseline hazard of its own. It is no input. */
  public Fitting strata(String column) {
    this.strata = Optional.of(column);
    return this;
  }

  /**
   * The positive one of two classes, by default the larger number or the later word; or the label
   * of an {@link #event}.
   */
  public Fitting positive(String label) {
    this.positive = Optional.of(label);
    return this;
  }

  /** The column of row weights: 2 counts a row twice, and 0 deletes it. */
  public Fitting weights(String column) {
    this.weights = Optional.of(column);
    return this;
  }

  /** The column that is added to the linear predictor as it is, in predictions too. */
  public Fitting offset(String column) {
    return offset(new Offset(column, false));
  }

  /** The column of time, area or population at risk, whose logarithm is the offset. */
  public Fitting exposure(String column) {
    return offset(new Offset(column, true));
  }

  private Fitting offset(Offset given) {
    if (offset.filter(earlier -> earlier.exposure() != given.exposure()).isPresent()) {
      throw new InvalidInputException(
          Message.of(
              "Both ",
              Options.OFFSET,
              " and ",
              Options.EXPOSURE,
              " give the offset. Add the exposure's logarithm to the offset column, and give that"
                  + " alone."));
    }
    this.offset = Optional.of(given);
    return this;
  }

  /**
   * The column that says how many rows each stands for. The fit, the tuning and the standard errors
   * are those of the expanded table.
   */
  public Fitting counts(String column) {
    this.counts = Optional.of(column);
    return this;
  }

  /** How a classifier weighs its classes in the fit and in the tuning; by default not at all. */
  public Fitting classWeights(ClassWeights classWeights) {
    this.classWeights = classWeights;
    return this;
  }

  /**
   * The kind of standard error of an unpenalised fit. By default classical for least squares and
   * likelihoods, and the sandwich for other losses and with class weights.
   */
  public Fitting errors(Errors errors) {
    this.errors = Optional.of(errors);
    return this;
  }

  /** Columns to leave out. */
  public Fitting ignore(String... columns) {
    this.ignored = List.of(columns);
    return this;
  }

  /** Columns that hold categories, even if these are written as numbers. */
  public Fitting categorical(String... columns) {
    this.categorical = List.of(columns);
    return this;
  }

  /**
   * Terms to add, such as {@code "hour*workingday, spline(temp,4)"} or {@code "log(price)",
   * "month(date)"}. The model stores how they are made, and so predicts from raw rows. A column
   * that is also {@linkplain #ignore ignored} serves its terms alone.
   */
  public Fitting expand(String... terms) {
    this.formula = Formula.parse(List.of(terms), context);
    return this;
  }

  /**
   * Columns that the penalty leaves alone: whole categories or terms, or single {@code
   * column=level}s.
   */
  public Fitting unpenalized(String... columns) {
    unpenalized = List.of(columns);
    return this;
  }

  /**
   * Multiplies the penalty on an input or one {@code column=level}. It is used as given, and 1 by
   * default.
   */
  public Fitting penaltyFactor(String column, double factor) {
    if (!Range.NON_NEGATIVE.contains(factor)) {
      throw new InvalidInputException(
          Message.of(
              "In ",
              Options.PENALTY_FACTOR,
              ": that of '",
              column,
              "' must be ",
              Range.NON_NEGATIVE,
              "."));
    }
    factors = factors.with(column, factor);
    return this;
  }

  /** The least value of every coefficient but the intercept, on the original scale. */
  public Fitting lower(double bound) {
    lower = lower.with(bound);
    return this;
  }

  /**
   * The least value for an input or one {@code column=level}, in place of that for all. It may be
   * −∞.
   */
  public Fitting lower(String column, double bound) {
    lower = lower.with(column, bound);
    return this;
  }

  /** The greatest value of every coefficient but the intercept, on the original scale. */
  public Fitting upper(double bound) {
    upper = upper.with(bound);
    return this;
  }

  /**
   * The greatest value for an input or one {@code column=level}, in place of that for all. It may
   * be +∞.
   */
  public Fitting upper(String column, double bound) {
    upper = upper.with(column, bound);
    return this;
  }

  /** Adds a group for a penalty on blocks. A category or an expansion is a group without this. */
  public Fitting group(String... columns) {
    groups.add(List.of(columns));
    return this;
  }

  /**
   * Blends the penalised fit, with the share γ, and the unpenalised refit on its support. Folds
   * choose γ among these values, or with none among 0, ¼, ½, ¾ and 1.
   */
  public Fitting relax(double... gammas) {
    this.gammas =
        gammas.length == 0
            ? List.of(0.0, 0.25, 0.5, 0.75, 1.0)
            : Arrays.stream(gammas).distinct().boxed().toList();
    return this;
  }

  /**
   * Whether each penalty factor is divided by the coefficient's size in a tuned ridge fit, which
   * every fold repeats.
   */
  public Fitting adaptive(boolean adaptive) {
    this.adaptive = adaptive;
    return this;
  }

  /** By default logistic for a target with two values, and otherwise squared. */
  public Fitting loss(Loss loss) {
    this.loss = Optional.of(loss);
    return this;
  }

  /**
   * A loss for several classes in one model, several {@link #targets}, or times with an {@link
   * #event}.
   */
  public Fitting jointLoss(JointLoss loss) {
    this.loss = Optional.of(loss);
    return this;
  }

  /** The loss by name, such as {@code huber:delta=2} or {@code multinomial}. */
  public Fitting loss(Spec spec) {
    Catalogue catalogue = context.catalogue();
    if (!catalogue.has(Loss.KIND, spec.name()) && catalogue.has(JointLoss.KIND, spec.name())) {
      return jointLoss(context.create(JointLoss.KIND, spec));
    }
    List<Loss> losses = SpecGrid.create(Loss.KIND, spec, context);
    if (losses.size() > 1) {
      throw new InvalidInputException(
          Message.of(
              "The loss '",
              spec,
              "' has a grid, but the loss defines the risk, so its parameters are not tuned. Fit"
                  + " each value, and compare them under one ",
              Options.METRIC,
              "."));
    }
    return loss(losses.get(0));
  }

  /** By default the lasso. */
  public Fitting penalty(Regularizer penalty) {
    return penalties(List.of(penalty));
  }

  /** A grid as a parameter's value, such as {@code l1-ratio=0.1..0.9/5}, is tuned with λ. */
  public Fitting penalty(Spec spec) {
    return penalties(SpecGrid.create(Regularizer.KIND, spec, context));
  }

  /** Tunes each of these, and keeps the one of least risk. */
  public Fitting penalties(List<? extends Regularizer> candidates) {
    if (candidates.isEmpty()) {
      throw new InvalidInputException("There is no penalty to tune.");
    }
    penalties = List.copyOf(candidates);
    return this;
  }

  /** By default one that suits the problem. */
  public Fitting solver(Solver solver) {
    this.solver = Optional.of(solver);
    return this;
  }

  /** The solver by name, such as {@code newton}. */
  public Fitting solver(Spec spec) {
    return solver(context.create(Solver.KIND, spec));
  }

  /** The strength of the penalty, which is solved for exactly. By default it is tuned. */
  public Fitting lambda(double lambda) {
    lambdas = List.of(Problem.requireLambda(lambda));
    return this;
  }

  /** Tunes on these values, in place of the default path. */
  public Fitting lambda(Grid grid) {
    lambdas = grid.values().stream().map(Problem::requireLambda).distinct().toList();
    return this;
  }

  /**
   * How the risk is estimated; if it is given, at a single λ too. By default one that suits the
   * problem.
   */
  public Fitting tune(Tuner tuner) {
    this.tuner = Optional.of(tuner);
    return this;
  }

  /** The tuner by name: {@code auto}, {@code alo}, {@code gcv}, {@code cv} or a plugin's. */
  public Fitting tune(Spec spec) {
    return tune(context.create(Tuner.KIND, spec));
  }

  /** The number of folds, by default 10. Unless a tuner is given, this selects cross-validation. */
  public Fitting folds(int count) {
    this.folds = Optional.of(new Resampling.Folds(count));
    return this;
  }

  /** The column whose equal cells, words or numbers, are held out together. It is no input. */
  public Fitting foldColumn(String column) {
    this.foldColumn = Optional.of(column);
    return this;
  }

  /**
   * The column of numbers or dates by which folds train on the past and test on what follows. It is
   * no input, but may serve {@linkplain #expand terms}.
   */
  public Fitting timeColumn(String column) {
    this.timeColumn = Optional.of(column);
    return this;
  }

  /** By default the λ of least risk. */
  public Fitting select(Select select) {
    this.select = Optional.of(select);
    return this;
  }

  /** The numbers of rows to forecast the risk at; by default 2, 4 and 8 times those given. */
  public Fitting forecastRows(Grid rows) {
    this.forecastRows = rows.values();
    return this;
  }

  /** Also estimates the risk of the whole procedure, tuning included, on so many outer folds. */
  public Fitting nested(int folds) {
    this.nested = OptionalInt.of(folds);
    return this;
  }

  /** Asks for confidence intervals and p-values, for these inputs or with none for all. */
  public Fitting intervals(String... columns) {
    this.intervals = Optional.of(List.of(columns));
    return this;
  }

  /** The level of the {@link #intervals}; by default 0.95. */
  public Fitting level(double level) {
    this.level = OptionalDouble.of(level);
    return this;
  }

  /** Refits on so many half-samples, to find the share of them that selects each column. */
  public Fitting stability(int halfSamples) {
    this.stability = OptionalInt.of(halfSamples);
    return this;
  }

  /** The probability from which the positive class is predicted; by default ½. */
  public Fitting threshold(double probability) {
    return threshold(Double.toString(probability));
  }

  /**
   * The same as a number, or from the costs of a false negative and a false positive, as in {@code
   * cost:fn=10,fp=1}. Costs hold for the classes' real shares, also under {@link #classWeights}.
   */
  public Fitting threshold(String rule) {
    this.threshold = Optional.of(rule);
    return this;
  }

  /** Whether to fit one model for each class against the rest, each tuned on its own. */
  public Fitting multiclass(boolean multiclass) {
    this.multiclass = multiclass;
    return this;
  }

  /** Hears how many fits a tuning has finished, one call at a time. It may throw to cancel. */
  public Fitting onProgress(IntConsumer progress) {
    this.progress = progress;
    return this;
  }

  /**
   * Hears what share of a path's fits a tuning has finished, perhaps on several threads. It starts
   * again with each path, and one that ends early never reaches 1.
   */
  public Fitting onShareDone(DoubleConsumer share) {
    this.share = share;
    return this;
  }

  /**
   * Whether every point of the result's path has its optimum, as it does by default. Without, only
   * the best and the one-standard-error choice do, so that the path and the report have gaps, and
   * tuning on folds can take half the time.
   */
  public Fitting wholePath(boolean wholePath) {
    this.wholePath = wholePath;
    return this;
  }

  /** Whether the penalty applies to columns scaled to unit variance, as it does by default. */
  public Fitting standardize(boolean standardize) {
    this.standardize = standardize;
    return this;
  }

  /** Whether a constant is fitted, as it is by default. It is never penalised. */
  public Fitting intercept(boolean intercept) {
    this.intercept = intercept;
    return this;
  }

  /**
   * The solver's tolerance, iteration limit, seed and listener. A filter takes the limit and the
   * seed.
   */
  public Fitting control(Control control) {
    this.control = control;
    return this;
  }

  /** Seeds the folds and every other random choice. A later {@link #control} replaces it. */
  public Fitting seed(long seed) {
    return control(control.withSeed(seed));
  }

  /** The error that is minimised and reported; by default the loss's own. */
  public Fitting metric(Metric metric) {
    this.metric = Optional.of(metric);
    return this;
  }

  /**
   * Labelled rows to measure the model on. They are read before the fit, and have no effect on it.
   */
  public Fitting test(DataFile data) {
    this.test = Optional.of(wiring.resolve(data));
    return this;
  }

  /** Labelled rows to measure the model on, in a file that is read in the default way. */
  public Fitting test(Path data) {
    return test(DataFile.of(data));
  }

  /**
   * Regularises by a spectral filter in place of a penalty, under the settings given so far; from
   * here on the two objects do not affect each other. The default loss is then always squared.
   */
  public FilterFitting filter(SpectralFilter filter) {
    if (!penalties.isEmpty() || solver.isPresent() || !unpenalized.isEmpty()) {
      throw new InvalidInputException(
          "A filter takes the place of the penalty and its solver. Give one or the other.");
    }
    Optional<Message.Setting> extra =
        Stream.concat(penalized().extras().keySet().stream(), questions().forPenalties().stream())
            .findFirst();
    if (extra.isPresent()) {
      throw new InvalidInputException(
          Message.of(
              extra.get(),
              " belongs to a penalised fit, and cannot be combined with ",
              Options.FILTER,
              "."));
    }
    if (errors.isPresent()) {
      throw new InvalidInputException(
          Message.of(
              "A filter's coefficients have no standard errors. Leave out ", Options.ERRORS, "."));
    }
    if (lambdas.size() > 1) {
      throw new InvalidInputException(
          Message.of(
              "A filter takes one ",
              Options.LAMBDA,
              ", not a grid. Leave it out, and the rule of ",
              Options.STOP,
              " chooses."));
    }
    if (penalized().asksForTuning()) {
      throw new InvalidInputException(
          "A filter is tuned by its stopping rule, which deals its own folds. Leave out the tuner,"
              + " the folds and the selection.");
    }
    return new FilterFitting(
        request(), filter, lambdas.stream().mapToDouble(Double::doubleValue).findFirst(), wiring);
  }

  /** The filter by name, such as {@code nu:nu=1}. */
  public FilterFitting filter(Spec spec) {
    return filter(context.create(SpectralFilter.KIND, spec));
  }

  /**
   * Reads the data and fits them with a penalty.
   *
   * @throws InvalidInputException if the data or settings are wrong
   * @throws NoAnswerException if there is no finite optimum, or the solver did not reach it
   */
  public FitResult run() {
    return new FitResult(FitPipeline.run(request(), wiring), wiring);
  }

  private FitRequest request() {
    if (foldColumn.isPresent() && timeColumn.isPresent()) {
      throw new InvalidInputException(
          Message.of(
              "Both ",
              Options.FOLD_COLUMN,
              " and ",
              Options.TIME_COLUMN,
              " give the folds. Give only one."));
    }
    Roles roles =
        new Roles(
            targets.stream().findFirst(),
            weights,
            offset,
            ignored,
            categorical,
            Optional.empty(),
            foldColumn,
            timeColumn,
            counts,
            formula,
            new JointColumns(targets.stream().skip(1).toList(), event, strata));

    return new FitRequest(
        source,
        roles,
        positive,
        loss,
        metric,
        test,
        standardize,
        intercept,
        multiclass,
        classWeights,
        control,
        questions(),
        penalized());
  }

  private Questions questions() {
    return new Questions(forecastRows, nested, intervals, level, stability, threshold);
  }

  private FitRequest.Penalized penalized() {
    return new FitRequest.Penalized(
        penalties,
        solver,
        new ColumnSettings(unpenalized, factors, lower, upper, List.copyOf(groups)),
        gammas,
        adaptive,
        lambdas,
        tuner,
        folds,
        select,
        errors,
        progress,
        share,
        wholePath);
  }
}
