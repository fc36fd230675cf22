package org.onsager.app.curve;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.onsager.app.simulation.Checkpoints;
import org.onsager.app.simulation.Estimate;
import org.onsager.app.simulation.SimulationResult;
import org.onsager.app.sweep.Row;
import org.onsager.core.NoAnswerException;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.linear.Vectors;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Observables;
import org.onsager.theory.filter.FilterTimes;

/**
 * The stop of least expected test error at one α.
 *
 * @param note says so if stopping gains nothing; else empty
 */
record BestIteration(int iteration, String note) {
  /** A search ends here, or where an accelerated method has gone for the time below. */
  private static final int MOST = 10_000;

  private static final double LONGEST_TIME = 1e6;

  /** Errors this close, relatively, are equal in theory. */
  private static final double ROUNDING = 1e-9;

  /** Trials run four times as long again only after a larger relative gain than this. */
  private static final double WORTHWHILE = 1e-3;

  private static final int FIRST_HORIZON = 40;

  /**
   * Scans the exact curve, and narrows in on the least point.
   *
   * @throws NoAnswerException if the filter diverges
   */
  static BestIteration ofTheory(FilterStudy study, double alpha) {
    Function<List<Double>, double[]> errorsAt =
        times ->
            study.at(alpha, times).predicted(alpha).stream()
                .mapToDouble(Observables::testError)
                .toArray();
    List<Double> times = spread(1, limit(study), 100);
    double[] errors = errorsAt.apply(times);
    BestIteration found = least(times, errors);
    if (!found.note().isEmpty()) {
      return found;
    }
    while (true) {
      int best = times.indexOf((double) found.iteration());
      double low = times.get(Math.max(0, best - 1));
      double high = times.get(Math.min(times.size() - 1, best + 1));
      if (high - low <= 2) {
        return new BestIteration(found.iteration(), "");
      }
      times = spread(low, high, 40);
      found = least(times, errorsAt.apply(times));
    }
  }

  /**
   * Follows the mean test error of some trials until it has passed its minimum or levelled off.
   *
   * @throws NoAnswerException if a trial breaks off
   */
  static BestIteration ofTrials(
      FilterStudy study, double alpha, Function<Checkpoints, SimulationResult> trials) {
    int limit = limit(study);
    for (int horizon = Math.min(limit, FIRST_HORIZON); ; horizon = Math.min(limit, 4 * horizon)) {
      List<Double> times = spread(1, horizon, (int) (12 * Math.log(horizon)) + 1);
      SimulationResult result = trials.apply(study.at(alpha, times).stages());
      if (!result.failures().isEmpty()) {
        throw new NoAnswerException("No best stop was found. " + result.traceNote());
      }
      double[] errors =
          Vectors.of(
              times.size(),
              k ->
                  result
                      .step(k)
                      .find(Observable.TEST_ERROR)
                      .map(Estimate::mean)
                      .orElse(Double.POSITIVE_INFINITY));
      double quarter = horizon / 4.0;
      double early =
          IntStream.range(0, errors.length)
              .filter(k -> times.get(k) <= quarter)
              .mapToDouble(k -> errors[k])
              .min()
              .orElse(errors[0]);
      if (horizon == limit
          || Arrays.stream(errors).allMatch(error -> error >= early * (1 - WORTHWHILE))) {
        return least(times, errors);
      }
    }
  }

  /** The row at the stop that a search finds, or one that says why it found none. */
  static Row row(
      FilterStudy study,
      double alpha,
      Supplier<BestIteration> search,
      Function<FilterStudy, List<Row>> rows) {
    try {
      BestIteration found = search.get();
      Row row = rows.apply(study.at(alpha, List.of((double) found.iteration()))).get(0);
      return RowBuilder.from(row).build(row.converged(), row.note() + " " + found.note());
    } catch (NoAnswerException e) {
      return new RowBuilder().number("alpha", alpha).build(false, String.valueOf(e.getMessage()));
    }
  }

  private static int limit(FilterStudy study) {
    return Math.min(
        MOST, FilterTimes.iterations((IterativeFilter) study.filter(), LONGEST_TIME).orElse(MOST));
  }

  /** Whole numbers in even ratios, both ends included. */
  private static List<Double> spread(double low, double high, int gaps) {
    return IntStream.rangeClosed(0, gaps)
        .mapToObj(k -> Math.rint(low * Math.pow(high / low, (double) k / gaps)))
        .distinct()
        .toList();
  }

  /** The first of the least errors. */
  private static BestIteration least(List<Double> times, double[] errors) {
    double bound = Arrays.stream(errors).min().orElseThrow() * (1 + ROUNDING);
    int best = Vectors.where(errors.length, k -> errors[k] <= bound)[0];
    int last = errors.length - 1;
    return new BestIteration(
        times.get(best).intValue(),
        errors[last] > bound
            ? ""
            : "Stopping early gains nothing within "
                + times.get(last).intValue()
                + " iterations, where the search ended: the test error "
                + (best == last ? "is still falling." : "has levelled off."));
  }
}
