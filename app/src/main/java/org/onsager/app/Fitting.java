package org.onsager.app;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.read.Inputs;
import org.onsager.app.read.Roles;
import org.onsager.app.read.Table;
import org.onsager.app.read.Target;
import org.onsager.app.schema.Schema;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;
import org.onsager.core.NoAnswerException;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Piece;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;

/**
 * Describes a fit step by step; {@link #run} reads the data and solves. Each setter changes this
 * object and returns it, so it belongs to one thread.
 */
public final class Fitting {
  private static final Spec REGRESSION_LOSS = Spec.of("squared");
  private static final Spec CLASSIFICATION_LOSS = Spec.of("logistic");
  private static final Spec DEFAULT_PENALTY = Spec.of("lasso");
  private static final Spec DEFAULT_SOLVER = Spec.of("auto");

  private final Context context;
  private final Source source;
  private Optional<String> target = Optional.empty();
  private Optional<String> weights = Optional.empty();
  private Optional<String> offset = Optional.empty();
  private List<String> ignored = List.of();
  private List<String> categorical = List.of();
  private List<String> unpenalized = List.of();
  private @Nullable Loss loss;
  private @Nullable Regularizer penalty;
  private @Nullable Solver solver;
  private OptionalDouble lambda = OptionalDouble.empty();
  private boolean standardize = true;
  private boolean intercept = true;
  private Control control = Control.DEFAULT;

  Fitting(Context context, Source source) {
    this.context = context;
    this.source = source;
  }

  /** The column to predict. A LIBSVM file needs none. */
  public Fitting target(String column) {
    target = Optional.of(column);
    return this;
  }

  /** The column of row weights: 2 counts a row twice, and 0 deletes it. */
  public Fitting weights(String column) {
    weights = Optional.of(column);
    return this;
  }

  /** The column that is added to the linear predictor as it is, in predictions too. */
  public Fitting offset(String column) {
    offset = Optional.of(column);
    return this;
  }

  public Fitting ignore(String... columns) {
    ignored = List.of(columns);
    return this;
  }

  /** Columns that hold categories, even if these are written as numbers. */
  public Fitting categorical(String... columns) {
    categorical = List.of(columns);
    return this;
  }

  /** Columns that the penalty leaves alone: whole categories, or single {@code column=level}s. */
  public Fitting unpenalized(String... columns) {
    unpenalized = List.of(columns);
    return this;
  }

  /** By default logistic for a target with two values, and otherwise squared. */
  public Fitting loss(Loss loss) {
    this.loss = loss;
    return this;
  }

  public Fitting loss(Spec spec) {
    return loss(context.create(Loss.KIND, spec));
  }

  /** By default the lasso. */
  public Fitting penalty(Regularizer penalty) {
    this.penalty = penalty;
    return this;
  }

  public Fitting penalty(Spec spec) {
    return penalty(context.create(Regularizer.KIND, spec));
  }

  /** By default one that suits the problem. */
  public Fitting solver(Solver solver) {
    this.solver = solver;
    return this;
  }

  public Fitting solver(Spec spec) {
    return solver(context.create(Solver.KIND, spec));
  }

  /** The strength of the penalty; required unless the penalty is zero everywhere. */
  public Fitting lambda(double lambda) {
    this.lambda = OptionalDouble.of(Problem.requireLambda(lambda));
    return this;
  }

  /** Whether the penalty applies to columns scaled to unit variance, as it does by default. */
  public Fitting standardize(boolean standardize) {
    this.standardize = standardize;
    return this;
  }

  public Fitting intercept(boolean intercept) {
    this.intercept = intercept;
    return this;
  }

  /** The solver's tolerance, iteration limit, seed and listener. */
  public Fitting control(Control control) {
    this.control = control;
    return this;
  }

  /**
   * Reads the data and fits them.
   *
   * @throws InvalidInputException if the data or settings are wrong
   * @throws NoAnswerException if there is no finite optimum, or the solver did not reach it
   */
  public FitResult run() {
    Regularizer regularizer =
        penalty != null ? penalty : context.create(Regularizer.KIND, DEFAULT_PENALTY);
    Solver method = solver != null ? solver : context.create(Solver.KIND, DEFAULT_SOLVER);
    double strength = strength(regularizer);
    List<String> notices = new ArrayList<>();
    Table table =
        source.read(
            new Roles(target, weights, offset, ignored, categorical),
            context.algebra(),
            notices::add);
    Loss chosen = loss != null ? loss : defaultLoss(table.target(), notices);
    double[] labels = table.target().labels(chosen);

    FreeColumns free = new FreeColumns(unpenalized);
    boolean allFree = strength == 0 || isZero(regularizer);
    Inputs.Encoded inputs =
        table.inputs().encode(name -> allFree || free.contains(name), intercept);
    Estimator estimator =
        new Estimator(chosen, regularizer, method, context.algebra())
            .withIntercept(intercept)
            .withStandardization(standardize)
            .withPenaltyFactors(free.factors(inputs.layout()))
            .withControl(control);
    Samples samples = new Samples(inputs.matrix(), labels, table.weights(), table.offsets());
    Fit fit;
    try {
      fit = estimator.fit(samples, strength);
    } catch (InvalidInputException e) {
      throw Refusals.explain(method, estimator.problem(samples), context).orElse(e);
    }
    if (!fit.constantColumns().isEmpty()) {
      List<String> names = inputs.layout().names();
      notices.add(
          "Constant columns get the coefficient 0: "
              + Names.list(fit.constantColumns().stream().map(names::get).toList())
              + ".");
    }

    if (fit.solution().converged() && (allFree || !unpenalized.isEmpty())) {
      Conditioning.notice(estimator.problem(samples), allFree, context.algebra())
          .ifPresent(notices::add);
    }

    Provenance provenance =
        new Provenance(
            Onsager.version(),
            new Provenance.Data(
                source.path().map(path -> String.valueOf(path.getFileName())),
                table.sha256(),
                samples.rows(),
                weights),
            new Provenance.Settings(
                regularizer.spec(),
                strength,
                method.spec(),
                standardize,
                intercept,
                unpenalized,
                control.tolerance(),
                control.maxIterations(),
                control.seed()));
    Schema schema =
        new Schema(inputs.layout(), table.target().name(), table.target().classes(chosen));
    Model model =
        new Model(schema, chosen, fit.model(), provenance, source.path(), context.algebra());
    return new FitResult(model, fit.solution(), notices);
  }

  private double strength(Regularizer regularizer) {
    if (lambda.isEmpty() && !isZero(regularizer)) {
      throw new InvalidInputException(
          "The penalty '"
              + regularizer.spec()
              + "' needs a strength. Give one with --lambda, or fit without a penalty: --penalty"
              + " none.");
    }
    return lambda.orElse(0);
  }

  private static boolean isZero(Regularizer regularizer) {
    return regularizer
        .pieces()
        .filter(
            shape -> shape.end(0) == Double.POSITIVE_INFINITY && shape.piece(0).equals(Piece.ZERO))
        .isPresent();
  }

  private Loss defaultLoss(Target labels, List<String> notices) {
    if (labels.isTwoValued()) {
      notices.add(
          "The target '"
              + labels.name()
              + "' has two values, so the loss is "
              + CLASSIFICATION_LOSS
              + ". Choose another with --loss.");
      return context.create(Loss.KIND, CLASSIFICATION_LOSS);
    }
    labels.classLikeNotice().ifPresent(notices::add);
    return context.create(Loss.KIND, REGRESSION_LOSS);
  }
}
