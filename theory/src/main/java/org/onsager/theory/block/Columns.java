package org.onsager.theory.block;

import java.util.List;
import org.onsager.core.teacher.ColumnVariances;
import org.onsager.core.teacher.Ensemble;

/** The variances of an ensemble's columns, as the blocks average over them. */
public final class Columns {
  /** The variance that stands for 0, so that a column that no row sees is an ordinary case. */
  static final double UNSEEN = 1e-40;

  private static final List<ColumnVariances.Node> EQUAL = List.of(new ColumnVariances.Node(1, 1));

  private Columns() {}

  static List<ColumnVariances.Node> of(Ensemble ensemble) {
    return ensemble.columnVariances().map(ColumnVariances::rule).orElse(EQUAL).stream()
        .map(node -> new ColumnVariances.Node(Math.max(UNSEEN, node.variance()), node.weight()))
        .toList();
  }

  /** The share of the columns that are zero. */
  public static double unseenShare(Ensemble ensemble) {
    return of(ensemble).stream()
        .filter(node -> node.variance() == UNSEEN)
        .mapToDouble(ColumnVariances.Node::weight)
        .sum();
  }

  /** τ, for a node's variance. */
  static double signal(Ensemble ensemble, double variance) {
    return ensemble
        .columnVariances()
        .map(law -> law.signal(variance == UNSEEN ? 0 : variance))
        .orElse(1.0);
  }

  /** E τ: the signal's power ‖x₀‖²/N, as a multiple of the prior's. */
  public static double signalPower(Ensemble ensemble) {
    return ensemble
        .columnVariances()
        .filter(law -> !law.hasEvenSignal() && ensemble.featureMap().isEmpty())
        .map(law -> law.expect(law::signal))
        .orElse(1.0);
  }

  /** The part of that on columns of zeros. */
  public static double unseenPower(Ensemble ensemble) {
    double share = unseenShare(ensemble);
    return share == 0 ? 0 : share * signal(ensemble, UNSEEN);
  }

  /** The share of z₀'s variance that lies outside the columns. */
  public static double unexplainedShare(Ensemble ensemble) {
    return ensemble.columnVariances().map(ColumnVariances::unexplained).orElse(0.0);
  }
}
