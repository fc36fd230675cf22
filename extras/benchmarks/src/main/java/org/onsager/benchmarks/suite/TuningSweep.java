package org.onsager.benchmarks.suite;

import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.DoubleStream;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.algorithms.fit.TuningOptions;
import org.onsager.algorithms.tune.AutoTuner;
import org.onsager.benchmarks.data.TuningProblem;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.solver.Solver;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Sets the default tuning beside the same estimate of the risk with no shortcut, on a grid that
 * goes on far past the default path's end. Both models are scored on fresh rows.
 */
@Command(name = "tuning", description = "Compares the default tuning with the whole path.")
public final class TuningSweep implements Callable<Integer> {
  /** The most that the default's error may be, as a multiple of the whole path's. */
  static final double LIMIT = 1.05;

  /** The whole path ends at these values of λ. Past the second, a wide fit only interpolates. */
  private static final double END = 1e-9;

  private static final double WIDE_END = 1e-4;

  private static final Context CONTEXT = new Context(Catalogue.load(), LinearAlgebra.best(2));

  @Option(names = "--problems", description = "How many (default: 300).")
  int problems = 300;

  @Option(names = "--first", description = "The first seed (default: 0).")
  int first;

  /** The default model's error on fresh rows, over that of the whole path's choice. */
  static double ratio(TuningProblem problem) {
    Loss loss = CONTEXT.create(Loss.KIND, problem.loss());
    Estimator estimator =
        new Estimator(
            loss,
            CONTEXT.create(Regularizer.KIND, problem.penalty()),
            CONTEXT.create(Solver.KIND, "auto"),
            CONTEXT.algebra());
    Samples rows = problem.training();
    TunedFit usual = estimator.tune(rows, new AutoTuner(), TuningOptions.DEFAULT);
    double top = usual.path().get(0).lambda();
    double step = usual.path().get(1).lambda() / top;
    double end =
        Math.min(
            usual.path().get(usual.path().size() - 1).lambda(),
            rows.features().columns() > rows.rows() ? WIDE_END : END);
    double[] grid =
        DoubleStream.iterate(top, lambda -> lambda > end * step, lambda -> lambda * step).toArray();
    TunedFit whole =
        estimator.tune(rows, usual.assessment().method(), TuningOptions.DEFAULT.withLambdas(grid));
    return error(usual, loss, problem.fresh()) / error(whole, loss, problem.fresh());
  }

  /** The mean loss above its least value for each label. */
  private static double error(TunedFit tuned, Loss loss, Samples rows) {
    double[] links = tuned.fit().model().link(rows.features(), CONTEXT.algebra());
    return Vectors.mean(
        Vectors.of(
            links.length,
            i -> loss.value(links[i], rows.labels()[i]) - loss.leastValue(rows.labels()[i])));
  }

  @Override
  public Integer call() {
    Markdown.header("Seed | Problem | Error over the whole path's");
    double[] ratios = new double[problems];
    for (int k = 0; k < problems; k++) {
      TuningProblem problem = TuningProblem.draw(first + k);
      ratios[k] = ratio(problem);
      if (Math.abs(ratios[k] - 1) > 0.01) {
        Markdown.row(
            Integer.toString(first + k),
            problem.toString(),
            String.format(Locale.ROOT, "%.3f", ratios[k]));
      }
    }
    double worst = Vectors.largest(ratios);
    Markdown.row(
        "All",
        "mean, and worst",
        String.format(Locale.ROOT, "%.4f, %.3f", Vectors.mean(ratios), worst));
    return worst <= LIMIT ? 0 : 1;
  }
}
