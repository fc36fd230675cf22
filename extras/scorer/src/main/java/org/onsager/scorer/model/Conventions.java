package org.onsager.scorer.model;

import java.util.List;
import java.util.Optional;
import org.onsager.scorer.row.CellText;

/**
 * What was said of the training file that holds for other files too.
 *
 * @param na the cells that mean "missing", if not the usual ones
 * @param headless present if the file had no header
 */
public record Conventions(Optional<List<String>> na, Optional<Headless> headless) {
  public static final Conventions USUAL = new Conventions(Optional.empty(), Optional.empty());

  /** How many columns a file without a header had, and which was the target, counted from 1. */
  public record Headless(int columns, int target) {}

  /** The numbers among the cells that mean "missing". */
  public double[] naNumbers() {
    return na.orElse(List.of()).stream()
        .mapToDouble(CellText::number)
        .filter(Double::isFinite)
        .toArray();
  }
}
