package org.onsager.app.cli;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.onsager.app.FitResult;
import org.onsager.app.Model;
import org.onsager.app.io.RowWriter;
import org.onsager.app.result.Contrasts;
import org.onsager.app.result.Inference;
import org.onsager.app.result.Term;

/** The coefficients of a fit as rows. */
final class TermTable {
  private static final String INTERCEPT = "(intercept)";
  private static final int MAX_SHOWN = 20;

  private TermTable() {}

  /** For people: the largest terms, or with standard errors every term that has one. */
  static void writeLargest(
      Contrasts contrasts,
      Map<String, Double> coefficients,
      boolean intercept,
      Optional<Inference> inference,
      Writer out)
      throws IOException {
    List<Term> terms = new ArrayList<>(contrasts.terms());
    List<String> columns = new ArrayList<>(List.of("term", "coefficient", "standardised"));
    inference.ifPresent(
        errors -> {
          columns.addAll(List.of("standard error", errors.statistic()));
          coefficients.forEach(
              (name, value) -> {
                if (value == 0 && errors.coefficients().containsKey(name)) {
                  terms.add(new Term(name, 0, 0));
                }
              });
        });
    RowWriter rows = Format.TABLE.rows(out, columns);
    if (intercept) {
      rows.write(
          row(
              INTERCEPT,
              contrasts.intercept(),
              "",
              inference.map(errors -> errors.intercept().orElseThrow())));
    }
    int shown = inference.isPresent() ? terms.size() : Math.min(MAX_SHOWN, terms.size());
    for (Term term : terms.subList(0, shown)) {
      rows.write(
          row(
              term.name(),
              term.coefficient(),
              brief(term.standardized()),
              inference.map(errors -> errors.coefficients().get(term.name()))));
    }
    rows.finish();
    if (shown < terms.size()) {
      out.write("and " + (terms.size() - shown) + " smaller; --format csv lists them all\n");
    }
  }

  private static List<Object> row(String name, double value, Object size, Optional<Double> error) {
    List<Object> cells = new ArrayList<>(List.of(name, value, size));
    error.ifPresent(
        deviation ->
            cells.addAll(
                List.of(brief(deviation), deviation > 0 ? brief(value / deviation) : "NA")));
    return cells;
  }

  private static Object brief(double value) {
    return Double.isFinite(value)
        ? (Object) new BigDecimal(value).round(new MathContext(4)).doubleValue()
        : "NA";
  }

  /** For programs: every coefficient, in the order of the columns. */
  static void writeAll(FitResult result, Writer out) throws IOException {
    Model model = result.model();
    List<String> header = new ArrayList<>(partColumn(result));
    header.addAll(List.of("term", "coefficient"));
    RowWriter rows = Format.CSV.rows(out, header);
    result
        .classes()
        .forEach(
            (label, part) ->
                each(part.model(), (name, value) -> rows.write(List.of(label, name, value))));
    result
        .outputs()
        .forEach(
            (label, output) -> {
              if (model.provenance().settings().intercept()) {
                rows.write(List.of(label, INTERCEPT, output.intercept()));
              }
              output
                  .coefficients()
                  .forEach((name, value) -> rows.write(List.of(label, name, value)));
            });
    if (partColumn(result).isEmpty()) {
      each(model, (name, value) -> rows.write(List.of(name, value)));
    }
    rows.finish();
  }

  /** The column that tells several sets of coefficients apart, if there are several. */
  static List<String> partColumn(FitResult result) {
    return !result.classes().isEmpty()
        ? List.of("class")
        : result.outputs().isEmpty() ? List.of() : List.of("output");
  }

  private static void each(Model model, BiConsumer<String, Double> row) {
    if (model.provenance().settings().intercept()) {
      row.accept(INTERCEPT, model.intercept());
    }
    model.coefficients().forEach(row);
    List<Double> onCenters = model.centerCoefficients();
    for (int k = 0; k < onCenters.size(); k++) {
      row.accept("(center " + (k + 1) + ")", onCenters.get(k));
    }
  }
}
