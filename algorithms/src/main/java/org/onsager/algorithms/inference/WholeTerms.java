package org.onsager.algorithms.inference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.algorithms.dependence.Partition;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.Memory;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * Wald's tests that all coefficients of a term are 0. An estimate's error is vᵀ∇ for some direction
 * v, so the covariance of two is the model's vᵀGv′, or the sum of the products of their scores. It
 * is scaled to the variances that the single estimates were given, with all their corrections.
 */
public final class WholeTerms {
  /** Where the covariance comes from. */
  public enum Covariance {
    MODEL,
    SANDWICH,
    /** The one that gives the smaller statistic. */
    LARGER
  }

  /** A coefficient that was not estimated. */
  private static final Wald HELD = new Wald(0, 0, 1);

  private final LocalModel model;
  private final Covariance kind;
  private final Optional<Dependence> dependence;
  private final LinearAlgebra algebra;

  /** The last block of G, which most terms share. */
  private int[] support = new int[0];

  private double[][] block = new double[0][];

  WholeTerms(LocalModel model, Covariance kind, Optional<Dependence> dependence) {
    this.model = model;
    // The model takes the noise of several targets, and of all rows, to be independent.
    this.kind =
        dependence.isPresent() || model.loss.criterion.fits(Responses.Kind.QUANTITIES)
            ? Covariance.SANDWICH
            : kind;
    this.dependence = dependence;
    this.algebra = model.loss.algebra;
  }

  /**
   * For an unpenalised fit.
   *
   * @param estimates by output and column, of those coefficients that are to be tested
   * @param terms the columns of each
   */
  public static List<Optional<ChiSquare>> of(
      Criterion criterion,
      Samples rows,
      boolean intercept,
      List<LinearModel> models,
      List<Map<Integer, Wald>> estimates,
      List<int[]> terms,
      Covariance kind,
      Optional<Dependence> dependence,
      LinearAlgebra algebra) {
    if (terms.isEmpty()) {
      return List.of();
    }
    MeanLoss loss = new MeanLoss(criterion, rows, intercept, algebra);
    double[] fitted = loss.coefficients(models);
    LocalModel model = new LocalModel(loss, fitted, fitted);
    int first = criterion.fits(Responses.Kind.CLASSES) ? loss.width : 0;
    Span span = model.span(IntStream.range(first, loss.size()).toArray());
    return new WholeTerms(model, kind, dependence)
        .test(
            terms,
            estimates,
            c ->
                Vectors.scaled(
                    1 / loss.scales[c % loss.width], span.solveAll(Vectors.unit(loss.size(), c))));
  }

  /** The directions are by coefficient, for estimates on the original scale. */
  List<Optional<ChiSquare>> test(
      List<int[]> terms, List<Map<Integer, Wald>> estimates, IntFunction<double[]> directions) {
    int width = model.loss.width;
    List<Optional<ChiSquare>> tests = new ArrayList<>();
    for (int[] columns : terms) {
      int[] own =
          IntStream.range(0, estimates.size())
              .flatMap(
                  k ->
                      Arrays.stream(columns)
                          .filter(j -> estimates.get(k).getOrDefault(j, HELD).standardError() != 0)
                          .map(j -> k * width + j))
              .toArray();
      List<Wald> found =
          Arrays.stream(own)
              .mapToObj(c -> Objects.requireNonNull(estimates.get(c / width).get(c % width)))
              .toList();
      tests.add(
          own.length == 0
              ? Optional.empty()
              : test(found, Vectors.table(own.length, k -> directions.apply(own[k]))));
    }
    return tests;
  }

  private Optional<ChiSquare> test(List<Wald> estimates, double[][] directions) {
    int size = directions.length;
    double freedom = estimates.stream().mapToDouble(Wald::freedom).min().orElseThrow();
    // Hotelling's: each further estimate takes one degree of freedom from the clusters.
    double left = dependence.isPresent() ? freedom - size + 1 : freedom;
    double shrinkage = left < freedom ? freedom / left : 1;
    return Stream.of(Covariance.MODEL, Covariance.SANDWICH)
        .filter(each -> left >= 1 && (kind == each || kind == Covariance.LARGER))
        .map(each -> each == Covariance.MODEL ? modelled(directions) : sandwich(directions))
        .flatMapToDouble(covariance -> statistic(estimates, covariance).stream())
        .min()
        .stream()
        .mapToObj(statistic -> new ChiSquare(statistic / shrinkage, size, left))
        .findFirst();
  }

  private OptionalDouble statistic(List<Wald> estimates, double[][] covariance) {
    double scale =
        Vectors.mean(
            Vectors.of(
                covariance.length,
                k -> Math.pow(estimates.get(k).standardError(), 2) / covariance[k][k]));
    return ChiSquare.form(
        Vectors.of(covariance.length, k -> estimates.get(k).estimate() / Math.sqrt(scale)),
        covariance,
        algebra);
  }

  private double[][] modelled(double[][] directions) {
    int[] used =
        Vectors.where(model.size(), c -> Arrays.stream(directions).anyMatch(each -> each[c] != 0));
    if (!Arrays.equals(used, support)) {
      support = used;
      block = model.block(used);
    }
    double[][] own = Vectors.selectEach(directions, used);
    return algebra.cross(own, algebra.cross(block, own));
  }

  private double[][] sandwich(double[][] directions) {
    MeanLoss loss = model.loss;
    Optional<Partition> clusters =
        dependence.map(
            given -> new Partition(Vectors.select(given.clusters(), loss.kept), given.size()));
    int observations = clusters.map(Partition::size).orElse(loss.kept.length);
    Memory.require(
        8.0 * observations * directions.length,
        "The test of a term of " + directions.length + " coefficients",
        "Ask for the intervals of other inputs.");
    double[][] scores =
        Vectors.each(
            directions,
            direction -> {
              double[] own = model.scores(loss.changes(direction, algebra));
              return clusters.map(each -> each.totals(own)).orElse(own);
            });
    return algebra.gram(
        scores,
        Vectors.of(
            observations, i -> clusters.isPresent() ? 1 : 1 / loss.observations.perRow()[i]));
  }
}
