package org.onsager.app.report;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.core.Numbers;

/** The values that are worth a label along an input, the most wanted first. */
final class Ticks {
  private static final int MOST = 6;
  private static final int FEWEST = 3;

  private Ticks() {}

  /** Round numbers, which on a stretched axis include its round knots. */
  static Map<Double, String> round(Stretch stretch, double[] knots) {
    double least = (stretch.high() - stretch.low()) / MOST;
    double power = Math.pow(10, Math.floor(Math.log10(least)));
    if (stretch.isEven()) {
      double step =
          power * DoubleStream.of(1, 2, 5).filter(m -> m * power >= least).findFirst().orElse(10);
      double first = Math.ceil(stretch.low() / step - 1e-9);
      return numbers(IntStream.rangeClosed(0, MOST).mapToDouble(k -> (first + k) * step));
    }
    DoubleStream powers =
        DoubleStream.of(1, -1, 5, -5, 2, -2)
            .flatMap(
                m -> IntStream.rangeClosed(-1, 12).mapToDouble(k -> m * power / Math.pow(10, k)));
    DoubleStream own =
        Arrays.stream(knots)
            .boxed()
            .sorted(
                Comparator.comparingInt(
                    x -> BigDecimal.valueOf(x).stripTrailingZeros().precision()))
            .mapToDouble(x -> x);
    return numbers(Stream.of(DoubleStream.of(0), powers, own).flatMapToDouble(each -> each));
  }

  /** These numbers, with k for thousands and M for millions where that is shorter. */
  static Map<Double, String> numbers(DoubleStream values) {
    Map<Double, String> labels = new LinkedHashMap<>();
    values
        .map(x -> Double.parseDouble(Numbers.rounded(x, 12)))
        .forEachOrdered(
            x ->
                labels.put(
                    x,
                    (Math.abs(x) >= 1e6 && Math.abs(x) < 1e12 && x % 1e5 == 0
                            ? Numbers.exact(x / 1e6) + "M"
                            : Math.abs(x) >= 1e4 && Math.abs(x) < 1e6 && x % 1e3 == 0
                                ? Numbers.exact(x / 1e3) + "k"
                                : Numbers.exact(x))
                        .replaceFirst("^-", "−")));
    return labels;
  }

  /** The starts of years, months or days, whichever first gives a few; else the range's ends. */
  static Map<Double, String> dates(Stretch stretch, CellNames names) {
    LocalDate first = LocalDate.ofEpochDay((long) Math.ceil(stretch.low()));
    Map<Double, String> labels = new LinkedHashMap<>();
    for (String pattern : List.of("uuuu", "uuuu-MM", "uuuu-MM-dd")) {
      labels.clear();
      DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.ROOT);
      boolean years = !pattern.contains("M");
      boolean days = pattern.contains("d");
      Stream.iterate(
              years ? first.withDayOfYear(1) : days ? first : first.withDayOfMonth(1),
              day -> (double) day.toEpochDay() <= stretch.high(),
              day -> years ? day.plusYears(1) : days ? day.plusDays(1) : day.plusMonths(1))
          .filter(day -> !day.isBefore(first))
          .forEach(day -> labels.put((double) day.toEpochDay(), format.format(day)));
      if (labels.size() >= FEWEST) {
        return labels;
      }
    }
    labels.clear();
    for (double place : new double[] {0.2, 0.8}) {
      double minute = Math.rint(1440 * stretch.value(place)) / 1440;
      labels.put(minute, names.text(minute).replaceFirst(".*-(..-..)T", "$1 "));
    }
    return labels;
  }
}
