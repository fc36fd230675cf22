package org.onsager.app.fit;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Design;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.HeldOut;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.algorithms.fit.TuningOptions;
import org.onsager.app.data.Missing;
import org.onsager.app.io.FitKind;
import org.onsager.app.io.Options;
import org.onsager.app.read.TrainingData;
import org.onsager.app.result.PenaltyPath;
import org.onsager.app.result.Select;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Solver;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Tuner;
import org.onsager.scorer.model.Layout;

/** Minimises the mean loss plus λ times a penalty, at a λ that is given or that a tuner chooses. */
final class PenalizedMethod extends OptimumMethod {

  private static final Spec DEFAULT_PENALTY = Spec.of("lasso");
  private static final Spec DEFAULT_SOLVER = Spec.of("auto");
  private static final Spec NEWTON = Spec.of("newton");
  private static final Spec DEFAULT_TUNER = Spec.of("auto");
  private static final Spec FOLD_TUNER = Spec.of("cv");
  private static final Spec PILOT_PENALTY = Spec.of("ridge");

  private final Wiring wiring;

  private final List<Regularizer> penalties;
  private final Solver solver;
  private final ColumnSettings columns;
  private final boolean unpenalized;
  private final ClassicalErrors errors;

  /** Empty for the default path. */
  private final List<Double> lambdas;

  private int fits;

  PenalizedMethod(FitRequest request, Wiring wiring) {
    super(request, wiring.context());
    boolean distributed = request.source() instanceof Source.Distributed;

    this.wiring = wiring;

    this.penalties =
        request.get(Options.PENALTY).isEmpty()
            ? List.of(
                wiring
                    .penalty()
                    .orElseGet(() -> wiring.context().create(Regularizer.KIND, DEFAULT_PENALTY)))
            : request.get(Options.PENALTY);
    this.solver =
        distributed
            ? context.create(Solver.KIND, NEWTON)
            : request
                .find(Options.SOLVER)
                .or(wiring::solver)
                .orElseGet(() -> wiring.context().create(Solver.KIND, DEFAULT_SOLVER));
    this.columns = request.columns();
    boolean zero = penalties.stream().allMatch(penalty -> penalty.vanishesAt(1));
    this.lambdas = zero && request.lambdas().isEmpty() ? List.of(0.0) : request.lambdas();
    this.unpenalized = zero || lambdas.equals(List.of(0.0));
    this.errors = new ClassicalErrors(request, unpenalized);

    if (zero && (lambdas.size() > 1 || request.has(Options.SELECT))) {
      throw InvalidInputException.of(
          "The penalty '%s' has no lambda to choose. Leave out %s, or give another %s.",
          penalties.get(0).spec(),
          lambdas.size() > 1 ? Options.LAMBDA : Options.SELECT,
          Options.PENALTY);
    }
    if (unpenalized) {
      request.requireTakenBy(FitKind.NO_PENALTY);
    }
    requireUseOfGroups();
    if (lambdas.size() == 1 && request.has(Options.SELECT)) {
      throw InvalidInputException.of(
          "%s chooses among values of lambda, and %s gives only one. Give a grid, or leave one of"
              + " them out.",
          Options.SELECT, Options.LAMBDA);
    }
    if (!holdsOut() && request.has(Options.FORECAST_ROWS)) {
      throw InvalidInputException.of(
          "%s needs an estimate of today's risk. Add %s.",
          Options.FORECAST_ROWS, Options.spec(Options.TUNE, "auto"));
    }
  }

  private void requireUseOfGroups() {
    if (request.has(Options.GROUP) && !takesGroups()) {
      throw new InvalidInputException(
          Message.format("The penalty '%s' takes no groups.", penalties.get(0).spec())
              .mend(
                  "Use %s, or leave %s out.",
                  Options.spec(Options.PENALTY, "group-lasso"), Options.GROUP));
    }
  }

  private boolean takesGroups() {
    return penalties.stream().anyMatch(BlockRegularizer.class::isInstance);
  }

  @Override
  public boolean frees(String input) {
    return unpenalized || columns.frees(input);
  }

  /**
   * Without a penalty, the indicators of missing cells are often collinear, or separate the
   * classes.
   */
  @Override
  public Missing usualMissing() {
    return unpenalized ? Missing.DROP : Missing.LEVEL;
  }

  /** Whoever names another tuner gets it as it is, on random rows. */
  @Override
  public boolean heedsFoundFolds() {
    return request
        .find(Options.TUNE)
        .or(wiring::tuner)
        .map(tuner -> tuner.spec().equals(DEFAULT_TUNER))
        .orElse(true);
  }

  @Override
  public boolean holdsOut() {
    return lambdas.size() != 1
        || penalties.size() > 1
        || request.gammas().size() > 1
        || Stream.of(
                Options.TUNE,
                Options.FOLDS,
                Options.SELECT,
                Options.FOLD_COLUMN,
                Options.TIME_COLUMN)
            .anyMatch(request::has);
  }

  private Estimator estimator(Criterion criterion, Layout layout) {
    if (criterion.joint().isPresent() && !List.of(DEFAULT_SOLVER, NEWTON).contains(solver.spec())) {
      throw InvalidInputException.of(
          "The solver '%s' cannot fit the loss '%s'. Leave %s out.",
          solver.spec(), criterion.spec(), Options.SOLVER);
    }
    Estimator estimator =
        columns
            .applyTo(
                new Estimator(criterion, penalties.get(0), solver, context.algebra()),
                layout,
                takesGroups() && !unpenalized)
            .withIntercept(request.intercept())
            .withStandardization(request.standardize())
            .withControl(request.control())
            .withRelaxation(request.gammas().stream().mapToDouble(gamma -> gamma).toArray());
    return request.has(Options.ADAPTIVE)
        ? estimator.withAdaptiveFactors(context.create(Regularizer.KIND, PILOT_PENALTY))
        : estimator;
  }

  @Override
  public Fitted fit(Task task, Consumer<Message> notices) {
    Layout layout = task.rows().layout();
    errors.require(task.criterion(), layout);
    Optional<TrainingData> local = task.rows().inMemory().map(LocalRows.InMemory::data);
    TuningOptions options = options(task);
    Estimator plain = estimator(task.criterion(), layout);
    // Factors of 0 make the first class of a joint loss the reference.
    Estimator estimator =
        !unpenalized
            ? local
                .map(data -> plain.balanced(data.samples(), penalties, tuner(), options))
                .orElse(plain)
            : task.criterion().joint().isPresent()
                ? plain.withPenaltyFactors(new double[layout.names().size()])
                : plain;
    Design design = task.rows().design(estimator);
    penalties.stream()
        .filter(penalty -> !unpenalized && task.criterion().scalar().isPresent())
        .flatMap(penalty -> columns.ungroupedNotice(penalty, layout).stream())
        .limit(1)
        .forEach(notices);
    Optional<Significance> significance =
        local.map(
            data ->
                new Significance(
                    request,
                    task.criterion(),
                    penalties,
                    unpenalized,
                    data,
                    task.groups(),
                    estimator,
                    design,
                    context.algebra()));
    significance.ifPresent(Significance::check);
    Solved solved = solve(design, options);
    Choice.Penalized independent = choice(design, solved, layout.names(), notices);
    task.rows().fitted(solved.fit(), solved.tuned());
    Choice.Penalized choice =
        significance
            .map(asked -> asked.withDependentErrors(independent, notices))
            .orElse(independent);
    return new Fitted(
        choice,
        List.copyOf(solved.fit().models()),
        design.rows(),
        design.means(),
        design.deviations(),
        solved.fit().constantColumns(),
        told ->
            significance
                .map(
                    asked ->
                        asked
                            .of(solved.penalty(), choice, told)
                            .withErrors(
                                heldOut(task, design, solved),
                                solved
                                    .tuned()
                                    .map(
                                        tuned ->
                                            Forecasts.of(request, design, tuned, task.groups()))))
                .orElse(Findings.NONE));
  }

  /** Leaving out single rows says nothing of rows that depend on each other. */
  private static Optional<HeldOut> heldOut(Task task, Design design, Solved solved) {
    return solved
        .tuned()
        .map(TunedFit::heldOut)
        .orElseGet(
            () ->
                task.groups().isPresent()
                    ? Optional.empty()
                    : design.leftOut(solved.penalty(), solved.fit()));
  }

  private record Solved(Regularizer penalty, Fit fit, Optional<TunedFit> tuned) {}

  private Solved solve(Design design, TuningOptions options) {
    try {
      if (!holdsOut()) {
        return new Solved(
            penalties.get(0), design.fit(penalties.get(0), lambdas.get(0)), Optional.empty());
      }
      TunedFit tuned = tune(design, tuner(), options);
      return new Solved(tuned.regularizer(), tuned.fit(), Optional.of(tuned));
    } catch (InvalidInputException e) {
      throw penalties.stream()
          .flatMap(penalty -> design.problem(penalty).stream())
          .flatMap(problem -> Refusals.explain(solver, problem, context).stream())
          .findFirst()
          .orElse(e);
    }
  }

  private Choice.Penalized choice(
      Design design, Solved solved, List<String> names, Consumer<Message> notices) {
    Regularizer penalty = solved.penalty();
    Fit fit = solved.fit();
    Optional<TunedFit> tuned = solved.tuned();
    // A fit that did not converge throws here.
    List<PenaltyPath> paths =
        PenaltyPaths.of(fit, tuned, design.deviations(), request.get(Options.WHOLE_PATH));
    tuned.ifPresent(
        result -> result.notices().forEach(notice -> notices.accept(Message.of(notice))));
    return new Choice.Penalized(
        penalty.spec(),
        solver.spec(),
        columns.unpenalized(),
        fit,
        paths,
        tuned.map(result -> tuning(tuner(), result)),
        errors.of(design, penalty, fit, names, notices));
  }

  /** Whoever gives a number of folds and no tuner expects them to be used. */
  private Tuner tuner() {
    return request
        .find(Options.TUNE)
        .or(wiring::tuner)
        .orElseGet(
            () ->
                context.create(
                    Tuner.KIND, request.folds().isPresent() ? FOLD_TUNER : DEFAULT_TUNER));
  }

  private TuningOptions options(Task task) {
    long seed = request.control().seed();
    Optional<Resampling> groups =
        task.groups()
            .map(
                given ->
                    request
                        .folds()
                        .map(folds -> given.folds(task.data().samples(), folds.count(), seed))
                        .orElseGet(
                            () ->
                                given.inPlaceOf(
                                    Grouping.USUAL_FOLDS, task.data().samples(), seed)));
    return new TuningOptions(
        lambdas,
        Optional.of(task.metric()),
        groups.or(request::folds),
        request.select() == Select.ONE_STANDARD_ERROR,
        seed,
        this::countFit,
        request.get(Options.SHARE_DONE));
  }

  private TunedFit tune(Design design, Tuner tuner, TuningOptions options) {
    TunedFit tuned = design.tune(penalties, tuner, options);
    Spec method = tuned.assessment().method().spec();
    if (request.folds().isPresent() && tuned.folds().isEmpty() && method.equals(tuner.spec())) {
      throw InvalidInputException.of(
          "The tuner '%s' has no folds. Leave out %s, or use %s.",
          method, Options.FOLDS, Options.spec(Options.TUNE, "cv"));
    }
    return tuned;
  }

  /** Folds finish on several threads, and the listener hears them one at a time. */
  private synchronized void countFit() {
    request.get(Options.PROGRESS).accept(++fits);
  }

  private Choice.Tuning tuning(Tuner tuner, TunedFit tuned) {
    return new Choice.Tuning(
        tuner.spec(),
        tuned.assessment().method().spec(),
        tuned.assessment().reason(),
        tuned.risk(),
        request.select(),
        penalties.stream().map(Regularizer::spec).toList(),
        tuned.folds());
  }
}
