package org.onsager.algorithms.expansion;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.onsager.core.expansion.Basis;
import org.onsager.core.expansion.Expansion;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.row.CalendarField;

/**
 * A field of the calendar or the clock, in UTC. Those that repeat are categories. The year is a
 * number, so that a model can predict the next, and so is the day of the year, to carry a spline.
 */
public final class DatePart implements Expansion {
  private static final Range DAYS = Range.closed(-CalendarField.MAX_DAYS, CalendarField.MAX_DAYS);

  /** The year of a date, as a number. */
  public static final DatePart YEAR = new DatePart(CalendarField.YEAR);

  /** The quarter of a date, as a category. */
  public static final DatePart QUARTER = new DatePart(CalendarField.QUARTER);

  /** The month of a date, as a category. */
  public static final DatePart MONTH = new DatePart(CalendarField.MONTH);

  /** The ISO week of a date, as a category. */
  public static final DatePart WEEK = new DatePart(CalendarField.WEEK);

  /** The day of the year, as a number from 1. */
  public static final DatePart YEARDAY = new DatePart(CalendarField.YEARDAY);

  /** The day of the month, as a category. */
  public static final DatePart DAY = new DatePart(CalendarField.DAY);

  /** The day of the week, as a category. */
  public static final DatePart WEEKDAY = new DatePart(CalendarField.WEEKDAY);

  /** The hour of a timestamp, as a category. */
  public static final DatePart HOUR = new DatePart(CalendarField.HOUR);

  private final String name;
  private final Basis basis;

  private DatePart(CalendarField field) {
    this.name = field.name().toLowerCase(Locale.ROOT);
    this.basis =
        field.levels().isEmpty()
            ? Basis.Columns.of(field::of)
            : new Basis.Category(field.levels(), field::of);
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
