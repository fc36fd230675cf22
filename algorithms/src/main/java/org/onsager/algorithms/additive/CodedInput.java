package org.onsager.algorithms.additive;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.CodedColumn;
import org.onsager.core.linear.CodedMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.TermAxis;
import org.onsager.scorer.row.CalendarField;

/**
 * One input as codes, with the prior of its own term. All folds share it, since it rests on no
 * label.
 *
 * @param margin empty if it takes part in no pair
 * @param direction +1 or −1 if it is monotone, and else 0
 */
record CodedInput(
    TermAxis axis, CodedColumn column, Basis basis, Optional<Margin> margin, int direction) {
  /** A category with more levels would make a pair's table too large to read. */
  private static final int MAX_PAIR_LEVELS = 128;

  /** The inputs that vary. A date has its month, weekday and hour beside its curve. */
  static List<CodedInput> of(
      Layout.Named layout,
      Samples rows,
      AdditiveOptions options,
      Resolution resolution,
      LinearAlgebra algebra) {
    List<Feature> features = layout.features();
    int[] starts = new int[features.size() + 1];
    IntStream.range(0, features.size())
        .forEach(j -> starts[j + 1] = starts[j] + features.get(j).names().size());
    List<List<CodedInput>> found = new ArrayList<>(Collections.nCopies(features.size(), List.of()));
    algebra.forEach(
        features.size(),
        j -> {
          Feature feature = features.get(j);
          double[] cells = rows.features().column(starts[j]);
          double[] values = values(feature, rows.features(), starts[j]);
          found.set(
              j,
              axes(feature, starts[j], values, rows.weights(), options, resolution).stream()
                  .flatMap(
                      axis ->
                          of(
                              axis,
                              axis.missing() ? values : cells,
                              rows.weights(),
                              options.monotone().getOrDefault(axis.name(), 0),
                              resolution,
                              algebra)
                              .stream())
                  .toList());
        });
    return found.stream().flatMap(List::stream).toList();
  }

  /** An input's column, with NaN where a number is marked as missing. */
  static double[] values(Feature feature, Matrix features, int column) {
    double[] values = features.column(column);
    if (feature instanceof Feature.Numeric && feature.marksMissing()) {
      double[] marks = features.column(column + 1);
      Arrays.setAll(values, i -> marks[i] == 1 ? Double.NaN : values[i]);
    }
    return values;
  }

  private static List<TermAxis> axes(
      Feature feature,
      int column,
      double[] values,
      double[] weights,
      AdditiveOptions options,
      Resolution resolution) {
    if (feature instanceof Feature.Category category) {
      if (category.levels().size() > CodedColumn.MAX_CELLS) {
        throw InvalidInputException.of(
            "The category '%s' has %s levels, and an additive model takes %s. Merge rare ones, or"
                + " leave it out.",
            category.name(), category.levels().size(), CodedColumn.MAX_CELLS);
      }
      return List.of(TermAxis.ofLevels(category, column));
    }
    double[] knots =
        Knots.of(
            Vectors.of(values.length, i -> weights[i] > 0 ? values[i] : Double.NaN),
            resolution.knots());
    if (knots.length == 0) {
      return List.of();
    }
    if (options.linear().contains(feature.name())) {
      return List.of(
          TermAxis.ofNumber(feature, column, TermAxis.Shape.LINE, Knots.thinned(knots, 2)));
    }
    double greatest = Arrays.stream(values).filter(Double::isFinite).max().orElse(0);
    List<TermAxis> axes = new ArrayList<>();
    axes.add(
        options.steps()
            ? TermAxis.ofNumber(
                feature,
                column,
                TermAxis.Shape.STEPS,
                Arrays.stream(knots).skip(1).filter(edge -> edge <= greatest).toArray())
            : TermAxis.ofNumber(feature, column, TermAxis.Shape.CURVE, knots));
    if (((Feature.Numeric) feature).dates() && !options.monotone().containsKey(feature.name())) {
      // A cycle can be told from the trend once it has come round again.
      double days = greatest - knots[0];
      boolean monthly =
          Arrays.stream(values)
              .filter(Double::isFinite)
              .allMatch(value -> CalendarField.DAY.of(value) == 0);
      if (days > 400) {
        axes.add(TermAxis.ofPart(feature.name(), column, CalendarField.MONTH));
      }
      if (days > 13 && !monthly) {
        axes.add(TermAxis.ofPart(feature.name(), column, CalendarField.WEEKDAY));
      }
      if (days > 1.5) {
        axes.add(TermAxis.ofPart(feature.name(), column, CalendarField.HOUR));
      }
    }
    return axes;
  }

  private static Optional<CodedInput> of(
      TermAxis axis,
      double[] values,
      double[] weights,
      int direction,
      Resolution resolution,
      LinearAlgebra algebra) {
    CodedColumn column = coded(axis, values);
    double[] shares = shares(column, weights, algebra);
    if (Vectors.support(shares).length < 2) {
      return Optional.empty();
    }
    Optional<Margin> margin = Optional.empty();
    if (axis.shape() != TermAxis.Shape.LINE && axis.levels().size() <= MAX_PAIR_LEVELS) {
      TermAxis coarse =
          axis.with(
              axis.shape() == TermAxis.Shape.STEPS
                  ? Knots.inner(axis.knots(), resolution.pairKnots())
                  : Knots.thinned(axis.knots(), resolution.pairKnots()));
      CodedColumn own = coarse.equals(axis) ? column : coded(coarse, values);
      margin = Optional.of(Margin.of(coarse, own, shares(own, weights, algebra), algebra));
    }
    return Optional.of(
        new CodedInput(
            axis,
            column,
            axis.shape() == TermAxis.Shape.LEVELS
                ? new LevelBasis(shares)
                : new CurveBasis(axis, shares),
            margin,
            direction));
  }

  static CodedColumn coded(TermAxis axis, double[] values) {
    char[] codes = new char[values.length];
    float[] fractions = new float[axis.shape() == TermAxis.Shape.LEVELS ? 0 : values.length];
    for (int i = 0; i < codes.length; i++) {
      codes[i] = (char) Math.max(0, axis.code(values[i]));
      if (fractions.length > 0) {
        fractions[i] = (float) axis.fraction(values[i], codes[i]);
      }
    }
    return CodedColumn.of(codes, fractions, axis.cells());
  }

  private static double[] shares(CodedColumn column, double[] weights, LinearAlgebra algebra) {
    double[] sums = new CodedMatrix(column).transposeTimes(weights, algebra);
    return Vectors.scaled(1 / Vectors.sum(sums), sums);
  }
}
