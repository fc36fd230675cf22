package org.onsager.scorer.row;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.IsoFields;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CalendarFieldTest {
  @Test
  void agreesWithJavaTimeOnEveryDayOfACycleAndFarBeyond() {
    SplittableRandom random = new SplittableRandom(1);
    LongStream.concat(
            LongStream.range(-73_100, 73_100), random.longs(20_000, -9_999_999, 9_999_999))
        .forEach(
            day -> {
              LocalDateTime time = LocalDate.ofEpochDay(day).atTime(random.nextInt(24), 0);
              double days = day + time.getHour() / 24.0;
              int[] expected = {
                time.getYear(),
                time.get(IsoFields.QUARTER_OF_YEAR) - 1,
                time.getMonthValue() - 1,
                time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR) - 1,
                time.getDayOfYear(),
                time.getDayOfMonth() - 1,
                time.getDayOfWeek().getValue() - 1,
                time.getHour()
              };
              assertThat(
                      Stream.of(CalendarField.values()).mapToInt(field -> field.of(days)).toArray())
                  .isEqualTo(expected);
            });
  }
}
