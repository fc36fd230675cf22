package org.onsager.app.report;

import java.util.Optional;
import java.util.OptionalDouble;
import org.onsager.app.model.BandNames;
import org.onsager.app.result.Rating;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.TermAxis;
import org.onsager.scorer.row.Encoding;

/**
 * Names the places along an input, for a rating table or a chart.
 *
 * @param dates whether its numbers are days since 1970
 */
record CellNames(String input, boolean dates) {
  static final String MISSING = Encoding.shown(Feature.MISSING);

  static CellNames of(TermAxis axis, Layout layout) {
    return new CellNames(
        axis.name(),
        axis.part().isEmpty() && number(axis, layout).filter(Feature.Numeric::dates).isPresent());
  }

  /** The input behind an axis, unless it is a category. */
  static Optional<Feature.Numeric> number(TermAxis axis, Layout layout) {
    return ((Layout.Named) layout)
        .features().stream()
            .filter(each -> each instanceof Feature.Numeric && each.name().equals(axis.input()))
            .map(Feature.Numeric.class::cast)
            .findFirst();
  }

  Rating.Cell cell(TermAxis axis, int cell) {
    if (cell == axis.present()) {
      return words(MISSING);
    }
    double[] knots = axis.knots();
    return switch (axis.shape()) {
      case LEVELS -> level(axis.levels().get(cell));
      case CURVE, LINE -> knot(knots[cell]);
      case STEPS -> words(BandNames.band(knots, cell, dates));
    };
  }

  Rating.Cell level(String level) {
    return words(Encoding.shown(level));
  }

  Rating.Cell knot(double value) {
    return dates
        ? words(text(value))
        : new Rating.Cell(input, text(value), OptionalDouble.of(value));
  }

  /** The place of a slope. */
  Rating.Cell perUnit() {
    return words(dates ? "per day since 1970" : "per unit");
  }

  Rating.Cell words(String text) {
    return new Rating.Cell(input, text, OptionalDouble.empty());
  }

  /** A number, or a date with any time of day. */
  String text(double value) {
    return BandNames.text(value, dates);
  }
}
