package org.onsager.app.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.onsager.app.FitResult;
import org.onsager.app.Fitting;
import org.onsager.app.io.OutputFile;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Control;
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
  private final Terminal terminal;

  @Parameters(paramLabel = "DATA", description = "A CSV, TSV or LIBSVM file, perhaps gzipped.")
  @SuppressWarnings("NullAway.Init") // picocli requires and sets it.
  Path data;

  @Option(
      names = "--target",
      paramLabel = "COLUMN",
      description = "The column to predict; LIBSVM needs none.")
  @Nullable String target;

  @Option(
      names = "--loss",
      paramLabel = "SPEC",
      description =
          "Such as huber:delta=2 (default: logistic for a two-valued target, else squared).")
  @Nullable Spec loss;

  @Option(
      names = "--penalty",
      paramLabel = "SPEC",
      description = "Such as ridge or none (default: lasso).")
  @Nullable Spec penalty;

  @Option(
      names = "--lambda",
      paramLabel = "L",
      description = "The strength of the penalty; required if there is one.")
  @Nullable Double lambda;

  @Option(
      names = "--solver",
      paramLabel = "SPEC",
      description = "See 'onsager plugins solver' (default: auto).")
  @Nullable Spec solver;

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
      names = "--offset",
      paramLabel = "COLUMN",
      description = "A known term of the linear predictor.")
  @Nullable String offset;

  @Option(
      names = "--unpenalized",
      paramLabel = "COLUMN",
      split = ",",
      description = "Columns that the penalty leaves alone.")
  String[] unpenalized = {};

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
      names = "--model",
      paramLabel = "FILE",
      description = "Save the model as JSON, for predict.")
  @Nullable Path model;

  @Option(
      names = "--tolerance",
      paramLabel = "T",
      description = "The relative KKT residual to reach (default: 1e-8).")
  Double tolerance = Control.DEFAULT.tolerance();

  @Option(
      names = "--max-iterations",
      paramLabel = "N",
      description = "Give up after N iterations (default: the solver's own limit).")
  @Nullable Integer maxIterations;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "For solvers that draw random numbers (default: 0).")
  long seed = Control.DEFAULT.seed();

  @Mixin ReadingOptions reading = new ReadingOptions();
  @Mixin EngineOptions engine = new EngineOptions();
  @Mixin OutputOptions output = new OutputOptions();

  FitCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    if (model != null) {
      OutputFile.checked(model, List.of(data));
    }
    FitResult result = fitting().run();
    if (model != null) {
      result.model().save(model);
    }
    output.tell(terminal, result.notices());
    terminal.print(out -> FitSummary.write(result, output.formatOr(Format.TABLE), out));
  }

  private Fitting fitting() {
    Control control = Control.DEFAULT.withTolerance(tolerance).withSeed(seed);
    Fitting fitting =
        engine
            .onsager()
            .fit(reading.file(data))
            .ignore(ignored)
            .categorical(categorical)
            .unpenalized(unpenalized)
            .standardize(!noStandardize)
            .intercept(!noIntercept)
            .control(maxIterations == null ? control : control.withMaxIterations(maxIterations));
    Optional.ofNullable(target).ifPresent(fitting::target);
    Optional.ofNullable(weights).ifPresent(fitting::weights);
    Optional.ofNullable(offset).ifPresent(fitting::offset);
    Optional.ofNullable(loss).ifPresent(fitting::loss);
    Optional.ofNullable(penalty).ifPresent(fitting::penalty);
    Optional.ofNullable(solver).ifPresent(fitting::solver);
    Optional.ofNullable(lambda).ifPresent(fitting::lambda);
    return fitting;
  }
}
