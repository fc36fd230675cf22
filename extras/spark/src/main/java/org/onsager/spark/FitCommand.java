package org.onsager.spark;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.onsager.app.Model;
import org.onsager.app.io.Json;
import org.onsager.app.io.OutputFile;
import org.onsager.app.sweep.Grid;
import org.onsager.core.InvalidInputException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code fit} under spark-submit. */
@Command(
    name = "fit",
    description = "Fit a table of numbers on the cluster, and print the result as JSON.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class FitCommand implements Runnable {
  private final Supplier<SparkSession> spark;

  @Parameters(
      paramLabel = "DATA",
      description =
          "Parquet, or a file or folder named *.csv or *.tsv, that every executor can read.")
  String data = "";

  @Option(
      names = "--target",
      required = true,
      paramLabel = "COLUMN",
      description = "The column to predict; 0 or 1 for a classifier.")
  String target = "";

  @Option(names = "--loss", paramLabel = "SPEC", description = "A smooth loss (default: squared).")
  String loss = "squared";

  @Option(names = "--penalty", paramLabel = "SPEC", description = "The penalty (default: lasso).")
  String penalty = "lasso";

  @Option(
      names = "--lambda",
      paramLabel = "L|GRID",
      description = "One value, or values to choose among (default: a path).")
  @Nullable Grid lambdas;

  @Option(names = "--folds", paramLabel = "K", description = "The number of folds (default: 10).")
  int folds = 10;

  @Option(
      names = "--fold-column",
      paramLabel = "COLUMN",
      description = "Each row's fold, from 0 to K - 1.")
  String foldColumn = "";

  @Option(
      names = "--select",
      paramLabel = "min|1se",
      description = "The least risk, or the largest lambda within a standard error of it.")
  String select = "min";

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      description = "loss, mse, mae or misclassification (default: the loss's own).")
  String metric = "";

  @Option(names = "--weights", paramLabel = "COLUMN", description = "Row weights.")
  String weights = "";

  @Option(
      names = "--offset",
      paramLabel = "COLUMN",
      description = "A known term of the linear predictor.")
  String offset = "";

  @Option(
      names = "--unpenalized",
      split = ",",
      paramLabel = "COLUMNS",
      description = "Inputs without a penalty.")
  List<String> unpenalized = new ArrayList<>();

  @Option(
      names = "--ignore",
      split = ",",
      paramLabel = "COLUMNS",
      description = "Columns to leave out.")
  List<String> ignored = new ArrayList<>();

  @Option(names = "--no-standardize", description = "Penalise the coefficients on their own scale.")
  boolean unscaled;

  @Option(names = "--no-intercept", description = "Fit no intercept.")
  boolean noIntercept;

  @Option(names = "--seed", paramLabel = "N", description = "Deals the folds (default: 0).")
  long seed;

  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "Write the model here, on the driver.")
  @Nullable Path modelFile;

  @Option(
      names = "--plugins",
      paramLabel = "FOLDER_OR_JAR",
      description = "Load plugins from here, on the driver and the executors. Repeatable.")
  List<String> plugins = new ArrayList<>();

  @Option(names = "--format", paramLabel = "json", description = "The only format.")
  String format = "json";

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @CommandLine.Spec @Nullable CommandSpec command;

  FitCommand(Supplier<SparkSession> spark) {
    this.spark = spark;
  }

  @Override
  public void run() {
    if (!format.equals("json")) {
      throw new InvalidInputException("On Spark, fit prints only JSON.");
    }
    List<String> roles =
        Stream.of(target, weights, offset, foldColumn).filter(name -> !name.isEmpty()).toList();
    if (Set.copyOf(roles).size() < roles.size()) {
      throw new InvalidInputException(
          "The target, the weights, the offset and the folds must be different columns.");
    }
    List<Path> inputs = new File(data).exists() ? List.of(Path.of(data)) : List.of();
    Optional<OutputFile> output =
        Optional.ofNullable(modelFile).map(file -> OutputFile.checked(file, inputs));
    OnsagerModel fitted = fit(roles);
    Model model = fitted.model();
    FitSummary summary = fitted.summary().orElseThrow();
    output.ifPresent(file -> file.write(writer -> writer.write(model.toJson())));
    CommandLine terminal = Objects.requireNonNull(command).commandLine();
    summary
        .tuning()
        .ifPresent(
            tuned ->
                tuned.notices().forEach(notice -> terminal.getErr().println("note: " + notice)));
    terminal.getOut().print(Json.document(FitJson.of(model, summary)));
    if (terminal.getOut().checkError()) {
      throw new InvalidInputException("Cannot write to standard output.");
    }
  }

  private OnsagerModel fit(List<String> roles) {
    OnsagerEstimator estimator =
        new OnsagerEstimator()
            .setFeaturesCol(TableFile.FEATURES)
            .setPredictionCol("")
            .setRawPredictionCol("")
            .setProbabilityCol("")
            .setLabelCol(target)
            .setWeightCol(weights)
            .setOffsetCol(offset)
            .setFoldCol(foldColumn)
            .setLoss(loss)
            .setPenalty(penalty)
            .setLambdas(
                lambdas == null
                    ? new double[0]
                    : lambdas.values().stream().mapToDouble(Double::doubleValue).toArray())
            .setNumFolds(folds)
            .setSelect(select)
            .setMetric(metric)
            .setUnpenalized(unpenalized.toArray(String[]::new))
            .setStandardization(!unscaled)
            .setFitIntercept(!noIntercept)
            .setSeed(seed)
            .setPlugins(plugins.toArray(String[]::new));
    try {
      return estimator.fit(TableFile.assemble(TableFile.read(spark.get(), data), roles, ignored));
    } catch (Exception e) { // Spark throws checked exceptions that it does not declare.
      if (e instanceof SparkThrowable failure) {
        // Spark classifies the faults of files and queries, but not those of a cluster.
        throw failure.getCondition() == null
            ? SparkFailures.explained(e)
            : new InvalidInputException("Cannot use " + data + ": " + SparkFailures.cause(e), e);
      }
      throw e;
    }
  }
}
