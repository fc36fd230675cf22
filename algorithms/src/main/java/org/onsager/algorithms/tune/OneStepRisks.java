package org.onsager.algorithms.tune;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.validation.Influence;
import org.onsager.core.validation.LambdaPath;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;
import org.onsager.core.validation.Tuner;

/** Leave-one-out risks by one Newton step, and the diagnostics that say whether to trust them. */
final class OneStepRisks {
  private static final double HIGH_LEVERAGE = 0.5;

  /** A change in risk below this share of its standard error cannot matter to the choice. */
  private static final double MATERIAL = 0.25;

  /** Above this share of high leverages among the curved rows, the support itself is in doubt. */
  private static final double CROWDED = 0.1;

  private final LambdaPath path;
  private final Tuner method;
  private final List<Optional<Estimate>> estimates = new ArrayList<>();

  /**
   * One λ.
   *
   * @param hopeful the risk with high leverages capped; one step overstates what they do
   */
  private record Estimate(Risk risk, Risk hopeful, double highShare) {}

  OneStepRisks(LambdaPath path, Tuner method) {
    this.path = path;
    this.method = method;
  }

  static void require(LambdaPath path, Tuner tuner) {
    path.influenceObstacle()
        .ifPresent(
            obstacle -> {
              throw new InvalidInputException(
                  "The tuner '"
                      + tuner.spec()
                      + "' cannot be used, because "
                      + obstacle
                      + ". Use cv.");
            });
    if (path.folds() instanceof Resampling.Groups) {
      throw new InvalidInputException(
          "The tuner '"
              + tuner.spec()
              + "' leaves out single rows, so it cannot keep given folds together. Use cv.");
    }
  }

  Tuner.Assessment assess() {
    while (estimates.size() < path.size()) {
      estimates.add(path.influence(estimates.size()).map(this::estimate));
    }
    return new Tuner.Assessment(
        method, estimates.stream().map(estimate -> estimate.map(Estimate::risk)).toList(), "");
  }

  private Estimate estimate(Influence influence) {
    long high =
        IntStream.range(0, path.rows()).filter(i -> influence.leverage(i) > HIGH_LEVERAGE).count();
    long curved = Arrays.stream(influence.curvatures()).filter(curvature -> curvature > 0).count();
    Risk risk = path.score(influence.leftOut(1));
    return new Estimate(
        risk,
        high == 0 ? risk : path.score(influence.leftOut(HIGH_LEVERAGE)),
        curved == 0 ? 1 : (double) high / curved);
  }

  /** Why the assessment just made might choose wrongly, if it might. */
  Optional<String> doubt(Tuner.Assessment assessment) {
    if (assessment.best().isEmpty()) {
      return Optional.of("leave-one-out gave no finite estimate");
    }
    if (path.isQuadratic()) {
      return Optional.empty();
    }
    int index = assessment.best().getAsInt();
    Estimate best = estimates.get(index).orElseThrow();
    double bar = best.risk().badness() - MATERIAL * best.risk().standardError().orElse(0);
    double clearlyWorse = best.risk().badness() + best.risk().standardError().orElse(0);
    // Far past the minimum, capping rewards overfitting. Once even the capped risk has risen
    // clearly, the minimum is behind.
    boolean affected =
        best.highShare() > CROWDED
            || Stream.concat(
                    estimates.subList(0, index).stream().flatMap(Optional::stream),
                    estimates.subList(index, estimates.size()).stream()
                        .flatMap(Optional::stream)
                        .takeWhile(estimate -> estimate.hopeful().badness() <= clearlyWorse))
                .anyMatch(estimate -> estimate.hopeful().badness() < bar);
    return affected
        ? Optional.of("leverages above " + HIGH_LEVERAGE + " could affect the choice of lambda")
        : Optional.empty();
  }
}
