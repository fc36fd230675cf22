package org.onsager.app.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.onsager.app.data.Missing;
import org.onsager.app.io.Options;
import org.onsager.app.model.Feature;
import org.onsager.app.model.Layout;
import org.onsager.app.model.Offset;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.Numbers;

/** Encodes the rows of a delimited file, whose columns are matched to a model's by name. */
final class CsvRows {
  /** Where a feature is in the file and in the matrix. */
  private record Binding(Feature feature, int cell, int start, Map<String, Integer> levels) {}

  private final CsvCursor cursor;
  private final Consumer<Message> notices;
  private final Missing missing;
  private final List<Binding> bindings = new ArrayList<>();
  private final Optional<Integer> offset;
  private final Optional<Offset> offsetRole;
  private final Optional<Integer> count;
  private final Optional<Binding> label;
  private final Optional<Integer> weight;
  private final Optional<Integer> truth;
  private final List<Integer> kept;
  private final NumberReader numbers;

  CsvRows(
      RecordSource source,
      Layout.Named layout,
      List<String> keep,
      Optional<Rows.Responses> responses,
      Consumer<Message> notices)
      throws IOException {
    this.cursor =
        new CsvCursor(source, layout.features().stream().map(Feature::name).toList(), notices);
    this.notices = notices;
    this.missing = source.file().missing().orElse(layout.imputed() ? Missing.MEAN : Missing.ERROR);
    Header header = cursor.header();
    this.offsetRole = layout.offset();
    this.offset =
        offsetRole.map(
            role -> header.find(role.column(), "for the model's " + role.setting().key()));
    this.kept = keep.stream().map(name -> header.find(name, Options.KEEP)).toList();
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
      bindings.add(bind(feature, cell, start, numeric));
      start += feature.names().size();
    }
    this.label =
        responses
            .map(Rows.Responses::label)
            .map(target -> bind(target, header.find(target.name(), "to test against"), 0, numeric));
    this.truth =
        responses.flatMap(Rows.Responses::truth).map(name -> header.find(name, Options.TRUTH));
    this.weight =
        responses
            .flatMap(Rows.Responses::weights)
            .flatMap(name -> findWeights(header, name, Options.WEIGHTS, notices));
    this.count =
        responses
            .flatMap(Rows.Responses::counts)
            .flatMap(name -> findWeights(header, name, Options.COUNTS, notices));
    count.ifPresent(numeric::add);
    truth.ifPresent(numeric::add);
    weight.ifPresent(numeric::add);
    this.numbers = cursor.numbers(numeric);
  }

  private static Binding bind(Feature feature, int cell, int start, List<Integer> numeric) {
    Map<String, Integer> levels = new HashMap<>();
    if (feature instanceof Feature.Category category) {
      category.levels().forEach(level -> levels.put(level, levels.size()));
    } else {
      numeric.add(cell);
    }
    return new Binding(feature, cell, start, levels);
  }

  private static Optional<Integer> findWeights(
      Header header, String name, Message.Setting part, Consumer<Message> notices) {
    if (IntStream.range(0, header.size())
        .mapToObj(header::name)
        .anyMatch(name.strip()::equalsIgnoreCase)) {
      return Optional.of(header.find(name, part));
    }
    notices.accept(
        Message.of("There is no column '" + name + "', so every row has the same weight."));
    return Optional.empty();
  }

  void scan(Consumer<Rows.Row> consumer) throws IOException {
    SparseRow entries = new SparseRow();
    Encoding.Sink sink = entries::add;
    long dropped = 0;
    long imputed = 0;
    while (cursor.next()) {
      double rowCount =
          count.isPresent() ? cursor.requireCount(number(count.get()), count.get()) : 1;
      double rowWeight = weight() * rowCount;
      if (rowWeight == 0) {
        continue;
      }
      Rows.Response response =
          label.isEmpty()
              ? Rows.Response.UNREAD
              : new Rows.Response(
                  value(label.get()),
                  rowWeight,
                  rowCount,
                  truth.isPresent() ? number(truth.get()) : 0);
      entries.clear();
      int gaps = 0;
      for (Binding binding : bindings) {
        double cell = value(binding);
        gaps += Double.isNaN(cell) ? 1 : 0;
        Encoding.encode(binding.feature(), cell, binding.start(), sink);
      }
      double rowOffset =
          offset.isPresent()
              ? offsetRole
                  .orElseThrow()
                  .term(number(offset.get()), fault -> cursor.error(offset.get(), fault))
              : 0;
      boolean usable =
          !Double.isNaN(rowOffset)
              && response.isComplete()
              && (gaps == 0 || missing == Missing.MEAN);
      dropped += usable ? 0 : 1;
      imputed += usable ? gaps : 0;
      consumer.accept(
          new Rows.Row(
              cursor.place().row(),
              kept.stream().map(cursor.cells()::text).toList(),
              usable ? Optional.of(entries) : Optional.empty(),
              rowOffset,
              response));
    }
    if (dropped > 0) {
      notices.accept(
          Message.of("No prediction for " + Cells.count(dropped, "row") + " with missing values."));
    }
    if (imputed > 0) {
      notices.accept(
          Message.of(
              "Replaced "
                  + Cells.count(imputed, "missing value")
                  + " by the mean in the training data."));
    }
  }

  private double weight() {
    double value = weight.isPresent() ? number(weight.get()) : 1;
    if (value < 0) {
      throw cursor.error(
          weight.orElseThrow(),
          Message.of("the weight is ", Numbers.exact(value), ", but must be zero or more."));
    }
    return value;
  }

  private double value(Binding binding) {
    return binding.feature() instanceof Feature.Category category
        ? level(binding, category)
        : number(binding.cell());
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
          Message.of(
              "the training data did not have this value. ",
              Names.unknown("category", text, category.levels())));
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
