package org.onsager.theory;

import java.util.Optional;
import java.util.OptionalDouble;
import org.onsager.core.Numbers;
import org.onsager.core.expectation.Degeneracy;
import org.onsager.core.expectation.MaximumMargin;
import org.onsager.core.function.Loss;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Setting;
import org.onsager.theory.block.Blocks;

/** The limit λ → 0⁺, in which the penalty only chooses among the minimisers of the loss. */
final class VanishingPenalty {
  private static final double STRIDE = 100;

  /** The descent runs between these shares of the mean eigenvalue. */
  private static final double FIRST = 1e-2;

  private static final double LAST = 1e-20;

  /** On a tail that falls for ever, an estimate that has not settled by then never does. */
  private static final double LAST_ON_A_TAIL = 1e-12;

  /** What is left after a relative change is usually a stride's share of it. */
  private static final double SETTLED = 1e-6;

  private VanishingPenalty() {}

  static Forecast limit(ReplicaEquations equations, double alpha) {
    Setting setting = equations.setting();
    Optional<Forecast> margin =
        MaximumMargin.of(setting)
            .map(hinge -> descend(new ReplicaEquations(hinge), alpha))
            .filter(found -> found.orInfinite(Observable.TRAIN_LOSS) == 0);
    if (margin.isPresent()) {
      return margin.get().withRemark(MaximumMargin.REMARK);
    }
    Forecast bare = equations.solve(alpha, 0);
    return bare.converged() || setting.penalty().vanishesAt(1)
        ? asLimit(bare, false)
        : descend(equations, alpha);
  }

  /** A smaller λ is lost beside the floor that the blocks keep under every precision. */
  static double leastLambda(Blocks blocks) {
    return LAST / 10 * blocks.meanEigenvalue() * Math.min(1, Math.sqrt(blocks.rho()));
  }

  /** The forecast at such a λ: that at the least, if the estimate has stopped moving by then. */
  static Forecast belowTheLeast(ReplicaEquations.Sweep sweep, Blocks blocks) {
    double alpha = blocks.spectrum().alpha();
    double least = leastLambda(blocks);
    Observable error = Observable.errorOn(blocks.setting().ensemble());
    double before = sweep.withNoiseFloor(alpha, STRIDE * least).orInfinite(error);
    Forecast near = sweep.withNoiseFloor(alpha, least);
    if (Double.isInfinite(before)
        || !(Math.abs(near.orInfinite(error) - before)
            <= 10 * SETTLED * before + 1e-12 * blocks.rho())) {
      return Forecast.none(
          alpha,
          blocks.lambda(),
          "The estimate still moves at lambda = "
              + Numbers.rounded(least, 2)
              + ", and a smaller one is not resolved. Try 0+.");
    }
    Observables found = near.observables().orElseThrow();
    double loss = near.get(Observable.TRAIN_LOSS);
    double penalty = (near.get(Observable.OBJECTIVE) - alpha * loss) * blocks.lambda() / least;
    return new Forecast(
        alpha,
        blocks.lambda(),
        Optional.of(
            new Observables(
                found.overlaps(),
                found.testError(),
                found.trainLoss(),
                OptionalDouble.of(alpha * loss + penalty))),
        near.note(),
        near.rateBound(),
        near.rate(),
        near.fields(),
        near.boundary());
  }

  private static Forecast descend(ReplicaEquations equations, double alpha) {
    Blocks blocks = Blocks.of(equations.setting(), alpha, 0);
    ReplicaEquations.Sweep sweep = equations.new Sweep();
    double unit = blocks.meanEigenvalue() * Math.min(1, Math.sqrt(blocks.rho()));
    Forecast before = sweep.solve(alpha, FIRST * unit);
    Loss loss = equations.setting().loss();
    boolean mayEscape =
        blocks.output().outcomes().stream()
            .anyMatch(outcome -> loss.escapeDirection(outcome.label()) != 0);
    double last = mayEscape ? LAST_ON_A_TAIL : LAST;
    double growth = 0;
    Observable error = Observable.errorOn(equations.setting().ensemble());
    for (double share = FIRST / STRIDE; share > last / 2; share /= STRIDE) {
      Forecast next = sweep.solve(alpha, share * unit);
      if (next.converged() && before.converged()) {
        if (isRecovered(blocks, before, next)) {
          return asLimit(new Reading(blocks).exact(), true);
        }
        growth = next.get(Observable.Q) / before.get(Observable.Q) - 1;
        double change = Math.abs(next.get(error) / before.get(error) - 1);
        if (Math.max(change, Math.abs(growth)) < SETTLED || next.get(error) == 0) {
          double left = Math.abs(next.get(Observable.TRAIN_LOSS));
          return asLimit(next, left < 1e-14 || left < before.get(Observable.TRAIN_LOSS) / 2);
        }
      } else if (before.converged()) {
        break;
      }
      before = next;
    }
    if (!before.converged() || before.get(Observable.Q) == 0) {
      return asLimit(before, false);
    }
    return Forecast.none(
        alpha,
        ReplicaEquations.VANISHING,
        (growth > 0.01
                ? "No limit: the estimate is still growing"
                : "The limit was not found: the estimate is still moving")
            + " at lambda = "
            + Numbers.rounded(before.lambda(), 2)
            + ". Take a positive lambda.");
  }

  /** Whether a noiseless error is tiny, and still falls with λ. */
  private static boolean isRecovered(Blocks blocks, Forecast before, Forecast next) {
    double mse = next.orInfinite(Observable.MSE);
    return Degeneracy.noiselessShare(blocks.setting().teacher()) == 1
        && mse < 1e-10 * blocks.rho()
        && mse < before.get(Observable.MSE) / 2;
  }

  /**
   * The forecast without what has no limit, and without a training loss that is on its way to 0.
   */
  private static Forecast asLimit(Forecast near, boolean interpolates) {
    Optional<Observables> observables =
        near.observables()
            .map(
                found -> {
                  double loss = interpolates ? 0 : found.trainLoss().orElseThrow();
                  return new Observables(
                      found.overlaps(),
                      found.testError(),
                      OptionalDouble.of(loss),
                      OptionalDouble.of(near.alpha() * loss));
                });
    OptionalDouble none = OptionalDouble.empty();
    return new Forecast(
        near.alpha(),
        ReplicaEquations.VANISHING,
        observables,
        near.note(),
        none,
        none,
        Optional.empty(),
        near.boundary());
  }
}
