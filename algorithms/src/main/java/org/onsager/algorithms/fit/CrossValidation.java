package org.onsager.algorithms.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.algorithms.risk.Splits;
import org.onsager.core.Memory;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;

/** Refits a path without each fold, standardising afresh, and pools the held-out predictions. */
final class CrossValidation {
  private final Estimator estimator;
  private final Samples rows;
  private final Splits splits;
  private final boolean grouped;
  private final Scorer scorer;
  private final Runnable progress;
  private final List<Optional<Risk>> risks = new ArrayList<>();

  /**
   * Where each fold ended, to go on from there. Its matrix is not kept, since all would not fit.
   */
  private final double[][] ends;

  CrossValidation(
      Estimator estimator,
      Prepared prepared,
      Resampling resampling,
      Scorer scorer,
      TuningOptions options) {
    this.estimator = estimator;
    this.rows = prepared.rows();
    this.splits = splits(prepared, resampling, options.seed());
    this.grouped = resampling instanceof Resampling.Groups;
    this.scorer = scorer;
    this.progress = options.progress();
    this.ends = new double[splits.count()][0];
  }

  static Splits splits(Prepared prepared, Resampling resampling, long seed) {
    return Splits.draw(
        resampling,
        prepared.rows().labels(),
        prepared.problem().loss().labels() == LabelDomain.BINARY,
        seed);
  }

  int folds() {
    return splits.count();
  }

  /** The risks on a grid that begins with every grid given before. */
  List<Optional<Risk>> along(List<Double> grid) {
    List<Double> fresh = grid.subList(risks.size(), grid.size());
    if (!fresh.isEmpty()) {
      double bytes = 8.0 * fresh.size() * rows.rows();
      Memory.require(
          bytes,
          "Keeping " + fresh.size() + " held-out predictions per row",
          "Use fewer values of lambda.");
      double[][] links = new double[fresh.size()][rows.rows()];
      // At worst the data stand twice already, and each fold at work copies them twice more.
      int workers = Math.min(splits.count(), Runtime.getRuntime().availableProcessors());
      boolean parallel =
          Memory.fits(bytes + 12.0 * rows.features().storedEntries() * (2 + 2 * workers));
      (parallel ? estimator.algebra() : estimator.algebra().serial())
          .forEach(splits.count(), split -> predict(split, fresh, links));
      Arrays.stream(links).map(this::risk).forEach(risks::add);
    }
    return List.copyOf(risks);
  }

  /** Writes NaN where a fit did not converge. */
  private void predict(int split, List<Double> lambdas, double[][] links) {
    Prepared fold = estimator.prepare(rows.selectRows(splits.training(split)));
    Solver.Session session =
        estimator.open(
            ends[split].length == 0 ? fold.problem() : fold.problem().startingAt(ends[split]));
    int[] held = splits.heldOut(split);
    Matrix features = fold.standardization().design(rows.features().selectRows(held));
    for (int k = 0; k < lambdas.size(); k++) {
      Solution solution = session.solve(lambdas.get(k));
      double[] predictions = features.times(solution.last().coefficients(), estimator.algebra());
      for (int i = 0; i < held.length; i++) {
        links[k][held[i]] =
            solution.converged() ? predictions[i] + rows.offsets()[held[i]] : Double.NaN;
      }
      ends[split] = solution.converged() ? solution.last().coefficients() : ends[split];
      progress.run();
    }
  }

  private Optional<Risk> risk(double[] links) {
    if (Double.isNaN(Vectors.largest(links))) {
      return Optional.empty();
    }
    double[] weights = splits.heldOutWeights(rows.weights());
    return Optional.of(
        grouped
            ? scorer.scoreGroups(links, rows.labels(), weights, splits.heldOutIn())
            : scorer.score(links, rows.labels(), weights));
  }
}
