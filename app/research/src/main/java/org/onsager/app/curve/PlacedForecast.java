package org.onsager.app.curve;

import java.util.List;
import java.util.OptionalDouble;
import org.onsager.core.Numbers;
import org.onsager.theory.Fields;
import org.onsager.theory.Forecast;
import org.onsager.theory.ReplicaEquations;

/** A forecast, with the α and λ at which it holds: empty for one that was searched for in vain. */
record PlacedForecast(Forecast forecast, OptionalDouble alpha, OptionalDouble lambda) {
  /** So large a growth of the error is no transient, even if it has not overflowed yet. */
  private static final double RUNAWAY = 1e6;

  /** The keys of the fixed point's own numbers. */
  static final List<String> FIELDS =
      List.of(
          "signalScale",
          "signalVariance",
          "signalStep",
          "threshold",
          "outputScale",
          "outputVariance",
          "outputStep");

  /** The α and λ here are those that were given, and empty if they were searched for. */
  static PlacedForecast of(Forecast forecast, OptionalDouble alpha, OptionalDouble lambda) {
    return forecast.converged()
        ? new PlacedForecast(
            forecast, OptionalDouble.of(forecast.alpha()), OptionalDouble.of(forecast.lambda()))
        : new PlacedForecast(forecast, alpha, lambda);
  }

  /** Says so if a trace's last mse is far above both its first and the optimum's; else empty. */
  String divergence(List<Double> errors) {
    double optimum = forecast.observables().map(each -> each.overlaps().mse()).orElse(0.0);
    if (errors.isEmpty() || errors.get(errors.size() - 1) <= RUNAWAY * (errors.get(0) + optimum)) {
      return "";
    }
    return "The iteration diverges: its mse grows from "
        + Numbers.rounded(errors.get(0), 3)
        + " to "
        + Numbers.rounded(errors.get(errors.size() - 1), 3)
        + ".";
  }

  /** The forecast's note, after the words that tell the limit from λ = 0 itself. */
  String note() {
    return limitNote() + forecast.note();
  }

  String limitNote() {
    return lambda.orElse(0) == ReplicaEquations.VANISHING ? Quantities.LIMIT + " " : "";
  }

  /** Starts a row with the cells that belong to the fixed point, however it is approached. */
  RowBuilder row(boolean withFields) {
    RowBuilder row =
        new RowBuilder()
            .number("alpha", alpha)
            .number("lambda", limitNote().isEmpty() ? lambda : OptionalDouble.of(0))
            .number("certifiedRate", forecast.certifiedRate())
            .number("rateBound", forecast.rateBound());
    forecast
        .fields()
        .filter(fields -> withFields)
        .ifPresent(
            fields -> {
              add(row, "signal", fields.toSignal());
              row.number("threshold", forecast.lambda() / fields.toSignal().precision());
              add(row, "output", fields.toOutput());
            });
    return row;
  }

  private static void add(RowBuilder row, String side, Fields.Field field) {
    double step = 1 / field.precision();
    row.number(side + "Scale", field.overlap() * step)
        .number(side + "Variance", field.variance() * step * step)
        .number(side + "Step", step);
  }
}
