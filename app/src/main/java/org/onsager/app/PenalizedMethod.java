package org.onsager.app;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.fit.StandardErrors;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.algorithms.fit.TuningOptions;
import org.onsager.app.read.Table;
import org.onsager.app.read.Target;
import org.onsager.app.read.TrainingData;
import org.onsager.app.result.Inference;
import org.onsager.app.result.PathPoint;
import org.onsager.app.result.PenaltyPath;
import org.onsager.app.result.Select;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;
import org.onsager.core.validation.Tuner;

/** Minimises the mean loss plus λ times a penalty, at a λ that is given or that a tuner chooses. */
final class PenalizedMethod implements FitMethod {
  private static final Spec CLASSIFICATION_LOSS = Spec.of("logistic");
  private static final Spec DEFAULT_PENALTY = Spec.of("lasso");
  private static final Spec DEFAULT_SOLVER = Spec.of("auto");

  private final FitPipeline shared;
  private final Context context;
  private final List<Regularizer> penalties;
  private final Solver solver;
  private final FreeColumns free;
  private final TuningSettings tuning;

  /** Empty for the default path. */
  private final List<Double> lambdas;

  private final boolean allFree;

  PenalizedMethod(
      FitPipeline shared,
      List<Regularizer> penalties,
      Optional<Solver> solver,
      List<String> unpenalized,
      TuningSettings tuning) {
    this.shared = shared;
    this.context = shared.context;
    this.penalties =
        penalties.isEmpty()
            ? List.of(
                shared
                    .wiring
                    .penalty()
                    .orElseGet(() -> shared.context.create(Regularizer.KIND, DEFAULT_PENALTY)))
            : penalties;
    this.solver =
        solver
            .or(shared.wiring::solver)
            .orElseGet(() -> shared.context.create(Solver.KIND, DEFAULT_SOLVER));
    this.free = new FreeColumns(unpenalized);
    this.tuning = tuning;
    boolean zero = this.penalties.stream().allMatch(PenalizedMethod::isZero);
    this.lambdas =
        tuning.grid.isEmpty() && (zero || shared.lambda.isPresent())
            ? List.of(shared.lambda.orElse(0))
            : tuning.grid;
    this.allFree = zero || lambdas.equals(List.of(0.0));
    requireConsistency(zero);
  }

  private void requireConsistency(boolean zero) {
    if (zero && (lambdas.size() > 1 || tuning.select.isPresent())) {
      throw new InvalidInputException(
          "The penalty '"
              + penalties.get(0).spec()
              + "' has no lambda to choose. Leave out "
              + (lambdas.size() > 1 ? "--lambda" : "--select")
              + ", or give another --penalty.");
    }
    if (lambdas.size() == 1 && tuning.select.isPresent()) {
      throw new InvalidInputException(
          "--select chooses among values of lambda, and --lambda gives only one. Give a grid, or"
              + " leave one of them out.");
    }
    if (tuning.folds.isPresent() && shared.foldColumn.isPresent()) {
      throw new InvalidInputException(
          "Both --folds and --fold-column give the folds. Give only one.");
    }
  }

  private static boolean isZero(Regularizer regularizer) {
    return regularizer.vanishesAt(1);
  }

  @Override
  public Loss defaultLoss(Target target, Consumer<String> notices) {
    if (target.isTwoValued()) {
      notices.accept(
          "The target '"
              + target.name()
              + "' has two values, so the loss is "
              + CLASSIFICATION_LOSS
              + ". Choose another with --loss.");
      return context.create(Loss.KIND, CLASSIFICATION_LOSS);
    }
    target.classLikeNotice().map(notice -> notice.text(Message.Style.FLAGS)).ifPresent(notices);
    return context.create(Loss.KIND, FitPipeline.REGRESSION_LOSS);
  }

  @Override
  public TrainingData encode(Table table, Loss loss) {
    return TrainingData.of(table, loss, name -> allFree || free.contains(name), shared.intercept);
  }

  @Override
  public Outcome fit(Task task, Consumer<String> notices) {
    Samples samples = task.data().samples();
    boolean tuned =
        lambdas.size() != 1
            || penalties.size() > 1
            || !tuning.isDefault()
            || shared.foldColumn.isPresent();
    try {
      if (tuned) {
        return tune(task, notices);
      }
      Fit fit = estimator(task, penalties.get(0)).fit(samples, lambdas.get(0));
      PenaltyPath path = new PenaltyPath(List.of(point(fit, Optional.empty(), task)), 0, 0, 0);
      return outcome(
          task,
          new Choice(penalties.get(0), fit, path, Optional.empty(), Optional.empty()),
          notices);
    } catch (InvalidInputException e) {
      throw penalties.stream()
          .flatMap(
              penalty ->
                  Refusals.explain(solver, estimator(task, penalty).problem(samples), context)
                      .stream())
          .findFirst()
          .orElse(e);
    }
  }

  private Estimator estimator(Task task, Regularizer penalty) {
    return new Estimator(task.loss(), penalty, solver, context.algebra())
        .withIntercept(shared.intercept)
        .withStandardization(shared.standardize)
        .withPenaltyFactors(free.factors(task.data().schema().layout()))
        .withControl(shared.control);
  }

  private record Choice(
      Regularizer penalty,
      Fit fit,
      PenaltyPath path,
      Optional<Provenance.Tuning> tuning,
      Optional<FitResult.EstimatedRisk> risk) {}

  private Outcome tune(Task task, Consumer<String> notices) {
    Select select = tuning.select.orElse(Select.MINIMUM);
    Tuner tuner = tuning.tuner(shared.wiring);

    TuningOptions options =
        new TuningOptions(
            lambdas,
            Optional.of(task.metric()),
            task.groups().<Resampling>map(Resampling.Groups::new).or(() -> tuning.folds),
            select == Select.ONE_STANDARD_ERROR,
            shared.control.seed(),
            shared::countFit);
    TunedFit tuned =
        estimator(task, penalties.get(0)).tune(task.data().samples(), penalties, tuner, options);
    Tuner.Assessment assessment = tuned.assessment();
    Spec method = assessment.method().spec();
    if (tuning.folds.isPresent() && tuned.folds().isEmpty() && method.equals(tuner.spec())) {
      throw new InvalidInputException(
          "The tuner '" + method + "' has no folds. Leave out --folds, or use --tune cv.");
    }
    tuned.notices().forEach(notices);
    List<PathPoint> points =
        IntStream.range(0, tuned.path().size())
            .mapToObj(k -> point(tuned.path().get(k), assessment.risks().get(k), task))
            .toList();
    return outcome(
        task,
        new Choice(
            tuned.regularizer(),
            tuned.fit(),
            new PenaltyPath(points, tuned.chosen(), tuned.best(), tuned.withinOneStandardError()),
            Optional.of(
                new Provenance.Tuning(
                    tuner.spec(),
                    method,
                    task.metric(),
                    select,
                    points.size(),
                    penalties.stream().map(Regularizer::spec).toList(),
                    tuned.folds(),
                    shared.foldColumn)),
            Optional.of(
                new FitResult.EstimatedRisk(method.name(), tuned.risk(), assessment.reason()))),
        notices);
  }

  private static PathPoint point(Fit fit, Optional<Risk> risk, Task task) {
    return new PathPoint(
        fit.lambda(),
        Optional.of(fit.solution())
            .filter(Solution::converged)
            .map(
                solution ->
                    new PathPoint.Optimum(
                        solution.optimum().objective(), fit.model(), task.deviations())),
        risk);
  }

  private Outcome outcome(Task task, Choice choice, Consumer<String> notices) {
    Fit fit = choice.fit();
    LinearModel model = fit.model();
    Samples samples = task.data().samples();
    Estimator estimator = estimator(task, choice.penalty());
    boolean unpenalized = allFree || fit.lambda() == 0;
    Optional<Inference> inference = Optional.empty();
    if (unpenalized || !free.names().isEmpty()) {
      Conditioning.notice(estimator.problem(samples), unpenalized, context.algebra())
          .ifPresent(notices);
      inference =
          estimator.standardErrors(samples, fit).map(errors -> inference(errors, fit, task));
    }
    Solution solution = fit.solution();
    return new Outcome(
        model,
        settings(choice),
        solution.optimum().objective(),
        new FitResult.Convergence(
            solution.solver(),
            solution.iterations(),
            solution.converged(),
            OptionalDouble.of(solution.optimum().optimality())),
        choice.risk(),
        List.of(),
        Optional.of(choice.path()),
        inference,
        fit.constantColumns());
  }

  private Inference inference(StandardErrors errors, Fit fit, Task task) {
    List<String> names = task.data().schema().layout().names();
    Map<String, Double> named = new LinkedHashMap<>();
    names.forEach(name -> named.put(name, errors.coefficients()[named.size()]));
    fit.constantColumns().forEach(j -> named.remove(names.get(j)));
    return new Inference(
        errors.method(),
        shared.intercept ? OptionalDouble.of(errors.intercept()) : OptionalDouble.empty(),
        named);
  }

  private Provenance.Settings settings(Choice choice) {
    Control control = shared.control;
    return new Provenance.Penalized(
        choice.penalty().spec(),
        choice.fit().lambda(),
        choice.tuning(),
        solver.spec(),
        shared.standardize,
        shared.intercept,
        free.names(),
        control.tolerance(),
        control.maxIterations(),
        control.seed());
  }
}
