package org.onsager.algorithms.filtered;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.HeldOut;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.algorithms.spectral.FilterPath;
import org.onsager.algorithms.spectral.FilterTraining;
import org.onsager.algorithms.spectral.Objective;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.Numbers;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.filter.Training;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;

/** The fit to all rows, once it is known where to stop, with the curve along the way. */
record FilterRun(
    FilterTraining training,
    Samples rows,
    FeatureSpace space,
    Scorer scorer,
    FilterOptions options) {
  /** Stages are scored on the watched rows in batches of about this many numbers. */
  private static final int BATCH = 1 << 23;

  static StoppingRule.Stop given(int stage) {
    return new StoppingRule.Stop(stage, true, Optional.empty(), "");
  }

  FilterFit at(double lambda) {
    FilterPath path = training.whole();
    if (training.filter() instanceof DirectFilter direct) {
      double[] coefficients = path.at(direct, lambda);
      FilterFit.Stage stage =
          new FilterFit.Stage(
              1,
              lambda,
              training.trainingError(coefficients),
              Optional.empty(),
              watch(List.of(coefficients)).get(0));
      return result(coefficients, stage, given(1), List.of(stage));
    }
    return upTo(
        given(
            IntStream.rangeClosed(1, training.lastStage())
                .filter(stage -> path.lambda(stage) <= lambda)
                .findFirst()
                .orElseThrow(
                    () ->
                        InvalidInputException.of(
                            "Lambda %s would take more than %s iterations. Give a larger one, or"
                                + " raise the iteration limit.",
                            Numbers.exact(lambda), training.lastStage()))));
  }

  FilterFit upTo(StoppingRule.Stop stop) {
    Memory.require(
        300.0 * stop.stage(), "A curve of " + stop.stage() + " iterations", "Use fewer.");
    FilterPath path = training.whole();
    Supplier<double[]> stages = path.stages();
    List<Training.Errors> errors = new ArrayList<>(training.seen());
    List<List<Risk>> watched = new ArrayList<>();
    List<double[]> batch = new ArrayList<>();
    int batchSize =
        Math.max(
            1,
            BATCH
                / (1
                    + path.objective().size()
                    + options.watched.stream().mapToInt(Samples::rows).sum()));
    // The watched errors go as far as the rule looked, so that they show what overfitting costs.
    int last = options.watched.isEmpty() ? stop.stage() : Math.max(stop.stage(), errors.size() - 1);
    double[] chosen = new double[0];
    for (int stage = 0; stage <= last; stage++) {
      options.progress.accept(stage);
      double[] coefficients = stages.get();
      chosen = stage == stop.stage() ? coefficients : chosen;
      if (stage == errors.size()) {
        errors.add(new Training.Errors(training.trainingError(coefficients), Optional.empty()));
      }
      batch.add(coefficients);
      if (batch.size() == batchSize || stage == last) {
        watched.addAll(watch(batch));
        batch.clear();
      }
    }
    List<FilterFit.Stage> curve =
        IntStream.range(0, errors.size())
            .mapToObj(
                stage ->
                    new FilterFit.Stage(
                        stage,
                        path.lambda(stage),
                        errors.get(stage).training(),
                        errors.get(stage).heldOut(),
                        stage < watched.size() ? watched.get(stage) : List.of()))
            .toList();
    return result(chosen, curve.get(stop.stage()), stop, curve);
  }

  /** Per stage, the error on each watched set. */
  private List<List<Risk>> watch(List<double[]> stages) {
    Objective objective = training.whole().objective();
    List<List<Risk>> bySet =
        options.watched.stream()
            .map(other -> space.errors(other, stages, objective, scorer))
            .toList();
    return IntStream.range(0, stages.size())
        .mapToObj(stage -> bySet.stream().map(risks -> risks.get(stage)).toList())
        .toList();
  }

  private FilterFit result(
      double[] coefficients,
      FilterFit.Stage last,
      StoppingRule.Stop stop,
      List<FilterFit.Stage> curve) {
    Objective objective = training.whole().objective();
    return new FilterFit(
        space.model(coefficients, objective.intercept()),
        last,
        training.whole().step(),
        objective.value(coefficients),
        stop,
        curve,
        space.constantColumns(),
        training.best().filter(best -> best.stage() == stop.stage()).map(this::heldOut));
  }

  private HeldOut heldOut(FilterTraining.Best best) {
    int[] sample = HeldOut.sample(best.rows());
    return new HeldOut(
        HeldOut.labels(rows, sample), new double[][] {Vectors.select(best.links().get(), sample)});
  }
}
