package org.onsager.app.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Numbers;

/**
 * What was asked of a fit beyond its coefficients.
 *
 * @param forecastRows none for the default
 * @param nested the number of outer folds
 * @param intervals the columns that get them; an empty list stands for all
 * @param stability the number of half-samples
 * @param threshold a probability, or {@code cost:fn=…,fp=…}
 */
public record Questions(
    List<Double> forecastRows,
    OptionalInt nested,
    Optional<List<String>> intervals,
    OptionalDouble level,
    OptionalInt stability,
    Optional<String> threshold) {
  private static final double MAX_ROWS = 1e15;

  /** Refuses what no fit could answer. */
  public Questions {
    if (level.isPresent() && intervals.isEmpty()) {
      throw new InvalidInputException(
          Message.of(
              Options.LEVEL,
              " is that of ",
              Options.INTERVALS,
              ". Add it, or leave the level out."));
    }
    if (nested.orElse(2) < 2) {
      throw new InvalidInputException(
          Message.of(Options.NESTED, " needs 2 outer folds or more, not ", nested.getAsInt(), "."));
    }
    for (double rows : forecastRows) {
      if (!(rows >= 2 && rows <= MAX_ROWS)) {
        throw new InvalidInputException(
            Message.of(
                Options.FORECAST_ROWS,
                " takes numbers of rows from 2 to 1e15, not ",
                Numbers.exact(rows),
                "."));
      }
    }
  }

  /** The settings that were given, and that only a penalised fit to rows in memory can answer. */
  public List<Message.Setting> forPenalties() {
    List<Message.Setting> given = new ArrayList<>();
    forecastRows.stream().findAny().ifPresent(rows -> given.add(Options.FORECAST_ROWS));
    intervals.ifPresent(columns -> given.add(Options.INTERVALS));
    stability.ifPresent(count -> given.add(Options.STABILITY));
    return given;
  }
}
