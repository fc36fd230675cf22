package org.onsager.scorer.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.onsager.scorer.row.Amount;
import org.onsager.scorer.row.CellText;
import org.onsager.scorer.row.DateStyle;

/**
 * What was said of the training file that holds for other files too.
 *
 * @param na the cells that mean "missing", if not the usual ones
 * @param headless present if the file had no header
 * @param amounts by name, the columns whose numbers had a unit, thousands or parentheses
 * @param dates by name, the columns of dates that are not read as {@link DateStyle#ISO} says
 */
public record Conventions(
    Optional<List<String>> na,
    Optional<Headless> headless,
    Map<String, Amount> amounts,
    Map<String, DateStyle> dates) {
  public static final Conventions USUAL =
      new Conventions(Optional.empty(), Optional.empty(), Map.of(), Map.of());

  /** How a column of dates writes them. */
  public DateStyle dateStyle(String column) {
    return dates.getOrDefault(column, DateStyle.ISO);
  }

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
