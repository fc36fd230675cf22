package org.onsager.app;

import com.google.common.primitives.Doubles;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;
import org.onsager.app.curve.SpecGrid;
import org.onsager.app.data.ClassWeights;
import org.onsager.app.data.DataFile;
import org.onsager.app.fit.FitPipeline;
import org.onsager.app.fit.FitRequest;
import org.onsager.app.fit.Source;
import org.onsager.app.fit.Wiring;
import org.onsager.app.io.ColumnValues;
import org.onsager.app.io.Option;
import org.onsager.app.io.OptionMap;
import org.onsager.app.io.OptionRules;
import org.onsager.app.io.OptionType;
import org.onsager.app.io.Options;
import org.onsager.app.result.Select;
import org.onsager.app.sweep.Grid;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Solver;
import org.onsager.core.validation.Errors;
import org.onsager.core.validation.Tuner;

/**
 * Describes a fit step by step; {@link #run} reads the data and solves. Each setter changes this
 * object and returns it, so it belongs to one thread.
 */
public final class Fitting {
  private final Wiring wiring;
  private final Source source;
  private final OptionType.Lookup lookup;
  private OptionMap options;

  Fitting(Wiring wiring, Source source) {
    this(wiring, source, OptionMap.EMPTY);
  }

  private Fitting(Wiring wiring, Source source, OptionMap options) {
    this.wiring = wiring;
    this.source = source;
    this.lookup = new GridLookup(wiring.context());
    this.options = options;
  }

  <T> Fitting with(Option<T> option, T value) {
    options = options.with(option, value);
    return this;
  }

  /**
   * Any setting by the name of its flag and the words of its value, as in {@code set("lambda",
   * "1e-3..1/30log")}, {@code set("ignore", "id", "name")} or {@code set("no-intercept", "true")}.
   */
  public Fitting set(String key, String... words) {
    options = options.parse(Options.named(key), List.of(words), lookup);
    return this;
  }

  /** The column to predict. A LIBSVM file needs none. */
  public Fitting target(String column) {
    return targets(column);
  }

  /** Several columns to predict at once, by least squares unless a joint loss is given. */
  public Fitting targets(String... columns) {
    return with(Options.TARGET, List.of(columns));
  }

  /**
   * The column that is 1, true or yes for an event, and else marks a censored time; other labels
   * need {@link #positive}. The target is then a time, and the loss by default {@code cox}.
   */
  public Fitting event(String column) {
    return with(Options.EVENT, column);
  }

  /** The column whose every value has a baseline hazard of its own. It is no input. */
  public Fitting strata(String column) {
    return with(Options.STRATA, column);
  }

  /**
   * The column of times after which rows are at risk, for late entry, inputs that change, and
   * recurrent events.
   */
  public Fitting start(String column) {
    return with(Options.START, column);
  }

  /**
   * The order of a category's levels or of the classes, as in {@code "size=small,medium,large"},
   * for each of some columns. The first is the reference.
   */
  public Fitting order(String... orders) {
    return with(Options.ORDER, List.of(orders));
  }

  /**
   * The positive one of two classes, by default the larger number or the later word; or the label
   * of an {@link #event}.
   */
  public Fitting positive(String label) {
    return with(Options.POSITIVE, label);
  }

  /** The column of relative row weights; 0 deletes a row. Frequencies go in {@link #counts}. */
  public Fitting weights(String column) {
    return with(Options.WEIGHTS, column);
  }

  /** The column that is added to the linear predictor as it is, in predictions too. */
  public Fitting offset(String column) {
    return with(Options.OFFSET, column);
  }

  /** The column of time, area or population at risk, whose logarithm is the offset. */
  public Fitting exposure(String column) {
    return with(Options.EXPOSURE, column);
  }

  /**
   * The column that says how many rows each stands for. The fit, the tuning and the standard errors
   * are those of the expanded table.
   */
  public Fitting counts(String column) {
    return with(Options.COUNTS, column);
  }

  /** How a classifier weighs its classes in the fit and in the tuning; by default not at all. */
  public Fitting classWeights(ClassWeights classWeights) {
    return with(Options.CLASS_WEIGHTS, classWeights);
  }

  /**
   * The kind of standard error of an unpenalised fit. By default classical for least squares and
   * likelihoods, and the sandwich for other losses and with any weights, groups or times.
   */
  public Fitting errors(Errors errors) {
    return with(Options.ERRORS, errors);
  }

  /** Columns to leave out. */
  public Fitting ignore(String... columns) {
    return with(Options.IGNORE, List.of(columns));
  }

  /** Columns that hold numbers, even if these look like codes or identifiers. */
  public Fitting numeric(String... columns) {
    return with(Options.NUMERIC, List.of(columns));
  }

  /** Columns that hold categories, even if these are written as numbers. */
  public Fitting categorical(String... columns) {
    return with(Options.CATEGORICAL, List.of(columns));
  }

  /**
   * Terms to add, such as {@code "hour*workingday, spline(temp,4)"} or {@code "log(price)",
   * "month(date)"}. The model stores how they are made, and so predicts from raw rows. A column
   * that is also {@linkplain #ignore ignored} serves its terms alone.
   */
  public Fitting expand(String... terms) {
    return with(Options.EXPAND, List.of(terms));
  }

  /**
   * Columns that the penalty leaves alone: whole categories or terms, or single {@code
   * column=level}s.
   */
  public Fitting unpenalized(String... columns) {
    return with(Options.UNPENALIZED, List.of(columns));
  }

  /**
   * Multiplies the penalty on an input or one {@code column=level}. It is used as given, and 1 by
   * default.
   */
  public Fitting penaltyFactor(String column, double factor) {
    return with(Options.PENALTY_FACTOR, ColumnValues.of(column, factor));
  }

  /** The least value of every coefficient but the intercept, on the original scale. */
  public Fitting lower(double bound) {
    return with(Options.LOWER, ColumnValues.of(bound));
  }

  /**
   * The least value for an input or one {@code column=level}, in place of that for all. It may be
   * −∞.
   */
  public Fitting lower(String column, double bound) {
    return with(Options.LOWER, ColumnValues.of(column, bound));
  }

  /** The greatest value of every coefficient but the intercept, on the original scale. */
  public Fitting upper(double bound) {
    return with(Options.UPPER, ColumnValues.of(bound));
  }

  /**
   * The greatest value for an input or one {@code column=level}, in place of that for all. It may
   * be +∞.
   */
  public Fitting upper(String column, double bound) {
    return with(Options.UPPER, ColumnValues.of(column, bound));
  }

  /** Adds a group for a penalty on blocks. A category or an expansion is a group without this. */
  public Fitting group(String... columns) {
    return with(Options.GROUP, List.of(List.of(columns)));
  }

  /**
   * Blends the penalised fit, with the share γ, and the unpenalised refit on its support. Folds
   * choose γ among these values, or with none among 0, ¼, ½, ¾ and 1.
   */
  public Fitting relax(double... gammas) {
    return set(Options.RELAX.key(), "true").with(Options.GAMMA, Doubles.asList(gammas.clone()));
  }

  /** Relaxes the fit, with γ among these values. */
  public Fitting gamma(Grid gammas) {
    return with(Options.GAMMA, gammas.values());
  }

  /**
   * Whether each penalty factor is divided by the coefficient's size in a tuned ridge fit, which
   * every fold repeats.
   */
  public Fitting adaptive(boolean adaptive) {
    return with(Options.ADAPTIVE, adaptive);
  }

  /** By default logistic for a target with two values, and otherwise squared. */
  public Fitting loss(Loss loss) {
    return with(Options.LOSS, loss);
  }

  /**
   * A loss for several classes in one model, several {@link #targets}, or times with an {@link
   * #event}.
   */
  public Fitting jointLoss(JointLoss loss) {
    return with(Options.LOSS, loss);
  }

  /** The loss by name, such as {@code huber:delta=2} or {@code multinomial}. */
  public Fitting loss(Spec spec) {
    return with(Options.LOSS, OptionRules.loss(spec, lookup));
  }

  /**
   * Whether to learn a curve for each number, shrunken levels for each category, and the pairs that
   * help.
   */
  public Fitting additive(boolean additive) {
    return with(Options.ADDITIVE, additive);
  }

  /** The most pairs of an {@link #additive} model; by default as many as help. */
  public Fitting pairs(int most) {
    return with(Options.PAIRS, most);
  }

  /**
   * Inputs with which an {@link #additive} model never falls or never rises, such as {@code
   * "age=up", "price=down"}.
   */
  public Fitting monotone(String... directions) {
    return with(Options.MONOTONE, List.of(directions));
  }

  /** Inputs that stay straight lines in an {@link #additive} model. */
  public Fitting linear(String... columns) {
    return with(Options.LINEAR, List.of(columns));
  }

  /** Whether each curve of an {@link #additive} model is a few flat bands with round edges. */
  public Fitting steps(boolean steps) {
    return with(Options.STEPS, steps);
  }

  /** By default the lasso. */
  public Fitting penalty(Regularizer penalty) {
    return penalties(List.of(penalty));
  }

  /** A grid as a parameter's value, such as {@code l1-ratio=0.1..0.9/5}, is tuned with λ. */
  public Fitting penalty(Spec spec) {
    return penalties(lookup.plugins(Regularizer.KIND, spec));
  }

  /** Tunes each of these, and keeps the one of least risk. */
  public Fitting penalties(List<? extends Regularizer> candidates) {
    if (candidates.isEmpty()) {
      throw new InvalidInputException("There is no penalty to tune.");
    }
    return with(Options.PENALTY, List.copyOf(candidates));
  }

  /** By default one that suits the problem. */
  public Fitting solver(Solver solver) {
    return with(Options.SOLVER, solver);
  }

  /** The solver by name, such as {@code newton}. */
  public Fitting solver(Spec spec) {
    return solver(wiring.context().create(Solver.KIND, spec));
  }

  /** The strength of the penalty, which is solved for exactly. By default it is tuned. */
  public Fitting lambda(double lambda) {
    return with(Options.LAMBDA, List.of(lambda));
  }

  /** Tunes on these values, in place of the default path. */
  public Fitting lambda(Grid grid) {
    return with(Options.LAMBDA, grid.values());
  }

  /**
   * How the risk is estimated; if it is given, at a single λ too. By default one that suits the
   * problem.
   */
  public Fitting tune(Tuner tuner) {
    return with(Options.TUNE, tuner);
  }

  /** The tuner by name: {@code auto}, {@code alo}, {@code gcv}, {@code cv} or a plugin's. */
  public Fitting tune(Spec spec) {
    return tune(wiring.context().create(Tuner.KIND, spec));
  }

  /** The number of folds, by default 10. Unless a tuner is given, this selects cross-validation. */
  public Fitting folds(int count) {
    return with(Options.FOLDS, count);
  }

  /** The column whose equal cells, words or numbers, are held out together. It is no input. */
  public Fitting foldColumn(String column) {
    return with(Options.FOLD_COLUMN, column);
  }

  /**
   * The column of numbers or dates by which folds train on the past and test on what follows. It is
   * no input, but may serve {@linkplain #expand terms}.
   */
  public Fitting timeColumn(String column) {
    return with(Options.TIME_COLUMN, column);
  }

  /** By default the λ of least risk. */
  public Fitting select(Select select) {
    return with(Options.SELECT, select.toString());
  }

  /** The numbers of rows to forecast the risk at; by default 2, 4 and 8 times those given. */
  public Fitting forecastRows(Grid rows) {
    return with(Options.FORECAST_ROWS, rows.values());
  }

  /** Also estimates the risk of the whole procedure, tuning included, on so many outer folds. */
  public Fitting nested(int folds) {
    return with(Options.NESTED, folds);
  }

  /** Asks for confidence intervals and p-values, for these inputs or with none for all. */
  public Fitting intervals(String... columns) {
    return with(Options.INTERVALS, List.of(columns));
  }

  /** The level of the {@link #intervals}; by default 0.95. */
  public Fitting level(double level) {
    return with(Options.LEVEL, level);
  }

  /** Refits on so many half-samples, to find the share of them that selects each column. */
  public Fitting stability(int halfSamples) {
    return with(Options.STABILITY, halfSamples);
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
    return with(Options.THRESHOLD, rule);
  }

  /** Whether to fit one model for each class against the rest, each tuned on its own. */
  public Fitting multiclass(boolean multiclass) {
    return with(Options.MULTICLASS, multiclass);
  }

  /**
   * Hears how many fits a tuning has finished, one call at a time, or as {@link
   * FilterFitting#onProgress} does. It may throw to cancel.
   */
  public Fitting onProgress(IntConsumer progress) {
    return with(Options.PROGRESS, progress);
  }

  /**
   * Hears what share of a path's fits a tuning has finished, perhaps on several threads. It starts
   * again with each path.
   */
  public Fitting onShareDone(DoubleConsumer share) {
    return with(Options.SHARE_DONE, share);
  }

  /**
   * Whether every point of the result's path has its optimum, as it does by default. Without, only
   * the best and the one-standard-error choice do, so that the path and the report have gaps, and
   * tuning on folds can take half the time.
   */
  public Fitting wholePath(boolean wholePath) {
    return with(Options.WHOLE_PATH, wholePath);
  }

  /** Whether the penalty applies to columns scaled to unit variance, as it does by default. */
  public Fitting standardize(boolean standardize) {
    return with(Options.NO_STANDARDIZE, !standardize);
  }

  /** Whether a constant is fitted, as it is by default. It is never penalised. */
  public Fitting intercept(boolean intercept) {
    return with(Options.NO_INTERCEPT, !intercept);
  }

  /** The relative KKT residual that the solver must reach; by default 1e-8. */
  public Fitting tolerance(double tolerance) {
    return with(Options.TOLERANCE, tolerance);
  }

  /** The most iterations of the solver, or of a filter's stopping rule. */
  public Fitting maxIterations(int limit) {
    return with(Options.MAX_ITERATIONS, limit);
  }

  /** The {@link #tolerance}, the iteration limit, the seed and the solver's listener at once. */
  public Fitting control(Control control) {
    options = options.without(Options.MAX_ITERATIONS);
    control.maxIterations().ifPresent(this::maxIterations);
    return tolerance(control.tolerance())
        .seed(control.seed())
        .with(Options.LISTENER, control.listener());
  }

  /** Seeds the folds and every other random choice. A later {@link #control} replaces it. */
  public Fitting seed(long seed) {
    return with(Options.SEED, seed);
  }

  /** The error that is minimised and reported; by default the loss's own. */
  public Fitting metric(Metric metric) {
    return with(Options.METRIC, metric);
  }

  /**
   * Labelled rows to measure the model on. They are read before the fit, and have no effect on it.
   */
  public Fitting test(DataFile data) {
    return with(Options.TEST, data);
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
    return new FilterFitting(
        new Fitting(wiring, source, options.with(Options.FILTER, filter)), lookup);
  }

  /** The filter by name, such as {@code nu:nu=1}. */
  public FilterFitting filter(Spec spec) {
    return filter(wiring.context().create(SpectralFilter.KIND, spec));
  }

  /**
   * Reads the data and fits them.
   *
   * @throws InvalidInputException if the data or settings are wrong
   * @throws NoAnswerException if there is no finite optimum, or the solver did not reach it
   */
  public FitResult run() {
    return new FitResult(FitPipeline.run(new FitRequest(source, options, wiring), wiring), wiring);
  }

  private record GridLookup(Context context) implements OptionType.Lookup {
    @Override
    public List<Double> grid(String text) {
      return Grid.parse(text).values();
    }

    @Override
    public <P extends Plugin> List<P> plugins(Kind<P> kind, Spec spec) {
      return SpecGrid.create(kind, spec, context);
    }
  }
}
