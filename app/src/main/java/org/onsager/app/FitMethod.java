package org.onsager.app;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.read.Table;
import org.onsager.app.read.Target;
import org.onsager.app.read.TestData;
import org.onsager.app.read.TrainingData;
import org.onsager.app.result.Inference;
import org.onsager.app.result.PenaltyPath;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;

/** One way from encoded rows to a predictor. {@link FitPipeline} does what all ways share. */
interface FitMethod {

  /** The loss for a user who named none. */
  Loss defaultLoss(Target target, Consumer<String> notices);

  TrainingData encode(Table table, Loss loss);

  /** Whether it can part two classes under this loss. */
  default boolean classifies(Loss loss) {
    return loss.labels() == LabelDomain.BINARY;
  }

  Outcome fit(Task task, Consumer<String> notices);

  /** The prediction that parts two classes, if these rows are to be judged by misclassification. */
  default Optional<Double> classThreshold(Task task, Samples rows) {
    return task.data().schema().classes().map(classes -> 0.0);
  }

  /**
   * What to fit. The test rows may be scored, and must not steer the fit.
   *
   * @param metric the error to minimise and report
   * @param groups the rows' folds, if a column gave them
   * @param deviations the standard deviation of each column
   */
  record Task(
      TrainingData data,
      Optional<TestData> test,
      Loss loss,
      Metric metric,
      Optional<int[]> groups,
      double[] deviations) {}

  /** The parts of a {@link FitResult} that depend on the method. */
  record Outcome(
      Predictor predictor,
      Provenance.Settings settings,
      double objective,
      FitResult.Convergence convergence,
      Optional<FitResult.EstimatedRisk> risk,
      List<CurvePoint> curve,
      Optional<PenaltyPath> path,
      Optional<Inference> inference,
      List<Integer> constantColumns) {}
}
