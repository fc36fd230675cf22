package org.onsager.algorithms.expansion;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.onsager.core.expansion.Basis;
import org.onsager.core.expansion.Expansion;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.Spec;

/**
 * A field of the calendar or the clock, in UTC. Those that repeat are categories. The year is a
 * number, so that a model can predict the next, and so is the day of the year, to carry a spline.
 */
public final class DatePart implements Expansion {
  private static final double MILLISECONDS_PER_DAY = 86_400_000;

  /** Some 27,000 years either way. */
  private static final Range DAYS = Range.closed(-1e7, 1e7);

  /** The year of a date, as a number. */
  public static final DatePart YEAR = new DatePart("year", number(LocalDateTime::getYear));

  /** The quarter of a date, as a category. */
  public static final DatePart QUARTER =
      new DatePart(
          "quarter", category(numbered("Q", 1, 4), time -> (time.getMonthValue() - 1) / 3));

  /** The month of a date, as a category. */
  public static final DatePart MONTH =
      new DatePart(
          "month",
          category(
              List.of(
                  "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov",
                  "Dec"),
              time -> time.getMonthValue() - 1));

  /** The ISO week of a date, as a category. */
  public static final DatePart WEEK =
      new DatePart(
          "week",
          category(numbered("", 1, 53), time -> time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR) - 1));

  /** The day of the year, as a number from 1. */
  public static final DatePart YEARDAY =
      new DatePart("yearday", number(LocalDateTime::getDayOfYear));

  /** The day of the month, as a category. */
  public static final DatePart DAY =
      new DatePart("day", category(numbered("", 1, 31), time -> time.getDayOfMonth() - 1));

  /** The day of the week, as a category. */
  public static final DatePart WEEKDAY =
      new DatePart(
          "weekday",
          category(
              List.of("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"),
              time -> time.getDayOfWeek().getValue() - 1));

  /** The hour of a timestamp, as a category. */
  public static final DatePart HOUR =
      new DatePart("hour", category(numbered("", 0, 23), LocalDateTime::getHour));

  private final String name;
  private final Basis basis;

  private DatePart(String name, Basis basis) {
    this.name = name;
    this.basis = basis;
  }

  private static Basis number(ToIntFunction<LocalDateTime> field) {
    return Basis.Columns.of(days -> field.applyAsInt(time(days)));
  }

  private static Basis category(List<String> levels, ToIntFunction<LocalDateTime> position) {
    return new Basis.Category(levels, days -> position.applyAsInt(time(days)));
  }

  private static List<String> numbered(String prefix, int first, int last) {
    return IntStream.rangeClosed(first, last).mapToObj(k -> prefix + k).toList();
  }

  /** A whole hour is no exact fraction of a day, so the time is rounded to a millisecond. */
  private static LocalDateTime time(double days) {
    long seconds = Math.floorDiv(Math.round(days * MILLISECONDS_PER_DAY), 1000);
    return LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
  }

  @Override
  public Basis basis(Map<String, List<Double>> learned) {
    return basis;
  }

  @Override
  public Range domain() {
    return DAYS;
  }

  @Override
  public boolean needsDates() {
    return true;
  }

  @Override
  public Spec spec() {
    return Spec.of(name);
  }

  /** Registers one part. */
  public abstract static class Factory extends Provider<Expansion> {
    private final DatePart part;

    private Factory(DatePart part, String description) {
      super(Expansion.KIND, part.name, description);
      this.part = part;
    }

    @Override
    public final Expansion create(Parameters parameters, Context context) {
      return part;
    }
  }

  /** Registers {@code year}. */
  public static final class YearFactory extends Factory {
    /** Called by the service loader. */
    public YearFactory() {
      super(YEAR, "The year of a date, as a number");
    }
  }

  /** Registers {@code quarter}. */
  public static final class QuarterFactory extends Factory {
    /** Called by the service loader. */
    public QuarterFactory() {
      super(QUARTER, "The quarter of a date, as a category");
    }
  }

  /** Registers {@code month}. */
  public static final class MonthFactory extends Factory {
    /** Called by the service loader. */
    public MonthFactory() {
      super(MONTH, "The month of a date, as a category");
    }
  }

  /** Registers {@code week}. */
  public static final class WeekFactory extends Factory {
    /** Called by the service loader. */
    public WeekFactory() {
      super(WEEK, "The ISO week of a date, as a category");
    }
  }

  /** Registers {@code yearday}. */
  public static final class YeardayFactory extends Factory {
    /** Called by the service loader. */
    public YeardayFactory() {
      super(YEARDAY, "The day of the year, as a number from 1");
    }
  }

  /** Registers {@code day}. */
  public static final class DayFactory extends Factory {
    /** Called by the service loader. */
    public DayFactory() {
      super(DAY, "The day of the month, as a category");
    }
  }

  /** Registers {@code weekday}. */
  public static final class WeekdayFactory extends Factory {
    /** Called by the service loader. */
    public WeekdayFactory() {
      super(WEEKDAY, "The day of the week, as a category");
    }
  }

  /** Registers {@code hour}. */
  public static final class HourFactory extends Factory {
    /** Called by the service loader. */
    public HourFactory() {
      super(HOUR, "The hour of a timestamp, as a category");
    }
  }
}
