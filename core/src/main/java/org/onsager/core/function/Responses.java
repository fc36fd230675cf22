package org.onsager.core.function;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.Vectors;

/**
 * What a {@link JointLoss} is fitted to. The arrays are shared, and nobody changes them.
 *
 * @param columns a value per row in each, laid out as the {@link Kind} says
 * @param weights positive, with a sum of 1
 * @param counts how many equal rows each stands for, which share its weight
 * @param size the number of observations, for a loss whose value depends on it
 */
public record Responses(double[][] columns, double[] weights, double[] counts, double size) {
  /** The column of a survival response that holds the time. */
  public static final int TIME = 0;

  /** The one that holds 1 for an event, and 0 for a row that was censored. */
  public static final int EVENT = 1;

  /** The one that numbers the strata from 0. */
  public static final int STRATUM = 2;

  /**
   * The one that holds the time after which a row is at risk. It is absent if all are from the
   * outset.
   */
  public static final int START = 3;

  /** How the columns are laid out. */
  public enum Kind {
    /** An indicator for each class, and a link for each. */
    CLASSES,
    /** Several targets, and a link for each. */
    QUANTITIES,
    /**
     * A time, an event and a stratum. There is one link, which rises with the hazard, and no
     * intercept.
     */
    SURVIVAL,
    /**
     * An indicator for each class, in their order, and a link for each boundary between two
     * neighbours. The links share their slopes, and each has its own intercept.
     */
    ORDERED;

    /** How many sets of coefficients a model has, with so many columns of responses. */
    public int outputs(int columns) {
      return hasIntercept() ? columns : 1;
    }

    /** False where a baseline hazard or the thresholds between classes take its place. */
    public boolean hasIntercept() {
      return this == CLASSES || this == QUANTITIES;
    }

    /** Whether the columns indicate classes. */
    public boolean isClasses() {
      return this == CLASSES || this == ORDERED;
    }
  }

  /** How many rows are stored. */
  public int rows() {
    return weights.length;
  }

  /** Of survival times, whether they have a column of {@linkplain #START starts}. */
  public boolean hasStarts() {
    return columns.length == START + 1;
  }

  /** Refuses columns that are not laid out as this kind says, and survival without an event. */
  public void require(Kind kind) {
    boolean laidOut =
        switch (kind) {
          case QUANTITIES -> columns.length >= 1;
          case CLASSES, ORDERED ->
              columns.length >= 2
                  && Arrays.stream(columns)
                      .allMatch(column -> isIndicator(column) && Vectors.largest(column) == 1)
                  && IntStream.range(0, rows())
                      .allMatch(
                          i -> Arrays.stream(columns).mapToDouble(column -> column[i]).sum() == 1);
          case SURVIVAL ->
              (columns.length == START
                      || (hasStarts()
                          && IntStream.range(0, rows())
                              .allMatch(i -> columns[START][i] < columns[TIME][i])))
                  && isIndicator(columns[EVENT])
                  && Vectors.largest(columns[EVENT]) == 1
                  && Arrays.stream(columns[STRATUM])
                      .allMatch(stratum -> stratum >= 0 && stratum < 1e8 && stratum % 1 == 0);
        };
    if (!laidOut) {
      throw new InvalidInputException(
          switch (kind) {
            case QUANTITIES -> "This loss needs a response for each target.";
            case CLASSES, ORDERED ->
                "This loss needs two classes or more, each with a row among those that are fitted,"
                    + " and each row in one class.";
            case SURVIVAL ->
                "This loss needs a time, an event of 0 or 1 and a stratum's number for each row,"
                    + " any start before its time, and an event among the rows that are fitted.";
          });
    }
  }

  private static boolean isIndicator(double[] values) {
    return Arrays.stream(values).allMatch(value -> value == 0 || value == 1);
  }
}
