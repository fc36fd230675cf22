package org.onsager.app.curve;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.onsager.algorithms.filtered.FilterEstimator;
import org.onsager.algorithms.filtered.FilterFit;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.chart.Mark;
import org.onsager.app.curve.Curve.Input;
import org.onsager.app.curve.Curve.Outline;
import org.onsager.app.simulation.Checkpoints;
import org.onsager.app.simulation.Estimate;
import org.onsager.app.sweep.Row;
import org.onsager.core.NoAnswerException;
import org.onsager.core.validation.Risk;

/** A filter's error on a user's data, stage by stage: on the training rows, and on others. */
public final class DataCurve {
  /**
   * The rows to fit, and those to judge by.
   *
   * @param identity hashes of their content, and whatever else they depend on
   */
  public record Split(Samples training, Samples test, String identity, List<String> notices) {}

  private final FilterEstimator estimator;
  private final Split split;
  private final Checkpoints stages;

  private DataCurve(FilterEstimator estimator, Split split, Checkpoints stages) {
    this.estimator = estimator;
    this.split = split;
    this.stages = stages;
  }

  /** The estimator watches the split's test rows, and the settings describe it in full. */
  public static Curve of(
      FilterEstimator estimator, Split split, Checkpoints stages, Map<String, String> settings) {
    List<String> drawable = List.of(stages.key(), "testError", "testErrorSe", "trainError", "gap");
    Outline outline =
        new Outline(
            "fits to the data",
            Mark.LINE,
            settings,
            Stream.concat(drawable.stream(), Stream.of("best", "converged", "note")).toList(),
            drawable,
            List.of(Input.of(stages)),
            "testError",
            split.notices());
    String name =
        outline.method() + " " + settings + " " + split.identity() + " " + Study.name(stages);
    return Curve.inTurn(
        outline, List.of(name), index -> new DataCurve(estimator, split, stages).rows());
  }

  private List<Row> rows() {
    List<FilterFit.Stage> reached;
    try {
      reached = fit();
    } catch (NoAnswerException e) {
      return stages.values().stream()
          .map(
              value ->
                  new RowBuilder()
                      .number(stages.key(), value)
                      .build(false, String.valueOf(e.getMessage())))
          .toList();
    }
    FilterFit.Stage best =
        Collections.min(
            reached, Comparator.comparingDouble(stage -> stage.watched().get(0).badness()));
    List<Row> rows = new ArrayList<>();
    for (FilterFit.Stage stage : reached) {
      Risk test = stage.watched().get(0);
      rows.add(
          new RowBuilder()
              .number(stages.key(), stages.values().get(rows.size()))
              .estimate("testError", new Estimate(test.value(), test.standardError()))
              .number("trainError", stage.training().value())
              .number("gap", test.value() - stage.training().value())
              .flag("best", stage.equals(best))
              .build(true, ""));
    }
    return rows;
  }

  private List<FilterFit.Stage> fit() {
    if (!stages.iterative()) {
      return stages.values().stream()
          .map(lambda -> estimator.fitLambda(split.training(), lambda).last())
          .toList();
    }
    List<FilterFit.Stage> curve =
        estimator.fitIterations(split.training(), stages.mostIterations()).curve();
    return stages.values().stream().map(count -> curve.get(count.intValue())).toList();
  }
}
