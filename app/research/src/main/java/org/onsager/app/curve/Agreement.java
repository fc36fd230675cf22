package org.onsager.app.curve;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onsager.app.simulation.Estimate;
import org.onsager.app.sweep.Row;
import org.onsager.core.Numbers;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Overlaps;

/**
 * Sets a simulation's mean squared error beside the theory's, and says when they differ beyond
 * chance.
 */
public final class Agreement {
  private static final String THEORY = "mseTheory";
  private static final String SCORE = "zScore";
  static final List<String> COLUMNS = List.of(THEORY, SCORE);

  /** A normal score beyond this has a chance of one in a thousand. */
  private static final double RARE = 3.3;

  /** A smaller relative difference is not worth a notice, however many trials resolve it. */
  private static final double MATTERS = 0.01;

  /** A difference below this share of ρ is the solver's tolerance, and no sampling error. */
  private static final double ROUNDING = 1e-9;

  private Agreement() {}

  static void add(RowBuilder row, Optional<Estimate> mse, Overlaps predicted) {
    row.number(THEORY, predicted.mse());
    if (mse.isPresent() && mse.get().standardError().isPresent()) {
      double mean = mse.get().mean();
      boolean bothExact = predicted.mse() == 0 && mean < ROUNDING * predicted.rho();
      double score = (mean - predicted.mse()) / mse.get().standardError().getAsDouble();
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
                    "Simulation and theory disagree in %d of %d rows. At %s the mse is %s against"
                        + " the theory's %s, which is %.1f standard errors. Raise the size: a"
                        + " finite-size effect then shrinks.",
                    apart.size(),
                    scored.size(),
                    Stream.of("alpha", "lambda", "iteration")
                        .filter(key -> worst.number(key).isPresent())
                        .map(key -> Quantities.describe(key, worst))
                        .collect(Collectors.joining(", ")),
                    Numbers.rounded(worst.get(Observable.MSE), 4),
                    Numbers.rounded(worst.number(THEORY).orElseThrow(), 4),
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
    return Math.abs(row.get(Observable.MSE) / row.number(THEORY).orElseThrow() - 1);
  }
}
