package org.onsager.algorithms.additive;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.HeldOut;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.risk.Pool;
import org.onsager.algorithms.risk.Portions;
import org.onsager.algorithms.risk.Splits;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;

/** Some folds of the rows, and the scores of what fits without them predict. */
final class HeldOutRows {
  private final Samples rows;
  private final Criterion criterion;
  private final Portions portions;
  private final int count;

  /** The portions that the folds in use hold out, and their rows. */
  private final int[] held;

  private final Samples scored;
  private final Optional<int[]> groups;

  /** Only the first so many folds are used. */
  HeldOutRows(Samples rows, Criterion criterion, Portions portions, int most) {
    Splits splits = portions.splits();
    this.rows = rows;
    this.criterion = criterion;
    this.portions = portions;
    this.count = Math.min(most, splits.count());
    this.held =
        Arrays.stream(splits.everHeldOut())
            .filter(portion -> splits.heldOutIn()[portion] < count)
            .toArray();
    this.scored =
        rows.labelsOf(
            Vectors.select(portions.rows(), held), Vectors.select(portions.counts(), held));
    this.groups = splits.groups().map(of -> Vectors.select(of, held));
  }

  int count() {
    return count;
  }

  /** All rows, with those of a fold at the weight 0. */
  Samples without(int fold) {
    return rows.withCopies(portions.training(fold, rows.rows()));
  }

  /**
   * By output, each held-out row's link from the fit without it.
   *
   * @param links by fold, output and row
   * @param ranks whether only their order counts, which must not see a fold's own level
   */
  double[][] pooled(List<double[][]> links, boolean ranks) {
    double[] weights = rows.weights();
    return Vectors.table(
        links.get(0).length,
        output -> {
          double[] levels =
              links.stream()
                  .mapToDouble(
                      own -> ranks ? Basis.dot(own[output], weights) / Vectors.sum(weights) : 0)
                  .toArray();
          return Vectors.of(
              held.length,
              k -> {
                int fold = portions.splits().heldOutIn()[held[k]];
                return links.get(fold)[output][portions.rows()[held[k]]] - levels[fold] + levels[0];
              });
        });
  }

  Risk score(Metric metric, double[][] pooled) {
    return criterion.scorer(metric, scored, groups).apply(pooled);
  }

  /** The mean by which the first links lose more than the second, with its standard error. */
  Risk excess(double[][] first, double[][] second) {
    return excess(criterion, scored, groups, first, second);
  }

  /** The same for any rows. Under a joint loss all must have a weight. */
  static Risk excess(
      Criterion criterion,
      Samples rows,
      Optional<int[]> groups,
      double[][] first,
      double[][] second) {
    Function<double[][], double[]> errors =
        links ->
            criterion
                .joint()
                .map(loss -> loss.on(rows.asResponses()).at(links).errors())
                .orElseGet(
                    () ->
                        Vectors.of(
                            rows.rows(),
                            i ->
                                criterion
                                    .scalar()
                                    .orElseThrow()
                                    .value(links[0][i], rows.labels()[i])));
    return new Pool(Metric.LOSS, rows.weights(), rows.counts(), groups)
        .mean(Vectors.plus(errors.apply(first), -1, errors.apply(second)), new double[rows.rows()]);
  }

  /** The share of all rows that is held out. */
  double share() {
    return Vectors.sum(scored.counts()) / Vectors.sum(rows.presentCounts());
  }

  HeldOut heldOut(double[][] pooled) {
    return HeldOut.of(scored, pooled, false);
  }
}
