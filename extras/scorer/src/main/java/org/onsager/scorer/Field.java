package org.onsager.scorer;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.scorer.json.Spelling;
import org.onsager.scorer.model.Conventions;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.row.Amount;
import org.onsager.scorer.row.CellText;
import org.onsager.scorer.row.Levels;

/** One named input, whose value becomes a cell: a number, days, a level's position, or NaN. */
final class Field {

  private static final int SHOWN_LEVELS = 10;

  final String name;
  final List<String> levels;

  /** Whether every finite number is taken as it is. */
  final boolean plain;

  private final int levelCount;
  private final Map<String, Integer> positions = new HashMap<>();
  private final boolean dates;
  private final ToDoubleFunction<String> reader;
  private final Levels spellings;
  private final Optional<List<String>> na;
  private final double[] naNumbers;

  Field(Feature feature, Conventions conventions) {
    // A key that is a literal is then found without comparing characters.
    this.name = feature.name().intern();
    this.levels = feature instanceof Feature.Category category ? category.levels() : List.of();
    this.dates = feature instanceof Feature.Numeric number && number.dates();
    Amount amount = conventions.amounts().get(name);
    this.reader =
        dates
            ? conventions.dateStyle(name).reader()
            : amount == null ? CellText::number : amount::read;
    this.spellings = new Levels(levels);
    this.na = conventions.na();
    this.naNumbers = conventions.naNumbers();
    this.levelCount = levels.size();
    this.plain = levels.isEmpty() && !dates && na.isEmpty();
    IntStream.range(0, levelCount)
        .filter(k -> !isMissing(levels.get(k)))
        .forEach(k -> positions.put(levels.get(k), k));
  }

  /** The cell for a value of any type. An unknown level is −1. */
  double cell(@Nullable Object value) {
    if (plain && value instanceof Double number) {
      return number;
    }
    Integer position = value instanceof String text ? positions.get(text) : null;
    return position != null ? position : converted(value);
  }

  private double converted(@Nullable Object value) {
    if (value == null) {
      return Double.NaN;
    }
    // A float goes by its text, so that 0.1f is 0.1.
    if (value instanceof Number number && !(value instanceof Float) && levels.isEmpty() && !dates) {
      return number.doubleValue();
    }
    String text = CellText.strip(value.toString());
    if (isMissing(text) || (value instanceof Number number && Double.isNaN(number.doubleValue()))) {
      return Double.NaN;
    }
    if (!levels.isEmpty()) {
      return spellings.find(text);
    }
    double cell =
        value instanceof Number && !dates ? CellText.number(text) : reader.applyAsDouble(text);
    if (Double.isNaN(cell)) {
      throw error(
          "is '"
              + text
              + "', which is not "
              + (dates ? "a date" : "a number")
              + " as the training data wrote them.");
    }
    return cell;
  }

  private boolean isMissing(String text) {
    return na.isEmpty()
        ? CellText.isMissing(text)
        : text.isEmpty() || na.get().contains(text) || isNamed(CellText.number(text));
  }

  private boolean isNamed(double number) {
    for (double named : naNumbers) {
      if (number == named) {
        return true;
      }
    }
    return false;
  }

  /** Whether a cell is missing. One that is no level's position is refused. */
  boolean isMissing(double cell) {
    if (levelCount == 0) {
      return !Double.isFinite(cell) || (!dates && isNamed(cell));
    }
    if (!Double.isNaN(cell) && !(cell == (int) cell && cell >= -1 && cell < levelCount)) {
      throw error("is " + cell + ", which is not the position of a level. Use Scorer.code.");
    }
    return Double.isNaN(cell);
  }

  /** The cell that stands in for a missing one: its own level if there is one, else NaN. */
  double standIn() {
    int own = levels.indexOf("");
    return own < 0 ? Double.NaN : own;
  }

  ScoringException unseen(@Nullable Object value, String mend) {
    List<String> known = levels.stream().filter(level -> !level.isEmpty()).toList();
    String shown = Spelling.list(known, SHOWN_LEVELS);
    return error("is '" + value + "', and the training data had only " + shown + "." + mend);
  }

  ScoringException error(String problem) {
    return new ScoringException("The input '" + name + "' " + problem);
  }
}
