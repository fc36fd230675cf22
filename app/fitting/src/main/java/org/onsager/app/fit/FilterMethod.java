package org.onsager.app.fit;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.algorithms.filtered.FilterEstimator;
import org.onsager.algorithms.filtered.FilterFit;
import org.onsager.algorithms.filtered.FilterOptions;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.io.Option;
import org.onsager.app.io.Options;
import org.onsager.app.model.Scoring;
import org.onsager.app.read.Table;
import org.onsager.app.read.Target;
import org.onsager.app.read.TestData;
import org.onsager.app.read.TrainingData;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.filter.StochasticFilter;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.ColumnMoments;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.Risk;

/** Runs a spectral filter to a stage that is given, or that a rule chooses. */
final class FilterMethod implements FitMethod {
  private static final Spec DEFAULT_STOP = Spec.of("holdout");
  private static final Spec FOLD_STOP = Spec.of("cv");

  /** Past so many rows, a whole kernel takes minutes and gigabytes. */
  private static final int MAX_WHOLE_KERNEL = 20_000;

  private static final int MAX_CENTRES = 2000;

  /** A mean rise of the training error by this share is worth a notice. */
  private static final double NOISY = 0.05;

  private final FitRequest request;
  private final SpectralFilter filter;
  private final FilterOptions asked;
  private final Context context;

  /** Empty if the iterations or λ are given. */
  private final Optional<StoppingRule> stop;

  /** The setting that gives folds, if nothing but the stopping rule could use them. */
  private final Optional<Option<String>> unusedColumn;

  FilterMethod(FitRequest request, Wiring wiring) {
    if (request.lambdas().size() > 1) {
      throw InvalidInputException.of(
          "A filter takes one %s, not a grid. Leave it out, and the rule of %s chooses.",
          Options.LAMBDA, Options.STOP);
    }
    this.request = request;
    this.filter = request.get(Options.FILTER);
    this.context = wiring.context();
    Optional<Option<String>> column =
        Stream.of(Options.FOLD_COLUMN, Options.TIME_COLUMN).filter(request::has).findFirst();
    this.unusedColumn = column.filter(setting -> !request.has(Options.NESTED));
    Spec usual = column.isPresent() ? FOLD_STOP : DEFAULT_STOP;
    this.stop =
        request.has(Options.ITERATIONS) || request.has(Options.LAMBDA)
            ? Optional.empty()
            : request
                .find(Options.STOP)
                .map(Options.Stop::rule)
                .or(wiring::stop)
                .or(() -> Optional.of(wiring.context().create(StoppingRule.KIND, usual)));
    FilterOptions plain =
        FilterOptions.DEFAULT
            .withProgress(request.get(Options.PROGRESS))
            .withShareDone(request.get(Options.SHARE_DONE));
    FilterOptions centred = request.find(Options.CENTERS).map(plain::withCenters).orElse(plain);
    this.asked =
        request
            .find(Options.STEP)
            .map(
                step ->
                    step.isPresent()
                        ? centred.withStep(step.getAsDouble())
                        : centred.withSupremumStep())
            .orElse(centred);
    requireUseOfColumn(stop.isPresent());
  }

  private void requireUseOfColumn(boolean holdsOut) {
    if (!holdsOut && unusedColumn.isPresent()) {
      throw InvalidInputException.of(
          "%s needs a stopping rule that holds rows out. Use %s or holdout.",
          unusedColumn.get(), Options.spec(Options.STOP, "cv"));
    }
  }

  @Override
  public Loss defaultLoss(Target target, Consumer<Message> notices) {
    if (target.isTwoValued()) {
      notices.accept(
          Message.format(
              "The target '%s' has two values, which are fitted by least squares%s. For"
                  + " probabilities, use %s with %s.",
              target.name(),
              target.isTwoWords() ? " as -1 and +1" : "",
              Options.spec(Options.LOSS, "logistic"),
              Options.spec(Options.FILTER, "nesterov")));
    }
    target.classLikeNotice().ifPresent(notices);
    return context.create(Loss.KIND, REGRESSION_LOSS);
  }

  @Override
  public TrainingData encode(Table table, Loss loss) {
    return TrainingData.forFilter(table, loss);
  }

  @Override
  public Fitted fit(Task task, Consumer<Message> notices) {
    Optional<Samples> test = task.test().map(TestData::samples);
    Optional<Samples> truth = truth(task);
    FilterFit fit =
        best(
            task,
            options(task, notices),
            Stream.concat(test.stream(), truth.stream()).toArray(Samples[]::new));
    requireUseOfColumn(fit.last().heldOut().isPresent());
    Choice.Filtered choice =
        new Choice.Filtered(
            filter, stop.map(StoppingRule::spec), fit, test.isPresent(), truth.isPresent());
    tell(fit, choice.iterates(), notices);
    Samples rows = task.data().samples();
    return new Fitted(
        choice,
        List.of(fit.model()),
        Math.round(Vectors.sum(rows.counts())),
        new double[0],
        ColumnMoments.deviations(rows.features(), rows.weights()),
        fit.constantColumns(),
        told ->
            Findings.NONE.withErrors(
                fit.heldOut(),
                choice
                    .risk()
                    .map(
                        risk ->
                            Forecasts.none(
                                Vectors.support(rows.weights()).length,
                                risk,
                                "a filter has no path of penalised fits"))));
  }

  @Override
  public boolean classifies(Loss loss) {
    return FitMethod.super.classifies(loss) || loss.hasIdentityLink();
  }

  @Override
  public boolean holdsOut() {
    return stop.isPresent();
  }

  /**
   * The default loss is squared for two numbers too, and a prediction then stands for the nearer
   * one.
   */
  @Override
  public Optional<Risk> testError(Task task, Fitted fitted) {
    Target target = task.data().target();
    if (target.isTwoWords()
        || !target.isTwoValued()
        || !task.criterion().scalar().orElseThrow().hasIdentityLink()) {
      return Optional.empty();
    }
    double[] values = target.twoValues();
    double middle = values[0] / 2 + values[1] / 2;
    return task.test()
        .map(TestData::samples)
        .filter(
            rows ->
                Arrays.stream(rows.labels())
                    .allMatch(label -> label == values[0] || label == values[1]))
        .map(
            rows -> {
              double[] links = fitted.links(rows, context.algebra())[0];
              return Scoring.errorRate(
                  i -> (links[i] > middle) != (rows.labels()[i] > middle), rows);
            });
  }

  /** The rows on which the excess risk is measured. */
  private static Optional<Samples> truth(Task task) {
    if (task.data().truth().isEmpty()) {
      return Optional.empty();
    }
    if (task.data().schema().classes().isPresent()) {
      throw InvalidInputException.of(
          "%s names a noiseless quantity, and a classifier predicts none. Leave it out.",
          Options.TRUTH);
    }
    if (task.metric() != Metric.MSE) {
      throw InvalidInputException.of(
          "The excess risk is a mean squared error, and the metric is '%s'. Give %s with %s.",
          task.metric(), Options.METRIC.to("mse", "Metric.MSE"), Options.TRUTH);
    }

    return task.test().flatMap(TestData::truth).or(task.data()::truth);
  }

  /** √n·log n centres keep the rate of the whole kernel. */
  private FilterOptions options(Task task, Consumer<Message> notices) {
    int rows = Vectors.support(task.data().samples().weights()).length;
    int centres = (int) Math.min(MAX_CENTRES, Math.ceil(Math.sqrt(rows) * Math.log(rows)));
    boolean whole = rows <= MAX_WHOLE_KERNEL && Memory.fits(5.0 * rows * rows + 2e4 * rows);
    if (!request.has(Options.KERNEL) || request.has(Options.CENTERS) || whole) {
      return asked;
    }
    while (centres > 100 && !Memory.fits(160.0 * centres * centres)) {
      centres /= 2;
    }
    notices.accept(
        Message.format(
            "The kernel on %s rows is approximated on %s of them. With %s, more may be more"
                + " accurate, and fewer are quicker.",
            rows, centres, Options.CENTERS));
    return asked.withCenters(centres);
  }

  /** The seed is shared, so every kernel is judged on the same held-out rows. */
  private FilterFit best(Task task, FilterOptions options, Samples[] watched) {
    List<Kernel> kernels = request.get(Options.KERNEL);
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
                InvalidInputException.of(
                    "Choosing among kernels needs a stopping rule that estimates the error, such as"
                        + " %s or cv. Use one, or give one kernel.",
                    Options.spec(Options.STOP, "holdout")))
        .badness();
  }

  private FilterFit run(Task task, FilterOptions given, Samples[] watched) {
    FilterOptions all =
        given
            .withIntercept(request.intercept())
            .withStandardization(request.standardize())
            .withMetric(task.metric())
            .withSeed(request.control().seed())
            .watching(watched);
    if (task.groups().isPresent()) {
      all =
          all.withDealing(
              random ->
                  task.groups()
                      .get()
                      .inPlaceOf(random, task.data().samples(), request.control().seed()));
    }
    all = request.find(Options.MAX_ITERATIONS).map(all::withMaxIterations).orElse(all);
    FilterEstimator estimator =
        new FilterEstimator(
            filter, task.criterion().scalar().orElseThrow(), all, context.algebra());
    Samples samples = task.data().samples();
    if (stop.isPresent()) {
      return estimator.fit(samples, stop.get());
    }
    return request.has(Options.ITERATIONS)
        ? estimator.fitIterations(samples, request.get(Options.ITERATIONS))
        : estimator.fitLambda(samples, request.lambdas().get(0));
  }

  /**
   * Only chance makes the training error rise. It is set beside the error to expect on new rows.
   */
  private static boolean isNoisy(FilterFit fit) {
    double[] errors =
        fit.curve().stream().mapToDouble(stage -> stage.training().badness()).toArray();
    double rise =
        IntStream.range(1, errors.length)
            .mapToDouble(k -> errors[k] - errors[k - 1])
            .filter(change -> change > 0)
            .average()
            .orElse(0);
    return rise > NOISY * Math.abs(fit.stop().risk().map(Risk::badness).orElse(errors[0]));
  }

  private void tell(FilterFit fit, boolean iterates, Consumer<Message> notices) {
    if (filter instanceof StochasticFilter && isNoisy(fit)) {
      notices.accept(
          Message.format(
              "The training error jumps from pass to pass, so this model may be worse than its"
                  + " estimated risk says. Give a step below %s.",
              Numbers.rounded(fit.step() / 2, 2)));
    }
    if (!fit.stop().settled() && !fit.stop().remark().isEmpty()) {
      notices.accept(Message.of(fit.stop().remark()));
    }
    if (!fit.stop().settled()) {
      notices.accept(
          iterates
              ? Message.format(
                  "The iterations ran out before the stopping rule was satisfied, so this is the"
                      + " best model so far. Raise %s, or use a faster filter.",
                  Options.MAX_ITERATIONS)
              : Message.format(
                  "The grid of lambda ran out before the stopping rule was satisfied, so this is"
                      + " the best model on it. Try a smaller %s.",
                  Options.LAMBDA));
    }
  }
}
