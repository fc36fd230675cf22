package org.onsager.algorithms.fit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.algorithms.tune.KFold;
import org.onsager.core.function.Regularizer;
import org.onsager.core.validation.Risk;
import org.onsager.core.validation.Tuner;

/**
 * A path on all shards and one without each fold, which grow together, and the held-out risk along
 * them.
 */
final class ShardPath extends GrowingPath {
  private static final int ALL = -1;

  private final ShardEstimator rows;
  private final Scorer scorer;
  private final Runnable progress;
  private final NavigableMap<Integer, ShardTrack> tracks = new TreeMap<>();
  private final List<Fit> fits = new ArrayList<>();
  private final List<Optional<Risk>> risks = new ArrayList<>();

  ShardPath(ShardEstimator rows, Scorer scorer, TuningOptions options) {
    this.rows = rows;
    this.scorer = scorer;
    this.progress = options.progress();
    tracks.put(ALL, rows.track(ALL));
    rows.folds().forEach(fold -> tracks.put(fold, rows.track(fold)));
    solve(
        options.lambdas().isEmpty()
            ? grid(
                rows.each(List.of(ALL), (heldOut, risk) -> track(ALL).top(risk)).get(0),
                rows.means().length > rows.rows())
            : options.lambdas());
  }

  private ShardTrack track(int heldOut) {
    return Objects.requireNonNull(tracks.get(heldOut));
  }

  @Override
  void solve(List<Double> lambdas) {
    List<Integer> folds = rows.folds();
    List<List<Fit>> solved =
        rows.each(
            List.copyOf(tracks.keySet()),
            (heldOut, risk) -> track(heldOut).solve(risk, lambdas, progress));
    fits.addAll(solved.get(0));
    Map<Integer, double[][]> bases = new HashMap<>();
    for (int f = 0; f < folds.size(); f++) {
      bases.put(
          folds.get(f),
          solved.get(f + 1).stream().map(track(folds.get(f))::base).toArray(double[][]::new));
    }
    Map<Integer, double[]> errors = rows.errors(bases, scorer.metric());
    double[] weights = folds.stream().mapToDouble(rows::weight).toArray();
    for (int k = 0; k < lambdas.size(); k++) {
      int index = k;
      double[] means =
          folds.stream()
              .mapToDouble(fold -> Objects.requireNonNull(errors.get(fold))[index])
              .toArray();
      boolean converged = solved.stream().allMatch(path -> path.get(index).solution().converged());
      risks.add(converged ? Optional.of(scorer.pool(means, weights)) : Optional.empty());
    }
  }

  Tuner.Assessment assessment() {
    return new Tuner.Assessment(new KFold(), List.copyOf(risks), "");
  }

  @Override
  List<Fit> fits() {
    return List.copyOf(fits);
  }

  @Override
  Regularizer regularizer() {
    return rows.estimator().regularizer();
  }

  @Override
  OptionalInt foldsUsed() {
    return OptionalInt.of(tracks.size() - 1);
  }

  @Override
  double balance() {
    return track(ALL).balance();
  }
}
