package org.onsager.app.chart;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.onsager.core.Numbers;

/**
 * The interval that an axis shows, and its ticks.
 *
 * @param low like high, a decimal logarithm on a logarithmic axis
 */
record Scale(boolean logarithmic, double low, double high) {
  private static final double MARGIN = 0.04;
  private static final int MAX_STEPS = 7;
  private static final String RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

  /** Far outside any panel, yet small enough for every renderer. */
  private static final double FAR = 100;

  record Tick(double value, String label) {}

  static Scale of(Axis axis, DoubleStream values) {
    boolean log = axis.logarithmic();
    DoubleUnaryOperator transform = value -> log ? Math.log10(value) : value;
    if (axis.limits().isPresent()) {
      Axis.Limits limits = axis.limits().get();
      return new Scale(
          log, transform.applyAsDouble(limits.low()), transform.applyAsDouble(limits.high()));
    }
    // The bound keeps the width of the interval finite.
    DoubleSummaryStatistics seen =
        values
            .filter(axis::shows)
            .map(transform)
            .map(value -> Math.max(-1e300, Math.min(1e300, value)))
            .summaryStatistics();
    if (seen.getCount() == 0) {
      return new Scale(log, 0, 1);
    }
    double size = Math.max(Math.abs(seen.getMin()), Math.abs(seen.getMax()));
    double span = seen.getMax() - seen.getMin();
    boolean flat = span <= 1e-9 * (log ? 1 : size) + 1e-300;
    double margin = !flat ? MARGIN * span : log || size < 1e-290 ? 0.5 : 0.1 * size;
    return new Scale(log, seen.getMin() - margin, seen.getMax() + margin);
  }

  /** 0 at the low end and 1 at the high end. */
  double share(double value) {
    double place = logarithmic ? Math.log10(Math.max(value, 0)) : value;
    return Math.max(-FAR, Math.min(FAR, (place - low) / (high - low)));
  }

  /** The inverse of {@link #share}. */
  double value(double share) {
    double place = low + share * (high - low);
    return logarithmic ? Math.pow(10, place) : place;
  }

  List<Tick> ticks() {
    if (!logarithmic) {
      return evenTicks(low, high);
    }
    if (high - low < 1) {
      return evenTicks(Math.pow(10, low), Math.min(Double.MAX_VALUE, Math.pow(10, high)));
    }
    int stride = (int) Math.ceil((high - low) / MAX_STEPS);
    List<Integer> multiples = high - low < 2.5 ? List.of(1, 2, 5) : List.of(1);
    boolean plain = low > -4 && high < 5;
    List<Tick> ticks = new ArrayList<>();
    for (int power = (int) Math.floor(low / stride) * stride; power <= high; power += stride) {
      for (int multiple : multiples) {
        double value = multiple * Math.pow(10, power);
        if (share(value) >= -1e-9 && share(value) <= 1 + 1e-9) {
          String raised = (multiple == 1 ? "" : multiple + "·") + "10" + raised(power);
          ticks.add(new Tick(value, plain ? Numbers.rounded(value, 3) : raised));
        }
      }
    }
    return ticks;
  }

  /** The multiples of 1, 2 or 5 times a power of ten. */
  private static List<Tick> evenTicks(double from, double to) {
    double least = (to - from) / MAX_STEPS;
    double power = Math.pow(10, Math.floor(Math.log10(least)));
    double step =
        power * DoubleStream.of(1, 2, 5).filter(m -> m * power >= least).findFirst().orElse(10);
    double first = Math.ceil(from / step - 1e-9);
    return IntStream.rangeClosed(0, MAX_STEPS)
        .mapToDouble(k -> (first + k) * step)
        .filter(value -> value <= to + 1e-9 * step)
        .mapToObj(value -> new Tick(value, Numbers.rounded(value, 12).replaceFirst("^-", "−")))
        .toList();
  }

  private static String raised(int power) {
    StringBuilder text = new StringBuilder();
    String.valueOf(power)
        .chars()
        .forEach(c -> text.append(c == '-' ? '⁻' : RAISED_DIGITS.charAt(c - '0')));
    return text.toString();
  }
}
