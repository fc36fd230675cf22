package org.onsager.app.model;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import org.onsager.core.Numbers;

/** Writes numbers and bands of them, where a date is a number of days since 1970. */
public final class BandNames {
  private static final double MILLISECONDS_PER_DAY = 86_400_000;

  private BandNames() {}

  /** A number, or a date with any time of day. */
  public static String text(double value, boolean dates) {
    if (!dates) {
      return Numbers.exact(value);
    }
    LocalDateTime time =
        LocalDateTime.ofInstant(
            Instant.ofEpochMilli(Math.round(value * MILLISECONDS_PER_DAY)), ZoneOffset.UTC);
    return (time.toLocalTime().equals(LocalTime.MIDNIGHT) ? time.toLocalDate() : time).toString();
  }

  /** One of the bands that these edges part, such as {@code [30, 45)}. */
  public static String band(double[] edges, int band, boolean dates) {
    return (band == 0 ? "(-inf" : "[" + text(edges[band - 1], dates))
        + ", "
        + (band == edges.length ? "inf" : text(edges[band], dates))
        + ")";
  }
}
