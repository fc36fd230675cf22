package org.onsager.app.report;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.ConstantModel;
import org.onsager.algorithms.fit.HeldOut;
import org.onsager.algorithms.fit.KernelModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.fit.FitOutcome;
import org.onsager.app.model.Evaluator;
import org.onsager.app.model.FittedModel;
import org.onsager.app.result.Evaluation;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * A model's links on labelled rows, and their evaluation.
 *
 * @param rows of positive weight; perhaps a sample of those that were evaluated
 * @param links by output, with offsets
 */
record Scores(FittedModel model, Samples rows, double[][] links, Evaluation evaluation, Kind kind) {
  private static final int MAX_ROWS = 20_000;

  /** A kernel's links cost a pass over its centres for each row. */
  private static final int MAX_KERNEL_ROWS = 2_000;

  /** Where the rows come from. */
  enum Kind {
    TEST,
    HELD_OUT,
    TRAINING,
    GIVEN;

    /** So many such rows, as in "the 569 test rows". The others may be a sample. */
    String subject(long rows) {
      return (this == TEST || this == GIVEN ? "the " : "")
          + Wording.count(rows, this == GIVEN ? "row" : this + " row");
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** The test rows, or else {@linkplain #withoutTest others}. */
  static Optional<Scores> of(FitOutcome fit, LinearAlgebra algebra) {
    return joined(fit.parts().stream().map(part -> part.data().test()).toList())
        .map(test -> of(fit.model(), test, Kind.TEST, fit.findings().test(), algebra))
        .or(() -> withoutTest(fit, algebra))
        .map(Supplier::get);
  }

  /**
   * The held-out rows, else the training rows, unless those are distributed. They are evaluated
   * when asked for, and their inputs are not held.
   */
  static Optional<Supplier<Scores>> withoutTest(FitOutcome fit, LinearAlgebra algebra) {
    FittedModel model = fit.model();
    List<FitOutcome> parts = fit.parts();
    List<Optional<HeldOut>> held =
        parts.stream().map(part -> part.findings().heldOut().filter(own -> !own.seen())).toList();
    double[][] links =
        held.stream()
            .flatMap(Optional::stream)
            .flatMap(each -> Arrays.stream(each.links()))
            .toArray(double[][]::new);
    return joined(held.stream().map(each -> each.map(HeldOut::rows)).toList())
        .filter(
            rows -> Arrays.stream(links).flatMapToDouble(Arrays::stream).allMatch(Double::isFinite))
        .map(rows -> heldOut(model, rows, levelled(fit, rows, links, algebra)))
        .or(
            () ->
                joined(parts.stream().map(part -> part.data().training()).toList())
                    .map(rows -> of(model, rows, Kind.TRAINING, Optional.empty(), algebra)));
  }

  private static Supplier<Scores> heldOut(FittedModel model, Samples rows, double[][] links) {
    return () -> of(model, rows, links, Kind.HELD_OUT, Evaluator.briefly(model, rows, links));
  }

  /**
   * Held-out links without an intercept have any level, and a baseline or thresholds need the
   * model's.
   */
  private static double[][] levelled(
      FitOutcome fit, Samples rows, double[][] links, LinearAlgebra algebra) {
    if (fit.model().criterion().hasIntercept()) {
      return links;
    }
    Samples training = fit.data().training().orElseThrow();
    double shift =
        ConstantModel.mean(fit.model().links(training, algebra)[0], training.weights())
            - ConstantModel.mean(links[0], rows.weights());
    return new double[][] {Vectors.of(rows.rows(), i -> links[0][i] + shift)};
  }

  /** For links that are already evaluated. */
  static Scores of(
      FittedModel model, Samples rows, double[][] links, Kind kind, Evaluation evaluation) {
    int[] kept = Thinning.sample(Thinning.countedRows(rows), MAX_ROWS);
    return new Scores(
        model,
        rows.selectRows(kept),
        Arrays.stream(links).map(each -> Vectors.select(each, kept)).toArray(double[][]::new),
        evaluation,
        kind);
  }

  private static Supplier<Scores> of(
      FittedModel model,
      Samples all,
      Kind kind,
      Optional<Evaluation> known,
      LinearAlgebra algebra) {
    boolean linear = !(model.predictors().get(0) instanceof KernelModel);
    int[] kept = Thinning.sample(Thinning.countedRows(all), linear ? MAX_ROWS : MAX_KERNEL_ROWS);
    double[][] links =
        linear
            ? Vectors.selectEach(model.links(all, algebra), kept)
            : model.links(all.selectRows(kept), algebra);
    Samples rows = HeldOut.labels(all, kept);
    return () ->
        of(model, rows, links, kind, known.orElseGet(() -> Evaluator.briefly(model, rows, links)));
  }

  /**
   * One set of rows; or from each class against the rest, the rows labelled by their classes'
   * positions. Empty if a set is missing, or if they are not the same rows.
   */
  private static Optional<Samples> joined(List<Optional<Samples>> sets) {
    if (sets.size() == 1 || sets.stream().anyMatch(Optional::isEmpty)) {
      return sets.get(0).filter(unused -> sets.size() == 1);
    }
    List<Samples> parts = sets.stream().map(Optional::orElseThrow).toList();
    Samples first = parts.get(0);
    if (!parts.stream().allMatch(part -> Arrays.equals(part.counts(), first.counts()))) {
      return Optional.empty();
    }
    double[] positions = new double[first.rows()];
    for (int i = 0; i < positions.length; i++) {
      int row = i;
      int[] positive =
          IntStream.range(0, parts.size()).filter(k -> parts.get(k).labels()[row] > 0).toArray();
      if (positive.length != 1 && first.weights()[i] > 0) {
        return Optional.empty();
      }
      positions[i] = positive.length == 1 ? positive[0] : 0;
    }
    return Optional.of(
        new Samples(first.features(), positions, first.weights(), first.offsets(), first.counts()));
  }

  /** Which rows were evaluated. */
  String subject() {
    return kind.subject(evaluation.rows());
  }

  /** The subject, with a word on the weights if they matter. */
  String weightedSubject() {
    return subject() + (weighted() ? ", by their weights" : "");
  }

  /** Whether some single row weighs more than another. */
  boolean weighted() {
    double first = rows.weights()[0] / rows.counts()[0];
    return IntStream.range(0, rows.rows())
        .anyMatch(i -> Math.abs(rows.weights()[i] / rows.counts()[i] - first) > 1e-9 * first);
  }

  /** How many rows of equal weight would be as informative as those that were evaluated. */
  double effectiveRows() {
    double[] shares = Thinning.shares(rows);
    double squares =
        Vectors.sum(Vectors.of(rows.rows(), i -> shares[i] * shares[i] / rows.counts()[i]));
    return (double) evaluation.rows() / Vectors.sum(rows.counts()) / squares;
  }
}
