package org.onsager.app.curve;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onsager.app.simulation.Estimate;
import org.onsager.app.simulation.SimulationResult;
import org.onsager.app.sweep.Row;
import org.onsager.core.Numbers;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Observables;

/**
 * Sets a simulation's mean squared error beside the theory's, and says when they differ beyond
 * chance.
 */
public final class Agreement {

  private static final String SCORE = "zScore";

  /** A normal score beyond this has a chance of one in a thousand. */
  private static final double RARE = 3.3;

  /** A smaller relative difference is not worth a notice, however many trials resolve it. */
  private static final double MATTERS = 0.01;

  /** A difference below this share of ρ is the solver's tolerance, and no sampling error. */
  private static final double ROUNDING = 1e-9;

  private Agreement() {}

  static List<String> columns(Observable error) {
    return List.of(theory(error), SCORE);
  }

  private static String theory(Observable error) {
    return error + "Theory";
  }

  /** The test error stands in where the mse has no meaning. */
  private static Observable compared(boolean hasMse) {
    return hasMse ? Observable.MSE : Observable.TEST_ERROR;
  }

  private static Observable compared(Row row) {
    return compared(row.number(theory(Observable.MSE)).isPresent());
  }

  private static double predicted(Row row) {
    return row.number(theory(compared(row))).orElseThrow();
  }

  static void add(RowBuilder row, SimulationResult.Step step, Observables observables) {
    Observable error = compared(Observable.MSE.of(observables).isPresent());
    double predicted = error.of(observables).orElseThrow();
    row.number(theory(error), predicted);
    Optional<Estimate> measured = step.find(error);
    if (measured.isPresent() && measured.get().standardError().isPresent()) {
      double mean = measured.get().mean();
      boolean bothExact = predicted == 0 && mean < ROUNDING * observables.overlaps().rho();
      double score = (mean - predicted) / measured.get().standardError().getAsDouble();
      row.number(SCORE, bothExact ? 0 : score);
    }
  }

  /** One notice for all of these rows, if any is needed. */
  public static Optional<String> notice(List<Row> rows) {
    List<Row> scored =
        rows.stream().filter(row -> row.converged() && row.number(SCORE).isPresent()).toList();
    // The largest of many scores is expected to be larger.
    double bound = Math.sqrt(RARE * RARE + 2 * Math.log((double) scored.size()));
    List<Row> apart =
        scored.stream().filter(row -> normalScore(row) > bound && gap(row) > MATTERS).toList();
    return apart.stream()
        .max(Comparator.comparingDouble(Agreement::normalScore))
        .map(
            worst ->
                String.format(
                    Locale.ROOT,
                    "Simulation and theory disagree in %d of %d rows. At %s the %s is %s against"
                        + " the theory's %s, which is %.1f standard errors. Raise the size: a"
                        + " finite-size effect then shrinks.",
                    apart.size(),
                    scored.size(),
                    Stream.of("alpha", "lambda", "iteration")
                        .filter(key -> worst.number(key).isPresent())
                        .map(key -> Quantities.describe(key, worst))
                        .collect(Collectors.joining(", ")),
                    compared(worst),
                    Numbers.rounded(worst.get(compared(worst)), 4),
                    Numbers.rounded(predicted(worst), 4),
                    Math.abs(worst.number(SCORE).orElseThrow())));
  }

  /**
   * With few trials the score follows Student's law; this is about the normal one that is as rare.
   */
  private static double normalScore(Row row) {
    double freedom = row.number("convergedTrials").orElseThrow() - 1;
    return Math.sqrt(
        (freedom - 0.5) * Math.log1p(Math.pow(row.number(SCORE).orElseThrow(), 2) / freedom));
  }

  private static double gap(Row row) {
    return Math.abs(row.get(compared(row)) / predicted(row) - 1);
  }
}
