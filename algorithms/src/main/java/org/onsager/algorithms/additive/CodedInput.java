package org.onsager.algorithms.additive;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.CodedColumn;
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
 * @param discrete whether every row lies in a single cell
 */
record CodedInput(
    TermAxis axis,
    CodedColumn column,
    Basis basis,
    Optional<Margin> margin,
    int direction,
    boolean discrete) {
  /** A category with more levels would make a pair's table too large to read. */
  private static final int MAX_PAIR_LEVELS = 128;

  /**
   * The inputs that vary. A date has its month, weekday and hour beside its curve.
   *
   * @param rows those at hand, which place the knots
   * @param codes of those rows
   * @param census {@link Codes#census} over all rows
   */
  static List<CodedInput> of(
      Layout.Named layout,
      Samples rows,
      Codes codes,
      Function<List<TermAxis>, double[][]> census,
      AdditiveOptions options,
      Resolution resolution,
      LinearAlgebra algebra) {
    List<Feature> features = layout.features();
    int[] starts = new int[features.size() + 1];
    IntStream.range(0, features.size())
        .forEach(j -> starts[j + 1] = starts[j] + features.get(j).names().size());
    List<List<TermAxis>> found = new ArrayList<>(Collections.nCopies(features.size(), List.of()));
    algebra.forEach(
        features.size(),
        j -> {
          double[] values = values(features.get(j), rows.features(), starts[j]);
          found.set(
              j, axes(features.get(j), starts[j], values, rows.weights(), options, resolution));
        });
    List<TermAxis> axes = found.stream().flatMap(List::stream).toList();
    List<TermAxis> coarse = axes.stream().map(axis -> coarse(axis, resolution)).toList();
    List<TermAxis> all = Stream.concat(axes.stream(), coarse.stream()).distinct().toList();
    double[][] sums = census.apply(all);
    List<Optional<CodedInput>> inputs =
        new ArrayList<>(Collections.nCopies(axes.size(), Optional.empty()));
    algebra.forEach(
        axes.size(),
        k -> {
          TermAxis axis = axes.get(k);
          double[] shares = shares(sums[k]);
          if (Vectors.support(shares).length < 2) {
            return;
          }
          Optional<Margin> margin =
              Optional.of(coarse.get(k))
                  .filter(
                      own ->
                          own.shape() != TermAxis.Shape.LINE
                              && own.levels().size() <= MAX_PAIR_LEVELS)
                  .map(
                      own ->
                          Margin.of(
                              own, codes.column(own), shares(sums[all.indexOf(own)]), algebra));
          inputs.set(
              k,
              Optional.of(
                  new CodedInput(
                      axis,
                      codes.column(axis),
                      axis.shape() == TermAxis.Shape.LEVELS
                          ? new LevelBasis(shares)
                          : new CurveBasis(axis, shares),
                      margin,
                      options.monotone().getOrDefault(axis.name(), 0),
                      sums[k][axis.cells()] == 0)));
        });
    return inputs.stream().flatMap(Optional::stream).toList();
  }

  /** An input's column, with NaN where a number is marked as missing. */
  static double[] values(Feature feature, Matrix features, int column) {
    return Codes.values(
        features, column, feature instanceof Feature.Numeric && feature.marksMissing());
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
      boolean monthly = isConstant(CalendarField.DAY, values);
      if (days > 400) {
        axes.add(TermAxis.ofPart(feature.name(), column, CalendarField.MONTH));
      }
      if (days > 13 && !monthly) {
        axes.add(TermAxis.ofPart(feature.name(), column, CalendarField.WEEKDAY));
      }
      if (days > 1.5 && !isConstant(CalendarField.HOUR, values)) {
        axes.add(TermAxis.ofPart(feature.name(), column, CalendarField.HOUR));
      }
    }
    return axes;
  }

  /** Of the dates that are present. A missing one stands for their mean, which has any hour. */
  private static boolean isConstant(CalendarField part, double[] dates) {
    return Arrays.stream(dates).filter(Double::isFinite).mapToInt(part::of).distinct().count() < 2;
  }

  /** The axis as a side of pairs. */
  private static TermAxis coarse(TermAxis axis, Resolution resolution) {
    return axis.with(
        axis.shape() == TermAxis.Shape.STEPS
            ? Knots.inner(axis.knots(), resolution.pairKnots())
            : Knots.thinned(axis.knots(), resolution.pairKnots()));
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

  private static double[] shares(double[] census) {
    double[] sums = Arrays.copyOf(census, census.length - 1);
    return Vectors.scaled(1 / Vectors.sum(sums), sums);
  }
}
