package org.onsager.algorithms.additive;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import org.onsager.algorithms.fit.ConstantModel;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.HeldOut;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.inference.NestedRisk;
import org.onsager.algorithms.shard.Shards;
import org.onsager.core.NoAnswerException;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;
import org.onsager.scorer.model.Layout;

/**
 * Fits an additive model, and repeats all of it without each of some folds. Their held-out rows say
 * how many rounds of pairs to keep, and give a risk that allows for the learned variances and the
 * chosen pairs.
 */
public record AdditiveEstimator(
    Criterion criterion,
    AdditiveOptions options,
    Metric metric,
    long seed,
    DoubleConsumer shareDone,
    LinearAlgebra algebra) {
  /** The folds of a user who gives none. */
  public static final int FOLDS = 5;

  /** So many held-out rows fix the gap between the training error and the risk well enough. */
  private static final double ENOUGH_ROWS = 3000;

  private static final int MAX_ROUNDS = 4;
  private static final double MAX_CAUTION = 1000;

  /**
   * A fit with its risk.
   *
   * @param heldOut empty if the rows are not on this machine
   * @param folds how many were held out
   */
  public record Result(
      AdditiveSolution solution, Risk risk, Optional<HeldOut> heldOut, int folds) {}

  /**
   * The features are the layout's, with coded categories.
   *
   * @param folds empty for independent rows, of which only as many are held out as the risk needs
   */
  public Result fit(Layout.Named layout, Samples rows, Optional<Resampling> folds) {
    double size = Vectors.sum(rows.presentCounts());
    HeldOutRows held =
        new HeldOutRows(
            rows,
            criterion,
            new NestedRisk(rows, criterion, metric, criterion.classes(rows), false, algebra)
                .deal(folds.orElse(new Resampling.Folds(FOLDS)), seed),
            folds.isPresent() ? Integer.MAX_VALUE : (int) Math.ceil(FOLDS * ENOUGH_ROWS / size));
    Resolution resolution = Resolution.of(size, layout, options);
    Codes codes = new Codes(rows.features());
    List<CodedInput> inputs =
        CodedInput.of(
            layout,
            rows,
            codes,
            axes -> codes.census(axes, rows.weights(), algebra),
            options,
            resolution,
            algebra);
    Stages stages = new Stages(held, rows, inputs, resolution);
    AdditiveSolution solution =
        stages.run(folds.filter(Resampling.Groups.class::isInstance).isPresent());
    Risk risk =
        finite(
            held.score(
                metric,
                held.pooled(stages.links, metric == Metric.AUC || !criterion.hasIntercept())));
    return new Result(
        solution,
        folds.isPresent() ? risk : corrected(risk, solution, rows, held),
        Optional.of(held.heldOut(stages.pooled)),
        held.count());
  }

  /**
   * The same for independent rows in shards, under a scalar loss and a metric that is a mean over
   * rows. Each step is a pass, so a single fit holds out one fold while it gains its pairs, and
   * then goes on with all rows.
   *
   * @param gathered up to so many rows are brought to this machine, and fitted here if they are all
   */
  public Result fit(Layout.Named layout, Shards shards, int gathered) {
    ShardSample sample = ShardSample.of(shards, layout, gathered, seed);
    Samples rows = sample.rows();
    if (sample.isWhole()) {
      return fit(layout, rows, Optional.empty());
    }
    ShardSums all =
        new ShardSums(shards, criterion.spec(), sample.all(), likelihood(rows), algebra);
    ShardSums held = all.of(sample.held());
    Resolution resolution = Resolution.of(all.size(), layout, options);
    List<CodedInput> inputs =
        CodedInput.of(
            layout, rows, new Codes(rows.features()), all::census, options, resolution, algebra);
    AdditiveFit fit = new AdditiveFit(all.of(sample.training()), inputs, resolution, 1, algebra);
    ShardSums.Sent kept = ShardSums.sent(fit.point());
    int terms = fit.terms();
    for (int round = 1; round <= MAX_ROUNDS && fit.addPairs(options.pairs()); round++) {
      shareDone.accept((double) round / (MAX_ROUNDS + 2));
      ShardSums.Sent next = ShardSums.sent(fit.point());
      if (!(inErrors(held.excess(kept, next)) > 1)) {
        break;
      }
      kept = next;
      terms = fit.terms();
    }
    AdditiveSolution solution = new AdditiveFit(fit, terms, all).finish();
    ShardSums.Sent whole = ShardSums.Sent.of(solution.models().get(0));
    Risk risk =
        corrected(
            finite(held.score(metric, kept)),
            held.score(metric, whole),
            all.score(metric, whole),
            held.size() / all.size());
    return new Result(solution, risk, Optional.empty(), 1);
  }

  private Likelihood likelihood(Samples rows) {
    return new Likelihood(
        criterion,
        rows,
        criterion.hasIntercept() ? ConstantModel.of(criterion, rows) : new double[1],
        algebra);
  }

  private static double inErrors(Risk gain) {
    return gain.value() / gain.standardError().orElse(0);
  }

  private static Risk finite(Risk risk) {
    if (!Double.isFinite(risk.value())) {
      throw new NoAnswerException(
          "The risk is not a finite number: a held-out row is predicted far off. Check the rows'"
              + " values and their units.");
    }
    return risk;
  }

  private Risk corrected(Risk heldOut, AdditiveSolution solution, Samples rows, HeldOutRows held) {
    double[][] links =
        solution.models().stream()
            .map(model -> Vectors.plus(model.link(rows.features(), algebra), 1, rows.offsets()))
            .toArray(double[][]::new);
    return corrected(
        heldOut,
        held.score(metric, held.pooled(Collections.nCopies(held.count(), links), false)),
        criterion.scorer(metric, rows, Optional.empty()).apply(links),
        held.share());
  }

  /**
   * The training error of all rows, plus the gap between the two errors of the held-out ones. Half
   * of that gap is due to the fit to all rows, and half to those without a fold, whose excess is
   * K/(K − 1) times as large; so the gap is scaled by (2K − 2)/(2K − 1).
   *
   * @param share of all rows, that are held out
   */
  private Risk corrected(Risk heldOut, Risk heldIn, Risk training, double share) {
    return new Risk(
        metric,
        training.value() + (heldOut.value() - heldIn.value()) * (2 * FOLDS - 2) / (2 * FOLDS - 1),
        heldOut.standardError().stream().map(error -> error * Math.sqrt(share)).findFirst());
  }

  /** The fits without each fold, their links, and those of the held-out rows by output. */
  private record Attempt(List<AdditiveFit> fits, List<double[][]> links, double[][] pooled) {}

  /** The folds go one round ahead, and the fit to all rows follows where they have gained. */
  private final class Stages {
    private final HeldOutRows held;
    private final Samples rows;
    private final List<CodedInput> inputs;
    private final Resolution resolution;
    private List<AdditiveFit> fits = List.of();
    private List<double[][]> links = List.of();
    private double[][] pooled = new double[0][];

    Stages(HeldOutRows held, Samples rows, List<CodedInput> inputs, Resolution resolution) {
      this.held = held;
      this.rows = rows;
      this.inputs = inputs;
      this.resolution = resolution;
    }

    AdditiveSolution run(boolean dependent) {
      // The marginal likelihood takes rows that share their noise for more than they are.
      double best = 1;
      keep(attempt(fold -> fit(held.without(fold), 1), () -> {}));
      for (double caution = 4; dependent && caution < MAX_CAUTION; caution *= 4) {
        double tried = caution;
        Attempt next = attempt(fold -> fit(held.without(fold), tried), () -> {});
        double gain = gain(next);
        if (gain > 0) {
          best = caution;
          keep(next);
        } else if (!(gain > -1)) {
          break;
        }
      }
      double chosen = best;
      List<AdditiveFit> whole = new ArrayList<>();
      Runnable behind = () -> whole.add(fit(rows, chosen));
      for (int round = 1; round <= MAX_ROUNDS && options.pairs() > 0; round++) {
        shareDone.accept((double) round / (MAX_ROUNDS + 2));
        Attempt next =
            attempt(
                fold -> {
                  fits.get(fold).addPairs(options.pairs());
                  return fits.get(fold);
                },
                behind);
        behind = () -> {};
        if (!(gain(next) > 1)) {
          break;
        }
        keep(next);
        behind = () -> whole.get(0).addPairs(options.pairs());
      }
      fits = List.of();
      behind.run();
      return whole.get(0).finish();
    }

    private Attempt attempt(IntFunction<AdditiveFit> step, Runnable beside) {
      AdditiveFit[] next = new AdditiveFit[held.count()];
      double[][][] found = new double[next.length][][];
      algebra.forEach(
          next.length + 1,
          task -> {
            if (task == 0) {
              beside.run();
            } else {
              next[task - 1] = step.apply(task - 1);
              found[task - 1] = next[task - 1].point().links();
            }
          });
      return new Attempt(
          List.of(next), List.of(found), held.pooled(List.of(found), !criterion.hasIntercept()));
    }

    /**
     * By how many standard errors its held-out loss is lower than that of the fits that were kept.
     */
    private double gain(Attempt attempt) {
      return inErrors(held.excess(pooled, attempt.pooled()));
    }

    private void keep(Attempt attempt) {
      fits = attempt.fits();
      links = attempt.links();
      pooled = attempt.pooled();
    }

    private AdditiveFit fit(Samples training, double caution) {
      return new AdditiveFit(
          new LocalSums(likelihood(training), algebra), inputs, resolution, caution, algebra);
    }
  }
}
