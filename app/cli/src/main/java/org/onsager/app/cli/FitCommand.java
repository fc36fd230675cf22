package org.onsager.app.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.onsager.app.FitResult;
import org.onsager.app.Fitting;
import org.onsager.app.Onsager;
import org.onsager.app.data.ClassWeights;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.OutputFile;
import org.onsager.app.io.Outputs;
import org.onsager.app.plugin.Plugins;
import org.onsager.app.sweep.Grid;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.Metric;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Control;
import org.onsager.core.validation.Errors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code onsager fit}. */
@Command(
    name = "fit",
    description = "Fit a model to a data file.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class FitCommand implements Runnable {
  private static final List<String> PENALTY_FLAGS =
      List.of("--penalty", "--solver", "--unpenalized", "--tolerance", "--tune", "--select");

  private final Terminal terminal;

  @CommandLine.Spec
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  CommandLine.Model.CommandSpec command;

  @Parameters(paramLabel = "DATA", description = "A CSV, TSV, LIBSVM, Parquet, Excel or ARFF file.")
  @SuppressWarnings("NullAway.Init") // picocli requires and sets it.
  Path data;

  @Option(
      names = "--target",
      paramLabel = "COLUMN",
      description = "The column to predict; repeat it for several. LIBSVM needs none.")
  String[] targets = {};

  @Option(
      names = "--event",
      paramLabel = "COLUMN",
      description = "For cox: 1 for an event and 0 for a censored row. The target is the time.")
  @Nullable String event;

  @Option(
      names = "--strata",
      paramLabel = "COLUMN",
      description = "For cox: each of its values has its own baseline hazard.")
  @Nullable String strata;

  @Option(
      names = "--positive",
      paramLabel = "LABEL",
      description =
          "The positive class (default: the larger number or the later word), or the label of an"
              + " event.")
  @Nullable String positive;

  @Option(
      names = "--loss",
      paramLabel = "SPEC",
      description =
          "Such as huber:delta=2, poisson, multinomial or cox (default: logistic for a two-valued"
              + " target, else squared).")
  @Nullable Spec loss;

  @Option(
      names = "--penalty",
      paramLabel = "SPEC",
      description =
          "Such as ridge, none, or elastic-net:l1-ratio=0.1..0.9/5 to tune the ratio too (default:"
              + " lasso).")
  @Nullable Spec penalty;

  @Option(
      names = "--lambda",
      paramLabel = "L|GRID",
      description =
          "The strength of the penalty, or values to choose among, such as 1e-3..1/30log (default:"
              + " tuned along a path). For a filter, where to stop.")
  @Nullable Grid lambda;

  @Mixin TuningFlags tuning = new TuningFlags();

  @Option(names = "--multiclass", description = "Fit one model per class against the rest.")
  boolean multiclass;

  @Option(
      names = "--solver",
      paramLabel = "SPEC",
      description = "See 'onsager plugins solver' (default: auto).")
  @Nullable Spec solver;

  @Mixin FilterFlags filtering = new FilterFlags();

  @Option(
      names = "--metric",
      paramLabel = "M",
      description =
          "The error to minimise and report: loss, mse, mae, deviance, misclassification, brier,"
              + " auc or concordance (default: the loss's own).")
  @Nullable Metric metric;

  @Option(
      names = "--test",
      paramLabel = "DATA",
      description = "Labelled rows to measure the model on; they do not affect the fit.")
  @Nullable Path test;

  @Option(
      names = "--path",
      paramLabel = "FILE.csv",
      description =
          "Write the fit and its risk at every lambda, or a filter's errors at every iteration.")
  @Nullable Path path;

  @Option(
      names = "--no-standardize",
      description = "Penalise the coefficients on the columns' own scales.")
  boolean noStandardize;

  @Option(names = "--no-intercept", description = "Fit no intercept.")
  boolean noIntercept;

  @Option(
      names = "--weights",
      paramLabel = "COLUMN",
      description = "Row weights: 2 counts a row twice, 0 deletes it.")
  @Nullable String weights;

  @Option(
      names = "--counts",
      paramLabel = "COLUMN",
      description = "Each row stands for so many rows, in the tuning and the standard errors too.")
  @Nullable String counts;

  @Option(
      names = "--class-weights",
      paramLabel = "balanced",
      description = "Give each class the same total weight.")
  ClassWeights classWeights = ClassWeights.NONE;

  @Option(
      names = "--errors",
      paramLabel = "classical|sandwich",
      description = "The kind of standard error, for a fit without a penalty.")
  @Nullable Errors errors;

  @Option(
      names = "--exposure",
      paramLabel = "COLUMN",
      description = "Time or population at risk; its logarithm is the offset.")
  @Nullable String exposure;

  @Option(
      names = "--offset",
      paramLabel = "COLUMN",
      description = "A known term of the linear predictor.")
  @Nullable String offset;

  @Mixin PenaltyFlags shaping = new PenaltyFlags();
  @Mixin QuestionFlags questions = new QuestionFlags();

  @Option(
      names = "--ignore",
      paramLabel = "COLUMN",
      split = ",",
      description = "Columns to leave out.")
  String[] ignored = {};

  @Option(
      names = "--categorical",
      paramLabel = "COLUMN",
      split = ",",
      description = "Columns whose numbers are categories.")
  String[] categorical = {};

  @Option(
      names = "--expand",
      paramLabel = "TERMS",
      description =
          "Add columns, such as 'a*b, spline(temp,4), log(price), month(date)'. See 'onsager"
              + " plugins expansion'.")
  String[] expand = {};

  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "Save the model as JSON, for predict.")
  @Nullable Path model;

  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      description = "Write the summary and its figures as one self-contained page.")
  @Nullable Path report;

  @Option(
      names = "--tolerance",
      paramLabel = "T",
      description = "The relative KKT residual to reach (default: 1e-8).")
  Double tolerance = Control.DEFAULT.tolerance();

  @Option(
      names = "--max-iterations",
      paramLabel = "N",
      description =
          "Give up after N iterations (default: the solver's own limit; 10000 for a stopping"
              + " rule).")
  @Nullable Integer maxIterations;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description =
          "For folds, held-out rows, centres, and solvers that draw random numbers (default: 0).")
  long seed = Control.DEFAULT.seed();

  @Mixin ReadingOptions reading = new ReadingOptions();
  @Mixin EngineOptions engine = new EngineOptions();
  @Mixin OutputOptions output = new OutputOptions();

  FitCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    requireCompatibleFlags();
    List<Path> inputs = test == null ? List.of(data) : List.of(data, test);
    Map<String, Path> outputs = new LinkedHashMap<>();
    Optional.ofNullable(model).ifPresent(file -> outputs.put("--model", file));
    Optional.ofNullable(path).ifPresent(file -> outputs.put("--path", file));
    Optional.ofNullable(report).ifPresent(file -> outputs.put("--report", file));
    OutputFile.checkAll(outputs, inputs);
    Host.Run run;
    try (ProgressBar bar = new ProgressBar(terminal, output)) {
      run = fit(bar);
      bar.show("Writing", "", Double.NaN);
      write(run.result(), inputs);
    }
    output.tell(terminal, run.result().notices());
    Format usual = engine.host().cluster().isPresent() ? Format.JSON : Format.TABLE;
    terminal.print(out -> FitSummary.write(run, output.formatOr(usual), out));
  }

  private void write(FitResult result, List<Path> inputs) {
    Outputs files = new Outputs();
    if (model != null) {
      files.add(OutputFile.checked(model, inputs), out -> out.write(result.model().toJson()));
    }
    if (path != null) {
      files.add(OutputFile.checked(path, inputs), out -> PathFile.write(result, out));
    }
    if (report != null) {
      files.add(OutputFile.checked(report, inputs), out -> out.write(result.report().html()));
    }
    files.write();
  }

  private void requireCompatibleFlags() {
    boolean filtered = filtering.filter != null;
    for (String flag : filtered ? PENALTY_FLAGS : FilterFlags.DEPENDENT) {
      if (command.commandLine().getParseResult().hasMatchedOption(flag)) {
        throw new InvalidInputException(
            filtered
                ? flag
                    + " belongs to a penalised fit, and --filter regularises without a penalty."
                    + " Leave one of them out."
                : flag
                    + " needs a filter. Add one, such as --filter nu, or leave "
                    + flag
                    + " out.");
      }
    }
  }

  private Host.Run fit(ProgressBar bar) {
    Plugins plugins = engine.plugins();
    Onsager onsager = engine.onsager(plugins);
    Optional<Host.Cluster> cluster = engine.host().cluster();
    if (cluster.isEmpty()) {
      DataFile file = reading.file(data).withProgress(bar.stage("Reading", "Fitting"));
      return new Host.Run(fit(onsager.fit(file), onsager, bar), Map.of());
    }
    for (CommandLine.Model.OptionSpec flag :
        Objects.requireNonNull(command.mixins().get("reading")).options()) {
      if (command.commandLine().getParseResult().hasMatchedOption(flag.longestName())) {
        throw new InvalidInputException(
            "The cluster reads the table, and does not take "
                + flag.longestName()
                + ". Leave it out, or fit on one machine.");
      }
    }
    // As it was typed, since a Path would mangle an address.
    String location = command.positionalParameters().get(0).stringValues().get(0);
    return cluster.get().run(location, plugins, table -> fit(onsager.fit(table), onsager, bar));
  }

  private FitResult fit(Fitting fitting, Onsager onsager, ProgressBar bar) {
    AtomicBoolean tuned = new AtomicBoolean();
    applyTo(
        fitting,
        (iteration, coefficients, residual) -> {
          // A single solve gains its digits at a roughly even pace.
          if (!tuned.get()) {
            bar.show("Solving", "", Math.log(residual) / Math.log(tolerance));
          }
          return true;
        });
    if (filtering.filter == null) {
      return tuning
          .applyTo(fitting)
          .wholePath(path != null || report != null)
          .onProgress(fits -> tuned.set(true))
          .onShareDone(bar.stage("Tuning", "Finishing"))
          .run();
    }
    double last = filtering.iterations == null ? Double.NaN : filtering.iterations;
    return filtering
        .applyTo(fitting, tuning.folds, onsager.catalogue())
        .onShareDone(bar.stage("Computing the kernel", "Fitting"))
        .onProgress(stage -> bar.show("Iterating", ", step " + stage, stage / last))
        .run();
  }

  private void applyTo(Fitting fitting, Control.Listener watcher) {
    Control control = Control.DEFAULT.withTolerance(tolerance).withSeed(seed).withListener(watcher);
    fitting
        .ignore(ignored)
        .categorical(categorical)
        .expand(expand)
        .targets(targets)
        .standardize(!noStandardize)
        .intercept(!noIntercept)
        .multiclass(multiclass)
        .classWeights(classWeights)
        .control(maxIterations == null ? control : control.withMaxIterations(maxIterations));
    UnaryOperator<String[]> names =
        expand.length == 0 ? UnaryOperator.identity() : TermNames::rejoined;
    shaping.applyTo(fitting, names);
    tuning.applyColumnsTo(fitting);
    questions.applyTo(fitting, names);
    Optional.ofNullable(event).ifPresent(fitting::event);
    Optional.ofNullable(strata).ifPresent(fitting::strata);
    Optional.ofNullable(positive).ifPresent(fitting::positive);
    Optional.ofNullable(weights).ifPresent(fitting::weights);
    Optional.ofNullable(offset).ifPresent(fitting::offset);
    Optional.ofNullable(exposure).ifPresent(fitting::exposure);
    Optional.ofNullable(counts).ifPresent(fitting::counts);
    Optional.ofNullable(errors).ifPresent(fitting::errors);
    Optional.ofNullable(loss).ifPresent(fitting::loss);
    Optional.ofNullable(penalty).ifPresent(fitting::penalty);
    Optional.ofNullable(solver).ifPresent(fitting::solver);
    Optional.ofNullable(lambda).ifPresent(fitting::lambda);
    Optional.ofNullable(metric).ifPresent(fitting::metric);
    Optional.ofNullable(test).map(reading::testFile).ifPresent(fitting::test);
  }
}
