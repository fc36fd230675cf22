package org.onsager.app.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.onsager.app.CurvePoint;
import org.onsager.core.validation.Risk;

/**
 * The curve of a fit as CSV. The columns are always the same, and a cell is empty where nothing was
 * measured.
 */
final class CurveFile {
  static final List<String> COLUMNS =
      List.of(
          "iteration",
          "lambda",
          "trainError",
          "heldOutError",
          "gap",
          "testError",
          "excessRisk",
          "metric");

  private CurveFile() {}

  static List<@Nullable Object> cells(CurvePoint point) {
    List<@Nullable Object> cells = new ArrayList<>();
    cells.add(point.index());
    cells.add(Double.isFinite(point.lambda()) ? point.lambda() : null);
    cells.add(point.training().value());
    cells.add(point.heldOut().map(Risk::value).orElse(null));
    cells.add(point.gap().isPresent() ? point.gap().getAsDouble() : null);
    cells.add(point.test().map(Risk::value).orElse(null));
    cells.add(point.excess().map(Risk::value).orElse(null));
    cells.add(point.training().metric());
    return cells;
  }
}
