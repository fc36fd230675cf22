package org.onsager.algorithms.path;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.onsager.core.function.Metric;
import org.onsager.core.solver.Solver;
import org.onsager.core.validation.Risk;

/** A path refitted without each fold, and the pooled error of its held-out predictions. */
final class Validation {
  private final Folds folds;
  private final Opener opener;

  /** The validation whose last fits these start from. */
  private final Optional<Validation> behind;

  private final Map<Integer, FoldPath> paths = new ConcurrentHashMap<>();
  private final List<Optional<Risk>> risks = new ArrayList<>();
  private final List<Optional<double[][]>> heldOut = new ArrayList<>();

  /**
   * Starts a solver without a fold, from the given coefficients or else from the constant model.
   */
  interface Opener {
    Solver.Session open(TrainingSet rows, int fold, Optional<double[]> start);
  }

  Validation(Folds folds, Opener opener, Optional<Validation> behind) {
    this.folds = folds;
    this.opener = opener;
    this.behind = behind;
  }

  Folds folds() {
    return folds;
  }

  /** See {@link Folds.Scores#heldOut}. */
  Optional<double[][]> heldOut(int index) {
    return heldOut.get(index);
  }

  /**
   * The risk at each λ of a grid that may have grown.
   *
   * @param onAll work on all rows, which shares its passes with the folds' where they are
   *     distributed
   */
  List<Optional<Risk>> risks(
      List<Double> grid,
      Metric metric,
      int stride,
      Consumer<TrainingSet> onAll,
      Runnable progress) {
    List<Double> fresh = List.copyOf(grid.subList(risks.size(), grid.size()));
    if (!fresh.isEmpty()) {
      Folds.Scores scores = folds.scores(metric, fresh.size());
      Set<Integer> failed = ConcurrentHashMap.newKeySet();
      folds.each(
          onAll,
          (rows, fold) -> {
            FoldPath path =
                paths.computeIfAbsent(
                    fold,
                    unused ->
                        new FoldPath(
                            behind.map(before -> before.paths.get(fold)).flatMap(FoldPath::start)));
            ObjIntConsumer<double[]> score = scores.without(fold);
            path.follow(
                fresh,
                stride,
                opener.open(rows, fold, path.start()),
                (point, k) -> {
                  score.accept(point.coefficients(), k);
                  if (!point.converged()) {
                    failed.add(k);
                  }
                  progress.run();
                });
          });
      IntFunction<Risk> pooled = scores.pool();
      for (int k = 0; k < fresh.size(); k++) {
        risks.add(failed.contains(k) ? Optional.empty() : Optional.of(pooled.apply(k)));
        heldOut.add(scores.heldOut(k));
      }
    }
    return List.copyOf(risks);
  }
}
