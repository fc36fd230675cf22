package org.onsager.app.curve;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.onsager.app.simulation.Checkpoints;
import org.onsager.app.sweep.Row;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.filter.Regime;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.Range;

/**
 * The risk at the bound's own stopping time against the number of samples, beside the bound's rate.
 */
public final class APrioriCurve {
  private static final String RISK = "risk";
  static final String BOUND = RISK + "Bound";

  private final SpaceStudy study;
  private final Regime regime;
  private final List<RiskCurve> stops;
  private final Map<String, String> fixed;

  /** The exponent is the a of τ = nᵃ on a hard problem, by default 1. */
  public APrioriCurve(
      SpaceStudy study, SpectralFilter filter, Optional<Double> exponent, boolean supremumStep) {
    boolean hard = study.space().hard();
    if (exponent.isPresent() && !(hard && Range.open(0, 2).contains(exponent.get()))) {
      throw new InvalidInputException(
          "'exponent' is the a of τ = nᵃ on a hard problem, and lies between 0 and 2.");
    }
    this.study = study;
    this.regime = hard ? new Regime.Hard(exponent.orElse(1.0)) : study.regime(filter);
    this.stops =
        IntStream.range(0, study.size())
            .mapToObj(i -> SpaceStudy.stage(filter, 1 / regime.stoppingTime(study.samples(i))))
            .map(stage -> new RiskCurve(study, stage, supremumStep))
            .toList();
    this.fixed = stops.get(0).fixed();
    if (hard) {
      fixed.put("exponent", Numbers.exact(exponent.orElse(1.0)));
    }
  }

  public Curve curve() {
    List<String> drawable =
        List.of("samples", stops.get(0).stages().key(), RISK, RISK + "Se", BOUND);
    return new Curve(
        study.outline(fixed, drawable, List.of(), RISK),
        study.names("a-priori stop " + fixed),
        study.solver((index, seed) -> stops.get(index).trial(index, seed), this::rows),
        rows -> withBound(regime, rows));
  }

  private List<Row> rows(int index, List<double[][]> results) {
    Checkpoints stage = stops.get(index).stages();
    RowBuilder row = study.row(index).number(stage.key(), stage.values().get(0));
    row.estimate(RISK, SpaceStudy.mean(results, 0, 0));
    return List.of(row.convergedUnless(RiskCurve.failure(results)));
  }

  /** The bound holds up to a constant, which is taken as the least that covers every row. */
  static List<Row> withBound(Regime regime, List<Row> rows) {
    ToDoubleFunction<Row> rate = row -> regime.rate(row.number("samples").orElseThrow());
    double constant =
        rows.stream()
            .mapToDouble(row -> row.number(RISK).orElse(0) / rate.applyAsDouble(row))
            .max()
            .orElse(0);
    return rows.stream()
        .map(
            row ->
                RowBuilder.from(row)
                    .number(BOUND, constant * rate.applyAsDouble(row))
                    .build(row.converged(), row.note()))
        .toList();
  }
}
