package org.onsager.app.cli;

import java.util.Arrays;
import java.util.function.DoubleConsumer;
import java.util.function.ObjDoubleConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.onsager.app.Fitting;
import org.onsager.app.sweep.Grid;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import picocli.CommandLine.Option;

/** The flags of {@code fit} that bound the coefficients, or shape the penalty column by column. */
final class PenaltyFlags {
  @Option(
      names = "--unpenalized",
      paramLabel = "COLUMN",
      split = ",",
      description = "Columns that the penalty leaves alone.")
  String[] unpenalized = {};

  @Option(
      names = "--penalty-factor",
      paramLabel = "COLUMN=C",
      split = ",",
      description = "Multiply a column's penalty by C.")
  String[] factors = {};

  @Option(
      names = "--lower",
      paramLabel = "[COLUMN=]B",
      split = ",",
      description =
          "The least value of every coefficient, or of a column's, on the original scale.")
  String[] lower = {};

  @Option(
      names = "--upper",
      paramLabel = "[COLUMN=]B",
      split = ",",
      description = "The greatest, likewise.")
  String[] upper = {};

  @Option(
      names = "--group",
      paramLabel = "A,B",
      description = "Columns that group-lasso selects together; repeat it for each group.")
  String[] groups = {};

  @Option(
      names = "--relax",
      description =
          "Blend the fit with the unpenalised refit on its support, by a tuned share gamma.")
  boolean relax;

  @Option(
      names = "--gamma",
      paramLabel = "G|GRID",
      description = "Relax with this share of the penalised fit (default: 0..1/5).")
  @Nullable Grid gamma;

  @Option(
      names = "--adaptive",
      description = "Divide each column's penalty by its size in a tuned ridge fit.")
  boolean adaptive;

  /** The lists were split at every comma, and the operator mends names that hold one. */
  void applyTo(Fitting fitting, UnaryOperator<String[]> names) {
    fitting.unpenalized(names.apply(unpenalized)).adaptive(adaptive);
    each("--lower", names.apply(lower), fitting::lower, fitting::lower);
    each("--upper", names.apply(upper), fitting::upper, fitting::upper);
    each(
        "--penalty-factor",
        names.apply(factors),
        value -> {
          throw new InvalidInputException(
              "--penalty-factor takes a column with each number, as in age=0.5. For all columns,"
                  + " change --lambda.");
        },
        fitting::penaltyFactor);
    for (String group : groups) {
      fitting.group(
          Arrays.stream(names.apply(group.split(",(?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)", -1)))
              .map(PenaltyFlags::name)
              .toArray(String[]::new));
    }
    if (relax || gamma != null) {
      fitting.relax(
          gamma == null
              ? new double[0]
              : gamma.values().stream().mapToDouble(value -> value).toArray());
    }
  }

  /** A name with a comma in it stands in double quotes. */
  private static String name(String text) {
    return text.strip().replaceAll("^\"(.*)\"$", "$1");
  }

  /** The name ends at the last equals sign, since that of a level has one of its own. */
  private static void each(
      String flag, String[] items, DoubleConsumer all, ObjDoubleConsumer<String> named) {
    for (String item : items) {
      int split = item.lastIndexOf('=');
      String text = item.substring(split + 1).strip();
      double value =
          text.matches("(?i)[-+]?inf(inity)?")
              ? (text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY)
              : Numbers.parse(text)
                  .orElseThrow(
                      () ->
                          new InvalidInputException(
                              "In "
                                  + flag
                                  + ": '"
                                  + item
                                  + "' is neither a number nor column=number."));
      if (split < 0) {
        all.accept(value);
      } else {
        named.accept(name(item.substring(0, split)), value);
      }
    }
  }
}
