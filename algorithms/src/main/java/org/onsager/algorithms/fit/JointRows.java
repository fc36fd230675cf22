package org.onsager.algorithms.fit;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.joint.JointInfluence;
import org.onsager.algorithms.risk.LeftOutRanks;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.Matrix;
import org.onsager.core.validation.Influence;
import org.onsager.core.validation.Risk;

/**
 * Single rows along a path under a joint loss. Predictions belong to the influence that was last
 * asked for.
 */
final class JointRows implements SingleRows {
  private static final int LARGE_ORDER = 200;

  private final Samples rows;
  private final Metric metric;
  private final Function<double[][], Risk> score;

  /** Takes the solver's links to the responses' scale. */
  private final UnaryOperator<double[][]> restore;

  private final Function<Fit, JointInfluence> influences;
  private @Nullable JointInfluence last;

  JointRows(
      Samples rows,
      Metric metric,
      Function<double[][], Risk> score,
      UnaryOperator<double[][]> restore,
      Function<Fit, JointInfluence> influences) {
    this.rows = rows;
    this.metric = metric;
    this.score = score;
    this.restore = restore;
    this.influences = influences;
  }

  @Override
  public double[] counts() {
    return rows.counts();
  }

  @Override
  public Optional<String> obstacle(List<Fit> fits) {
    double order = SingleRows.inUse(fits);
    return SingleRows.tooLarge(order, rows.features().storedEntries(), 32 * order * rows.rows());
  }

  /** The columns in use are made dense, and their Hessian is inverted whatever its rank. */
  @Override
  public boolean isDear(List<Fit> fits) {
    double order = SingleRows.inUse(fits);
    Matrix features = rows.features();
    return order > LARGE_ORDER
        && (order > rows.rows()
            || 4.0 * features.storedEntries() < (double) features.rows() * features.columns());
  }

  @Override
  public Optional<Influence> at(List<Fit> fits, boolean quadratic) {
    if (!fits.get(0).solution().converged()) {
      return Optional.empty();
    }
    last = influences.apply(fits.get(0));
    return Optional.of(last.influence());
  }

  @Override
  public Risk score(double[] links) {
    return score.apply(byOutput(links));
  }

  @Override
  public double[][] byOutput(double[] links) {
    if (last == null) {
      throw new InvalidInputException(
          "This tuner scores one link per row, which a joint loss does not have. Use alo or cv.");
    }
    return restore.apply(last.links(links));
  }

  @Override
  public Risk score(Influence influence, double[] leftOut) {
    return score(
        metric == Metric.CONCORDANCE
            ? LeftOutRanks.of(influence, leftOut, rows.weights(), rows.counts(), false)
            : leftOut);
  }
}
