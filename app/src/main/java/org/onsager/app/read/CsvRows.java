package org.onsager.app.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.onsager.app.data.Missing;
import org.onsager.app.schema.Feature;
import org.onsager.app.schema.Layout;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;

/** Encodes the rows of a delimited file, whose columns are matched to a model's by name. */
final class CsvRows {
  /** Where a feature is in the file and in the matrix. */
  private record Binding(Feature feature, int cell, int start, Map<String, Integer> levels) {}

  private final CsvCursor cursor;
  private final Consumer<String> notices;
  private final Missing missing;
  private final List<Binding> bindings = new ArrayList<>();
  private final Optional<Integer> offset;
  private final List<Integer> kept;
  private final NumberReader numbers;

  CsvRows(TextSource source, Layout.Named layout, List<String> keep, Consumer<String> notices)
      throws IOException {
    this.cursor =
        new CsvCursor(source, layout.features().stream().map(Feature::name).toList(), notices);
    this.notices = notices;
    this.missing = source.file().missing().orElse(layout.imputed() ? Missing.MEAN : Missing.ERROR);
    Header header = cursor.header();
    this.offset = layout.offset().map(name -> header.find(name, "for the model's offset"));
    this.kept = keep.stream().map(name -> header.find(name, "for --keep")).toList();
    List<Integer> numeric = new ArrayList<>(offset.stream().toList());
    Map<Integer, String> taken = new HashMap<>();
    int start = 0;
    for (Feature feature : layout.features()) {
      int cell = header.find(feature.name(), "that the model needs");
      String rival = taken.put(cell, feature.name());
      if (rival != null) {
        throw new InvalidInputException(
            source.file()
                + " has one column where the model needs both '"
                + rival
                + "' and '"
                + feature.name()
                + "'.");
      }
      Map<String, Integer> levels = new HashMap<>();
      if (feature instanceof Feature.Category category) {
        category.levels().forEach(level -> levels.put(level, levels.size()));
      } else {
        numeric.add(cell);
      }
      bindings.add(new Binding(feature, cell, start, levels));
      start += feature.names().size();
    }
    this.numbers = cursor.numbers(numeric);
  }

  void scan(Consumer<Rows.Row> consumer) throws IOException {
    SparseRow entries = new SparseRow();
    Encoding.Sink sink = entries::add;
    long dropped = 0;
    long imputed = 0;
    while (cursor.next()) {
      entries.clear();
      int gaps = 0;
      for (Binding binding : bindings) {
        double cell =
            binding.feature() instanceof Feature.Category category
                ? level(binding, category)
                : number(binding.cell());
        gaps += Double.isNaN(cell) ? 1 : 0;
        Encoding.encode(binding.feature(), cell, binding.start(), sink);
      }
      double rowOffset = offset.isPresent() ? number(offset.get()) : 0;
      boolean usable = !Double.isNaN(rowOffset) && (gaps == 0 || missing == Missing.MEAN);
      dropped += usable ? 0 : 1;
      imputed += usable ? gaps : 0;
      consumer.accept(
          new Rows.Row(
              cursor.place().row(),
              kept.stream().map(cursor.cells()::text).toList(),
              usable ? Optional.of(entries) : Optional.empty(),
              rowOffset));
    }
    if (dropped > 0) {
      notices.accept("No prediction for " + Cells.count(dropped, "row") + " with missing values.");
    }
    if (imputed > 0) {
      notices.accept(
          "Replaced "
              + Cells.count(imputed, "missing value")
              + " by the mean in the training data.");
    }
  }

  private double number(int cell) {
    double value = cursor.cells().number(cell, numbers);
    if (!Double.isNaN(value)) {
      return value;
    }
    String text = cursor.cells().text(cell);
    if (!Cells.isMissing(text)) {
      throw cursor.error(cell, numbers.problem(text));
    }
    return gap(cell, text);
  }

  private double level(Binding binding, Feature.Category category) {
    String text = cursor.cells().text(binding.cell());
    Integer level = binding.levels().get(text);
    if (level != null) {
      return level;
    }
    if (!Cells.isMissing(text)) {
      throw cursor.error(
          binding.cell(),
          "the training data did not have this value. "
              + Names.unknown("category", text, category.levels()));
    }
    return gap(binding.cell(), text);
  }

  private double gap(int cell, String text) {
    if (missing == Missing.ERROR) {
      throw cursor.error(cell, Cells.missingProblem(text));
    }
    return Double.NaN;
  }
}
