package org.onsager.theory;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.numerics.GoldenSection;
import org.onsager.core.plugin.Range;
import org.onsager.core.teacher.Observable;
import org.onsager.theory.block.Blocks;

/** Answers design questions with the theory: which λ, and how many samples? */
public final class Planner {
  private static final double MIN_LAMBDA = 1e-6;
  private static final double MAX_LAMBDA_PER_EIGENVALUE = 1e4;
  private static final double LAMBDA_STRIDE = Math.log(10) / 3;
  private static final int SECTIONS = 24;

  private static final double MIN_ALPHA = 1e-3;
  private static final double MAX_ALPHA = 1e4;
  private static final double ALPHA_RATIO = 1.25;
  private static final double ALPHA_TOLERANCE = 1e-7;

  /** Errors that differ by less than this, relatively, are equal within the equations' accuracy. */
  private static final double TIE = 1e-9;

  private final ReplicaEquations equations;

  /** Plans for the setting of these equations. */
  public Planner(ReplicaEquations equations) {
    this.equations = equations;
  }

  /**
   * The forecast at the λ of least test error. Its note says if that lies at an end of the search.
   */
  public Forecast bestLambda(double alpha) {
    return bestLambda(alpha, Observable.TEST_ERROR);
  }

  private Forecast bestLambda(double alpha, Observable error) {
    Blocks blocks = Blocks.of(equations.setting(), alpha, 1);
    if (blocks.isUnpenalized()) {
      return equations.solve(alpha, 0);
    }
    ReplicaEquations.Sweep sweep = equations.new Sweep();
    double top = Math.log(MAX_LAMBDA_PER_EIGENVALUE * Math.max(1, blocks.meanEigenvalue()));
    int count = 1 + (int) Math.ceil((top - Math.log(MIN_LAMBDA)) / LAMBDA_STRIDE);
    DoubleFunction<Forecast> atIndex =
        index -> sweep.solve(alpha, Math.exp(top - index * LAMBDA_STRIDE));
    List<Forecast> scan = IntStream.range(0, count).mapToObj(atIndex::apply).toList();
    double[] errors = scan.stream().mapToDouble(forecast -> value(forecast, error)).toArray();
    double least = Arrays.stream(errors).min().orElseThrow();
    if (least == Double.POSITIVE_INFINITY) {
      return scan.get(0);
    }
    int best =
        IntStream.range(0, count)
            .filter(index -> errors[index] <= least * (1 + TIE))
            .findFirst()
            .orElseThrow();
    if (best == 0 || errors[count - 1] <= least * (1 + TIE)) {
      return scan.get(best)
          .withRemark(
              best == 0
                  ? "The error is least at the largest lambda searched."
                  : "The error is least as lambda tends to zero; a smaller one gains nothing that"
                      + " was resolved.");
    }
    Forecast refined =
        atIndex.apply(
            GoldenSection.minimize(
                index -> value(atIndex.apply(index), error), best - 1, best + 1, SECTIONS));
    return value(refined, error) <= least ? refined : scan.get(best);
  }

  /**
   * The forecast at the smallest α at which an error falls to the target. The error need not stay
   * there: it can peak again near α = 1.
   *
   * @param lambda empty for the λ that minimises this error at each α
   * @param error the mse, the angle or the test error
   */
  public Forecast smallestAlpha(OptionalDouble lambda, Observable error, double target) {
    if (!List.of(Observable.MSE, Observable.ANGLE, Observable.TEST_ERROR).contains(error)
        || !Range.POSITIVE.contains(target)) {
      throw new InvalidInputException(
          "The target must be a positive mse, angle or testError, not "
              + error
              + "="
              + Numbers.exact(target)
              + ".");
    }
    if (equations.setting().ensemble().fixedAlpha().isPresent()) {
      throw new InvalidInputException(
          "The ensemble '"
              + equations.setting().ensemble().spec()
              + "' fixes alpha, so there is none to solve for.");
    }
    ReplicaEquations.Sweep sweep = equations.new Sweep();
    DoubleFunction<Forecast> at =
        alpha ->
            lambda.isPresent()
                ? sweep.solve(alpha, lambda.getAsDouble())
                : bestLambda(alpha, error);
    double least = Double.POSITIVE_INFINITY;
    double low = 0;
    for (double alpha = MIN_ALPHA;
        low < MAX_ALPHA;
        alpha = Math.min(MAX_ALPHA, alpha * (alpha < 0.05 || alpha > 20 ? 2 : ALPHA_RATIO))) {
      Forecast forecast = at.apply(alpha);
      if (value(forecast, error) <= target) {
        return low == 0
            ? forecast.withRemark("The target is met at the smallest alpha searched.")
            : bisect(at, low, forecast, error, target);
      }
      least = Math.min(least, value(forecast, error));
      low = alpha;
    }
    return Forecast.none(
        MAX_ALPHA,
        lambda.orElse(0),
        least == Double.POSITIVE_INFINITY
            ? at.apply(MAX_ALPHA).note()
            : "No alpha up to "
                + Numbers.exact(MAX_ALPHA)
                + " reaches "
                + error
                + " = "
                + Numbers.exact(target)
                + "; the least is "
                + Numbers.rounded(least, 4)
                + ".");
  }

  private static Forecast bisect(
      DoubleFunction<Forecast> at, double missed, Forecast met, Observable error, double target) {
    double low = missed;
    Forecast high = met;
    while (high.alpha() - low > ALPHA_TOLERANCE * low) {
      Forecast middle = at.apply((low + high.alpha()) / 2);
      if (value(middle, error) <= target) {
        high = middle;
      } else {
        low = middle.alpha();
      }
    }
    return high;
  }

  private static double value(Forecast forecast, Observable error) {
    return forecast
        .observables()
        .map(error::of)
        .orElse(OptionalDouble.empty())
        .orElse(Double.POSITIVE_INFINITY);
  }
}
