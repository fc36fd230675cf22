package org.onsager.app.onnx;

import java.time.Month;
import java.util.stream.Stream;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.row.CalendarField;

/** The built-in parts of a date, by the Gregorian calendar's arithmetic. */
final class DateFields {
  private static final double MILLISECONDS_PER_DAY = 86_400_000;

  private DateFields() {}

  /** The number, or the position of the level. */
  static Tensor of(CalendarField field, Tensor days) {
    Tensor milliseconds = days.times(MILLISECONDS_PER_DAY).plus(0.5).floor();
    Tensor day = quotient(milliseconds, MILLISECONDS_PER_DAY);
    return switch (field) {
      case YEAR -> year(day);
      case QUARTER -> quotient(month(day), 3);
      case MONTH -> month(day);
      // An ISO week belongs to the year of its Thursday.
      case WEEK -> quotient(sinceNewYear(day.minus(weekday(day)).plus(3)), 7);
      case YEARDAY -> sinceNewYear(day).plus(1);
      case DAY -> sinceNewYear(day).minus(monthStarts(day).at(month(day).toIndex()));
      case WEEKDAY -> weekday(day);
      case HOUR -> quotient(milliseconds, MILLISECONDS_PER_DAY / 24).minus(day.times(24));
    };
  }

  /** The half keeps a runtime that multiplies by the reciprocal away from whole numbers. */
  private static Tensor quotient(Tensor whole, double divisor) {
    return whole.plus(0.5).over(divisor).floor();
  }

  private static Tensor weekday(Tensor day) {
    return day.plus(3).minus(quotient(day.plus(3), 7).times(7));
  }

  /** The day on which a year starts. 1970 had 477 leap years before it. */
  private static Tensor newYear(Tensor year) {
    Tensor past = year.minus(1);
    Tensor leaps = quotient(past, 4).minus(quotient(past, 100)).plus(quotient(past, 400));
    return year.minus(1970).times(365).plus(leaps).minus(477);
  }

  private static Tensor year(Tensor day) {
    Tensor nearest = day.over(365.2425).plus(1970.5).floor();
    return nearest.minus(day.below(newYear(nearest)).toNumber());
  }

  private static Tensor sinceNewYear(Tensor day) {
    return day.minus(newYear(year(day)));
  }

  /** The days of its year before each month. */
  private static Tensor monthStarts(Tensor day) {
    Tensor year = year(day);
    return newYear(year.plus(1))
        .minus(newYear(year))
        .minus(365)
        .pick(
            Stream.of(false, true)
                .map(leap -> Vectors.of(12, k -> Month.of(k + 1).firstDayOfYear(leap) - 1))
                .toArray(double[][]::new));
  }

  private static Tensor month(Tensor day) {
    return sinceNewYear(day).below(monthStarts(day)).not().toNumber().sum().minus(1);
  }
}
