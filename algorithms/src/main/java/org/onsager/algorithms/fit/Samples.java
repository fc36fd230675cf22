package org.onsager.algorithms.fit;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Range;
import org.onsager.core.validation.Resampling;

/**
 * The rows to fit. The arrays are shared, not copied, and nobody changes them.
 *
 * @param weights zero or more, in any unit: 2 counts a row twice in the loss, and 0 deletes it
 * @param offsets known terms of the linear predictor
 * @param counts how many equal rows each stands for, which share its weight and are held out one by
 *     one
 * @param responses for a joint loss, its columns of {@link Responses}; else none
 * @param encoder present if the features rest on what was learned from these rows
 */
public record Samples(
    Matrix features,
    double[] labels,
    double[] weights,
    double[] offsets,
    double[] counts,
    double[][] responses,
    Optional<Encoder> encoder) {
  /**
   * Makes the features again from what some of the rows teach, such as the shares that stand in for
   * a missing level. A fold's model must not rest on the rows that it holds out.
   */
  public interface Encoder {
    /** The same columns of all rows, as learned from the rows of these weights. */
    Matrix learnedFrom(double[] weights);
  }

  /** Refuses lengths that differ, numbers that are not finite, and negative weights. */
  public Samples {
    int rows = features.rows();
    if (labels.length != rows || weights.length != rows || offsets.length != rows) {
      throw InvalidInputException.of(
          "The matrix has %s rows, but there are %s labels, %s weights and %s offsets.",
          rows, labels.length, weights.length, offsets.length);
    }
    for (int i = 0; i < rows; i++) {
      if (!Range.NON_NEGATIVE.contains(weights[i])) {
        throw InvalidInputException.of(
            "Row %s has the weight %s; a weight must be zero or more.",
            i + 1, Numbers.exact(weights[i]));
      }
      if (!Double.isFinite(labels[i]) || !Double.isFinite(offsets[i])) {
        throw InvalidInputException.of(
            "Row %s has a label or an offset that is not a finite number.", i + 1);
      }
    }
    if (counts.length != rows
        || !Arrays.stream(counts).allMatch(count -> count >= 1 && count % 1 == 0)) {
      throw new InvalidInputException("Each row needs a count that is a whole number, 1 or more.");
    }
    if (!Arrays.stream(responses)
        .allMatch(
            column -> column.length == rows && Arrays.stream(column).allMatch(Double::isFinite))) {
      throw new InvalidInputException("Each response needs a finite number for each row.");
    }
    if (Vectors.largest(weights) == 0) {
      throw new InvalidInputException("There is no row with a positive weight to fit.");
    }
  }

  /** Rows whose features are as they were given. */
  public Samples(
      Matrix features,
      double[] labels,
      double[] weights,
      double[] offsets,
      double[] counts,
      double[][] responses) {
    this(features, labels, weights, offsets, counts, responses, Optional.empty());
  }

  /** Rows with one label each. */
  public Samples(
      Matrix features, double[] labels, double[] weights, double[] offsets, double[] counts) {
    this(features, labels, weights, offsets, counts, new double[0][]);
  }

  /** Rows that each stand for one. */
  public Samples(Matrix features, double[] labels, double[] weights, double[] offsets) {
    this(features, labels, weights, offsets, Vectors.filled(features.rows(), 1));
  }

  /** Rows of equal weight, with no offsets. */
  public static Samples of(Matrix features, double[] labels) {
    return new Samples(
        features, labels, Vectors.filled(features.rows(), 1), new double[features.rows()]);
  }

  /** The same rows with other weights. */
  public Samples withWeights(double[] weights) {
    return new Samples(features, labels, weights, offsets, counts, responses, encoder);
  }

  /**
   * The same rows, each standing for so many copies of its present weight per copy, or for none.
   */
  public Samples withCopies(double[] copies) {
    return new Samples(
        features,
        labels,
        Vectors.of(copies.length, i -> weights[i] * (copies[i] / counts[i])),
        offsets,
        Vectors.of(copies.length, i -> Math.max(1, copies[i])),
        responses,
        encoder);
  }

  /** The same rows, whose features this encoder made. */
  public Samples withEncoder(Optional<Encoder> encoder) {
    return new Samples(features, labels, weights, offsets, counts, responses, encoder);
  }

  /** The same rows with their features learned anew, from those that now have a weight. */
  public Samples relearned() {
    Matrix learned = encoder.map(learner -> learner.learnedFrom(weights)).orElse(features);
    return encoder.isEmpty()
        ? this
        : new Samples(learned, labels, weights, offsets, counts, responses, encoder);
  }

  /** The same rows with other labels. */
  public Samples withLabels(double[] labels) {
    return new Samples(features, labels, weights, offsets, counts, responses, encoder);
  }

  /** The same rows with other offsets. */
  public Samples withOffsets(double[] offsets) {
    return new Samples(features, labels, weights, offsets, counts, responses, encoder);
  }

  /** The counts, with 0 for a row without weight. */
  public double[] presentCounts() {
    return Vectors.of(rows(), i -> weights[i] > 0 ? counts[i] : 0);
  }

  /** How many rows are stored, those of weight 0 included. */
  public int rows() {
    return features.rows();
  }

  /** Whether the single rows differ in weight, apart from those of weight 0. */
  public boolean isWeighted() {
    DoubleSummaryStatistics each =
        Arrays.stream(Vectors.support(weights))
            .mapToDouble(i -> weights[i] / counts[i])
            .summaryStatistics();
    // A weight times a count, over the count, may be off in its last digit.
    return each.getMax() - each.getMin() > 4 * Math.ulp(each.getMax());
  }

  /** Whether the weight of each single row is a whole number, as a count would be. */
  public boolean hasWholeWeights() {
    return IntStream.range(0, rows()).allMatch(i -> weights[i] / counts[i] % 1 == 0);
  }

  /** The given rows, whose indices ascend strictly. */
  public Samples selectRows(int[] indices) {
    return new Samples(
        features.selectRows(indices),
        Vectors.select(labels, indices),
        Vectors.select(weights, indices),
        Vectors.select(offsets, indices),
        Vectors.select(counts, indices),
        Vectors.selectEach(responses, indices),
        encoder.map(
            whole ->
                part ->
                    whole.learnedFrom(Vectors.spread(part, indices, rows())).selectRows(indices)));
  }

  /** The same rows with the responses of a joint loss, which does not read the labels. */
  public Samples withResponses(double[]... responses) {
    return new Samples(features, labels, weights, offsets, counts, responses, encoder);
  }

  /** The rows of positive weight as a joint loss takes them. */
  public Responses asResponses() {
    Samples rows = normalized();
    return new Responses(rows.responses, rows.weights, rows.counts, Vectors.sum(rows.counts));
  }

  /** So many copies of each of some rows, which may repeat, with no columns of features. */
  public Samples labelsOf(int[] indices, double[] copies) {
    return new Samples(
        DenseMatrix.wrapColumns(indices.length),
        Vectors.select(labels, indices),
        Vectors.of(indices.length, k -> weights[indices[k]] * copies[k] / counts[indices[k]]),
        Vectors.select(offsets, indices),
        copies,
        Vectors.selectEach(responses, indices));
  }

  /** The rows of positive weight, with weights that sum to 1. */
  public Samples normalized() {
    double largest = Vectors.largest(weights);
    double[] relative = Vectors.of(rows(), i -> weights[i] / largest);
    double[] shares = Vectors.scaled(1 / Vectors.sum(relative), relative);
    return withWeights(shares).selectRows(Vectors.where(rows(), i -> shares[i] > 0));
  }

  /** Given groups, less the rows that {@link #normalized} drops. */
  public Resampling onWeightedRows(Resampling resampling) {
    return resampling instanceof Resampling.Groups groups && groups.ofRows().length == rows()
        ? new Resampling.Groups(
            Vectors.select(groups.ofRows(), Vectors.support(weights)), groups.ordered())
        : resampling;
  }

  /** Refuses the first label that the loss does not take. */
  public void requireLabelsFor(Loss loss) {
    for (int i = 0; i < labels.length; i++) {
      loss.requireLabel(labels[i], i + 1);
    }
  }
}
