package org.onsager.algorithms.joint;

import java.util.Arrays;
import java.util.Optional;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;

/**
 * A loss of the links z − θₖ, as one of z alone. Until the thresholds θ are fixed, they are those
 * of least loss for each z. That keeps the loss convex, and couples the rows as Cox's baseline
 * hazard does, so every solver, tuner and standard error serves it as it is.
 *
 * @param loss one for {@linkplain Responses.Kind#ORDERED ordered} classes
 * @param thresholds those of a fitted model
 */
public record SharedSlopes(JointLoss loss, Optional<double[]> thresholds) implements JointLoss {
  /** Any loss as the fits take it. */
  public static JointLoss of(JointLoss loss) {
    return loss.response() != Responses.Kind.ORDERED || loss instanceof SharedSlopes
        ? loss
        : new SharedSlopes(loss, Optional.empty());
  }

  /** The plugin behind any loss. */
  public static JointLoss plugin(JointLoss loss) {
    return loss instanceof SharedSlopes shared ? shared.loss : loss;
  }

  /** The same loss under these thresholds. */
  public SharedSlopes with(double[] fixed) {
    return new SharedSlopes(loss, Optional.of(fixed));
  }

  /** The best thresholds for these links, between those classes that have rows. */
  public double[] best(Responses rows, double[] links) {
    Responses present = present(rows);
    return present.columns().length < 2
        ? new double[0]
        : SharedPoint.best(loss.on(present), present, links).thresholds();
  }

  /** A class without rows would let its thresholds cross. */
  static Responses present(Responses rows) {
    return new Responses(
        Arrays.stream(rows.columns())
            .filter(column -> Vectors.largest(column) > 0)
            .toArray(double[][]::new),
        rows.weights(),
        rows.counts(),
        rows.size());
  }

  @Override
  public Term on(Responses rows) {
    Responses used = thresholds.isPresent() ? rows : present(rows);
    if (used.columns().length < 2) {
      throw new InvalidInputException(
          "Ordered classes cannot be fitted or scored on rows that are all of one class. Use fewer"
              + " folds, or more rows.");
    }
    Term term = loss.on(used);
    return links ->
        thresholds
            .map(fixed -> SharedPoint.at(term, used, links[0], fixed))
            .orElseGet(() -> SharedPoint.best(term, used, links[0]));
  }

  @Override
  public double[] predict(double[] links) {
    double[] fixed = thresholds.orElseThrow();
    return loss.predict(Vectors.of(fixed.length, k -> links[0] - fixed[k]));
  }

  @Override
  public Responses.Kind response() {
    return loss.response();
  }

  @Override
  public boolean isLikelihood() {
    return loss.isLikelihood();
  }

  @Override
  public Metric metric() {
    return loss.metric();
  }

  @Override
  public Spec spec() {
    return loss.spec();
  }
}
