package org.onsager.algorithms.fit;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.onsager.algorithms.scaling.ColumnRules;
import org.onsager.algorithms.scaling.Standardization;
import org.onsager.algorithms.shard.Shards;
import org.onsager.algorithms.solver.ExistenceCheck;
import org.onsager.algorithms.solver.Newton;
import org.onsager.algorithms.tune.AutoTuner;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.function.BlockRegularizer.Span;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Nuisance;
import org.onsager.core.function.Regularizer;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.ColumnMoments;
import org.onsager.core.plugin.Range;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;
import org.onsager.core.validation.Tuner;

/**
 * Fits min Σᵢ wᵢ g(aᵢᵀx + b + oᵢ, yᵢ) + λ Σⱼ cⱼ f(xⱼ) to data. The weights are scaled to sum to 1.
 * By default the intercept b is free and the columns are standardised, and coefficients come back
 * on the original scale. Immutable.
 */
public final class Estimator {
  private final Criterion criterion;

  private final Regularizer regularizer;
  private final Solver solver;
  private final LinearAlgebra algebra;
  private final Options options;

  /** Changed only as a fresh copy, before an estimator holds it. */
  private static final class Options {
    boolean intercept = true;
    boolean standardize = true;
    ColumnRules columns = ColumnRules.NONE;
    Control control = Control.DEFAULT;
    List<Double> gammas = List.of();
    Optional<Regularizer> pilot = Optional.empty();
    Optional<TargetBalance> balance = Optional.empty();
  }

  /** An estimator with an intercept, standardised columns and the default control. */
  public Estimator(Loss loss, Regularizer regularizer, Solver solver, LinearAlgebra algebra) {
    this(new Criterion.Scalar(loss), regularizer, solver, algebra);
  }

  /**
   * The same for a loss of either kind. A joint one is solved by {@code newton}, whatever the
   * solver.
   */
  public Estimator(
      Criterion criterion, Regularizer regularizer, Solver solver, LinearAlgebra algebra) {
    this(criterion, regularizer, solver, algebra, new Options());
    if (criterion instanceof Criterion.AgainstRest) {
      throw new InvalidInputException("An estimator fits one class against the rest at a time.");
    }
    criterion.scalar().ifPresent(Nuisance::requireNone);
  }

  /**
   * An estimator for a joint loss, whose samples {@linkplain Samples#withResponses have responses}.
   * Its solver is {@code newton}.
   */
  public static Estimator joint(JointLoss loss, Regularizer regularizer, LinearAlgebra algebra) {
    return new Estimator(new Criterion.Joint(loss), regularizer, new Newton(algebra), algebra);
  }

  private Estimator(
      Criterion criterion,
      Regularizer regularizer,
      Solver solver,
      LinearAlgebra algebra,
      Options options) {
    this.criterion = criterion;
    this.regularizer = regularizer;
    this.solver = solver;
    this.algebra = algebra;
    this.options = options;
  }

  /** Without an intercept, columns are scaled but not centred. */
  public Estimator withIntercept(boolean intercept) {
    return changed(copy -> copy.intercept = intercept);
  }

  /** Whether the penalty applies to columns scaled to unit weighted variance. */
  public Estimator withStandardization(boolean standardize) {
    return changed(copy -> copy.standardize = standardize);
  }

  /** The factors cⱼ, one per column and used as given; 0 leaves a column unpenalised. */
  public Estimator withPenaltyFactors(double[] factors) {
    return with(options.columns.withFactors(factors.clone()));
  }

  /**
   * Holds each column's coefficient between two bounds on the original scale, which may be
   * infinite.
   */
  public Estimator withBounds(double[] lower, double[] upper) {
    return with(options.columns.withBounds(lower.clone(), upper.clone()));
  }

  /**
   * For a {@link BlockRegularizer}: a number of 0 or more per column, equal within a group. With
   * several outputs, a group spans them all, unless the penalty is one along a sequence.
   */
  public Estimator withGroups(int[] groups) {
    return withGroupsBySpan(span -> groups);
  }

  /** The same with other groups for each {@link Span} that a penalty may have. */
  public Estimator withGroupsBySpan(Function<Span, int[]> groups) {
    return with(options.columns.withGroups(groups));
  }

  /**
   * Blends each fit, with the share γ, and the unpenalised refit on its support. Tuning chooses
   * among these values by folds.
   */
  public Estimator withRelaxation(double... gammas) {
    if (!Arrays.stream(gammas).allMatch(Range.closed(0, 1)::contains)) {
      throw new InvalidInputException("The share gamma of a relaxed fit must lie between 0 and 1.");
    }
    List<Double> falling =
        Arrays.stream(gammas).boxed().distinct().sorted(Comparator.reverseOrder()).toList();
    return changed(copy -> copy.gammas = falling);
  }

  /**
   * Divides each penalty factor by the size of its coefficient in a tuned first fit under this
   * penalty, which every fold repeats.
   */
  public Estimator withAdaptiveFactors(Regularizer pilot) {
    return changed(copy -> copy.pilot = Optional.of(pilot));
  }

  private Estimator with(ColumnRules columns) {
    return changed(copy -> copy.columns = columns);
  }

  /** The solver's tolerance, iteration limit, seed and listener. */
  public Estimator withControl(Control control) {
    return changed(copy -> copy.control = control);
  }

  private Estimator changed(Consumer<Options> change) {
    Options copy = new Options();
    copy.intercept = options.intercept;
    copy.standardize = options.standardize;
    copy.columns = options.columns;
    copy.control = options.control;
    copy.gammas = options.gammas;
    copy.pilot = options.pilot;
    copy.balance = options.balance;
    change.accept(copy);
    return new Estimator(criterion, regularizer, solver, algebra, copy);
  }

  /**
   * The estimator with which to tune these samples. Several targets of least squares are first
   * tuned one by one, so that each gets its own λ, or under a penalty on blocks is measured in its
   * own noise; the risk then weighs them alike. For any other loss, and where the values of λ are
   * given, it is this estimator.
   */
  public Estimator balanced(
      Samples samples, List<Regularizer> penalties, Tuner tuner, TuningOptions tuning) {
    if (options.balance.isPresent()
        || penalties.isEmpty()
        || !tuning.lambdas().isEmpty()
        || !criterion.fits(Responses.Kind.QUANTITIES)
        || !criterion.curvature().isConstant()
        || criterion.outputs(samples) < 2) {
      return this;
    }
    TuningOptions quiet =
        new TuningOptions(
            List.of(),
            tuning.metric(),
            tuning.folds(),
            false,
            tuning.seed(),
            tuning.progress(),
            done -> {});
    TargetBalance found =
        TargetBalance.of(
            Vectors.selectEach(samples.responses(), Vectors.support(samples.weights())),
            penalties,
            metric(tuning),
            (target, gain, penalty) ->
                Selection.among(alone(samples, target, gain), List.of(penalty), tuner, quiet));
    return with(Optional.of(found));
  }

  /** One of several targets by itself, multiplied by a positive number. */
  private Design alone(Samples samples, int target, double gain) {
    return with(options.columns.withBoundsTimes(gain))
        .with(Optional.empty())
        .design(
            samples
                .withOffsets(Vectors.scaled(gain, samples.offsets()))
                .withResponses(Vectors.scaled(gain, samples.responses()[target])));
  }

  private Estimator with(Optional<TargetBalance> balance) {
    return changed(copy -> copy.balance = balance);
  }

  Optional<TargetBalance> balance() {
    return options.balance;
  }

  /** The problem that a solver would be given for these samples, to ask solvers about it. */
  public Problem problem(Samples samples) {
    return design(samples).problem(regularizer).orElseThrow();
  }

  /** Checks and standardises the samples once, for any number of fits. */
  public Design design(Samples samples) {
    return new RowDesign(this, samples);
  }

  /**
   * The same for rows that are not in memory, in one pass. Their solver is always {@code newton}.
   */
  public Design design(Shards shards) {
    if (regularizer instanceof BlockRegularizer blocks && blocks.span() != Span.GROUPS) {
      throw InvalidInputException.of(
          "A distributed fit cannot take the penalty '%s', which joins columns. Use the lasso or"
              + " the elastic net.",
          regularizer.spec());
    }
    if (criterion.scalar().isEmpty()
        || !options.columns.isPlain()
        || !options.gammas.isEmpty()
        || options.pilot.isPresent()) {
      throw new InvalidInputException(
          "A distributed fit takes no joint loss, bounds, groups, relaxation or adaptive factors.");
    }
    return new ShardDesign(this, shards);
  }

  /** Fits at one λ. A fit that did not converge is returned too, and says so. */
  public Fit fit(Samples samples, double lambda) {
    Problem.requireLambda(lambda);
    return design(samples).fit(regularizer, lambda);
  }

  /**
   * Fits 100 values of λ, evenly spaced in their logarithm, from the least that zeroes every
   * penalised coefficient down to 1e-3 of it, or 1e-2 if there are more columns than rows. Each fit
   * starts from the last.
   */
  public List<Fit> path(Samples samples) {
    return path(samples, new double[0]);
  }

  /** Fits the given values of λ, from the largest down. */
  public List<Fit> path(Samples samples, double... lambdas) {
    Design design = design(samples);
    requireGroups(regularizer, design);
    return new Selection(design, regularizer, TuningOptions.DEFAULT.withLambdas(lambdas)).fits();
  }

  /** Fits a path, estimates the risk along it, and chooses a λ. */
  public TunedFit tune(Samples samples, Tuner tuner, TuningOptions tuning) {
    return tune(samples, List.of(regularizer), tuner, tuning);
  }

  /**
   * Tunes λ for each of these penalties in place of the estimator's own, and keeps the best.
   * Several targets are {@link #balanced} first.
   */
  public TunedFit tune(
      Samples samples, List<Regularizer> penalties, Tuner tuner, TuningOptions tuning) {
    return balanced(samples, penalties, tuner, tuning)
        .design(samples)
        .tune(penalties, tuner, tuning);
  }

  /**
   * The classical standard errors of a converged fit to these samples. Empty if it is penalised,
   * its loss has a kink, or the columns do not determine the coefficients.
   */
  public Optional<StandardErrors> standardErrors(Samples samples, Fit fit) {
    return design(samples).standardErrors(regularizer, fit, Optional.empty()).stream().findFirst();
  }

  /** The solver, with a check that the optimum is finite. */
  Solver solver() {
    return ExistenceCheck.around(solver, algebra);
  }

  Solver.Session open(Problem problem) {
    return solver().open(problem, options.control);
  }

  LinearAlgebra algebra() {
    return algebra;
  }

  Criterion criterion() {
    return criterion;
  }

  /** Unless the criterion is joint. */
  Loss loss() {
    return criterion.scalar().orElseThrow();
  }

  Metric metric(TuningOptions tuning) {
    return tuning.metric().orElseGet(criterion::metric);
  }

  boolean hasBounds() {
    return options.columns.lower() != null;
  }

  /** From the largest down; none unless fits are relaxed. */
  List<Double> gammas() {
    return options.gammas;
  }

  /** The γ of a fit that is not tuned. */
  OptionalDouble onlyGamma() {
    if (gammas().size() > 1) {
      throw new InvalidInputException("Choosing among several values of gamma needs tuning.");
    }
    return gammas().stream().mapToDouble(gamma -> gamma).findFirst();
  }

  /** Why one Newton step cannot stand for a refit, if a stage of the fit rules that out. */
  Optional<String> stagedObstacle() {
    if (!gammas().isEmpty()) {
      return Optional.of("a relaxed fit jumps when its support changes");
    }
    return options.pilot.map(
        pilot -> "the adaptive factors must be found without the held-out rows");
  }

  /** This estimator with any adaptive factors worked out on these rows. */
  Estimator adaptedTo(Samples rows) {
    if (options.pilot.isEmpty()) {
      return this;
    }
    if (regularizer instanceof BlockRegularizer blocks && blocks.span() != Span.GROUPS) {
      throw new InvalidInputException(
          Message.format(
                  "%s gives each column a factor, and under the penalty '%s' they share one.",
                  Message.Setting.of("adaptive", "adaptive"), regularizer.spec())
              .mend("Leave it out, or use the lasso."));
    }
    Estimator plain = withRelaxation().changed(copy -> copy.pilot = Optional.empty());
    Function<Design, double[]> sizes =
        design ->
            design
                .tune(
                    List.of(options.pilot.get()),
                    new AutoTuner(),
                    TuningOptions.DEFAULT.withSeed(control().seed()))
                .fit()
                .standardizedSizes();
    if (options.balance.filter(found -> !found.scaled()).isEmpty()) {
      return with(
          options.columns.over(
              sizes.apply(plain.design(rows)), regularizer instanceof BlockRegularizer));
    }
    // Targets that are fitted one by one have factors of their own.
    List<double[]> own =
        IntStream.range(0, criterion.outputs(rows))
            .mapToObj(
                k ->
                    ColumnRules.NONE
                        .over(sizes.apply(plain.alone(rows, k, 1)), false)
                        .factors(rows.features().columns()))
            .toList();
    return with(options.balance.map(found -> found.withAdaptive(own)));
  }

  /** The rows' weights are positive and sum to 1. */
  LocalSet on(Samples rows, Standardization standardization, double size) {
    return criterion
        .joint()
        .<LocalSet>map(joint -> new JointSet(this, joint, rows, standardization, size))
        .orElseGet(() -> new RowSet(this, rows, standardization));
  }

  Control control() {
    return options.control;
  }

  /** Refuses a penalty that needs groups, where these rows have none. */
  void requireGroups(Regularizer shape, Design design) {
    int outputs = design.inMemory().map(all -> criterion.outputs(all.rows())).orElse(1);
    options.columns.requireGroups(shape, design.standardization().width(), outputs);
  }

  /** The penalty factors, which must be one for each of so many columns. */
  double[] factors(int width) {
    return options.columns.factors(width);
  }

  /** The rows' weights are positive and sum to 1. */
  Standardization standardization(Samples rows) {
    return standardization(ColumnMoments.of(rows.features(), rows.weights(), algebra));
  }

  Standardization standardization(ColumnMoments[] moments) {
    // No shift of a column changes a model that can have no intercept, so its columns are centred.
    boolean shiftless = !criterion.hasIntercept();
    return new Standardization(
        moments,
        options.intercept || shiftless,
        !shiftless,
        options.standardize,
        options.columns,
        output -> options.balance.map(found -> found.unit(output)).orElse(1.0),
        algebra);
  }

  Penalty penalty(Regularizer shape, Standardization standardization) {
    return penalty(shape, standardization, 1);
  }

  Penalty penalty(Regularizer shape, Standardization standardization, int outputs) {
    Penalty penalty = options.columns.penalty(shape, standardization, outputs);
    if (penalty.size() == 0) {
      throw new InvalidInputException(
          "There is nothing to fit: no intercept, and no column with a value other than 0.");
    }
    return options
        .balance
        .map(
            found ->
                penalty.times(
                    c ->
                        found.factor(
                            shape.spec(),
                            c / standardization.size(),
                            standardization.original(c % standardization.size()))))
        .orElse(penalty);
  }
}
