package org.onsager.app.curve;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import org.onsager.app.simulation.Estimate;
import org.onsager.app.sweep.Row;
import org.onsager.core.InvalidInputException;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.Regime;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.ensembles.space.FiniteSpace;
import org.onsager.ensembles.space.FiniteSpace.Exponents;
import org.onsager.theory.filter.FilterConstants;
import org.onsager.theory.filter.FilterTimes;

/** The stage of least mean risk on a finite space, and that risk, against the number of samples. */
public final class BestStopCurve {
  private static final String RISK = "bestRisk";
  private static final int RESAMPLES = 200;
  private static final Exponents NONE = new Exponents(Double.NaN, Double.NaN);

  private final RiskCurve risks;
  private final SpectralFilter filter;
  private final String stage;

  public BestStopCurve(RiskCurve risks, SpectralFilter filter) {
    if (risks.stages().size() < 3) {
      throw new InvalidInputException(
          "The best stop is sought among the values of a grid. Give three or more.");
    }
    this.risks = risks;
    this.filter = filter;
    this.stage = risks.stages().iterative() ? "bestIteration" : "bestLambda";
  }

  public Curve curve() {
    List<String> drawable = List.of("samples", stage, stage + "Se", RISK, RISK + "Se");
    List<String> laws = new ArrayList<>(PowerLaw.columns(stage));
    laws.addAll(PowerLaw.columns(RISK));
    laws.addAll(List.of(PowerLaw.bound(stage), PowerLaw.bound(RISK)));
    return new Curve(
        risks.study().outline(risks.fixed(), drawable, laws, RISK),
        risks.points().stream().map(name -> "best of " + name).toList(),
        risks.study().solver(risks::trial, (index, results) -> List.of(row(index, results))),
        this::complete);
  }

  private Row row(int index, List<double[][]> results) {
    RowBuilder row = risks.study().row(index);
    String failure = RiskCurve.failure(results);
    if (!failure.isEmpty()) {
      return row.convergedUnless(failure);
    }
    List<Double> values = risks.stages().values();
    int best = RiskCurve.best(results);
    double value = values.get(best);
    boolean firstStep = risks.stages().iterative() && value == 1;
    boolean atEdge =
        !firstStep && (value == Collections.max(values) || value == Collections.min(values));
    return row.estimate(stage, new Estimate(value, spread(results)))
        .estimate(RISK, SpaceStudy.mean(results, 0, best))
        .convergedUnless(
            atEdge
                ? "The least risk is at an end of the grid, so the best may lie beyond. Widen the"
                    + " grid."
                : "");
  }

  /** The bootstrap's standard error of the best stage, which is no mean over trials. */
  private OptionalDouble spread(List<double[][]> results) {
    SplittableRandom random = new SplittableRandom(0);
    double[] bests = new double[RESAMPLES];
    int count = results.size();
    for (int k = 0; k < RESAMPLES; k++) {
      List<double[][]> resample = random.ints(count, 0, count).mapToObj(results::get).toList();
      bests[k] = risks.stages().values().get(RiskCurve.best(resample));
    }
    return count < 2
        ? OptionalDouble.empty()
        : OptionalDouble.of(Estimate.of(bests).standardError().orElse(0) * Math.sqrt(RESAMPLES));
  }

  private List<Row> complete(List<Row> rows) {
    FiniteSpace space = risks.study().space();
    Exponents theory = NONE;
    Exponents bound = NONE;
    double power = -1;
    boolean fixed = !(filter instanceof IterativeFilter iterative) || iterative.isFixed();
    if (fixed && !space.hard() && rows.stream().allMatch(Row::converged)) {
      // A declared qualification is what has been proved, and the risk follows the true one.
      theory = space.bestStop(FilterConstants.of(filter).qualification()).orElse(NONE);
      Regime regime = risks.study().regime(filter);
      // At n = e, the logarithm of a power of n is its exponent.
      bound = new Exponents(Math.log(regime.stoppingTime(Math.E)), Math.log(regime.rate(Math.E)));
      power = filter instanceof IterativeFilter iterative ? FilterTimes.power(iterative) : -1;
    }
    List<Row> timed = PowerLaw.fitted(rows, stage, theory.time() / power, bound.time() / power);
    return PowerLaw.fitted(timed, RISK, theory.risk(), bound.risk());
  }
}
