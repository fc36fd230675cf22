package org.onsager.app.curve;

import java.util.List;
import java.util.OptionalDouble;
import org.onsager.core.Numbers;
import org.onsager.theory.Forecast;
import org.onsager.theory.Planner;
import org.onsager.theory.ReplicaEquations;

/** A forecast, with the α and λ at which it holds: empty for one that was searched for in vain. */
record PlacedForecast(Forecast forecast, OptionalDouble alpha, OptionalDouble lambda) {
  /** So large a growth of the error is no transient, even if it has not overflowed yet. */
  private static final double RUNAWAY = 1e6;

  static PlacedForecast at(Study.Place place, ReplicaEquations equations) {
    Forecast forecast =
        place.lambda().isPresent()
            ? equations.solve(place.alpha(), place.lambda().getAsDouble())
            : new Planner(equations).bestLambda(place.alpha());
    return of(forecast, OptionalDouble.of(place.alpha()), place.lambda());
  }

  /** The α and λ here are those that were given, and empty if they were searched for. */
  static PlacedForecast of(Forecast forecast, OptionalDouble alpha, OptionalDouble lambda) {
    return forecast.converged()
        ? new PlacedForecast(
            forecast, OptionalDouble.of(forecast.alpha()), OptionalDouble.of(forecast.lambda()))
        : new PlacedForecast(forecast, alpha, lambda);
  }

  String note() {
    return forecast.note();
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

  /** Starts a row with the cells that belong to the fixed point, however it is approached. */
  RowBuilder row() {
    return new RowBuilder()
        .number("alpha", alpha)
        .number("lambda", lambda)
        .number("certifiedRate", forecast.certifiedRate())
        .number("rateBound", forecast.rateBound());
  }
}
