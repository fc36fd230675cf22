package org.onsager.app.result;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/**
 * One row of a rating table. A link is the sum of what its row of data takes from each term: the
 * effect of its level or band, the straight line between the two knots around its number, or so
 * many times an effect {@code per unit}.
 *
 * @param label the class or target whose link it adds to, if there are several
 * @param cells one for each input of the term; none for the intercept
 * @param factor the exponential of the effect, under a log or logit link
 * @param low with high, the effect's 95% interval, if the model holds its error
 * @param share of the training weight, if the model holds it; a row of data between two knots is
 *     shared between them
 */
public record Rating(
    Optional<String> label,
    String term,
    List<Cell> cells,
    double effect,
    OptionalDouble factor,
    OptionalDouble low,
    OptionalDouble high,
    OptionalDouble share) {
  /** The term of the intercept. */
  public static final String INTERCEPT = "(intercept)";

  /** The term of the thresholds between ordered classes, which the link is compared with. */
  public static final String THRESHOLD = "(threshold)";

  /**
   * A place along one input.
   *
   * @param text a level, a knot, a band such as {@code [30, 45)}, {@code (missing)} or {@code per
   *     unit}
   * @param number that of a knot, unless it is a date
   */
  public record Cell(String input, String text, OptionalDouble number) {}

  /** Copies the cells. */
  public Rating {
    cells = List.copyOf(cells);
  }

  /** The text of its one cell, or of several as in {@code age=40, region=south}. */
  public String at() {
    return cells.stream()
        .map(cell -> (cells.size() == 1 ? "" : cell.input() + "=") + cell.text())
        .collect(Collectors.joining(", "));
  }
}
