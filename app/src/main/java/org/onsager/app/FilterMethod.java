package org.onsager.app;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.FilterEstimator;
import org.onsager.algorithms.fit.FilterFit;
import org.onsager.algorithms.fit.FilterOptions;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.model.Scoring;
import org.onsager.app.read.Table;
import org.onsager.app.read.Target;
import org.onsager.app.read.TestData;
import org.onsager.app.read.TrainingData;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.kernel.Kernel;

/**
 * Runs a spectral filter to a stage that is given, or that a rule chooses.
 *
 * @param options the centres, step and progress; the shared settings are added here
 * @param kernels those to choose among; none for a linear model
 * @param stop empty if the iterations or λ are given
 */
record FilterMethod(
    FitPipeline shared,
    SpectralFilter filter,
    FilterOptions options,
    List<Kernel> kernels,
    Optional<StoppingRule> stop,
    OptionalInt iterations)
    implements FitMethod {

  @Override
  public Loss defaultLoss(Target target, Consumer<String> notices) {
    if (target.isTwoValued()) {
      notices.accept(
          "The target '"
              + target.name()
              + "' has two values, which are fitted by least squares"
              + (target.isTwoWords() ? " as -1 and +1" : "")
              + ". For probabilities, use --loss logistic with --filter nesterov.");
    }
    target.classLikeNotice().map(notice -> notice.text(Message.Style.FLAGS)).ifPresent(notices);
    return shared.context.create(Loss.KIND, FitPipeline.REGRESSION_LOSS);
  }

  @Override
  public TrainingData encode(Table table, Loss loss) {
    return TrainingData.forFilter(table, loss);
  }

  @Override
  public Outcome fit(Task task, Consumer<String> notices) {
    Optional<Samples> test = task.test().map(TestData::samples);
    Optional<Samples> truth = truth(task, notices);
    FilterFit fit =
        best(task, Stream.concat(test.stream(), truth.stream()).toArray(Samples[]::new));
    boolean iterates = filter instanceof IterativeFilter;
    tell(fit, iterates, notices);
    return new Outcome(
        fit.model(),
        new Provenance.Filtered(
            filter.spec(),
            stop.map(StoppingRule::spec),
            iterates ? OptionalInt.of(fit.last().index()) : OptionalInt.empty(),
            fit.last().lambda(),
            iterates ? OptionalDouble.of(fit.step()) : OptionalDouble.empty(),
            shared.standardize,
            shared.intercept,
            shared.control.seed()),
        fit.objective(),
        new FitResult.Convergence(
            filter.spec(),
            iterates ? fit.last().index() : 0,
            fit.stop().settled(),
            OptionalDouble.empty()),
        stop.flatMap(
            rule ->
                fit.stop()
                    .risk()
                    .map(risk -> new FitResult.EstimatedRisk(rule.spec().name(), risk, ""))),
        fit.curve().stream()
            .map(
                stage ->
                    new CurvePoint(
                        stage.index(),
                        stage.lambda(),
                        stage.training(),
                        stage.heldOut(),
                        test.map(rows -> stage.watched().get(0)),
                        truth.map(rows -> stage.watched().get(stage.watched().size() - 1))))
            .toList(),
        Optional.empty(),
        Optional.empty(),
        fit.constantColumns());
  }

  @Override
  public boolean classifies(Loss loss) {
    return FitMethod.super.classifies(loss) || Scoring.classifiesByRegression(loss);
  }

  /**
   * The default loss is squared for two numbers too, and a prediction then stands for the nearer
   * one.
   */
  @Override
  public Optional<Double> classThreshold(Task task, Samples rows) {
    Target target = task.data().target();
    if (target.isTwoWords()
        || !target.isTwoValued()
        || !Scoring.classifiesByRegression(task.loss())) {
      return FitMethod.super.classThreshold(task, rows);
    }
    double[] values = target.twoValues();
    return Arrays.stream(rows.labels()).allMatch(label -> label == values[0] || label == values[1])
        ? Optional.of(values[0] / 2 + values[1] / 2)
        : Optional.empty();
  }

  /** The rows on which the excess risk is measured. */
  private static Optional<Samples> truth(Task task, Consumer<String> notices) {
    if (task.data().truth().isEmpty()) {
      return Optional.empty();
    }
    if (task.data().schema().classes().isPresent()) {
      throw new InvalidInputException(
          "--truth names a noiseless quantity, and a classifier predicts none. Leave it out.");
    }
    if (task.metric() != Metric.MSE) {
      throw new InvalidInputException(
          "The excess risk is a mean squared error, and the metric is '"
              + task.metric()
              + "'. Give --metric mse with --truth.");
    }
    if (task.test().isEmpty()) {
      notices.accept("The excess risk is measured at the training rows. For new rows, add --test.");
    }
    return task.test().flatMap(TestData::truth).or(task.data()::truth);
  }

  /** The seed is shared, so every kernel is judged on the same held-out rows. */
  private FilterFit best(Task task, Samples[] watched) {
    if (kernels.size() < 2) {
      return run(task, kernels.isEmpty() ? options : options.withKernel(kernels.get(0)), watched);
    }
    return kernels.stream()
        .map(kernel -> run(task, options.withKernel(kernel), watched))
        .min(Comparator.comparingDouble(this::badness))
        .orElseThrow();
  }

  private double badness(FilterFit fit) {
    return stop.flatMap(rule -> fit.stop().risk())
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "Choosing among kernels needs a stopping rule that estimates the error, such as"
                        + " --stop holdout or cv. Use one, or give one kernel."))
        .badness();
  }

  private FilterFit run(Task task, FilterOptions given, Samples[] watched) {
    FilterOptions all =
        given
            .withIntercept(shared.intercept)
            .withStandardization(shared.standardize)
            .withMetric(task.metric())
            .withSeed(shared.control.seed())
            .watching(watched);
    if (shared.control.maxIterations().isPresent()) {
      all = all.withMaxIterations(shared.control.maxIterations().getAsInt());
    }
    FilterEstimator estimator =
        new FilterEstimator(filter, task.loss(), all, shared.context.algebra());
    Samples samples = task.data().samples();
    if (stop.isPresent()) {
      return estimator.fit(samples, stop.get());
    }
    return iterations.isPresent()
        ? estimator.fitIterations(samples, iterations.getAsInt())
        : estimator.fitLambda(samples, shared.lambda.orElseThrow());
  }

  private void tell(FilterFit fit, boolean iterates, Consumer<String> notices) {
    if (!fit.stop().remark().isEmpty()) {
      notices.accept(fit.stop().remark());
    }
    if (!fit.stop().settled()) {
      notices.accept(
          iterates
              ? "The iterations ran out before the stopping rule was satisfied, so this is the best"
                  + " model so far. Raise --max-iterations, or use a faster filter."
              : "The grid of lambda ran out before the stopping rule was satisfied, so this is the"
                  + " best model on it. Try a smaller --lambda.");
    } else if (stop.isPresent() && fit.last().index() == 0) {
      notices.accept(
          "The stopping rule kept the constant model, so the inputs play no part in it.");
    }
  }
}
