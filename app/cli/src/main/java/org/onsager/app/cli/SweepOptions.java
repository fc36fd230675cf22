package org.onsager.app.cli;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.onsager.app.Sweep;
import org.onsager.app.SweepResult;
import org.onsager.app.sweep.Grid;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;
import org.onsager.core.plugin.Spec;
import picocli.CommandLine.Option;

/** The flags that {@code theory} and {@code simulate} share. */
final class SweepOptions {
  static final String SCALE_OF_LAMBDA =
      "%nThis lambda is not on the scale of 'onsager fit': the loss is summed here, not averaged,"
          + " and nothing is standardised. For the gaussian ensemble, the same model in fit has"
          + " lambda/alpha for ridge and lambda*sqrt(N)/M for the lasso.%n%nA GRID is 0.5 or"
          + " 0.5,1,2 or 0.1..3/30 (30 values) or 1e-3..1/30log. See 'onsager plugins' for each"
          + " SPEC. A number in a SPEC may be a GRID too, as in huber:delta=0.1..3/20.";

  /** A grid of λ; empty for the best. */
  record Strength(Optional<Grid> grid) {
    static Strength parse(String text) {
      return new Strength(
          text.equals("best") ? Optional.empty() : Optional.of(Grid.parseLambdas(text)));
    }
  }

  /** A grid of iterations; empty for the best. */
  record Times(Optional<Grid> grid) {
    static Times parse(String text) {
      return new Times(text.equals("best") ? Optional.empty() : Optional.of(Grid.parse(text)));
    }
  }

  @Option(
      names = "--estimator",
      paramLabel = "convex|bayes",
      description =
          "bayes is the posterior mean, which bounds every loss and penalty (default: convex).")
  String estimator = "convex";

  @Option(names = "--loss", paramLabel = "SPEC", description = "Such as hinge (default: squared).")
  @Nullable Spec loss;

  @Option(names = "--penalty", paramLabel = "SPEC", description = "Such as lasso (default: ridge).")
  @Nullable Spec penalty;

  @Option(
      names = "--filter",
      paramLabel = "SPEC",
      description =
          "In place of a penalty, such as nu:nu=1 with --iterations, or tikhonov with"
              + " --lambda.")
  @Nullable Spec filter;

  @Option(
      names = "--lambda",
      paramLabel = "GRID|best|0+",
      description =
          "The strength of the penalty (default: best, that of least predicted error). 0+ is the"
              + " limit as it vanishes.")
  @Nullable Strength lambda;

  @Option(
      names = "--alpha",
      paramLabel = "GRID",
      description = "Samples per unknown, M/N; required unless the ensemble fixes it.")
  @Nullable Grid alpha;

  @Option(
      names = "--ensemble",
      paramLabel = "SPEC",
      description = "The law of the M x N matrix (default: gaussian).")
  @Nullable Spec ensemble;

  @Option(
      names = "--teacher",
      paramLabel = "SPEC",
      description =
          "How labels arise, such as linear:variance=0.1 (default: linear or sign without noise, or"
              + " poisson, to suit the loss).")
  @Nullable Spec teacher;

  @Option(
      names = "--prior",
      paramLabel = "SPEC",
      description = "The law of the signal's entries (default: gaussian).")
  @Nullable Spec prior;

  @Option(
      names = "--fields",
      description = "Add the fixed point's scales, variances, steps and threshold.")
  boolean fields;

  @Option(names = "--trace", description = "Print a row for each iteration of the solver.")
  boolean trace;

  @Option(
      names = "--iterations",
      paramLabel = "GRID|best",
      description =
          "The times at which to stop a filter, or that of least test error; or the length of a"
              + " trace (default: 30).")
  @Nullable Times iterations;

  @Option(
      names = "--plot",
      paramLabel = "FILE",
      description = "Also draw the rows in an .svg, .pdf or .png file.")
  @Nullable Path plot;

  @Option(
      names = "--y",
      paramLabel = "KEY",
      description = "What the plot shows, such as angle (default: mse).")
  @Nullable String plotted;

  /** Runs the sweep with these flags, and prints every row before any failure is raised. */
  void run(Sweep<?> sweep, Terminal terminal, OutputOptions output) {
    if (Names.choice("estimator", estimator, new String[] {"convex", "bayes"}).equals("bayes")) {
      sweep.bayes();
    }
    if (fields) {
      sweep.fields();
    }
    Optional.ofNullable(loss).ifPresent(sweep::loss);
    Optional.ofNullable(penalty).ifPresent(sweep::penalty);
    Optional.ofNullable(filter).ifPresent(sweep::filter);
    if (filter != null && lambda != null && lambda.grid().isEmpty()) {
      throw new InvalidInputException(
          "'best' is the lambda of a penalty. With --filter, give a grid of --iterations or"
              + " --lambda, or --iterations best.");
    }
    Optional.ofNullable(ensemble).ifPresent(sweep::ensemble);
    Optional.ofNullable(teacher).ifPresent(sweep::teacher);
    Optional.ofNullable(prior).ifPresent(sweep::prior);
    Optional.ofNullable(alpha).ifPresent(sweep::alpha);
    Optional.ofNullable(lambda).flatMap(Strength::grid).ifPresent(sweep::lambda);
    Optional.ofNullable(iterations)
        .ifPresent(times -> times.grid().ifPresentOrElse(sweep::iterations, sweep::bestIterations));
    Optional.ofNullable(plot).ifPresent(sweep::plot);
    Optional.ofNullable(plotted).ifPresent(sweep::plotted);
    if (trace) {
      sweep.trace();
    }
    SweepResult result;
    try (ProgressBar bar = new ProgressBar(terminal, output)) {
      result = sweep.onProgress(bar).run();
    }
    output.print(terminal, result);
    output.tell(terminal, result.notices());
    result.requireConverged();
  }
}
