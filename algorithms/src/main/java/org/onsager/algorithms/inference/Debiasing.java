package org.onsager.algorithms.inference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.Memory;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * Debiased estimates from a {@link Pilot} fit x with a smooth loss. For a contrast c, a {@link
 * Projection} gives u = Am, and w is u less its projection on the fit's free directions that leave
 * the contrast as it is:
 *
 * <pre>estimate = cᵀx − uᵀg′/(wᵀDa)      standard error = sd(wᵀg′)/(wᵀDa)</pre>
 *
 * Here a is the change in the links per unit of the contrast: for one coefficient, its column. The
 * slopes g′ differ from the true ones by the mean curvature between the fit and the truth, so D is
 * taken half-way to the unpenalised refit. For survival times, where that does not help, it is
 * taken at the fit.
 *
 * <p>Where the curvature falls on that way, as for classes that are nearly separated, the rows
 * leave the size of all the coefficients in doubt together. That is the {@link Wald#scaleError}.
 */
public final class Debiasing {
  /**
   * With so many observations to a column, least squares is projected exactly, and its intervals
   * are at most a sixth wider.
   */
  private static final double EXACT_RATIO = 4;

  /** For other losses the exact projection has the bias of an unpenalised fit, and needs more. */
  private static final double CURVED_EXACT_RATIO = 20;

  private static final int MAX_EXACT = 4000;

  /** Contrasts whose sandwiches share one pass over the matrix. */
  private static final int BATCH = 16;

  /** Multiply-adds of a matrix product in the time of one that waits for memory. */
  private static final double PRODUCT_SPEEDUP = 10;

  /** Of one Newton step. That falls short of the refit, so this is about half-way there. */
  private static final double REACH = 2.0 / 3;

  /**
   * The relative error of strong logistic coefficients, over the share of curvature that is lost.
   */
  private static final double SCALE_ERROR = 0.75;

  private static final int MAX_HALVINGS = 30;

  /**
   * A score that answers to less than this share of a change in its contrast says nothing of it.
   */
  private static final double MIN_RESPONSE = 1e-6;

  private final LocalModel model;
  private final LinearAlgebra algebra;
  private final Projection projection;
  private final Span free;
  private final Noise noise;
  private final double scaleError;

  /** The noise is estimated, also for a likelihood, and the far tail of the p-values feels it. */
  private final double freedom;

  /** The columns whose directions are kept, and those directions by coefficient. */
  private final BitSet inTerms = new BitSet();

  private final Map<Integer, double[]> directions = new ConcurrentHashMap<>();

  private Debiasing(
      MeanLoss loss,
      double[] factors,
      double[] fit,
      int contrasts,
      Optional<Dependence> dependence) {
    IntPredicate unpenalized =
        c -> c % loss.width == factors.length || factors[c % loss.width] == 0;
    int[] moved = Vectors.where(loss.size(), unpenalized.or(c -> fit[c] != 0));
    this.model =
        new LocalModel(
            loss,
            fit,
            loss.coupled || loss.criterion.curvature().isConstant()
                ? fit
                : towardsRefit(loss, fit, moved));
    this.algebra = loss.algebra.serial();
    this.free = model.span(moved);
    this.noise = new Noise(model, moved, dependence);
    this.scaleError =
        SCALE_ERROR
            * Math.max(0, 1 - model.curvature() / new LocalModel(loss, fit, fit).curvature());
    this.freedom =
        Math.max(1, Math.rint(loss.observations.trials() - (double) free.size() / loss.outputs));
    this.projection =
        isExact(loss.criterion, loss.rows)
            ? Projection.exact(model, algebra)
            : new NodewiseLasso(
                model,
                needsAllColumns(loss.size(), contrasts) ? model.allColumns() : model.lazyColumns(),
                Vectors.where(loss.size(), unpenalized),
                algebra);
  }

  /**
   * What debiasing finds.
   *
   * @param estimates for each output, by column, on the original scale. A column that the rows do
   *     not identify has none. Classes are compared with the first, which has none either.
   * @param separated whether the columns separate the classes, which leaves the sizes of their
   *     coefficients open
   * @param tests one for each of the terms
   */
  public record Result(
      List<Map<Integer, Wald>> estimates, boolean separated, List<Optional<ChiSquare>> tests) {}

  /**
   * Fits the pilot and corrects it.
   *
   * @param criterion a {@link Loss} with derivatives, or a {@link JointLoss}
   * @param factors the columns' penalty factors, of which only the zeros matter
   * @param columns those to estimate
   * @param terms the columns of each that is to be tested as a whole
   * @param dependence empty for independent rows
   * @param seed deals the folds, if the pilot needs any
   */
  public static Result estimate(
      Criterion criterion,
      Samples rows,
      boolean intercept,
      double[] factors,
      int[] columns,
      List<int[]> terms,
      Optional<Dependence> dependence,
      long seed,
      LinearAlgebra algebra) {
    Pilot pilot =
        Pilot.fit(
            criterion,
            rows,
            intercept,
            Vectors.of(factors.length, j -> Math.signum(factors[j])),
            dependence.map(Dependence::folds),
            seed,
            algebra);
    MeanLoss loss = new MeanLoss(criterion, rows, intercept, algebra);
    boolean classes = criterion.fits(Responses.Kind.CLASSES);
    List<Contrast> contrasts = new ArrayList<>();
    List<Map<Integer, Wald>> estimates = new ArrayList<>();
    for (int k = 0; k < loss.outputs; k++) {
      estimates.add(new ConcurrentHashMap<>());
      for (int j : classes && k == 0 ? new int[0] : columns) {
        contrasts.add(
            classes ? Contrast.difference(k * loss.width + j, j) : Contrast.of(k * loss.width + j));
      }
    }
    Debiasing debiasing =
        new Debiasing(
            loss, factors, loss.coefficients(pilot.models()), contrasts.size(), dependence);
    terms.forEach(term -> Arrays.stream(term).forEach(debiasing.inTerms::set));
    int batch = contrasts.size() > 4 * BATCH ? BATCH : 1;
    algebra.forEach(
        (contrasts.size() + batch - 1) / batch,
        index ->
            debiasing.estimate(
                contrasts.subList(index * batch, Math.min(contrasts.size(), (index + 1) * batch)),
                estimates));
    return new Result(
        estimates,
        pilot.separated(),
        new WholeTerms(debiasing.model, WholeTerms.Covariance.LARGER, dependence)
            .test(terms, estimates, c -> Objects.requireNonNull(debiasing.directions.get(c))));
  }

  /** About how many multiply-adds so many columns take, if every node-wise path goes half-way. */
  public static double work(Criterion criterion, Samples rows, double[] factors, int columns) {
    double outputs = criterion.outputs(rows);
    double contrasts = outputs * columns;
    double size = outputs * factors.length;
    double product = outputs * rows.features().storedEntries();
    if (isExact(criterion, rows)) {
      return (size + contrasts) * (product + size * size) / PRODUCT_SPEEDUP;
    }
    double forced = size - outputs * Vectors.support(factors).length;
    double steps =
        Math.min(size, NodewiseLasso.mostColumns(Observations.of(criterion, rows).count())) / 2;
    double knots = contrasts * steps;
    double distinct = Math.min(size, knots);
    double computed =
        needsAllColumns(size, contrasts)
            ? size / PRODUCT_SPEEDUP
            : Memory.fits(16 * size * distinct) ? distinct : knots;
    return computed * product
        + knots * size * (forced + steps / 2 + 10)
        + contrasts * Math.pow(forced, 3) / 6;
  }

  private static boolean isExact(Criterion criterion, Samples rows) {
    int columns = rows.features().columns();
    double size = (double) criterion.outputs(rows) * columns;
    double ratio = criterion.curvature().isConstant() ? EXACT_RATIO : CURVED_EXACT_RATIO;
    return Observations.of(criterion, rows).count() >= ratio * columns
        && size <= MAX_EXACT
        && Memory.fits(32 * size * size);
  }

  private static boolean needsAllColumns(double size, double contrasts) {
    return PRODUCT_SPEEDUP * contrasts >= size && Memory.fits(32 * size * size);
  }

  /** Part of a Newton step on these coefficients, shortened until the whole lowers the loss. */
  private static double[] towardsRefit(MeanLoss loss, double[] fit, int[] moved) {
    LocalModel local = new LocalModel(loss, fit, fit);
    double[] step = local.span(moved).solveAll(local.gradient);
    double value = loss.value(fit);
    for (int halvings = 0; halvings < MAX_HALVINGS; halvings++) {
      double length = Math.scalb(1.0, -halvings);
      if (loss.value(Vectors.plus(fit, -length, step)) <= value) {
        return Vectors.plus(fit, -REACH * length, step);
      }
    }
    return fit;
  }

  private void estimate(List<Contrast> contrasts, List<Map<Integer, Wald>> estimates) {
    List<Step> steps = contrasts.stream().map(this::step).flatMap(Optional::stream).toList();
    List<Spread> spreads = noise.spreads(steps.stream().map(Step::direction).toList(), algebra);
    for (int k = 0; k < steps.size(); k++) {
      Step step = steps.get(k);
      int output = step.coefficient() / model.loss.width;
      int column = step.coefficient() % model.loss.width;
      double scale = model.loss.scales[column];
      double deviation = Math.sqrt(spreads.get(k).variance());
      if (inTerms.get(column)) {
        directions.put(
            step.coefficient(),
            Vectors.scaled(1 / (step.response() * scale), step.direction().vector()));
      }
      estimates
          .get(output)
          .put(
              column,
              new Wald(
                  step.estimate() / scale,
                  deviation / step.response() / scale,
                  Math.min(freedom, spreads.get(k).freedom()),
                  scaleError));
    }
  }

  /**
   * The correction of one contrast.
   *
   * @param direction v, where w = Av
   * @param response wᵀDa
   */
  private record Step(
      int coefficient, double estimate, Noise.Direction direction, double response) {}

  private Optional<Step> step(Contrast contrast) {
    Cancellation.check();
    return projection
        .of(contrast)
        .map(found -> step(contrast, found))
        .filter(step -> step.response() > MIN_RESPONSE);
  }

  private Step step(Contrast contrast, Projection.Direction found) {
    int[] members = free.members();
    double[] image = Vectors.select(found.image(), members);
    double[] shadow = free.solve(image);
    double[] own = contrast.on(members);
    if (Vectors.largest(own) > 0) {
      double[] along = free.solve(own);
      algebra.addScaled(-algebra.dot(own, shadow) / algebra.dot(own, along), along, shadow);
    }
    double response = 0;
    for (int k = 0; k < contrast.weights().length; k++) {
      int c = contrast.coefficients()[k];
      response +=
          contrast.weights()[k]
              * (found.image()[c]
                  - algebra.dot(Vectors.select(found.columns().apply(c), members), shadow));
    }
    response /= algebra.dot(contrast.weights(), contrast.weights());
    return new Step(
        contrast.coefficients()[0],
        contrast.dot(model.coefficients) - algebra.dot(found.vector(), model.gradient) / response,
        new Noise.Direction(
            Vectors.plus(found.vector(), -1, Vectors.spread(shadow, members, model.size())),
            contrast.coefficients()[0] / model.loss.width,
            Math.max(0, algebra.dot(found.vector(), found.image()) - algebra.dot(shadow, image))),
        response);
  }
}
