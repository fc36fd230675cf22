package org.onsager.app.read;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import org.onsager.app.data.DistributedTable;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.scorer.model.Conventions;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Offset;
import org.onsager.scorer.row.CellText;
import org.onsager.scorer.row.Levels;

/** The columns that a distributed table's inputs become, by the rules for a file's. */
public final class DistributedInputs {
  private final List<Feature> features = new ArrayList<>();
  private final List<DistributedTable.Input> inputs = new ArrayList<>();
  private final Optional<Offset> offset;

  /** An input that is {@code unpenalized} may lose its first level, as in {@link Inputs#encode}. */
  public DistributedInputs(
      DistributedTable table,
      List<String> names,
      Roles roles,
      Predicate<String> unpenalized,
      boolean intercept,
      Consumer<Message> notices) {
    this.offset = roles.offset();
    Map<String, List<DistributedTable.Level>> levels =
        table.levels(names, roles.categorical(), roles.find(Options.WEIGHTS));
    for (String name : roles.categorical()) {
      if (names.contains(name) && !levels.containsKey(name)) {
        throw InvalidInputException.of("This table does not take %s.", Options.CATEGORICAL);
      }
    }
    boolean constantIsFree = intercept;
    List<String> identifiers =
        names.stream()
            .filter(name -> !roles.categorical().contains(name))
            .filter(name -> isIdentifier(levels.getOrDefault(name, List.of())))
            .toList();
    if (!identifiers.isEmpty()) {
      notices.accept(Identifiers.notice(identifiers));
    }
    for (String name : names) {
      if (identifiers.contains(name)) {
        continue;
      }
      List<DistributedTable.Level> values = levels.get(name);
      if (values == null) {
        features.add(new Feature.Numeric(name, 0));
        inputs.add(new DistributedTable.Input(name, 1, Map.of()));
      } else {
        boolean free = unpenalized.test(name);
        addCategory(
            name, values, !roles.categorical().contains(name), free && constantIsFree, notices);
        constantIsFree |= free;
      }
    }
  }

  private static boolean isIdentifier(List<DistributedTable.Level> values) {
    long rows = 0;
    long present = 0;
    long words = 0;
    for (DistributedTable.Level value : values) {
      String text = CellText.strip(value.text());
      rows += value.rows();
      if (!CellText.isMissing(text)) {
        present += value.rows();
        words += Cells.looksLikeQuantity(text) ? 0 : 1;
      }
    }
    return Identifiers.isText(words, present, rows);
  }

  private void addCategory(
      String name,
      List<DistributedTable.Level> values,
      boolean found,
      boolean reference,
      Consumer<Message> notices) {

    Map<String, String> byKey = new HashMap<>();
    long rows = 0;
    for (DistributedTable.Level value : values) {
      String text = CellText.strip(value.text());
      requireWord(name, text, found);
      byKey.merge(Levels.key(text), text, Cells.LEVEL_NAME);
      rows += value.rows();
    }
    Levels places = new Levels(Cells.sorted(byKey.values()));
    double[] codes =
        values.stream().mapToDouble(value -> places.find(CellText.strip(value.text()))).toArray();
    Column column = new Column(name, codes, Cells.sorted(byKey.values()));
    Optional<Message> fault = InputColumns.fault(column, rows, found, "the table");
    if (fault.isPresent()) {
      throw new InvalidInputException(fault.get());
    }
    if (!found) {
      LookAlikes.equalNumbers(column).ifPresent(notices);
    }
    Feature.Category category =
        new Feature.Category(
            name,
            column.levels(),
            column.shares(values.stream().mapToDouble(DistributedTable.Level::weight).toArray()),
            reference);
    Map<String, Integer> columns = new HashMap<>();
    for (int k = 0; k < codes.length; k++) {
      columns.put(values.get(k).text(), (int) codes[k] - category.firstEncoded());
    }
    features.add(category);
    inputs.add(new DistributedTable.Input(name, category.names().size(), columns));
  }

  private static void requireWord(String name, String text, boolean found) {

    if (CellText.isMissing(text)) {
      throw InvalidInputException.of(
          "The column '%s' has a missing value. Drop or fill in such values first.", name);
    }
    if (found && Cells.looksLikeQuantity(text)) {
      throw new InvalidInputException(
          Message.format(
                  "The column '%s' has %s, but must hold only words or only plain numbers.",
                  name, Cells.quoted(text))
              .mend(
                  "Turn dates into numbers, or name the column in %s or %s.",
                  Options.CATEGORICAL, Options.IGNORE));
    }
  }

  public List<DistributedTable.Input> inputs() {
    return inputs;
  }

  /** The layout, given each matrix column's mean. */
  public Layout layout(IntToDoubleFunction means) {
    List<Feature> measured = new ArrayList<>();
    int start = 0;
    for (Feature feature : features) {
      measured.add(
          feature instanceof Feature.Numeric
              ? new Feature.Numeric(feature.name(), means.applyAsDouble(start))
              : feature);
      start += feature.names().size();
    }
    return Schemas.distinct(new Layout.Named(measured, offset, false, Conventions.USUAL));
  }
}
