package org.onsager.app.model;

import java.util.List;
import java.util.function.DoublePredicate;
import org.onsager.app.read.Cells;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.core.linear.Matrix;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;

/** Checks a user's matrix for an additive model, whose tables would find a cell for any number. */
final class CodedRows {
  private CodedRows() {}

  static Matrix checked(Layout.Named layout, Matrix rows) {
    List<String> names = layout.names();
    if (rows.columns() != names.size()) {
      throw InvalidInputException.of(
          "The matrix has %s, and the model needs %s: %s.",
          Cells.count(rows.columns(), "column"), names.size(), Names.list(names));
    }
    int column = 0;
    for (Feature feature : layout.features()) {
      String name = feature.name();
      if (feature instanceof Feature.Category category) {
        int count = category.levels().size();
        require(
            rows.column(column++),
            name,
            x -> x >= -1 && x < count && x == Math.rint(x),
            "the position of a level, from 0 to " + (count - 1) + ", or -1 for an unknown one");
      } else {
        require(rows.column(column++), name, Double::isFinite, "a finite number");
        if (feature.marksMissing()) {
          require(rows.column(column), names.get(column++), x -> x == 0 || x == 1, "0 or 1");
        }
      }
    }
    return rows;
  }

  private static void require(double[] cells, String name, DoublePredicate valid, String wanted) {
    for (int i = 0; i < cells.length; i++) {
      if (!valid.test(cells[i])) {
        throw InvalidInputException.of(
            "Row %s has %s for '%s', which must be %s.",
            i + 1, Numbers.exact(cells[i]), name, wanted);
      }
    }
  }
}
