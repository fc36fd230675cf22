package org.onsager.app.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.onsager.app.result.Inference;
import org.onsager.app.result.Term;

/** A linear model's terms as a table, of which only the top is open. */
final class CoefficientTable {
  private static final int OPEN_ROWS = 25;
  private static final int MAX_TERMS = 1000;

  private CoefficientTable() {}

  /** The terms are those that are not zero, the largest first. */
  public static void addTo(
      HtmlReport page, OptionalDouble intercept, List<Term> terms, Optional<Inference> inference) {
    List<String> header = new ArrayList<>(List.of("term", "coefficient", "standardised"));
    inference.ifPresent(errors -> header.addAll(List.of("standard error", errors.statistic())));
    List<List<@Nullable Object>> rows = new ArrayList<>();
    intercept.ifPresent(
        value ->
            rows.add(
                row(
                    "(intercept)",
                    value,
                    null,
                    inference.map(errors -> errors.intercept().orElseThrow()))));
    for (Term term : terms.subList(0, Math.min(MAX_TERMS, terms.size()))) {
      rows.add(
          row(
              term.name(),
              term.coefficient(),
              term.standardized(),
              inference.map(errors -> errors.coefficients().get(term.name()))));
    }
    page.paragraph(
        terms.isEmpty()
            ? "Every column has the coefficient 0."
            : "Those that are not zero, on the original scale. They are ranked by their"
                + " standardised size: the coefficient times its column's standard deviation."
                + (terms.size() > MAX_TERMS
                    ? " The largest "
                        + MAX_TERMS
                        + " of "
                        + terms.size()
                        + " are listed; the model file has them all."
                    : ""));
    int open = Math.min(OPEN_ROWS, rows.size());
    page.table(header, rows.subList(0, open));
    if (open < rows.size()) {
      page.folded(
          (rows.size() - open) + " more",
          rest -> rest.table(header, rows.subList(open, rows.size())));
    }
  }

  private static List<@Nullable Object> row(
      String name, double value, @Nullable Double size, Optional<Double> error) {
    return Arrays.<@Nullable Object>asList(
        name,
        value,
        size,
        error.orElse(null),
        error.filter(deviation -> deviation > 0).map(deviation -> value / deviation).orElse(null));
  }
}
