package org.onsager.benchmarks.suite;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.benchmarks.accuracy.LassoConditions;
import org.onsager.benchmarks.accuracy.Rule;
import org.onsager.benchmarks.accuracy.Rules;
import org.onsager.benchmarks.contest.Entrant;
import org.onsager.benchmarks.data.Csv;
import org.onsager.benchmarks.data.Inputs;
import org.onsager.benchmarks.data.Scenarios;
import org.onsager.benchmarks.data.TheoryPoint;
import org.onsager.benchmarks.data.Workload;
import org.onsager.benchmarks.process.Program;
import org.onsager.benchmarks.program.DampedIteration;
import org.onsager.benchmarks.program.TribuoProgram;
import org.onsager.core.linear.Vectors;

/** The tasks of the comparison, with their peers and targets. */
final class Tasks {
  private static final double SVM_LAMBDA = 1e-3;
  private static final int PUMADYN_ROWS = 4096;

  /** For a peer that is shown for reference, where another is known to be far quicker. */
  private static final double SHORT_CAP = 20;

  private static final double TRIBUO_CAP = 10;

  private final Options options;
  private final Path data;
  private final Program python;
  private final Program r;

  /** Draws or reads a task's data. It is empty if they are absent. */
  @FunctionalInterface
  interface Task {
    Optional<Contest> prepare() throws IOException;
  }

  Tasks(Options options, Path environment, Path data) {
    this.options = options;
    this.data = data;
    this.python = Program.script(environment, "python", "with_sklearn.py");
    this.r = Program.script(environment, "Rscript", "with_glmnet.R");
  }

  /** The first tolerances are those expected to be just accurate at the usual shapes. */
  Map<String, Task> byName() {
    Map<String, Task> tasks = new LinkedHashMap<>();
    tasks.put(
        "tall",
        path(
            Workload.TALL,
            1.2,
            rule -> List.of(descent(rule), lars(rule), glmnet(rule, -14).cappedAt(SHORT_CAP))));
    tasks.put("wide", path(Workload.WIDE, 4, rule -> List.of(lars(rule), glmnet(rule, -13))));
    tasks.put("ill", path(Workload.ILL, 4, rule -> List.of(lars(rule))));
    tasks.put(
        "logistic", path(Workload.LOGISTIC, 15, rule -> List.of(glmnet(rule, -14).cappedAt(100))));
    tasks.put("svm", this::svm);
    tasks.put("tune-tall", () -> tuning(Workload.TALL));
    tasks.put("tune-logistic", () -> tuning(Workload.LOGISTIC));
    tasks.put("sparse", path(Workload.SPARSE, 2, rule -> List.of(glmnet(rule, -14))));
    tasks.put("text", this::textPath);
    tasks.put("text-lasso", () -> textFit(false, "Lasso", "sparse_lasso"));
    tasks.put("text-logistic", () -> textFit(true, "liblinear", "sparse_logistic"));
    tasks.put("insurance", () -> insurance(false));
    tasks.put("insurance-path", () -> insurance(true));
    tasks.put("kernel", this::kernel);
    tasks.put("simulation", this::simulation);
    tasks.put("theory", Tasks::theory);
    tasks.put("single-tall", () -> single(Workload.TALL));
    tasks.put("single-wide", () -> single(Workload.WIDE));
    tasks.put("single-ill", () -> single(Workload.ILL));
    return tasks;
  }

  private Entrant descent(Rule rule) {
    return Entrant.of("lasso_path", python, "lasso_path", rule).searchingFrom(-7);
  }

  private Entrant lars(Rule rule) {
    return Entrant.of("lars_path", python, "lars_path", rule);
  }

  private Entrant glmnet(Rule rule, int decade) {
    return Entrant.of("glmnet", r, "glmnet", rule).searchingFrom(decade);
  }

  private Task path(Workload workload, double target, Function<Rule, List<Entrant>> peers) {
    return () -> {
      Samples samples = training(workload);
      double[] lambdas = new LassoConditions(samples, workload.binary()).grid();
      Rule rule = Rules.optimal(samples, workload.binary(), lambdas);
      return contest(
          Inputs.of(samples, lambdas), Entrant.onsager("path", rule), peers.apply(rule), target);
    };
  }

  /** Tribuo has no warm starts, so it meets Onsager at one λ from the middle of the path. */
  private Optional<Contest> single(Workload workload) {
    Samples samples = training(workload);
    double[] lambdas = new LassoConditions(samples, false).grid();
    double lambda = lambdas[lambdas.length / 2];
    Rule rule = Rules.optimal(samples, false, lambda);
    Entrant tribuo =
        Entrant.of("Tribuo", Program.java(TribuoProgram.class), "lasso", rule)
            .searchingFrom(-5)
            .cappedAt(TRIBUO_CAP);
    Entrant onsager = Entrant.onsager("single", rule);
    return Optional.of(
        new Contest(Inputs.of(samples, lambda), onsager, List.of(tribuo), OptionalDouble.empty()));
  }

  private Samples text(boolean binary) {
    return Scenarios.text(
        options.size(20_000), (int) (40_000 * options.columns), binary, options.seed);
  }

  private Optional<Contest> textPath() {
    Samples samples = text(true);
    LassoConditions conditions = new LassoConditions(samples, true, false, true);
    double[] lambdas = conditions.grid();
    Rule rule = Rules.optimal(samples, conditions, lambdas);
    return contest(
        Inputs.of(samples, lambdas),
        Entrant.onsager("unscaled", rule),
        List.of(Entrant.of("glmnet", r, "unscaled", rule).searchingFrom(-13)),
        2);
  }

  /** liblinear would penalise an intercept, so the classifier has none. */
  private Optional<Contest> textFit(boolean binary, String peer, String method) {
    Samples samples = text(binary);
    LassoConditions conditions = new LassoConditions(samples, binary, false, !binary);
    double lambda = conditions.grid()[0] / 100;
    Rule rule = Rules.optimal(samples, conditions, lambda);
    return contest(
        Inputs.of(samples, lambda),
        Entrant.onsager(binary ? "no-intercept" : "unscaled", rule),
        List.of(Entrant.of(peer, python, method, rule).searchingFrom(-6).cappedAt(60)),
        2);
  }

  /** glum keeps its default tolerance. */
  private Optional<Contest> insurance(boolean path) {
    Samples samples = Scenarios.insurance(options.size(500_000), options.seed);
    double[] lambdas =
        path
            ? Vectors.scaled(2, new LassoConditions(samples, false, false, true).grid())
            : new double[] {1e-4};
    Rule rule = Rules.poissonObjective(samples, path ? 0.5 : 0, lambdas);
    return contest(
        Inputs.of(samples, lambdas),
        Entrant.onsager("poisson", rule),
        List.of(Entrant.of("glum", python, "glum", rule)),
        path ? 5 : 2);
  }

  private Optional<Contest> svm() {
    Samples samples = training(Workload.SVM);
    Rule rule = Rules.hingeObjective(samples, SVM_LAMBDA);
    return contest(
        Inputs.of(samples, SVM_LAMBDA),
        Entrant.onsager("svm", rule),
        List.of(Entrant.of("liblinear", python, "liblinear", rule)),
        6);
  }

  private Optional<Contest> tuning(Workload workload) {
    Samples samples = training(workload);
    Rule rule = Rules.testError(options.shaped(workload).test(options.seed), workload.binary());
    return contest(
        Inputs.of(samples, new LassoConditions(samples, workload.binary()).grid()),
        Entrant.onsager("tune", rule),
        List.of(Entrant.of("cv.glmnet", r, "cv.glmnet", rule)),
        12);
  }

  /** The limit on the error is for 4096 training rows, and --rows can only take fewer. */
  private Optional<Contest> kernel() throws IOException {
    Path file = data.resolve("pumadyn8nh.csv");
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    Samples all = Csv.read(file);
    Samples training =
        all.selectRows(
            IntStream.range(0, Math.min(PUMADYN_ROWS, options.size(PUMADYN_ROWS))).toArray());
    Samples test = all.selectRows(IntStream.range(PUMADYN_ROWS, all.rows()).toArray());
    Rule rule = Rules.predictions(test.labels(), 10.9);
    return contest(
        new Inputs(Optional.of(training), Optional.of(test), new double[0]),
        Entrant.onsager("kernel", rule),
        List.of(Entrant.of("KernelRidge", python, "kernel_ridge", rule)),
        40);
  }

  private Optional<Contest> simulation() throws IOException {
    int size = options.size(1_000_000);
    int denseSize = options.size(4000);
    return contest(
        Inputs.of(size, denseSize),
        Entrant.onsager(
            "simulate", Rules.simulated(TheoryPoint.last().expected("mse"), size), "-Xmx2g"),
        List.of(Entrant.of("NumPy Haar factors", python, "haar", Rules.isometries(2 * denseSize))),
        5);
  }

  private static Optional<Contest> theory() throws IOException {
    Rule rule = Rules.table(TheoryPoint.firstThirty());
    Program damped = Program.java(DampedIteration.class);
    List<Entrant> peers =
        Stream.of("1", "0.7", "0.5")
            .map(weight -> Entrant.of("iteration, weight " + weight, damped, weight, rule))
            .map(peer -> peer.searchingFrom(-7).cappedAt(SHORT_CAP))
            .toList();
    return contest(Inputs.of(), Entrant.onsager("theory", rule), peers, 10);
  }

  private Samples training(Workload workload) {
    return options.shaped(workload).training(options.seed);
  }

  private static Optional<Contest> contest(
      Inputs inputs, Entrant onsager, List<Entrant> peers, double target) {
    return Optional.of(new Contest(inputs, onsager, peers, OptionalDouble.of(target)));
  }
}
