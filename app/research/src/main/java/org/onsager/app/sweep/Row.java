package org.onsager.app.sweep;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;
import org.onsager.core.NoAnswerException;
import org.onsager.core.teacher.Observable;

/**
 * The results at one point of a sweep, or at one iteration there, under the keys that the commands
 * print.
 *
 * @param cells each a finite Double, a Boolean or a String. What has no value is left out.
 */
public record Row(Map<String, Object> cells) {
  /** Copies the cells, and keeps their order. */
  public Row {
    cells = Collections.unmodifiableMap(new LinkedHashMap<>(cells));
  }

  /** Empty if the row has no such number. */
  public OptionalDouble number(String key) {
    return cells.get(key) instanceof Double number
        ? OptionalDouble.of(number)
        : OptionalDouble.empty();
  }

  /**
   * α = M/N.
   *
   * @throws NoAnswerException if it was searched for in vain
   */
  public double alpha() {
    return required("alpha");
  }

  /**
   * λ.
   *
   * @throws NoAnswerException if it was searched for in vain
   */
  public double lambda() {
    return required("lambda");
  }

  /**
   * The iteration of a trace, or the stopping time of a filter.
   *
   * @throws NoAnswerException in any other row
   */
  public int iteration() {
    return (int) required("iteration");
  }

  /** The proven rate of convergence of message passing; empty if there is no proof. */
  public OptionalDouble certifiedRate() {
    return number("certifiedRate");
  }

  /**
   * A prediction, or a mean over trials; see {@link #converged} for whether it is one of all.
   *
   * @throws NoAnswerException if there is none
   */
  public double get(Observable observable) {
    return required(observable.toString());
  }

  /** Empty for a prediction, and for a mean of one trial. */
  public OptionalDouble standardError(Observable observable) {
    return standardError(observable.toString());
  }

  /** The standard error of the mean over trials under a key, if the row has one. */
  public OptionalDouble standardError(String key) {
    return number(key + "Se");
  }

  /** False if the theory has no answer here, or any trial has none. */
  public boolean converged() {
    return !Boolean.FALSE.equals(cells.get("converged"));
  }

  /** Why there is no answer, or a remark on it; often empty. */
  public String note() {
    return cells.getOrDefault("note", "").toString();
  }

  private double required(String key) {
    return number(key)
        .orElseThrow(() -> new NoAnswerException(("There is no " + key + ". " + note()).strip()));
  }
}
