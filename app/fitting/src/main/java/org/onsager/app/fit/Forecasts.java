package org.onsager.app.fit;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.onsager.algorithms.fit.Design;
import org.onsager.algorithms.fit.LearningCurve;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.app.io.Options;
import org.onsager.app.result.RiskForecast;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;

/** Will more rows help? The forecast at the sizes that were asked for, or why there is none. */
final class Forecasts {
  private static final List<Integer> MULTIPLES = List.of(2, 4, 8);
  private static final int CURVE_STEPS = 12;

  /** With fewer rows the risk's own error is larger than any gain. */
  private static final int MIN_ROWS = 20;

  private Forecasts() {}

  static RiskForecast of(
      FitRequest request, Design design, TunedFit tuned, Optional<Grouping> groups) {
    long today = design.rows();
    if (groups.filter(Grouping::timed).isPresent()) {
      return none(today, tuned.risk(), "later rows are not drawn like earlier ones");
    }
    if (today < MIN_ROWS) {
      return none(today, tuned.risk(), "there are fewer than " + MIN_ROWS + " rows");
    }
    // The fit then sees too little of the signal to tell it from noise. For a true 1.1, forecasts
    // at 100 × 600 ran from 0 to 2.7.
    if (Vectors.support(design.deviations()).length > today) {
      return none(
          today,
          tuned.risk(),
          "with more columns than rows, the fit cannot tell how much of its error is noise");
    }
    Optional<LearningCurve> found = LearningCurve.of(design, tuned);
    if (found.isEmpty()) {
      return none(today, tuned.risk(), "the loss has a kink");
    }
    LearningCurve curve = found.get();
    List<Double> asked = request.get(Options.FORECAST_ROWS);
    long[] sizes =
        LongStream.concat(
                LongStream.of(today),
                asked.isEmpty()
                    ? MULTIPLES.stream().mapToLong(multiple -> multiple * today)
                    : asked.stream().mapToLong(Math::round))
            .distinct()
            .toArray();
    double least = (double) LongStream.of(sizes).min().orElseThrow();
    double range = LongStream.of(sizes).max().orElseThrow() / least;
    LongStream finer =
        IntStream.rangeClosed(0, CURVE_STEPS)
            .mapToLong(k -> Math.round(least * Math.pow(range, k / (double) CURVE_STEPS)));
    return new RiskForecast(
        tuned.risk().metric(),
        points(curve, LongStream.of(sizes)),
        points(curve, LongStream.concat(finer, LongStream.of(sizes)).distinct().sorted()),
        "");
  }

  private static List<RiskForecast.Point> points(LearningCurve curve, LongStream sizes) {
    return sizes.mapToObj(rows -> new RiskForecast.Point(rows, curve.at((double) rows))).toList();
  }

  static RiskForecast none(long rows, Risk risk, String reason) {
    return new RiskForecast(
        risk.metric(),
        List.of(new RiskForecast.Point(rows, OptionalDouble.of(risk.value()))),
        List.of(),
        reason);
  }
}
