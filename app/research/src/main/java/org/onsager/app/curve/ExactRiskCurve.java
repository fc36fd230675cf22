package org.onsager.app.curve;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.onsager.app.chart.Mark;
import org.onsager.app.sweep.Grid;
import org.onsager.app.sweep.Row;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.filter.Regime;
import org.onsager.core.plugin.Context;
import org.onsager.core.teacher.ColumnVariances;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Setting;
import org.onsager.theory.Forecast;
import org.onsager.theory.Planner;
import org.onsager.theory.ReplicaEquations;

/**
 * The exact excess risk of ridge against the number of samples n = αN, under a source condition. It
 * is taken at the best λ, or at the time τ that the regime's bound prescribes, beside its rate.
 */
public final class ExactRiskCurve {
  private static final String RISK = "risk";
  private static final double QUALIFICATION = 1;

  private final Setting setting;
  private final Grid samples;
  private final int size;
  private final boolean best;
  private final Regime regime;
  private final double noise;

  /** The request names the ensemble, the teacher and the prior. */
  public ExactRiskCurve(Request request, Grid samples, int size, boolean best, Context context) {
    this.setting = request.setting(context);
    this.samples = samples;
    this.size = size;
    this.best = best;
    this.regime = regime(setting);
    this.noise =
        setting
            .teacher()
            .additiveNoise()
            .map(Component::secondMoment)
            .orElseThrow(
                () ->
                    InvalidInputException.of(
                        "The excess risk needs a teacher that adds noise, such as linear, not"
                            + " '%s'.",
                        setting.teacher().spec()));
    if (samples.values().stream().anyMatch(count -> count < 2)) {
      throw new InvalidInputException("'samples' must be 2 or more.");
    }
  }

  private static Regime regime(Setting setting) {
    Map<String, String> given = setting.ensemble().spec().arguments();
    if (setting.ensemble().columnVariances().isPresent()) {
      if (Double.parseDouble(given.getOrDefault("log-source", "0")) >= 1) {
        return new Regime.Hard(1);
      }
      // The bound asks for a finite ‖Σ⁻ˢx₀‖. On a power law that holds only up to source −
      // 1/(2·decay).
      double smoothness =
          Double.parseDouble(given.getOrDefault("source", "-1"))
              - 0.5 / Double.parseDouble(given.getOrDefault("decay", "Infinity"));
      if (smoothness >= 0) {
        return new Regime.Smooth(smoothness).cappedBy(QUALIFICATION);
      }
    }
    throw InvalidInputException.of(
        "The bounds need the ensemble 'correlated' with a 'source' of at least 0, or 1/(2·decay) on"
            + " a power law, or with a 'log-source' of at least 1. It is '%s'.",
        setting.ensemble().spec());
  }

  public Curve curve() {
    Map<String, String> fixed = Study.describe(setting);
    fixed.put("size", String.valueOf(size));
    fixed.put("stop", best ? "best" : "a-priori");
    List<String> drawable = new ArrayList<>(List.of("samples", "alpha", "lambda", RISK));
    if (!best) {
      drawable.add(APrioriCurve.BOUND);
    }
    List<String> columns = new ArrayList<>(drawable);
    columns.addAll(List.of("converged", "note"));
    String stem = "learning curve " + fixed + Study.contentOfFiles(setting) + " samples=";
    Curve exact =
        Curve.inTurn(
            new Curve.Outline(
                "theory",
                Mark.LINE,
                fixed,
                columns,
                drawable,
                List.of(Curve.Input.of("samples", samples)),
                RISK,
                Caveats.of(setting, false)),
            samples.values().stream().map(count -> stem + Numbers.exact(count)).toList(),
            index -> List.of(row(samples.values().get(index))));
    return new Curve(
        exact.outline(),
        exact.points(),
        exact.solver(),
        rows -> best ? rows : APrioriCurve.withBound(regime, rows));
  }

  private Row row(double count) {
    double alpha = count / size;
    ReplicaEquations equations = new ReplicaEquations(setting);
    // The bound's λ is 1/τ where the covariance's top eigenvalue is 1. In AᵀA that one is α·ω.
    ColumnVariances variances = setting.ensemble().columnVariances().orElseThrow();
    Forecast forecast =
        best
            ? new Planner(equations).bestLambda(alpha)
            : equations.solve(alpha, alpha * variances.highest() / regime.stoppingTime(count));
    RowBuilder row = new RowBuilder().number("samples", count).number("alpha", alpha);
    if (forecast.converged()) {
      row.number("lambda", forecast.lambda() == ReplicaEquations.VANISHING ? 0 : forecast.lambda())
          .number(RISK, forecast.get(Observable.TEST_ERROR) - noise);
    }
    return row.build(forecast.converged(), forecast.note());
  }
}
