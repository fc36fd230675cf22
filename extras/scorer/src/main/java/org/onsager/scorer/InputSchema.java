package org.onsager.scorer;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.onsager.app.score.Encoding;

/** The "schema" of a model file: how a row's values become the predictor's columns. */
final class InputSchema {
  final List<Field> fields = new ArrayList<>();
  final List<Encoding> encodings = new ArrayList<>();

  /** The names of the predictor's columns. */
  final List<String> columns = new ArrayList<>();

  /** Whether the columns are those of a LIBSVM file, which are 0 unless they are given. */
  final boolean indexed;

  final boolean imputed;
  final boolean exposure;
  final Optional<Field> offset;
  final TermPlan terms;
  private final Optional<List<String>> na;

  /** A predictor can have no more columns than its file has characters. */
  InputSchema(Member json, int length) {

    String layout = json.get("layout").text();
    this.indexed = layout.equals("indexed");
    json.get("layout").require(indexed || layout.equals("named"), "'named' or 'indexed'");
    json.withKeys(
        indexed
            ? "target classes layout base width"
            : "target classes events? layout offset exposure? imputed na? noHeader? columns"
                + " terms?");
    json.find("noHeader").ifPresent(headless -> headless.withKeys("columns target"));
    this.na = json.find("na").map(Member::texts);
    this.imputed = json.flag("imputed");
    this.exposure = json.flag("exposure");
    this.offset =
        indexed
            ? Optional.empty()
            : json.nullable("offset").map(name -> field(name.text(), List.of()));
    if (indexed) {
      int base = json.get("base").whole();
      int width = json.get("width").whole();
      json.get("width").require(width <= Math.max(length, 1 << 22), "that of the predictor");
      for (int j = 0; j < width; j++) {
        fields.add(field(Integer.toString(base + j), List.of()));
        encodings.add(Encoding.number(j, Double.NaN, false, false));
        columns.add(fields.get(j).name);
      }
    } else {
      json.get("columns").list().forEach(this::add);
    }
    this.terms = new TermPlan(json.find("terms"), fields, encodings, columns.size(), length);
    columns.addAll(terms.columns);
  }

  /** An input of numbers, or of these levels, under the training file's conventions. */
  Field field(String name, List<String> levels) {
    return new Field(name, levels, false, na);
  }

  private void add(Member json) {
    String name = json.get("name").text();
    String type = json.get("type").text();
    boolean hidden = json.flag("hidden");
    if (type.equals("category")) {
      List<String> levels =
          json.withKeys("name type levels shares reference hidden?").get("levels").texts();
      json.get("levels").require(!levels.isEmpty(), "one or more");
      int first = hidden ? levels.size() : json.flag("reference") ? 1 : 0;
      fields.add(field(name, levels));
      encodings.add(
          Encoding.category(columns.size(), json.get("shares").numbers(levels.size()), first));
      levels.stream().skip(first).forEach(level -> columns.add(Encoding.indicator(name, level)));
      return;
    }
    json.get("type")
        .require(type.equals("number") || type.equals("date"), "'number', 'date' or 'category'");
    boolean indicator = json.withKeys("name type mean indicator? hidden?").flag("indicator");
    fields.add(new Field(name, List.of(), type.equals("date"), na));
    encodings.add(Encoding.number(columns.size(), json.get("mean").number(), hidden, indicator));
    if (!hidden) {
      columns.add(name);
    }
    if (indicator) {
      columns.add(Encoding.indicator(name, ""));
    }
  }
}
