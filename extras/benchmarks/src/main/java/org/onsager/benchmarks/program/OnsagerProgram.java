package org.onsager.benchmarks.program;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.onsager.algorithms.filter.NuMethod;
import org.onsager.algorithms.filtered.FilterEstimator;
import org.onsager.algorithms.filtered.FilterOptions;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.fit.TuningOptions;
import org.onsager.algorithms.kernel.GaussianKernel;
import org.onsager.algorithms.solver.Auto;
import org.onsager.algorithms.stop.Holdout;
import org.onsager.algorithms.tune.AutoTuner;
import org.onsager.app.Onsager;
import org.onsager.app.Simulation;
import org.onsager.benchmarks.data.Models;
import org.onsager.benchmarks.data.Scenarios;
import org.onsager.benchmarks.data.TheoryPoint;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Setting;
import org.onsager.losses.Hinge;
import org.onsager.losses.Logistic;
import org.onsager.losses.Poisson;
import org.onsager.losses.Squared;
import org.onsager.regularizers.ElasticNet;
import org.onsager.regularizers.Lasso;
import org.onsager.regularizers.Ridge;
import org.onsager.theory.ReplicaEquations;

/** Onsager through its public API, with the {@code auto} solver and default settings. */
public final class OnsagerProgram {
  private static final double PUMADYN_WIDTH = 1.2;

  private final LinearAlgebra algebra =
      LinearAlgebra.best(Runtime.getRuntime().availableProcessors());
  private final Assignment assignment;

  private OnsagerProgram(Assignment assignment) {
    this.assignment = assignment;
  }

  public static void main(String[] arguments) throws IOException {
    Optional<Assignment> assignment = Assignment.parse(arguments);
    if (assignment.isPresent()) {
      new OnsagerProgram(assignment.get()).run();
    }
  }

  private void run() throws IOException {
    switch (assignment.method()) {
      case "path" -> linear(samples -> lasso(samples).path(samples));
      case "tune" ->
          linear(
              samples ->
                  List.of(
                      lasso(samples).tune(samples, new AutoTuner(), TuningOptions.DEFAULT).fit()));
      case "unscaled" -> unscaled(this::lasso);
      case "no-intercept" -> unscaled(samples -> lasso(samples).withIntercept(false));
      case "poisson" -> {
        Regularizer penalty = assignment.numbers().length == 1 ? new Ridge() : new ElasticNet(0.5);
        Estimator estimator = new Estimator(new Poisson(), penalty, new Auto(algebra), algebra);
        double[] lambdas = assignment.numbers();
        linear(
            Scenarios.coded(assignment.training()),
            samples -> estimator.withStandardization(false).path(samples, lambdas));
      }
      case "single" -> single(this::lasso);
      case "svm" ->
          single(
              samples ->
                  new Estimator(new Hinge(), new Ridge(), new Auto(algebra), algebra)
                      .withIntercept(false));
      case "kernel" ->
          kernel(
              FilterOptions.DEFAULT
                  .withKernel(new GaussianKernel(PUMADYN_WIDTH))
                  .withStandardization(false));
      case "nystrom" ->
          kernel(
              FilterOptions.DEFAULT
                  .withKernel(new GaussianKernel())
                  .withCenters((int) assignment.numbers()[0]));
      case "simulate" -> simulate();
      case "theory" -> theory();
      default ->
          throw new IllegalArgumentException("There is no method " + assignment.method() + ".");
    }
  }

  private Estimator lasso(Samples samples) {
    boolean binary = Arrays.stream(samples.labels()).allMatch(label -> Math.abs(label) == 1);
    return new Estimator(
        binary ? new Logistic() : new Squared(), new Lasso(), new Auto(algebra), algebra);
  }

  private void unscaled(Function<Samples, Estimator> estimator) throws IOException {
    double[] lambdas = assignment.numbers();
    linear(samples -> estimator.apply(samples).withStandardization(false).path(samples, lambdas));
  }

  private void single(Function<Samples, Estimator> estimator) throws IOException {
    double lambda = assignment.numbers()[0];
    linear(samples -> List.of(estimator.apply(samples).fit(samples, lambda)));
  }

  private void linear(Function<Samples, List<Fit>> fits) throws IOException {
    linear(assignment.training(), fits);
  }

  private void linear(Samples samples, Function<Samples, List<Fit>> fits) throws IOException {
    assignment.time(() -> fits.apply(samples).stream().map(Fit::model).toList(), Models::flatten);
  }

  private void kernel(FilterOptions options) throws IOException {
    Samples samples = assignment.training();
    Matrix test = assignment.test().features();
    FilterEstimator estimator =
        new FilterEstimator(
            new NuMethod(1), new Squared(), options.withSeed(assignment.seed()), algebra);
    assignment.time(
        () -> estimator.fit(samples, new Holdout(0.2)).model(),
        model -> Stream.of(model.link(test, algebra)));
  }

  private void simulate() throws IOException {
    TheoryPoint point = TheoryPoint.last();
    Setting setting = point.setting();
    Simulation simulation =
        Onsager.create()
            .simulate()
            .loss(setting.loss())
            .penalty(setting.penalty())
            .ensemble(setting.ensemble())
            .teacher(setting.teacher())
            .prior(setting.prior())
            .alpha(point.alpha())
            .lambda(point.lambda())
            .size((int) assignment.numbers()[0])
            .trials(1)
            .seed(assignment.seed());
    assignment.time(
        () -> simulation.run().single(), row -> Stream.of(new double[] {row.get(Observable.MSE)}));
  }

  /** Every point starts afresh, with no help from its neighbour. */
  private void theory() throws IOException {
    List<TheoryPoint> points = TheoryPoint.firstThirty();
    assignment.time(
        () ->
            points.stream()
                .map(
                    point ->
                        new ReplicaEquations(point.setting()).solve(point.alpha(), point.lambda()))
                .toList(),
        forecasts ->
            forecasts.stream()
                .map(
                    forecast ->
                        TheoryPoint.OBSERVABLES.stream()
                            .map(Observable::named)
                            .mapToDouble(forecast::get)
                            .toArray()));
  }
}
