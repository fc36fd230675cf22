package org.onsager.app.cli;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.onsager.app.FitResult;
import org.onsager.app.Model;
import org.onsager.app.io.RowWriter;
import org.onsager.app.result.Intervals;
import org.onsager.app.result.Rating;

/** The coefficients of a fit as rows. */
final class TermTable {

  /** The intercept and the coefficients of one class or target, or of a model that has only one. */
  private record Part(Optional<String> label, List<Map.Entry<String, Double>> terms) {}

  private TermTable() {}

  /**
   * Every coefficient of a saved model, in the order of the columns; or the rating table of an
   * additive one.
   */
  static void writeAll(Model model, Writer out) throws IOException {
    if (model.isAdditive()) {
      RatingRows.write(model, Format.CSV, out);
      return;
    }
    RowWriter rows = Format.CSV.rows(out, header(model));
    for (Part part : parts(model)) {
      part.terms().forEach(term -> rows.write(cells(part, term)));
    }
    rows.finish();
  }

  /** The same for a fit, with any interval and share. */
  static void writeAll(FitResult result, Writer out) throws IOException {
    Model model = result.model();
    if (model.isAdditive()) {
      writeAll(model, out);
      return;
    }
    FitResult first = result.classes().values().stream().findFirst().orElse(result);
    List<String> header = header(model);
    first.intervals().ifPresent(given -> header.addAll(SignificanceOutput.FIELDS));
    if (!first.stability().isEmpty()) {
      header.add("stability");
    }
    RowWriter rows = Format.CSV.rows(out, header);
    for (Part part : parts(model)) {
      writePart(part, part.label().map(result.classes()::get).orElse(result), rows);
    }
    rows.finish();
  }

  /** The intervals of contrasts, which have no coefficient, follow the terms. */
  private static void writePart(Part part, FitResult fit, RowWriter rows) {
    Map<String, Intervals.Interval> intervals =
        fit.intervals()
            .map(
                all ->
                    fit.outputs().isEmpty()
                        ? all.coefficients()
                        : all.of(part.label().orElseThrow(), fit.outputs().keySet()))
            .orElse(Map.of());
    Set<String> contrasts = new LinkedHashSet<>(intervals.keySet());
    List<Map.Entry<String, ?>> terms = new ArrayList<>(part.terms());
    terms.forEach(term -> contrasts.remove(term.getKey()));
    contrasts.forEach(name -> terms.add(Map.entry(name, "")));
    for (Map.Entry<String, ?> term : terms) {
      List<Object> cells = cells(part, term);
      if (fit.intervals().isPresent()) {
        Intervals.Interval interval = intervals.get(term.getKey());
        cells.addAll(
            interval == null
                ? Collections.nCopies(SignificanceOutput.FIELDS.size(), "")
                : SignificanceOutput.values(interval));
      }
      if (!fit.stability().isEmpty()) {
        cells.add(Objects.<Object>requireNonNullElse(fit.stability().get(term.getKey()), ""));
      }
      rows.write(cells);
    }
  }

  private static List<String> header(Model model) {
    List<String> header = new ArrayList<>(partColumn(model));
    header.addAll(List.of("term", "coefficient"));
    return header;
  }

  private static List<Object> cells(Part part, Map.Entry<String, ?> term) {
    List<Object> cells = new ArrayList<>(part.label().stream().toList());
    cells.addAll(List.of(term.getKey(), term.getValue()));
    return cells;
  }

  /** The column that tells several sets of coefficients apart, if there are several. */
  static List<String> partColumn(Model model) {
    return !model.classes().isEmpty()
        ? List.of("class")
        : model.outputs().isEmpty() ? List.of() : List.of("output");
  }

  /** One for each class or target, or else one without a label. */
  private static List<Part> parts(Model model) {
    List<Part> parts = new ArrayList<>();
    model.classes().forEach((label, own) -> parts.add(new Part(Optional.of(label), terms(own))));
    for (String label : model.outputs().keySet()) {
      parts.add(
          new Part(
              Optional.of(label), terms(model, model.intercept(label), model.coefficients(label))));
    }
    return parts.isEmpty() ? List.of(new Part(Optional.empty(), terms(model))) : parts;
  }

  private static List<Map.Entry<String, Double>> terms(Model model) {
    List<Map.Entry<String, Double>> terms = terms(model, model.intercept(), model.coefficients());
    List<Double> onCenters = model.centerCoefficients();
    for (int k = 0; k < onCenters.size(); k++) {
      terms.add(Map.entry("(center " + (k + 1) + ")", onCenters.get(k)));
    }
    return terms;
  }

  private static List<Map.Entry<String, Double>> terms(
      Model model, double intercept, Map<String, Double> coefficients) {
    List<Map.Entry<String, Double>> terms = new ArrayList<>();
    if (model.provenance().settings().intercept()) {
      terms.add(Map.entry(Rating.INTERCEPT, intercept));
    }
    coefficients.forEach((name, value) -> terms.add(Map.entry(name, value)));
    model
        .thresholds()
        .forEach((between, value) -> terms.add(Map.entry(Rating.THRESHOLD + " " + between, value)));
    return terms;
  }
}
