package org.onsager.app.curve;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.onsager.app.simulation.Checkpoints;
import org.onsager.app.simulation.ConcentrationTrial;
import org.onsager.app.sweep.Row;
import org.onsager.core.Numbers;
import org.onsager.core.filter.Regime;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.Range;

/** How near the sample covariance Σ̂ is to Σ on a finite space, against the number of samples. */
public final class ConcentrationCurve {
  private static final String DEVIATION = "deviation";
  private static final String RATIO = "ratio";
  private static final String RESIDUAL = "residualDeviation";
  private static final Range LAMBDAS = Range.closed(1e-10, 1e10);

  private final SpaceStudy study;
  private final OptionalDouble lambda;
  private final Optional<SpectralFilter> filter;

  /** An empty λ is 1/√n, at which the basic regime stops. A filter adds its residual at that λ. */
  public ConcentrationCurve(
      SpaceStudy study, OptionalDouble lambda, Optional<SpectralFilter> filter) {
    LAMBDAS.require("'lambda'", lambda.orElse(1));
    this.study = study;
    this.lambda = lambda;
    this.filter = filter;
    var unused = stage(study.size() - 1);
  }

  private Optional<Checkpoints> stage(int index) {
    return filter.map(chosen -> SpaceStudy.stage(chosen, lambda(index)));
  }

  public Curve curve() {
    Map<String, String> fixed = study.fixed();
    List<String> drawable =
        new ArrayList<>(
            List.of("samples", "lambda", DEVIATION, DEVIATION + "Se", RATIO, RATIO + "Se"));
    List<String> laws = new ArrayList<>(PowerLaw.columns(DEVIATION));
    if (filter.isPresent()) {
      fixed.put("residual-of", filter.get().spec().toString());
      drawable.addAll(List.of(RESIDUAL, RESIDUAL + "Se"));
      laws.addAll(PowerLaw.columns(RESIDUAL));
    }
    String strength = lambda.isPresent() ? Numbers.exact(lambda.getAsDouble()) : "basic";
    return new Curve(
        study.outline(fixed, drawable, laws, DEVIATION),
        study.names("concentration " + fixed + " lambda=" + strength),
        study.solver(this::trial, this::rows),
        this::complete);
  }

  private double lambda(int index) {
    return lambda.orElse(1 / Regime.Smooth.BASIC.stoppingTime(study.samples(index)));
  }

  private ConcentrationTrial trial(int index, long seed) {
    return new ConcentrationTrial(
        study.space(), study.samples(index), lambda(index), stage(index).orElse(null), seed);
  }

  private List<Row> rows(int index, List<double[][]> results) {
    return List.of(
        study
            .row(index)
            .number("lambda", lambda(index))
            .estimate(DEVIATION, SpaceStudy.mean(results, 0, 0))
            .estimate(RATIO, SpaceStudy.mean(results, 1, 0))
            .estimate(RESIDUAL, SpaceStudy.mean(results, 2, 0))
            .build(true, ""));
  }

  private List<Row> complete(List<Row> rows) {
    return PowerLaw.fitted(
        PowerLaw.fitted(rows, DEVIATION, -0.5), RESIDUAL, lambda.isPresent() ? -0.5 : Double.NaN);
  }
}
