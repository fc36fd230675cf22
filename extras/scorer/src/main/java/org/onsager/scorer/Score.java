package org.onsager.scorer;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A model's answer for one row, under the names of the columns of {@code onsager predict}. */
public final class Score {
  private final List<String> names;
  private final double[] values;
  private final List<String> classes;

  Score(List<String> names, double[] values, List<String> classes) {
    this.names = names;
    this.values = values;
    this.classes = classes;
  }

  /**
   * The predicted quantity or relative hazard, and of several targets the first. For a classifier
   * it is the position of the {@link #label} among {@link Scorer#classes}. It throws for a relative
   * hazard that is too large for a double.
   */
  public double value() {
    return present(values[0]);
  }

  /** The predicted class, as the training data wrote it. It throws unless the model classifies. */
  public String label() {
    if (classes.isEmpty()) {
      throw new ScoringException("The model predicts no class. Use value().");
    }
    return classes.get((int) values[0]);
  }

  /** Of the positive one of two classes, or of the predicted one of several. */
  public double probability() {
    return get("probability");
  }

  /**
   * One of the {@link Scorer#outputs}, such as {@code link}, {@code low} or {@code
   * probability=cat}.
   */
  public double get(String output) {
    int place = names.indexOf(output);
    if (place < 0) {
      throw new ScoringException("There is no output '" + output + "', only " + names + ".");
    }
    return present(values[place]);
  }

  static double present(double value) {
    if (Double.isNaN(value)) {
      throw new ScoringException(
          "The relative hazard is too large for a number. Use its logarithm, the output 'link'.");
    }
    return value;
  }

  /** Every output in order, in a new map. A classifier's {@code prediction} is its label. */
  public Map<String, Object> toMap() {
    Map<String, Object> named = new LinkedHashMap<>();
    for (int k = 0; k < values.length; k++) {
      named.put(names.get(k), k == 0 && !classes.isEmpty() ? label() : values[k]);
    }
    return named;
  }

  @Override
  public String toString() {
    return toMap().toString();
  }
}
