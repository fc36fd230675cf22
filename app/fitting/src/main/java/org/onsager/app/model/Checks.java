package org.onsager.app.model;

import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.plugin.Range;

/**
 * What is asked of an evaluation beyond the metrics.
 *
 * @param by the columns by whose levels or bands the outcomes are summed
 * @param drawn further inputs, whose sums only the page shows
 * @param horizon the time at which a survival model's chances are judged
 */
public record Checks(List<String> by, List<String> drawn, OptionalDouble horizon) {
  public static final Checks NONE = new Checks(List.of(), List.of(), OptionalDouble.empty());

  /** Refuses a model that has no outcomes to sum. */
  public Checks withBy(List<String> columns, FittedModel model) {
    RowOutcomes.obstacle(model)
        .filter(unused -> !columns.isEmpty())
        .ifPresent(
            obstacle -> {
              throw InvalidInputException.of(
                  "%s sets one outcome against its expected value, and this model %s. Leave it"
                      + " out.",
                  Options.BY, obstacle);
            });
    return new Checks(columns.stream().distinct().toList(), drawn, horizon);
  }

  /** Refuses a model that is not one of survival. */
  public Checks withHorizon(double time, FittedModel model) {
    if (model.baseline().isEmpty()) {
      throw InvalidInputException.of(
          "%s needs a survival model, and this one has the loss '%s'.",
          Options.HORIZON, model.criterion().spec());
    }
    if (!Range.POSITIVE.contains(time)) {
      throw InvalidInputException.of("%s must be %s.", Options.HORIZON, Range.POSITIVE);
    }
    return new Checks(by, drawn, OptionalDouble.of(time));
  }

  /** With those of these inputs that can be drawn. */
  public Checks withDrawn(List<String> inputs, FittedModel model) {
    return new Checks(
        by,
        inputs.stream()
            .filter(
                input ->
                    RowOutcomes.obstacle(model).isEmpty()
                        && by.stream().noneMatch(input::equalsIgnoreCase))
            .toList(),
        horizon);
  }

  List<String> columns() {
    return Stream.concat(by.stream(), drawn.stream()).toList();
  }
}
