package org.onsager.theory;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import org.onsager.core.Numbers;
import org.onsager.core.numerics.GoldenSection;
import org.onsager.core.teacher.Observable;
import org.onsager.theory.block.Blocks;

/** Answers design questions with the theory: which λ, and how many samples? */
public final class Planner {
  /** The scan always reaches this λ, and goes on for as long as a smaller one may be better. */
  private static final double USUAL_END = 1e-6;

  private static final double MAX_LAMBDA_PER_EIGENVALUE = 1e4;
  private static final double LAMBDA_STRIDE = Math.log(10) / 3;
  private static final int SECTIONS = 24;

  /** Errors that differ by less than this, relatively, are equal within the equations' accuracy. */
  private static final double TIE = 1e-9;

  /** The same for a limit, which is less accurate. */
  private static final double NEAR = 1e-6;

  /** An error this near its limit, relatively, has no room left to dip below it. */
  private static final double ARRIVED = 1e-4;

  private final ReplicaEquations equations;

  /** Plans for the setting of these equations. */
  public Planner(ReplicaEquations equations) {
    this.equations = equations;
  }

  /**
   * The forecast at the λ of least test error, which is {@link ReplicaEquations#VANISHING} if the
   * error falls all the way. Its note says if that lies at an end of the search. There is no answer
   * if the equations fail beside the least error.
   */
  public Forecast bestLambda(double alpha) {
    return bestLambda(alpha, Observable.TEST_ERROR);
  }

  private Forecast bestLambda(double alpha, Observable error) {
    Blocks blocks = Blocks.of(equations.setting(), alpha, 1);
    return blocks.isUnpenalized() ? equations.solve(alpha, 0) : new Scan(blocks, error).best();
  }

  /** The errors at falling λ, a third of a decade apart. */
  private final class Scan {
    private final ReplicaEquations.Sweep sweep = equations.new Sweep();
    private final List<Forecast> points = new ArrayList<>();
    private final double alpha;
    private final double top;
    private final double bottom;
    private final Observable error;

    Scan(Blocks blocks, Observable error) {
      this.alpha = blocks.spectrum().alpha();
      this.top = Math.log(MAX_LAMBDA_PER_EIGENVALUE * Math.max(1, blocks.meanEigenvalue()));
      this.bottom = VanishingPenalty.leastLambda(blocks);
      this.error = error;
    }

    private double lambda(double index) {
      return Math.exp(top - index * LAMBDA_STRIDE);
    }

    private double error(int index) {
      return points.get(index).orInfinite(error);
    }

    private int last() {
      return points.size() - 1;
    }

    private double least() {
      return IntStream.range(0, points.size()).mapToDouble(this::error).min().orElseThrow();
    }

    private boolean endsAtTheLeast() {
      return error(last()) <= least() * (1 + TIE);
    }

    private boolean isFalling() {
      return error(last()) < error(last() - 1) * (1 - TIE);
    }

    /** A point that was not solved says nothing of the error there. */
    private boolean isUnsolved(int index) {
      return points.get(index).note().startsWith(ReplicaEquations.UNSOLVED);
    }

    private boolean isRising() {
      return !isUnsolved(last()) && error(last()) > error(last() - 1) * (1 + TIE);
    }

    private boolean isStuck() {
      return isUnsolved(last()) && isUnsolved(last() - 1);
    }

    private boolean isNear(double atLimit) {
      return Math.abs(error(last()) / atLimit - 1) < NEAR;
    }

    private void extend() {
      points.add(sweep.solve(alpha, lambda(points.size())));
    }

    Forecast best() {
      do {
        extend();
      } while (lambda(last()) > USUAL_END);
      if (least() == Double.POSITIVE_INFINITY) {
        return points.get(0);
      }
      if (endsAtTheLeast() || isFalling()) {
        Forecast limit = equations.solve(alpha, ReplicaEquations.VANISHING);
        double atLimit = limit.orInfinite(error);
        // After a rise, a limit that is lower still shows that the error falls again.
        while (atLimit > 0
            && lambda(points.size()) > bottom
            && !isNear(atLimit)
            && !isStuck()
            && (!isRising() || atLimit < least() * (1 - NEAR))) {
          extend();
        }
        if (atLimit < least() * (1 - NEAR)
            || (isNear(atLimit) && isFalling() && endsAtTheLeast())) {
          return ofLimit(limit);
        }
      }
      return refined();
    }

    /**
     * The error may dip below its limit at any λ that was not solved, unless it had all but
     * arrived.
     */
    private Forecast ofLimit(Forecast limit) {
      double atLimit = limit.orInfinite(error);
      if (atLimit == 0 || least() < atLimit * (1 + ARRIVED)) {
        return limit.withRemark("The error is least as lambda tends to zero.");
      }
      return isUnsolved(last())
          ? notFound(bestIndex())
          : limit.withRemark(
              "The error is lower as lambda tends to zero than at any lambda searched, down to "
                  + Numbers.rounded(lambda(last()), 2)
                  + ".");
    }

    private Forecast notFound(int best) {
      return Forecast.none(
          alpha,
          lambda(best),
          "No best lambda was found. The least "
              + error
              + " seen is "
              + Numbers.rounded(error(best), 4)
              + ", at lambda = "
              + Numbers.rounded(lambda(best), 2)
              + ", but next to it the replica equations did not converge. Give a grid of lambda.");
    }

    private int bestIndex() {
      double least = least();
      return IntStream.range(0, points.size())
          .filter(index -> error(index) <= least * (1 + TIE))
          .findFirst()
          .orElseThrow();
    }

    private Forecast refined() {
      double least = least();
      int best = bestIndex();
      if ((best > 0 && isUnsolved(best - 1)) || (best < last() && isUnsolved(best + 1))) {
        return notFound(best);
      }
      if (best == 0 || endsAtTheLeast()) {
        return points
            .get(best)
            .withRemark(
                best == 0
                    ? "The error is least at the largest lambda searched."
                    : isFalling()
                        ? "The error is still falling at the smallest lambda searched."
                        : "The error is least as lambda tends to zero, and is the same from here"
                            + " down.");
      }
      DoubleFunction<Forecast> at = index -> sweep.solve(alpha, lambda(index));
      Forecast found =
          at.apply(
              GoldenSection.minimize(
                  index -> at.apply(index).orInfinite(error), best - 1, best + 1, SECTIONS));
      Forecast chosen = found.orInfinite(error) <= least ? found : points.get(best);
      return points.get(best + 1).converged()
          ? chosen
          : chosen.withRemark("At a smaller lambda, which might be better, there is no answer.");
    }
  }

  /**
   * The forecast at the smallest α at which an error falls to the target. The error need not stay
   * there: it can peak again near α = 1.
   *
   * @param lambda empty for the λ that minimises this error at each α
   * @param error the mse, the angle or the test error
   */
  public Forecast smallestAlpha(OptionalDouble lambda, Observable error, double target) {
    ReplicaEquations.Sweep sweep = equations.new Sweep();
    return AlphaSearch.smallest(
        equations.setting().ensemble(),
        alpha ->
            lambda.isPresent()
                ? sweep.solve(alpha, lambda.getAsDouble())
                : bestLambda(alpha, error),
        lambda.orElse(0),
        error,
        target);
  }
}
