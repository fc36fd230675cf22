package org.onsager.algorithms.additive;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.fit.AdditiveModel;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.shard.Shards;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.CodedMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.Risk;
import org.onsager.scorer.model.AdditiveTerm;
import org.onsager.scorer.model.TermAxis;
import org.onsager.scorer.row.CalendarField;

/**
 * Sums over a portion of the rows in shards, under a scalar loss. Each answer is a pass, which adds
 * up what {@link LocalSums} says of every shard.
 */
record ShardSums(
    Shards shards,
    Spec loss,
    ShardSample.Portion portion,
    @Override Likelihood atHand,
    LinearAlgebra algebra)
    implements Sums {
  /** An axis without its names. Equal axes stay equal, since they travel with the same knots. */
  record Axis(
      int column,
      TermAxis.Shape shape,
      double[] knots,
      int levels,
      boolean missing,
      @Nullable CalendarField part)
      implements Serializable {
    static List<Axis> of(List<TermAxis> axes) {
      return axes.stream()
          .map(
              axis ->
                  new Axis(
                      axis.column(),
                      axis.shape(),
                      axis.knots(),
                      axis.levels().size(),
                      axis.missing(),
                      axis.part().orElse(null)))
          .toList();
    }

    static List<TermAxis> open(List<Axis> axes) {
      return axes.stream()
          .map(
              axis ->
                  new TermAxis(
                      "",
                      axis.column,
                      axis.shape,
                      axis.knots,
                      Collections.nCopies(axis.levels, ""),
                      axis.missing,
                      Optional.ofNullable(axis.part)))
          .toList();
    }
  }

  /** A constant, and the axes and the table of each term. */
  record Sent(double constant, List<List<Axis>> terms, double[][] tables) implements Serializable {
    static Sent of(AdditiveModel model) {
      return new Sent(
          model.intercept(),
          model.terms().stream().map(term -> Axis.of(term.axes())).toList(),
          model.terms().stream().map(AdditiveTerm::values).toArray(double[][]::new));
    }
  }

  private record Wanted(Summand summand, List<Axis> axes) implements Serializable {}

  /** One shard, of which only the portion's rows have weight. */
  private record Piece(
      Criterion criterion, Samples rows, double[] weights, Codes codes, LinearAlgebra algebra) {
    LocalSums sums(Sent model) {
      return new LocalSums(
          new Likelihood(criterion, rows, weights, new double[] {model.constant()}, algebra),
          algebra);
    }

    CodedMatrix matrix(List<Axis> axes) {
      return codes.matrix(Axis.open(axes));
    }

    Point at(Sent model) {
      return sums(model)
          .of(model.terms().stream().map(this::matrix).toList(), new double[][][] {model.tables()});
    }

    /** The loss, the noise, and then the histograms. */
    double[][] answer(Sent model, List<Wanted> wanted) {
      Point point = at(model);
      List<Histogram> histograms =
          wanted.stream()
              .map(each -> new Histogram(each.summand(), 0, List.of(), matrix(each.axes())))
              .toList();
      return Stream.concat(
              Stream.of(new double[] {point.value()}, point.noise()),
              point.histograms(histograms).stream().map(Supplier::get))
          .toArray(double[][]::new);
    }
  }

  private interface Question extends Function<Piece, double[][]>, Serializable {}

  private interface Measure extends BiFunction<Piece, Samples, Risk>, Serializable {}

  /** The same for other rows. */
  ShardSums of(ShardSample.Portion other) {
    return new ShardSums(shards, loss, other, atHand, algebra);
  }

  /** Adds up the answers, which have about so many numbers. */
  private double[][] sum(double numbers, Question question) {
    Spec spec = loss;
    ShardSample.Portion own = portion;
    return ShardPass.<double[][]>over(
        shards,
        Double.BYTES * (numbers + 1),
        (shard, context) ->
            question.apply(
                new Piece(
                    new Criterion.Scalar(context.create(Loss.KIND, spec)),
                    new Samples(shard.features(), shard.labels(), shard.weights(), shard.offsets()),
                    own.weights(shard),
                    new Codes(shard.features()),
                    context.algebra())),
        (first, second) -> {
          IntStream.range(0, first.length).forEach(k -> Basis.addScaled(1, second[k], first[k]));
          return first;
        });
  }

  @Override
  public double size() {
    return portion.rows();
  }

  /** As {@link Codes#census}. */
  double[][] census(List<TermAxis> axes) {
    List<Axis> sent = Axis.of(axes);
    return sum(
        axes.stream().mapToDouble(TermAxis::cells).sum(),
        piece -> piece.codes().census(Axis.open(sent), piece.weights(), piece.algebra()));
  }

  @Override
  public double[][] powers(List<Term> terms, double[][] tables) {
    Sent model = sent(terms, tables);
    return sum(
        2.0 * tables.length,
        piece ->
            Vectors.table(
                tables.length,
                t -> piece.sums(model).powers(piece.matrix(model.terms().get(t)), tables[t])));
  }

  /** The mean error of a model. */
  Risk score(Metric metric, Sent model) {
    return mean(
        metric,
        (piece, rows) ->
            piece
                .criterion()
                .scorer(metric, rows, Optional.empty())
                .apply(piece.at(model).links()));
  }

  /** As {@link HeldOutRows#excess}. */
  Risk excess(Sent first, Sent second) {
    return mean(
        Metric.LOSS,
        (piece, rows) ->
            HeldOutRows.excess(
                piece.criterion(),
                rows,
                Optional.empty(),
                piece.at(first).links(),
                piece.at(second).links()));
  }

  /** The standard error is that of a sample which has the shards as its strata. */
  private Risk mean(Metric metric, Measure measure) {
    double[] sums =
        sum(
            2,
            piece -> {
              double weight = Vectors.sum(piece.weights());
              if (weight == 0) {
                return new double[1][2];
              }
              Risk risk = measure.apply(piece, piece.rows().withWeights(piece.weights()));
              return new double[][] {
                {weight * risk.value(), Math.pow(weight * risk.standardError().orElse(0), 2)}
              };
            })[0];
    return new Risk(metric, sums[0] / size(), OptionalDouble.of(Math.sqrt(sums[1]) / size()));
  }

  private Sent sent(List<Term> terms, double[][] tables) {
    return new Sent(
        atHand.constant(0), terms.stream().map(term -> Axis.of(term.axes())).toList(), tables);
  }

  /** The model at a point of any portion. */
  static Sent sent(Point point) {
    return ((At) point).model;
  }

  @Override
  public Point at(List<Term> terms, double[][][] tables) {
    return new At(List.copyOf(terms), tables);
  }

  /** The pass for any histograms also finds the loss and the noise. */
  private final class At implements Point {
    private final List<Term> terms;
    private final Sent model;
    private double @Nullable [][] totals;

    At(List<Term> terms, double[][][] tables) {
      this.terms = terms;
      this.model = sent(terms, tables[0]);
    }

    @Override
    public List<Supplier<double[]>> histograms(List<Histogram> wanted) {
      Sent own = model;
      List<Wanted> sent =
          wanted.stream().map(each -> new Wanted(each.summand(), Axis.of(each.axes()))).toList();
      double[][] sums =
          sum(
              wanted.stream().mapToDouble(each -> each.matrix().columns()).sum(),
              piece -> piece.answer(own, sent));
      totals = Arrays.copyOf(sums, 2);
      return Arrays.stream(sums).skip(2).<Supplier<double[]>>map(each -> () -> each).toList();
    }

    private double[][] totals() {
      if (totals == null) {
        histograms(List.of());
      }
      return Objects.requireNonNull(totals);
    }

    @Override
    public double value() {
      return totals()[0][0];
    }

    @Override
    public double[] noise() {
      return totals()[1];
    }

    private Point sampled() {
      return new LocalSums(atHand, algebra).at(terms, new double[][][] {model.tables()});
    }

    @Override
    public double[][] links() {
      return sampled().links();
    }

    @Override
    public double[][] curvatures() {
      return sampled().curvatures();
    }
  }
}
