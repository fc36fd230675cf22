package org.onsager.algorithms.inference;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.algorithms.fit.TuningOptions;
import org.onsager.algorithms.solver.Auto;
import org.onsager.algorithms.tune.AutoTuner;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.PiecewiseQuadraticRegularizer;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Solution;
import org.onsager.core.validation.Resampling;

/**
 * The tuned lasso that debiasing starts from. Its error must be small in the sum of its sizes,
 * which a ridge fit, a bound or a λ given by hand does not promise.
 *
 * @param models one for each output
 * @param separated whether the tuned fit separated the classes, so that a larger λ was taken
 */
record Pilot(List<LinearModel> models, boolean separated) {
  /** A fit to classes whose objective sums to less has no curvature left to measure an error by. */
  private static final double MIN_TOTAL = 3;

  private static final class AbsoluteValue extends PiecewiseQuadraticRegularizer {
    AbsoluteValue() {
      super(PiecewiseQuadratic.of(Piece.linear(-1, 0)).then(0, Piece.linear(1, 0)));
    }

    @Override
    public Spec spec() {
      return Spec.of("lasso");
    }
  }

  /** A factor of 0 frees a column. */
  static Pilot fit(
      Criterion criterion,
      Samples rows,
      boolean intercept,
      double[] factors,
      Optional<Resampling> folds,
      long seed,
      LinearAlgebra algebra) {
    Estimator estimator =
        new Estimator(criterion, new AbsoluteValue(), new Auto(algebra), algebra)
            .withIntercept(intercept)
            .withPenaltyFactors(factors);
    TuningOptions plain = TuningOptions.DEFAULT.withMetric(Metric.LOSS).withSeed(seed);
    TuningOptions options = folds.map(plain::withFolds).orElse(plain);
    if (!criterion.fits(Responses.Kind.QUANTITIES) || !criterion.curvature().isConstant()) {
      return of(estimator.tune(rows, new AutoTuner(), options), criterion, rows);
    }
    // Targets share one λ, which suits them all only in like units.
    double[][] targets =
        Vectors.each(rows.responses(), target -> Vectors.plus(target, -1, rows.offsets()));
    double[] units = Vectors.of(targets.length, k -> unit(targets[k], rows.weights()));
    Arrays.setAll(targets, k -> Vectors.scaled(1 / units[k], targets[k]));
    List<LinearModel> models =
        estimator
            .tune(
                rows.withOffsets(new double[rows.rows()]).withResponses(targets),
                new AutoTuner(),
                options)
            .fit()
            .models();
    return new Pilot(
        IntStream.range(0, units.length)
            .mapToObj(
                k ->
                    new LinearModel(
                        Vectors.scaled(units[k], models.get(k).coefficients()),
                        units[k] * models.get(k).intercept()))
            .toList(),
        false);
  }

  private static Pilot of(TunedFit tuned, Criterion criterion, Samples rows) {
    boolean classes = criterion.classifies();
    double least =
        classes ? MIN_TOTAL / Observations.of(criterion, rows).trials() : Double.NEGATIVE_INFINITY;
    int index = tuned.chosen();
    while (index > 0 && !reaches(tuned.path().get(index).solution(), least)) {
      index--;
    }
    return new Pilot(tuned.path().get(index).models(), index < tuned.chosen());
  }

  private static boolean reaches(Solution solution, double objective) {
    return solution.converged() && solution.optimum().objective() >= objective;
  }

  private static double unit(double[] values, double[] weights) {
    double[] shares = Vectors.scaled(1 / Vectors.sum(weights), weights);
    double mean = Vectors.sum(Vectors.product(values, shares));
    double deviation = Vectors.norm(Vectors.of(values.length, i -> values[i] - mean), shares);
    return deviation > 0 ? deviation : 1;
  }
}
