package org.onsager.algorithms.fit;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.joint.JointInfluence;
import org.onsager.algorithms.risk.LeftOutRanks;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.Metric;
import org.onsager.core.validation.Influence;
import org.onsager.core.validation.Risk;

/**
 * Single rows along a path under a joint loss. Predictions belong to the influence that was last
 * asked for.
 */
final class JointRows implements SingleRows {
  private final Samples rows;
  private final Metric metric;
  private final Function<double[][], Risk> score;
  private final Function<Fit, JointInfluence> influences;
  private @Nullable JointInfluence last;

  JointRows(
      Samples rows,
      Metric metric,
      Function<double[][], Risk> score,
      Function<Fit, JointInfluence> influences) {
    this.rows = rows;
    this.metric = metric;
    this.score = score;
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

  @Override
  public Optional<Influence> at(List<Fit> fits, int index, boolean quadratic) {
    if (!fits.get(index).solution().converged()) {
      return Optional.empty();
    }
    last = influences.apply(fits.get(index));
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
    return last.links(links);
  }

  @Override
  public Risk score(Influence influence, double[] leftOut) {
    return score(
        metric == Metric.CONCORDANCE
            ? LeftOutRanks.of(influence, leftOut, rows.weights(), rows.counts(), false)
            : leftOut);
  }
}
