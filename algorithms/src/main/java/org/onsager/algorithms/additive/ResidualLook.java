package org.onsager.algorithms.additive;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.ConstantModel;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.CodedColumn;
import org.onsager.core.linear.CodedMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.TermAxis;

/**
 * A cheap look for what a linear fit has missed. Coarse curves and a few pairs are fitted to its
 * residuals on each half of a sample of the rows, and measured on the other half. It sees less than
 * an additive fit would, so it understates the gain.
 */
public final class ResidualLook {
  /** The sample has so many rows times inputs, or a quarter of the rows if that is more. */
  private static final int CELLS = 60_000;

  private static final int MAX_ROWS = 20_000;
  private static final int MIN_ROWS = 100;
  private static final int COARSE_KNOTS = 5;
  private static final int MAX_KNOTS = 32;
  private static final int PAIR_INPUTS = 7;
  private static final int PAIRS = 4;
  private static final int SWEEPS = 4;

  /**
   * A gain is clear from so many standard errors, and this share of the loss that a model could
   * remove.
   */
  private static final double CLEAR_ERRORS = 2.5;

  private static final double CLEAR_SHARE = 0.02;

  /**
   * What was found.
   *
   * @param before the metric of the linear fit on the sample
   * @param clear whether it is a gain that is worth having, and beyond chance
   */
  public record Gain(double before, double after, boolean clear) {
    /**
     * What becomes of the linear fit's risk. Its distance from perfect shrinks as the sample's
     * does, where that is known.
     */
    public double after(Risk risk) {
      double perfect = risk.metric().ranks() ? 1 : 0;
      return risk.metric() == Metric.LOSS || before == perfect || before == after
          ? risk.value() + (after - before)
          : perfect + (risk.value() - perfect) * (after - perfect) / (before - perfect);
    }
  }

  private final Likelihood likelihood;
  private final LinearAlgebra algebra;
  private final double[][] links;
  private double[][] slopes = new double[0][];
  private double[][] curvatures = new double[0][];
  private double dispersion;
  private double[][] squares = new double[0][];

  private ResidualLook(Likelihood likelihood, double[][] links, LinearAlgebra algebra) {
    this.likelihood = likelihood;
    this.links = Vectors.each(links, double[]::clone);
    this.algebra = algebra;
  }

  /** The rows to look at, given so many inputs; none if they would be too few. */
  public static int[] sample(Samples rows, int inputs) {
    int[] used = Vectors.support(rows.weights());
    int size =
        Math.min(
            Math.min(used.length, MAX_ROWS),
            Math.max(used.length / 4, CELLS / Math.max(1, inputs)));
    if (size < Math.max(MIN_ROWS, 2 * inputs)) {
      return new int[0];
    }
    SplittableRandom random = new SplittableRandom(0);
    return IntStream.range(0, size)
        .map(
            k ->
                used[
                    (int)
                        random.nextLong(
                            (long) k * used.length / size, (k + 1L) * used.length / size)])
        .toArray();
  }

  /**
   * Empty if a half is too small.
   *
   * @param rows a {@link #sample}, whose features are the layout's with coded categories
   * @param links those of the linear fit, by output
   * @param halves each row's, 0 or 1
   */
  public static Optional<Gain> of(
      Criterion criterion,
      Metric metric,
      Layout.Named layout,
      Samples rows,
      double[][] links,
      int[] halves,
      LinearAlgebra algebra) {
    List<CodedColumn> coarse = columns(layout, rows, COARSE_KNOTS);
    List<CodedColumn> fine =
        columns(layout, rows, Math.min(MAX_KNOTS, (int) Math.sqrt(rows.rows() / 3.0)));

    double[][] better = new double[links.length][rows.rows()];
    for (int half = 0; half < 2; half++) {
      int held = half;
      double[] weights = Vectors.of(halves.length, i -> halves[i] == held ? 0 : rows.weights()[i]);
      if (Vectors.support(weights).length < MIN_ROWS / 4) {
        return Optional.empty();
      }
      double[][] own =
          new ResidualLook(
                  new Likelihood(
                      criterion, rows.withWeights(weights), new double[links.length], algebra),
                  links,
                  algebra)
              .fit(coarse, fine);
      for (int i : Vectors.where(halves.length, row -> halves[row] == held)) {
        IntStream.range(0, links.length).forEach(k -> better[k][i] = own[k][i]);
      }
    }
    Risk gain = HeldOutRows.excess(criterion, rows, Optional.empty(), links, better);
    if (!(gain.value() > 0)) {
      return Optional.of(new Gain(0, 0, false));
    }
    Function<double[][], Risk> scorer = criterion.scorer(metric, rows, Optional.empty());
    double floor =
        criterion
            .scalar()
            .map(
                loss ->
                    ConstantModel.mean(
                        new Scorer(loss, Metric.LOSS).floors(rows.labels(), rows.weights()),
                        rows.weights()))
            .orElse(0.0);
    double removable =
        criterion.fits(Responses.Kind.SURVIVAL)
            ? 1
            : criterion.total(links, rows, rows.normalized().weights()) - floor;
    return Optional.of(
        new Gain(
            scorer.apply(links).value(),
            scorer.apply(better).value(),
            gain.value() > CLEAR_ERRORS * gain.standardError().orElse(0)
                && gain.value() > CLEAR_SHARE * removable));
  }

  /**
   * A category with many levels is left to the linear fit, as is a date, whose curve would flatter.
   */
  private static List<CodedColumn> columns(Layout.Named layout, Samples rows, int count) {
    List<CodedColumn> columns = new ArrayList<>();
    int start = 0;
    for (Feature feature : layout.features()) {
      double[] values = CodedInput.values(feature, rows.features(), start);
      TermAxis axis =
          feature instanceof Feature.Category category
              ? TermAxis.ofLevels(category, start)
              : TermAxis.ofNumber(feature, start, TermAxis.Shape.CURVE, knots(values, count));
      if (!(feature instanceof Feature.Numeric number && number.dates())
          && axis.present() > 0
          && axis.present() <= MAX_KNOTS) {
        columns.add(CodedInput.coded(axis, values));
      }
      start += feature.names().size();
    }
    return columns;
  }

  /** Quantiles of some of the values, closer together in the tails. */
  private static double[] knots(double[] values, int count) {
    int step = 1 + values.length / 400;
    double[] distinct = Vectors.distinct(Vectors.of(values.length / step, k -> values[k * step]));
    return distinct.length <= count
        ? distinct
        : Vectors.distinct(
            Vectors.of(
                count,
                k ->
                    distinct[
                        (int)
                            Math.round(
                                (distinct.length - 1)
                                    * (1 - Math.cos(Math.PI * k / (count - 1)))
                                    / 2)]));
  }

  /** Backfitting, in which pairs of the inputs that gained most join after the first sweep. */
  private double[][] fit(List<CodedColumn> coarse, List<CodedColumn> fine) {
    List<CodedMatrix> terms = new ArrayList<>(coarse.stream().map(CodedMatrix::new).toList());
    IntStream.range(0, fine.size())
        .filter(j -> fine.get(j).cells() > coarse.get(j).cells())
        .forEach(j -> terms.add(new CodedMatrix(fine.get(j))));
    // An input with few values keeps them all in a pair.
    List<CodedColumn> columns =
        IntStream.range(0, fine.size())
            .mapToObj(j -> (fine.get(j).interpolates() ? coarse : fine).get(j))
            .toList();
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      Likelihood.Point point = likelihood.at(links);
      slopes = point.slopes();
      curvatures = point.curvatures().get();
      squares = Vectors.each(slopes, each -> Vectors.product(each, each));
      dispersion = likelihood.dispersion(likelihood.noise(point, curvatures), 0);
      double[] gains = terms.stream().mapToDouble(term -> -step(term, true)).toArray();
      if (sweep == 0) {
        // An input that only acts in a pair shows in the size of the residuals.
        double[] sizes = Vectors.of(links[0].length, i -> Math.abs(slopes[0][i]));
        int[] order =
            Vectors.order(Vectors.of(columns.size(), j -> gains[j] - spread(terms.get(j), sizes)));
        List<CodedMatrix> pairs = new ArrayList<>();
        for (int a = 0; a < Math.min(PAIR_INPUTS, order.length); a++) {
          for (int b = 0; b < a; b++) {
            pairs.add(new CodedMatrix(columns.get(order[a]), columns.get(order[b])));
          }
        }
        Arrays.stream(
                Vectors.order(pairs.stream().mapToDouble(pair -> -step(pair, false)).toArray()))
            .limit(PAIRS)
            .forEach(k -> terms.add(pairs.get(k)));
      }
    }
    return links;
  }

  /** The χ² of how the residuals' size varies along a term, less its degrees of freedom. */
  private double spread(CodedMatrix term, double[] sizes) {
    double[] weights = likelihood.weights();
    double[] centred = Vectors.plus(sizes, -Vectors.sum(sizes) / Vectors.sum(weights), weights);
    double[] sums = term.transposeTimes(centred, algebra);
    double[] totals = term.transposeTimes(weights, algebra);
    double variance = Basis.dot(centred, centred) / Vectors.sum(weights);
    return Vectors.sum(
        Vectors.of(
            sums.length,
            cell ->
                totals[cell] > 0 ? sums[cell] * sums[cell] / (variance * totals[cell]) - 1 : 0));
  }

  /**
   * A Newton step in each cell by itself, shrunk by the variance that the cells' slopes show beyond
   * their noise. It returns the χ² of that excess.
   */
  private double step(CodedMatrix term, boolean take) {
    double all = 0;
    for (int k = 0; k < links.length; k++) {
      double[] slope = term.transposeTimes(slopes[k], algebra);
      double[] curvature = term.transposeTimes(curvatures[k], algebra);
      // A cell of confident mistakes has hardly any curvature, and a Newton step there would leap.
      double[] squares = term.transposeTimes(this.squares[k], algebra);
      Arrays.setAll(curvature, cell -> Math.max(curvature[cell], squares[cell] / dispersion));
      double excess = 0;
      double size = 0;
      for (int cell = 0; cell < slope.length; cell++) {
        excess +=
            curvature[cell] > 0
                ? slope[cell] * slope[cell] / (dispersion * term.purity() * curvature[cell]) - 1
                : 0;
        size += curvature[cell] > 0 ? 1 : 0;
      }
      // Chance alone gives an excess of about the root of twice the cells.
      excess -= Math.sqrt(2 * size);
      all += excess;
      if (take && excess > 0) {
        double prior = Vectors.sum(curvature) / excess;
        double[] change =
            term.times(
                Vectors.of(slope.length, cell -> -slope[cell] / (curvature[cell] + prior)),
                algebra);
        for (int i = 0; i < change.length; i++) {
          links[k][i] += change[i];
          slopes[k][i] += curvatures[k][i] * change[i];
        }
      }
    }
    return all;
  }
}
