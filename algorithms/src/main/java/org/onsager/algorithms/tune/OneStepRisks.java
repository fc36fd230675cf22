package org.onsager.algorithms.tune;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.Vectors;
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

  /** Above this leverage a step's length is mostly the error of its quadratic model. */
  private static final double BOUNDED_LEVERAGE = 0.9;

  /** Above this it is rounding error over rounding error. */
  private static final double FULL_LEVERAGE = 1 - 1e-9;

  /** Past so many refits, which start further from their optima, ten folds cost less. */
  private static final int REFITS_PER_LAMBDA = 3;

  private final LambdaPath path;
  private final Tuner method;
  private final List<Optional<Estimate>> estimates = new ArrayList<>();
  private int refits;

  /**
   * One λ.
   *
   * @param hopeful the risk with high leverages capped; one step overstates what they do
   * @param exact whether every step was a true refit
   * @param high the rows of high leverage
   */
  private record Estimate(Risk risk, Risk hopeful, double highShare, boolean exact, int[] high) {
    Estimate towards(Estimate other, double share) {
      return new Estimate(
          between(risk, other.risk, share),
          between(hopeful, other.hopeful, share),
          Math.max(highShare, other.highShare),
          exact && other.exact,
          new int[0]);
    }

    private static Risk between(Risk from, Risk to, double share) {
      return new Risk(
          from.metric(),
          from.value() + share * (to.value() - from.value()),
          (share < 0.5 ? from : to).standardError());
    }
  }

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
      int known = estimates.size() - 1;
      Optional<Estimate> before = known < 0 ? Optional.empty() : estimates.get(known);
      int next = before.isEmpty() ? known + 1 : Math.min(known + path.stride(), path.size() - 1);
      Optional<Estimate> after = path.influence(next).map(this::estimate);
      for (int k = known + 1; k < next; k++) {
        double share = (double) (k - known) / (next - known);
        estimates.add(after.map(end -> before.orElseThrow().towards(end, share)));
      }
      estimates.add(after);
    }
    return new Tuner.Assessment(
        method, estimates.stream().map(estimate -> estimate.map(Estimate::risk)).toList(), "");
  }

  private Estimate estimate(Influence influence) {
    double[] counts = path.counts();
    double high = 0;
    double curved = 0;
    double highest = 0;
    for (int i = 0; i < counts.length; i++) {
      high += influence.leverage(i) > HIGH_LEVERAGE ? counts[i] : 0;
      curved += influence.curvatures()[i] > 0 ? counts[i] : 0;
      highest = Math.max(highest, influence.leverage(i));
    }
    boolean exact = path.isQuadratic() && highest <= FULL_LEVERAGE;
    Risk risk =
        path.score(
            influence,
            exact || highest <= BOUNDED_LEVERAGE ? influence.leftOut(1) : bounded(influence));
    return new Estimate(
        risk,
        high == 0 ? risk : path.score(influence, influence.leftOut(HIGH_LEVERAGE)),
        curved == 0 ? 1 : high / curved,
        exact,
        high == 0
            ? new int[0]
            : IntStream.range(0, counts.length)
                .filter(i -> influence.leverage(i) > HIGH_LEVERAGE)
                .toArray());
  }

  /** No row of a leverage near 1 moves further than the fit's links are spread. */
  private static double[] bounded(Influence influence) {
    double[] links = influence.links();
    double[] leftOut = influence.leftOut(1);
    DoubleSummaryStatistics range = Arrays.stream(links).summaryStatistics();
    double most = range.getMax() - range.getMin();
    return Vectors.of(
        links.length,
        i -> {
          double step = leftOut[i] - links[i];
          boolean wild =
              influence.leverage(i) > (Math.abs(step) > most ? BOUNDED_LEVERAGE : FULL_LEVERAGE);
          return wild ? links[i] + Math.copySign(most, step) : leftOut[i];
        });
  }

  /** Whether every risk so far is that of true refits. */
  boolean isExact() {
    return estimates.stream().flatMap(Optional::stream).allMatch(Estimate::exact);
  }

  /**
   * Refits without single rows wherever their leverages could affect the choice, if they are few.
   */
  void settle() {
    while (true) {
      OptionalInt best = assess().best();
      if (best.isEmpty() || isExact() || isCrowded(best.getAsInt())) {
        return;
      }
      int[] contested = contested(best.getAsInt());
      refits +=
          Arrays.stream(contested).map(k -> estimates.get(k).orElseThrow().high().length).sum();
      if (contested.length == 0
          || refits > REFITS_PER_LAMBDA * path.size()
          || !Arrays.stream(contested).allMatch(this::refit)) {
        return;
      }
    }
  }

  /** Why the assessment just made might choose wrongly, if it might. */
  Optional<String> doubt(Tuner.Assessment assessment) {
    if (assessment.best().isEmpty()) {
      return Optional.of("leave-one-out gave no finite estimate");
    }
    int best = assessment.best().getAsInt();
    return !isExact() && (isCrowded(best) || contested(best).length > 0)
        ? Optional.of("leverages above " + HIGH_LEVERAGE + " could affect the choice of lambda")
        : Optional.empty();
  }

  private boolean isCrowded(int index) {
    return estimates.get(index).orElseThrow().highShare() > CROWDED;
  }

  private boolean refit(int index) {
    int[] rows = estimates.get(index).orElseThrow().high();
    Optional<Estimate> mended =
        path.influence(index)
            .flatMap(influence -> path.refit(index, influence, rows))
            .map(this::estimate);
    mended.ifPresent(estimate -> estimates.set(index, mended));
    return mended.isPresent();
  }

  /** Where the capped risk is materially below the best one. */
  private int[] contested(int index) {
    Estimate best = estimates.get(index).orElseThrow();
    double bar = best.risk().badness() - MATERIAL * best.risk().standardError().orElse(0);
    double clearlyWorse = best.risk().badness() + best.risk().standardError().orElse(0);
    // Far past the minimum, capping rewards overfitting. Once even the capped risk has risen
    // clearly, the minimum is behind.
    return IntStream.range(0, estimates.size())
        .filter(k -> estimates.get(k).isPresent())
        .takeWhile(
            k -> k < index || estimates.get(k).orElseThrow().hopeful().badness() <= clearlyWorse)
        .filter(k -> estimates.get(k).orElseThrow().hopeful().badness() < bar)
        .toArray();
  }

  /** How many fits were made without a single row. */
  int refits() {
    return refits;
  }
}
