package org.onsager.app.io;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.onsager.app.data.DataFile;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Loss;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.Spec;

/** The readings and checks of single values that are too long for a row of {@link Options}. */
public final class OptionRules {
  /** A comma that stands outside double quotes. */
  public static final String COMMA = ",(?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)";

  private static final double MAX_ROWS = 1e15;

  private OptionRules() {}

  /** A scalar loss, or else the joint one of that name. */
  public static Plugin loss(Spec spec, OptionType.Lookup lookup) {
    Catalogue catalogue = lookup.context().catalogue();
    if (!catalogue.has(Loss.KIND, spec.name()) && catalogue.has(JointLoss.KIND, spec.name())) {
      return lookup.context().create(JointLoss.KIND, spec);
    }
    List<Loss> losses = lookup.plugins(Loss.KIND, spec);
    if (losses.size() > 1) {
      throw InvalidInputException.of(
          "The loss '%s' has a grid, but the loss defines the risk, so its parameters are not"
              + " tuned. Fit each value, and compare them under one %s.",
          spec, Options.METRIC);
    }
    return losses.get(0);
  }

  /** Empty for the step 1/sup‖Φ‖². */
  static OptionalDouble step(String text) {
    OptionalDouble step = Numbers.parse(text);
    if (step.isEmpty() && !text.equals("sup")) {
      throw InvalidInputException.of("it is a positive number or sup, not '%s'.", text);
    }
    return step;
  }

  /** A file that is read in the default way. */
  public static DataFile file(String name) {
    try {
      return DataFile.of(Path.of(name));
    } catch (InvalidPathException e) {
      throw new InvalidInputException("'" + name + "' is not the name of a file.", e);
    }
  }

  static void checkFactors(ColumnValues factors) {
    Message place = Message.of("In ", Options.PENALTY_FACTOR, ": ");
    if (factors.all().isPresent()) {
      throw new InvalidInputException(
          Message.format("%seach number needs a column, as in age=0.5.", place)
              .mend("For all columns, change %s.", Options.LAMBDA));
    }
    for (Map.Entry<String, Double> factor : factors.named().entrySet()) {
      if (!Range.NON_NEGATIVE.contains(factor.getValue())) {
        throw InvalidInputException.of(
            "%sthat of '%s' must be %s.", place, factor.getKey(), Range.NON_NEGATIVE);
      }
    }
  }

  static void checkRows(List<Double> counts) {
    for (double rows : counts) {
      if (!(rows >= 2 && rows <= MAX_ROWS)) {
        throw InvalidInputException.of(
            "%s takes numbers of rows from 2 to 1e15, not %s.",
            Options.FORECAST_ROWS, Numbers.exact(rows));
      }
    }
  }

  static void checkOuterFolds(int count) {
    if (count < 2) {
      throw InvalidInputException.of(
          "%s needs 2 outer folds or more, not %s.", Options.NESTED, count);
    }
  }

  static void checkPairs(int count) {
    if (count < 0) {
      throw InvalidInputException.of("%s takes 0 or more, not %s.", Options.PAIRS, count);
    }
  }

  /** The column of an item such as {@code age=up}, with +1 for up and −1 for down. */
  public static Map.Entry<String, Integer> direction(String item) {
    int split = item.lastIndexOf('=');
    String word = item.substring(split + 1).strip().toLowerCase(Locale.ROOT);
    if (split < 1 || !List.of("up", "down").contains(word)) {
      throw InvalidInputException.of(
          "In %s: write each input as in age=up or age=down, and not '%s'.",
          Options.MONOTONE, item);
    }
    return Map.entry(Options.unquoted(item.substring(0, split)), word.equals("up") ? 1 : -1);
  }

  /**
   * The column of an item such as {@code size=small,medium,large}, with its levels. A name or a
   * level that holds a comma stands in double quotes.
   */
  public static Map.Entry<String, List<String>> order(String item) {
    Matcher parts = Pattern.compile("(?s)(\\s*\"[^\"]*\"\\s*|[^=]+)=(.+)").matcher(item);
    List<String> levels =
        parts.matches()
            ? Stream.of(parts.group(2).split(COMMA, -1)).map(Options::unquoted).toList()
            : List.of();
    if (levels.isEmpty() || levels.contains("") || Set.copyOf(levels).size() < levels.size()) {
      throw InvalidInputException.of(
          "In %s: name a column and each level once, as in size=small,medium,large, and not '%s'.",
          Options.ORDER, item);
    }
    return Map.entry(Options.unquoted(parts.group(1)), levels);
  }
}
