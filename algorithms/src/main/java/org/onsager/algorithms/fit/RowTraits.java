package org.onsager.algorithms.fit;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.onsager.algorithms.dependence.Partition;
import org.onsager.algorithms.path.SingleRows;
import org.onsager.algorithms.scaling.Standardization;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Influence;
import org.onsager.core.validation.LambdaPath;

/** What leave-one-out can expect of rows in memory under one penalty, for a loss of either kind. */
abstract class RowTraits implements SingleRows {
  /**
   * A column is thin if it rests on fewer rows than this, and on under so small a share of them.
   */
  private static final int FEW_ROWS = 20;

  /** A row's loss and slope cost about as much as so many entries. */
  private static final double ROW_WORK = 10;

  private final Estimator estimator;
  private final LocalSet set;
  private final Regularizer penalty;
  private final Matrix features;
  private final Map<Integer, Boolean> thin = new HashMap<>();

  RowTraits(Estimator estimator, LocalSet set, Regularizer penalty) {
    this.estimator = estimator;
    this.set = set;
    this.penalty = penalty;
    this.features = set.rows().features();
  }

  final Samples rows() {
    return set.rows();
  }

  @Override
  public double[] counts() {
    return rows().counts();
  }

  @Override
  public final Optional<String> obstacle() {
    Criterion criterion = estimator.criterion();
    return estimator
        .stagedObstacle()
        .or(
            () ->
                Optional.of("the loss '" + criterion.spec() + "' has no curvature")
                    .filter(unused -> !criterion.isSmooth()))
        .or(
            () ->
                criterion
                    .classes(rows())
                    .filter(
                        classes ->
                            criterion.joint().isPresent()
                                && criterion.classifies()
                                && Arrays.stream(Partition.of(classes).totals(counts()))
                                    .anyMatch(size -> size == 1))
                    .map(unused -> "a class has only one row"));
  }

  @Override
  public final boolean isQuadratic() {
    return estimator.criterion().curvature().isConstant()
        && penalty.curvature().isConstant()
        && !(penalty instanceof BlockRegularizer)
        && !estimator.hasBounds()
        && rows().encoder().isEmpty();
  }

  /** No step is trusted past a leverage of 0.9. */
  final double[] trusted(Influence influence) {
    return influence.leftOut(isQuadratic() ? 1 - 1e-9 : 0.9);
  }

  /**
   * At the end of a path, where all the coefficients that can be are in use. A joint loss makes
   * their columns dense, and only a scalar one with a diagonal penalty inverts a wide Hessian
   * through the rows.
   */
  @Override
  public final LambdaPath.Cost cost() {
    boolean joint = estimator.criterion().joint().isPresent();
    boolean byRows =
        !(penalty instanceof BlockRegularizer) && (!joint || penalty.derivatives().isEmpty());
    int outputs = estimator.criterion().outputs(rows());
    int width = set.standardization().size();
    double order = (double) outputs * (byRows ? Math.min(width, features.rows()) : width);
    double entries = (double) features.storedEntries() + ROW_WORK * features.rows();
    double dense = joint ? order * features.rows() : 0;
    return new LambdaPath.Cost(
        order * (order * order / 3 + Math.max(0, dense - outputs * entries)),
        4 * (order * order + dense),
        outputs * entries,
        entries);
  }

  @Override
  public final int thinColumns(Solved fit) {
    Standardization standardization = set.standardization();
    return penalty.derivatives().isPresent()
        ? 0
        : (int)
            Arrays.stream(Vectors.support(fit.coefficients()))
                .map(c -> standardization.original(c % standardization.size()))
                .distinct()
                .filter(j -> j >= 0 && thin.computeIfAbsent(j, this::isThin))
                .count();
  }

  /** The effective number of rows is (Σx²)²/Σx⁴, about the mean. */
  private boolean isThin(int column) {
    Matrix.Entries entries = features.entries(column);
    double unstored = features.rows() - entries.count();
    double sum = unstored * entries.background();
    for (int k = 0; k < entries.count(); k++) {
      sum += entries.value(k);
    }
    double mean = sum / features.rows();
    double squares = unstored * Math.pow(entries.background() - mean, 2);
    double fourths = unstored * Math.pow(entries.background() - mean, 4);
    for (int k = 0; k < entries.count(); k++) {
      double square = (entries.value(k) - mean) * (entries.value(k) - mean);
      squares += square;
      fourths += square * square;
    }
    return squares * squares < fourths * Math.min(FEW_ROWS, features.rows() / (double) FEW_ROWS);
  }
}
