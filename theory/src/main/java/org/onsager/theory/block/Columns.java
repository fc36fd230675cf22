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
}
