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
import org.onsager.core.function.Regularizer;
import org.onsager.core.validation.Influence;
import org.onsager.core.validation.Risk;

/**
 * Single rows along a path under a joint loss. Predictions belong to the influence that was last
 * asked for.
 */
final class JointRows extends RowTraits {
  private final Metric metric;
  private final Function<double[][], Risk> score;

  /** Takes the solver's links to the responses' scale. */
  private final UnaryOperator<double[][]> restore;

  private final Function<Solved, JointInfluence> influences;
  private @Nullable JointInfluence last;

  JointRows(
      Estimator estimator,
      LocalSet set,
      Regularizer penalty,
      Metric metric,
      Function<double[][], Risk> score,
      UnaryOperator<double[][]> restore,
      Function<Solved, JointInfluence> influences) {
    super(estimator, set, penalty);
    this.metric = metric;
    this.score = score;
    this.restore = restore;
    this.influences = influences;
  }

  @Override
  public Influence at(List<Solved> fits) {
    last = influences.apply(fits.get(0));
    return last.influence();
  }

  @Override
  public double[][] leftOut(Solved fit, Optional<Influence> known) {
    return byOutput(trusted(at(List.of(fit))));
  }

  @Override
  public Risk score(double[] links) {
    return score.apply(byOutput(links));
  }

  private double[][] byOutput(double[] links) {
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
            ? LeftOutRanks.of(influence, leftOut, rows().weights(), rows().counts(), false)
            : leftOut);
  }
}
