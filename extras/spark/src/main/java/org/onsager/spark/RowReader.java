package org.onsager.spark;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.linear.Vectors;

/**
 * Checks rows of the form (features, label, weight, offset, fold), of which all but the first are
 * doubles.
 *
 * @param names of the features
 * @param roles the names of the five columns
 */
record RowReader(List<String> names, List<String> roles, LabelDomain domain, int folds)
    implements BlockCutter.Reader<Row> {
  static final int LABEL = 1;
  static final int WEIGHT = 2;
  static final int OFFSET = 3;
  static final int FOLD = 4;

  @Override
  public Optional<RowBlock.Entry> entry(Row row) {
    double weight = number(row, WEIGHT);
    require(weight >= 0, WEIGHT, weight, "a weight must be zero or more");
    if (weight == 0) {
      return Optional.empty();
    }
    double label = number(row, LABEL);
    if (domain == LabelDomain.BINARY) {
      require(label == 0 || label == 1, LABEL, label, "a class must be 0 or 1");
      label = 2 * label - 1;
    } else if (!domain.contains(label)) {
      require(false, LABEL, label, "for this loss a label must be " + domain.description());
    }
    return Optional.of(
        new RowBlock.Entry(
            features(row.getAs(0), names, roles.get(0)),
            label,
            weight,
            number(row, OFFSET),
            fold(row)));
  }

  private int fold(Row row) {
    double fold = number(row, FOLD);
    if (fold < 0 || fold >= folds || fold != Math.rint(fold)) {
      require(
          false,
          FOLD,
          fold,
          "with " + folds + " folds it must be a whole number from 0 to " + (folds - 1));
    }
    return (int) fold;
  }

  /** Returns the vector, if it has a finite number for each name. */
  static Vector features(@Nullable Vector vector, List<String> names, String column) {
    if (vector == null || vector.size() != names.size()) {
      throw InvalidInputException.of(
          "The column '%s' must hold %s values in every row, and one has %s.",
          column, names.size(), vector == null ? 0 : vector.size());
    }
    double[] stored =
        vector instanceof org.apache.spark.ml.linalg.SparseVector sparse
            ? sparse.values()
            : vector.toArray();
    if (!Double.isFinite(Vectors.largest(stored))) {
      throw missing(
          names.get(
              IntStream.range(0, names.size())
                  .filter(j -> !Double.isFinite(vector.apply(j)))
                  .findFirst()
                  .orElseThrow()));
    }
    return vector;
  }

  private double number(Row row, int role) {
    if (row.isNullAt(role) || !Double.isFinite(row.getDouble(role))) {
      throw missing(roles.get(role));
    }
    return row.getDouble(role);
  }

  static InvalidInputException missing(String column) {
    return InvalidInputException.of(
        "The column '%s' has a value that is missing or not a finite number. Drop, fill in or"
            + " encode such values first.",
        column);
  }

  private void require(boolean holds, int role, double value, String rule) {
    if (!holds) {
      throw InvalidInputException.of(
          "The column '%s' has the value %s, but %s.", roles.get(role), Numbers.exact(value), rule);
    }
  }
}
