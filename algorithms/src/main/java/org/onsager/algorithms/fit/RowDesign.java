package org.onsager.algorithms.fit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.onsager.algorithms.path.Folds;
import org.onsager.algorithms.path.TrainingSet;
import org.onsager.algorithms.scaling.Standardization;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Penalty;
import org.onsager.core.validation.Errors;
import org.onsager.core.validation.Resampling;

/** A {@link Design} whose rows are in memory. */
final class RowDesign extends Design {
  private static final int DEFAULT_FOLDS = 10;

  private final Samples given;
  private final LocalSet all;
  private final Map<Dealing, Folds> folds = new HashMap<>();

  private record Dealing(Resampling resampling, long seed) {}

  RowDesign(Estimator estimator, Samples samples) {
    super(estimator);
    if (estimator.criterion().scalar().isPresent()) {
      samples.requireLabelsFor(estimator.loss());
    }
    Samples rows = samples.normalized();
    this.given = samples;
    this.all =
        estimator
            .adaptedTo(rows)
            .on(rows, estimator.standardization(rows), Vectors.sum(rows.counts()));
  }

  @Override
  public long rows() {
    return Math.round(Vectors.sum(all.rows().counts()));
  }

  @Override
  public List<StandardErrors> standardErrors(Regularizer penalty, Fit fit, Optional<Errors> kind) {
    Penalty terms = all.penalty(penalty);
    double[] x = fit.solution().optimum().coefficients();
    boolean held =
        IntStream.range(0, x.length)
            .anyMatch(
                j ->
                    terms.isAtBound(j, x[j])
                        && (terms.lower(j) < terms.upper(j) || all instanceof RowSet));
    return held ? List.of() : all.standardErrors(penalty, fit, given, kind);
  }

  @Override
  Standardization standardization() {
    return all.standardization();
  }

  @Override
  Optional<LocalSet> inMemory() {
    return Optional.of(all);
  }

  @Override
  <T> T onAllRows(Function<TrainingSet, T> work) {
    return work.apply(all);
  }

  @Override
  Resampling resampling(TuningOptions options) {
    options.folds().ifPresent(asked -> folds(asked, options.seed()));
    return options
        .folds()
        .orElse(new Resampling.Folds((int) Math.max(2, Math.min(DEFAULT_FOLDS, rows()))));
  }

  @Override
  Folds folds(Resampling resampling, long seed) {
    return folds.computeIfAbsent(
        new Dealing(resampling, seed),
        unused -> new RowFolds(estimator, all, given.onWeightedRows(resampling), seed));
  }
}
