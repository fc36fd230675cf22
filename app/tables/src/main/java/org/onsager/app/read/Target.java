package org.onsager.app.read;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.model.Classes;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.row.Levels;

/** The labels as they were given, before a loss decides whether they are quantities or classes. */
public final class Target {
  /** A target of at most so many whole numbers may be meant as classes. */
  private static final int FEW = 10;

  private static final int MAX_CLASSES = 1000;

  /** More classes than this must have {@link #MIN_MEAN_CLASS_SIZE} rows each, on average. */
  private static final int MANY_CLASSES = 20;

  private static final int MIN_MEAN_CLASS_SIZE = 5;

  private static final Message MULTICLASS =
      Message.format(
          "%s fits them in one model, and %s fits each class against the rest.",
          Options.spec(Options.LOSS, "multinomial"), Options.MULTICLASS);

  private final Column column;
  private final double[] weights;
  private final IntFunction<String> places;

  Target(Column column, double[] weights, IntFunction<String> places) {
    this.column = column;
    this.weights = weights;
    this.places = places;
  }

  /** Where a row is, in words. */
  String place(int row) {
    return places.apply(row);
  }

  public String name() {
    return column.name();
  }

  public boolean isTwoValued() {
    return distinct(3).length == 2;
  }

  /** Whether the labels are two words, or two numbers that were declared categories. */
  public boolean isTwoWords() {
    return column.isText() && isTwoValued();
  }

  /** Whether the labels are three or more words, or numbers that were declared categories. */
  public boolean isManyWords() {
    return column.isText() && distinct(3).length > 2;
  }

  /** The same two values as classes, of which this one is the positive. */
  public Target withPositive(String label) {
    if (!isTwoValued()) {
      throw InvalidInputException.of(
          "%s, but %s chooses between two.", describe(), Options.POSITIVE);
    }
    Classes classes = ordered(twoClasses(), label);
    return asTwo(classes, twoValues()[classes.equals(twoClasses()) ? 1 : 0]);
  }

  private Target asTwo(Classes classes, double positive) {
    double[] codes = Vectors.of(weights.length, i -> column.values()[i] == positive ? 1 : 0);
    List<String> labels = List.of(classes.negative(), classes.positive());
    return new Target(new Column(name(), codes, labels), weights, places);
  }

  /** The same two classes, of which the one with this label is the positive. */
  private static Classes ordered(Classes classes, String positive) {
    List<String> labels = List.of(classes.negative(), classes.positive());
    int index = new Levels(labels).find(positive.strip());
    if (index < 0) {
      throw new InvalidInputException(
          Message.of("In ", Options.POSITIVE, ": ", Names.unknown("class", positive, labels)));
    }
    return new Classes(labels.get(1 - index), labels.get(index));
  }

  /** The values of a two-valued target, ascending. */
  public double[] twoValues() {
    return distinct(2);
  }

  Classes twoClasses() {
    double[] values = twoValues();
    return new Classes(label(values[0]), label(values[1]));
  }

  /** A two-valued target as −1 and +1. */
  double[] signs() {
    double positive = twoValues()[1];
    return Vectors.of(weights.length, i -> column.values()[i] == positive ? 1 : -1);
  }

  /** Maps the two values to −1 and +1, and any other to NaN. */
  DoubleUnaryOperator signOf() {
    double[] values = twoValues();
    return value -> value == values[1] ? 1 : value == values[0] ? -1 : Double.NaN;
  }

  /** How to find and read this column in another file. Nothing stands in for a missing label. */
  Feature asFeature() {
    return column.isText()
        ? Feature.Category.ofLabels(name(), column.levels())
        : new Feature.Numeric(name(), Double.NaN);
  }

  /** Some or all of the values in rows that have weight, ascending. */
  double[] distinct(int limit) {
    // Boxing each row's value would take longer than many a fit.
    double[] values = column.values();
    Set<Double> found = new HashSet<>();
    double[] first = new double[0];
    for (int i = 0; i < weights.length && found.size() < limit; i++) {
      if (weights[i] > 0
          && Arrays.binarySearch(first, values[i]) < 0
          && found.add(values[i])
          && found.size() <= FEW) {
        first = sorted(found);
      }
    }
    return sorted(found);
  }

  String label(double value) {
    return column.isText() ? column.levels().get((int) value) : Numbers.exact(value);
  }

  /** The labels that occur, in the order of their values. */
  List<String> names() {
    return Arrays.stream(distinct(Integer.MAX_VALUE)).mapToObj(this::label).toList();
  }

  private String describe() {
    List<String> labels = names();
    String count = Cells.count(labels.size(), "distinct value");
    return "The target '" + name() + "' has " + count + " (" + Names.list(labels) + ")";
  }

  /** Why a target of words does not suit this loss. */
  Message notNumbers(Spec loss) {
    return Message.format(
        "%s, which are not the numbers that the loss '%s' needs.", describe(), loss);
  }

  /**
   * The classes, if the loss is for two; the positive one is the larger number or the later word.
   */
  public Optional<Classes> classes(Loss loss) {
    if (loss.labels() != LabelDomain.BINARY) {
      return Optional.empty();
    }
    double[] values = distinct(3);
    requireVariety(values);
    if (values.length > 2) {
      throw new InvalidInputException(
          Message.format(
                  "%s, but the loss '%s' needs exactly two classes.", describe(), loss.spec())
              .mend("For more, %s", MULTICLASS));
    }
    return Optional.of(twoClasses());
  }

  private void requireVariety(double[] values) {
    if (values.length == 1) {
      throw InvalidInputException.of(
          "The target '%s' has only one class (%s) in the rows that are fitted, so there is nothing"
              + " to tell apart. Add rows of another class.",
          name(), label(values[0]));
    }
  }

  /** The labels as the loss takes them. */
  public double[] labels(Loss loss) {
    double[] values = column.values();
    if (classes(loss).isPresent()) {
      return signs();
    }
    if (column.isText()) {
      requireVariety(distinct(2));
      Message fault = notNumbers(loss.spec());
      throw new InvalidInputException(
          isTwoValued()
              ? fault.mend("Choose a classification loss with %s.", Options.LOSS)
              : fault.mend("If these are classes, %s", MULTICLASS));
    }
    coded(Coding.within(this, loss));
    double[] some = distinct(2);
    if (some.length == 1 && loss.escapeDirection(some[0]) != 0) {
      throw InvalidInputException.of(
          "The target '%s' is %s in every row that is fitted, for which the loss '%s' has no finite"
              + " fit. Add rows with other values, or check that it is the right column.",
          name(), label(some[0]), loss.spec());
    }
    return values;
  }

  /** The rows' weights, scaled within each class so that all classes have the same total. */
  double[] balancedWeights() {
    double[] values = column.values();
    Map<Double, Double> totals = new HashMap<>();
    IntStream.range(0, values.length)
        .filter(i -> weights[i] > 0)
        .forEach(i -> totals.merge(values[i], weights[i], Double::sum));
    double each = Vectors.sum(weights) / totals.size();
    return Vectors.of(values.length, i -> weights[i] * each / totals.getOrDefault(values[i], each));
  }

  /** Of two classes, the weight of the negative over that of the positive, before any balancing. */
  public double oddsAgainst() {
    double[] signs = signs();
    double[] totals = new double[2];
    IntStream.range(0, signs.length).forEach(i -> totals[signs[i] > 0 ? 1 : 0] += weights[i]);
    return totals[0] / totals[1];
  }

  /** A notice if the target looks like several classes coded as numbers. */
  public Optional<Message> classLikeNotice() {
    double[] values = distinct(FEW + 1);
    boolean suspicious =
        values.length > 2
            && values.length <= FEW
            && weights.length >= 2 * values.length
            && Arrays.stream(values).allMatch(value -> value == Math.rint(value));
    return suspicious
        ? Optional.of(
            Message.format("%s, and is fitted as a quantity.", describe())
                .mend("If these are classes, %s", MULTICLASS))
        : Optional.empty();
  }

  /** The classes that this setting asks for, in ascending order. */
  public List<String> classLabels(Message.Setting asked) {
    double[] values = distinct(MAX_CLASSES + 1);
    requireVariety(values);
    if (values.length > MAX_CLASSES
        || (values.length > MANY_CLASSES && weights.length < MIN_MEAN_CLASS_SIZE * values.length)) {
      throw new InvalidInputException(
          Message.format(
                  "%s in %s. That is too many classes for %s, which takes %s, or up to %s with %s"
                      + " rows each on average.",
                  describe(),
                  Cells.count(weights.length, "row"),
                  asked,
                  MANY_CLASSES,
                  MAX_CLASSES,
                  MIN_MEAN_CLASS_SIZE)
              .mend("Merge rare classes, or for a quantity leave %s out.", asked));
    }
    return Arrays.stream(values).mapToObj(this::label).toList();
  }

  /** Two words: one of the {@link #classLabels} as the positive class, and the rest. */
  public Target against(int index) {
    double value = distinct(MAX_CLASSES)[index];
    return asTwo(Classes.againstTheRest(label(value)), value);
  }

  /** Maps a value to its position among the {@link #classLabels}, and any other to NaN. */
  DoubleUnaryOperator classOf() {
    double[] values = distinct(Integer.MAX_VALUE);
    return value -> {
      int index = Arrays.binarySearch(values, value + 0.0);
      return index < 0 ? Double.NaN : index;
    };
  }

  boolean isText() {
    return column.isText();
  }

  /** Every row's label under this coding. */
  double[] coded(Coding coding) {
    return Vectors.of(weights.length, i -> coding.apply(column.values()[i], () -> places.apply(i)));
  }

  private static double[] sorted(Set<Double> values) {
    return values.stream().mapToDouble(value -> value).sorted().toArray();
  }
}
