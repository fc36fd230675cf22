package org.onsager.app.model;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.onsager.algorithms.evaluation.RoundBands;
import org.onsager.app.io.Options;
import org.onsager.app.result.Evaluation;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.row.CellText;
import org.onsager.scorer.row.Encoding;
import org.onsager.scorer.row.IsoDates;

/**
 * Sums what happened and what was expected, by the level or band of one column. It keeps no rows.
 */
final class Breakdown {
  private static final int BANDS = 10;

  /** So few different numbers are shown one by one. */
  private static final int FEW = 12;

  private static final int MAX_LEVELS = 20_000;

  /** Beyond that many different numbers, they keep only these digits. */
  private static final MathContext COARSE = new MathContext(4, RoundingMode.FLOOR);

  private static final Pattern PADDED = Pattern.compile("0\\d.*");

  /** The places in a row's sums. */
  static final int ROWS = 0;

  static final int WEIGHT = 1;
  static final int ACTUAL = 2;
  static final int EXPECTED = 3;
  static final int VARIANCE = 4;

  final String column;

  /** The model's input of that name, with its place among them. */
  private final Optional<Feature> input;

  private final int place;

  private final Map<String, double[]> words = new HashMap<>();
  private final Map<Double, double[]> numbers = new HashMap<>();
  private boolean dates;
  private boolean coarse;

  Breakdown(String name, Layout layout) {
    List<Feature> features = layout instanceof Layout.Named named ? named.features() : List.of();
    this.input =
        features.stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .or(
                () ->
                    features.stream()
                        .filter(each -> each.name().equalsIgnoreCase(name))
                        .findFirst());
    this.place = input.map(features::indexOf).orElse(-1);
    this.column = name;
    this.dates =
        input.filter(each -> each instanceof Feature.Numeric number && number.dates()).isPresent();
  }

  /**
   * Takes a row's text in this column, which is empty if it is missing, and the cells of its
   * inputs.
   */
  void add(String text, double[] cells, double[] sums) {
    if (input.isPresent() && input.get() instanceof Feature.Category category) {
      addWord(cells[place] >= 0 ? category.levels().get((int) cells[place]) : text, sums);
      return;
    }
    double value = input.isPresent() ? cells[place] : number(text);
    if (Double.isNaN(value)) {
      addWord(text, sums);
    } else {
      add(value, sums);
    }
  }

  /** Takes a number. */
  void add(double value, double[] sums) {
    numbers.merge(
        coarse ? BigDecimal.valueOf(value).round(COARSE).doubleValue() : value + 0.0,
        sums,
        Breakdown::sum);
    if (!coarse && numbers.size() > MAX_LEVELS) {
      Map<Double, double[]> exact = Map.copyOf(numbers);
      coarse = true;
      numbers.clear();
      exact.forEach(this::add);
    }
  }

  private double number(String text) {
    double plain = PADDED.matcher(text).matches() ? Double.NaN : CellText.number(text);
    double days = Double.isNaN(plain) && !text.isEmpty() ? IsoDates.days(text, false) : Double.NaN;
    dates |= !Double.isNaN(days);
    return Double.isFinite(plain) ? plain : days;
  }

  private void addWord(String text, double[] sums) {
    words.merge(text, sums, Breakdown::sum);
    if (words.size()
        > MAX_LEVELS
            + input
                .map(
                    each ->
                        each instanceof Feature.Category category ? category.levels().size() : 0)
                .orElse(0)) {
      throw InvalidInputException.of(
          "In %s: '%s' has more than %s different words. Name a column with fewer.",
          Options.BY, column, MAX_LEVELS);
    }
  }

  private static double[] sum(double[] first, double[] second) {
    return Vectors.plus(first, 1, second);
  }

  /**
   * Numbers rise. Levels follow in the model's order or else the alphabet's, and the missing cells
   * come last.
   */
  List<Evaluation.Level> levels() {
    double[] values = numbers.keySet().stream().mapToDouble(value -> value).sorted().toArray();
    boolean single =
        values.length <= FEW || words.keySet().stream().anyMatch(word -> !word.isEmpty());
    double[] edges =
        single
            ? new double[0]
            : RoundBands.edges(
                values,
                Vectors.of(
                    values.length, k -> Objects.requireNonNull(numbers.get(values[k]))[WEIGHT]),
                BANDS);
    Map<String, double[]> all = new LinkedHashMap<>();
    for (double value : values) {
      all.merge(
          single
              ? BandNames.text(value, dates)
              : BandNames.band(edges, RoundBands.of(edges, value), dates),
          Objects.requireNonNull(numbers.get(value)),
          Breakdown::sum);
    }
    Stream<String> known =
        input.stream()
            .flatMap(
                each ->
                    each instanceof Feature.Category category
                        ? category.levels().stream()
                        : Stream.empty());
    Stream.concat(known, words.keySet().stream().sorted())
        .distinct()
        .filter(words::containsKey)
        .sorted(Comparator.comparing(String::isEmpty))
        .forEach(
            word ->
                all.merge(
                    Encoding.shown(word), Objects.requireNonNull(words.get(word)), Breakdown::sum));
    return all.entrySet().stream()
        .map(
            each -> {
              double[] sums = each.getValue();
              return new Evaluation.Level(
                  each.getKey(),
                  Math.round(sums[ROWS]),
                  sums[WEIGHT],
                  sums[ACTUAL],
                  sums[EXPECTED],
                  Math.sqrt(sums[VARIANCE]));
            })
        .toList();
  }
}
