package org.onsager.algorithms.tune;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Influence;
import org.onsager.core.validation.LambdaPath;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;
import org.onsager.core.validation.Tuner;

/** Leave-one-out risks by one Newton step, and the diagnostics that say whether to trust them. */
final class OneStepRisks {
  private static final double HIGH_LEVERAGE = 0.5;

  /**
   * A step is long past this multiple of a typical row's own Newton step, slope over curvature. A
   * row far out in the inputs can take such a step with no leverage, where the loss is all but
   * straight.
   */
  private static final double LONG_STEP = 2;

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

  private static final String HIGH_LEVERAGES =
      "rows of high leverage could affect the choice of lambda";

  private final LambdaPath path;
  private final Tuner method;

  /** By the index of λ, which is negative on a path behind this. Those between are interpolated. */
  private final NavigableMap<Integer, Optional<Estimate>> estimates = new TreeMap<>();

  private int refits;

  /**
   * One λ.
   *
   * @param hopeful the risk with the distrusted steps cut short; one step overstates what they do
   * @param thin the standard errors that {@linkplain LambdaPath#thinColumns thin columns} add to
   *     the risk
   * @param exact whether every step was a true refit
   * @param distrusted the rows of high leverage, or with a long step
   */
  private record Estimate(
      Risk risk, Risk hopeful, double highShare, double thin, boolean exact, int[] distrusted) {
    boolean isCrowded() {
      return highShare > CROWDED;
    }
  }

  OneStepRisks(LambdaPath path, Tuner method) {
    this.path = path;
    this.method = method;
  }

  /**
   * On a path that goes on from this one's end, whose doubts are weighed against these risks too.
   */
  OneStepRisks continued(LambdaPath ahead) {
    OneStepRisks further = new OneStepRisks(ahead, method);
    estimates.forEach((index, estimate) -> further.estimates.put(index - path.size(), estimate));
    return further;
  }

  static void require(LambdaPath path, Tuner tuner) {
    path.influenceObstacle()
        .ifPresent(
            obstacle -> {
              throw InvalidInputException.of(
                  "The tuner '%s' cannot be used, because %s. Use cv.", tuner.spec(), obstacle);
            });
    if (path.folds() instanceof Resampling.Groups) {
      throw InvalidInputException.of(
          "The tuner '%s' leaves out single rows, so it cannot keep given folds together. Use cv.",
          tuner.spec());
    }
    Memory.require(
        Double.BYTES * path.cost().room(),
        "The tuner '" + tuner.spec() + "' on so many coefficients",
        "Use cv.");
  }

  /** Estimates the next λ, and says whether there was one. */
  private boolean advance() {
    int known = estimates.isEmpty() ? -1 : estimates.lastKey();
    if (known == path.size() - 1) {
      return false;
    }
    boolean anchored = estimates.getOrDefault(known, Optional.empty()).isPresent();
    int next = Math.min(known + (anchored ? path.stride() : 1), path.size() - 1);
    estimates.put(next, estimate(next, path.influence(next)));
    return true;
  }

  /**
   * Goes down the path only until the best fit is one that has grown crowded. Any better one would
   * lie further down and be crowded too, so the {@link #doubt} is known before the costliest fits.
   */
  Optional<String> earlyDoubt() {
    while (advance()) {
      if (!isExact()
          && known().limit(1).noneMatch(first -> first.getValue().isCrowded())
          && best().filter(least -> least.getValue().isCrowded()).isPresent()) {
        return Optional.of(HIGH_LEVERAGES);
      }
    }
    return Optional.empty();
  }

  /** Refits without single rows wherever one step is in doubt, if they are few enough. */
  Tuner.Assessment assess() {
    while (advance()) {
      Cancellation.check();
    }
    // First where the choice is at stake, then where the curve would show a spike.
    boolean going = true;
    while (going) {
      going =
          refit(doubtful(-MATERIAL))
              || (doubtful(-MATERIAL).isEmpty() && refit(doubtful(1)))
              || sharpen();
    }
    return interpolated();
  }

  /**
   * Where the risk turns sharply, the values that were skipped beside the best get their own. Says
   * whether any did.
   */
  private boolean sharpen() {
    int known = estimates.size();
    best()
        .ifPresent(
            best -> {
              Risk least = best.getValue().risk();
              int index = best.getKey();
              int from = Objects.requireNonNullElse(estimates.lowerKey(index), index);
              int to = Objects.requireNonNullElse(estimates.higherKey(index), index);
              if (IntStream.of(from, to)
                  .mapToObj(this::risk)
                  .flatMap(Optional::stream)
                  .anyMatch(
                      risk ->
                          risk.badness()
                              > least.badness() + MATERIAL * least.standardError().orElse(0))) {
                IntStream.range(Math.max(0, from), to)
                    .forEach(
                        k ->
                            estimates.computeIfAbsent(k, unused -> estimate(k, path.influence(k))));
              }
            });
    return estimates.size() > known;
  }

  private Tuner.Assessment interpolated() {
    return new Tuner.Assessment(
        method, IntStream.range(0, path.size()).mapToObj(this::risk).toList(), "");
  }

  private Optional<Risk> risk(int index) {
    Map.Entry<Integer, Optional<Estimate>> from = estimates.floorEntry(index);
    Map.Entry<Integer, Optional<Estimate>> to = estimates.ceilingEntry(index);
    if (from.getKey() == index) {
      return from.getValue().map(Estimate::risk);
    }
    double share = (double) (index - from.getKey()) / (to.getKey() - from.getKey());
    return from.getValue()
        .flatMap(start -> to.getValue().map(end -> between(start.risk(), end.risk(), share)));
  }

  private static Risk between(Risk from, Risk to, double share) {
    return new Risk(
        from.metric(),
        from.value() + share * (to.value() - from.value()),
        (share < 0.5 ? from : to).standardError());
  }

  private Optional<Estimate> estimate(int index, Optional<Influence> influence) {
    return influence.map(
        found -> estimate(found, path.thinColumns(index) / Math.sqrt(Vectors.sum(path.counts()))));
  }

  private Estimate estimate(Influence influence, double thin) {
    double[] counts = path.counts();
    double high = 0;
    double curved = 0;
    double highest = 0;
    double slopes = 0;
    double curvatures = 0;
    for (int i = 0; i < counts.length; i++) {
      high += influence.leverage(i) > HIGH_LEVERAGE ? counts[i] : 0;
      curved += influence.curvatures()[i] > 0 ? counts[i] : 0;
      highest = Math.max(highest, influence.leverage(i));
      slopes += counts[i] * Math.abs(influence.slopes()[i]);
      curvatures += counts[i] * influence.curvatures()[i];
    }
    boolean exact = path.isQuadratic() && highest <= FULL_LEVERAGE;
    double[] links = influence.links();
    double[] leftOut =
        exact || highest <= BOUNDED_LEVERAGE ? influence.leftOut(1) : bounded(influence);
    double longest = curvatures > 0 ? LONG_STEP * slopes / curvatures : Double.POSITIVE_INFINITY;
    int[] distrusted =
        Vectors.where(
            exact ? 0 : counts.length,
            i ->
                influence.leverage(i) > HIGH_LEVERAGE || Math.abs(leftOut[i] - links[i]) > longest);
    Risk risk = path.score(influence, leftOut);
    return new Estimate(
        risk,
        distrusted.length == 0 ? risk : path.score(influence, shortened(influence, longest)),
        curved == 0 ? 1 : high / curved,
        thin,
        exact,
        distrusted);
  }

  private static double[] shortened(Influence influence, double longest) {
    double[] links = influence.links();
    double[] capped = influence.leftOut(HIGH_LEVERAGE);
    return Vectors.of(
        links.length, i -> links[i] + Math.max(-longest, Math.min(longest, capped[i] - links[i])));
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
    return estimates.values().stream().flatMap(Optional::stream).allMatch(Estimate::exact);
  }

  /** Why the last assessment might choose wrongly, if it might. */
  Optional<String> doubt() {
    Optional<Map.Entry<Integer, Estimate>> best = best();
    if (best.isEmpty()) {
      return Optional.of("leave-one-out gave no finite estimate");
    }
    Risk least = best.get().getValue().risk();
    double error = least.standardError().orElse(0);
    if (known()
        .map(Map.Entry::getValue)
        .anyMatch(
            each ->
                each.risk().badness() - each.thin() * error < least.badness() - MATERIAL * error)) {
      return Optional.of("leave-one-out overstates the risk of columns that rest on a few rows");
    }
    return !isExact() && (best.get().getValue().isCrowded() || !doubtful(-MATERIAL).isEmpty())
        ? Optional.of(HIGH_LEVERAGES)
        : Optional.empty();
  }

  private Stream<Map.Entry<Integer, Estimate>> known() {
    return estimates.entrySet().stream()
        .flatMap(
            each -> each.getValue().map(estimate -> Map.entry(each.getKey(), estimate)).stream());
  }

  private Optional<Map.Entry<Integer, Estimate>> best() {
    return known()
        .filter(each -> Double.isFinite(each.getValue().risk().value()))
        .min(Comparator.comparingDouble(each -> each.getValue().risk().badness()));
  }

  /**
   * Where distrusted steps add materially to the risk, and it would without them be below the best
   * plus so many standard errors. There are none if the best is in doubt itself.
   */
  private List<Map.Entry<Integer, Estimate>> doubtful(double errors) {
    Optional<Map.Entry<Integer, Estimate>> best =
        best().filter(least -> !least.getValue().isCrowded());
    if (best.isEmpty()) {
      return List.of();
    }
    double least = best.get().getValue().risk().badness();
    double error = best.get().getValue().risk().standardError().orElse(0);
    List<Map.Entry<Integer, Estimate>> found = new ArrayList<>();
    boolean risen = false;
    for (Map.Entry<Integer, Estimate> each : known().toList()) {
      Estimate estimate = each.getValue();
      double hopeful = estimate.hopeful().badness();
      risen |= each.getKey() > best.get().getKey() && hopeful > least + error;
      // Far past the minimum, cutting the steps of a crowd only rewards overfitting.
      if (each.getKey() >= 0
          && !(risen && estimate.isCrowded())
          && hopeful < least + errors * error
          && !(estimate.risk().badness() - hopeful <= MATERIAL * error)) {
        found.add(each);
      }
    }
    return found;
  }

  /** Whether there was anything to refit, and all of it was done. */
  private boolean refit(List<Map.Entry<Integer, Estimate>> wanted) {
    int count = wanted.stream().mapToInt(each -> each.getValue().distrusted().length).sum();
    if (count == 0 || refits + count > REFITS_PER_LAMBDA * path.size()) {
      return false;
    }
    for (Map.Entry<Integer, Estimate> each : wanted) {
      int index = each.getKey();
      int[] rows = each.getValue().distrusted();
      Optional<Estimate> mended =
          estimate(
              index,
              path.influence(index).flatMap(influence -> path.refit(index, influence, rows)));
      if (mended.isEmpty()) {
        return false;
      }
      estimates.put(index, mended);
      refits += rows.length;
    }
    return true;
  }

  /** How many fits were made without a single row. */
  int refits() {
    return refits;
  }
}
