package org.onsager.app;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.read.Table;
import org.onsager.app.read.Target;
import org.onsager.app.read.TrainingData;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Piece;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;

/** Minimises the mean loss plus λ times a penalty. */
final class PenalizedMethod implements FitMethod {
  private static final Spec CLASSIFICATION_LOSS = Spec.of("logistic");
  private static final Spec DEFAULT_PENALTY = Spec.of("lasso");
  private static final Spec DEFAULT_SOLVER = Spec.of("auto");

  private final FitPipeline shared;
  private final Context context;
  private final Regularizer penalty;
  private final Solver solver;
  private final FreeColumns free;
  private final double lambda;
  private final boolean allFree;

  PenalizedMethod(
      FitPipeline shared,
      Optional<Regularizer> penalty,
      Optional<Solver> solver,
      List<String> unpenalized) {
    this.shared = shared;
    this.context = shared.context;
    this.penalty =
        penalty.orElseGet(() -> shared.context.create(Regularizer.KIND, DEFAULT_PENALTY));
    this.solver = solver.orElseGet(() -> shared.context.create(Solver.KIND, DEFAULT_SOLVER));
    this.free = new FreeColumns(unpenalized);
    if (shared.lambda.isEmpty() && !isZero(this.penalty)) {
      throw new InvalidInputException(
          "The penalty '"
              + this.penalty.spec()
              + "' needs a strength. Give one with --lambda, or fit without a penalty: --penalty"
              + " none.");
    }
    this.lambda = shared.lambda.orElse(0);
    this.allFree = lambda == 0 || isZero(this.penalty);
  }

  private static boolean isZero(Regularizer regularizer) {
    return regularizer
        .pieces()
        .filter(
            shape -> shape.end(0) == Double.POSITIVE_INFINITY && shape.piece(0).equals(Piece.ZERO))
        .isPresent();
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
    target.classLikeNotice().ifPresent(notices);
    return context.create(Loss.KIND, FitPipeline.REGRESSION_LOSS);
  }

  @Override
  public TrainingData encode(Table table, Loss loss) {
    return TrainingData.of(table, loss, name -> allFree || free.contains(name), shared.intercept);
  }

  @Override
  public Outcome fit(Task task, Consumer<String> notices) {
    Samples samples = task.data().samples();
    Estimator estimator =
        new Estimator(task.loss(), penalty, solver, context.algebra())
            .withIntercept(shared.intercept)
            .withStandardization(shared.standardize)
            .withPenaltyFactors(free.factors(task.data().schema().layout()))
            .withControl(shared.control);
    Fit fit;
    try {
      fit = estimator.fit(samples, lambda);
    } catch (InvalidInputException e) {
      throw Refusals.explain(solver, estimator.problem(samples), context).orElse(e);
    }
    LinearModel model = fit.model();
    if (allFree || !free.names().isEmpty()) {
      Conditioning.notice(estimator.problem(samples), allFree, context.algebra())
          .ifPresent(notices);
    }
    Solution solution = fit.solution();
    return new Outcome(
        model,
        settings(),
        solution.optimum().objective(),
        new FitResult.Convergence(
            solution.solver(),
            solution.iterations(),
            solution.converged(),
            OptionalDouble.of(solution.optimum().optimality())),
        Optional.empty(),
        List.of(),
        fit.constantColumns());
  }

  private Provenance.Settings settings() {
    Control control = shared.control;
    return new Provenance.Penalized(
        penalty.spec(),
        lambda,
        solver.spec(),
        shared.standardize,
        shared.intercept,
        free.names(),
        control.tolerance(),
        control.maxIterations(),
        control.seed());
  }
}
