package org.onsager.benchmarks.suite;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.benchmarks.accuracy.LassoConditions;
import org.onsager.benchmarks.accuracy.Rule;
import org.onsager.benchmarks.accuracy.Rules;
import org.onsager.benchmarks.contest.Attempt;
import org.onsager.benchmarks.contest.Entrant;
import org.onsager.benchmarks.contest.Footprint;
import org.onsager.benchmarks.contest.Harness;
import org.onsager.benchmarks.contest.Result;
import org.onsager.benchmarks.data.Designs;
import org.onsager.benchmarks.data.Inputs;
import org.onsager.benchmarks.data.TheoryPoint;
import org.onsager.benchmarks.data.Workload;
import org.onsager.core.InvalidInputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Runs each kind of fit at two sizes, and the larger again on one thread. */
@Command(
    name = "growth",
    description =
        "Measures time and memory at ten times the rows, and the gain from a second core.")
public final class Growth implements Callable<Integer> {
  private static final int FACTOR = 10;
  private static final int CENTRES = 500;
  private static final int TEST_ROWS = 2000;

  @Mixin private Options options = new Options();

  private record Case(String size, Inputs inputs, String method, Rule rule) {
    Entrant on(int threads) {
      return Entrant.onsager(method, rule, "-XX:ActiveProcessorCount=" + threads);
    }
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    options.validate();
    Markdown.header(
        "Fit | Larger size | Seconds | Growth | Peak MB | Growth | Heap MB | Growth | One thread, s"
            + " | Gain from two | Accurate");
    Workload dense = new Workload(Designs::correlated, 5000, 500, 50, false);
    Workload logistic = new Workload(Designs::correlated, 3000, 300, 30, true);
    Workload sparse = new Workload(Designs.sparse(0.005), 10_000, 1000, 100, true);
    double mse = TheoryPoint.last().expected("mse");
    measure("Dense lasso path", factor -> path(dense, factor));
    measure("Dense logistic path", factor -> path(logistic, factor));
    measure("Sparse logistic path, 0.5% filled", factor -> path(sparse, factor));
    measure("Nyström fit, " + CENTRES + " centres", this::nystrom);
    measure("Matrix-free trial", factor -> trial(factor * options.size(100_000), mse));
    return 0;
  }

  private Case path(Workload workload, int factor) {
    Samples samples = options.shaped(workload).scaled(factor, 1).training(options.seed);
    double[] lambdas = new LassoConditions(samples, workload.binary()).grid();
    return new Case(
        shape(samples),
        Inputs.of(samples),
        "path",
        Rules.optimal(samples, workload.binary(), lambdas));
  }

  /** The noise has variance 1/9, and the error on held-back rows may be a fifth above that. */
  private Case nystrom(int factor) {
    int rows = factor * options.size(20_000);
    Samples all =
        new Workload(Designs::correlated, rows + TEST_ROWS, 8, 8, false).training(options.seed);
    Samples training = all.selectRows(IntStream.range(0, rows).toArray());
    Samples test = all.selectRows(IntStream.range(rows, all.rows()).toArray());
    return new Case(
        shape(training),
        new Inputs(Optional.of(training), Optional.of(test), new double[] {CENTRES}),
        "nystrom",
        Rules.predictions(test.labels(), 1.2 / 9));
  }

  private static Case trial(int size, double mse) {
    return new Case("N = " + size, Inputs.of(size), "simulate", Rules.simulated(mse, size));
  }

  private static InvalidInputException tooSlow(String name) {
    return InvalidInputException.of("%s was stopped at its time cap. Give a smaller --rows.", name);
  }

  private static String shape(Samples samples) {
    return samples.rows() + " × " + samples.features().columns();
  }

  private void measure(String name, IntFunction<Case> cases)
      throws IOException, InterruptedException {
    Case smaller = cases.apply(1);
    Case larger = cases.apply(FACTOR);
    try (Harness atSmall = new Harness(smaller.inputs(), options.seed, options.repeat);
        Harness atLarge = new Harness(larger.inputs(), options.seed, options.repeat)) {
      Result small = atSmall.measure(smaller.on(2));
      Result large = atLarge.measure(larger.on(2));
      Attempt serial = atLarge.time(larger.on(1));
      Footprint before = small.footprint().orElseThrow(() -> tooSlow(name));
      Footprint after = large.footprint().orElseThrow(() -> tooSlow(name));
      Markdown.row(
          name,
          larger.size(),
          Markdown.seconds(small.best()) + " → " + Markdown.seconds(large.best()),
          Markdown.ratio(large.best().seconds() / small.best().seconds()),
          Markdown.peak(small) + " → " + Markdown.peak(large),
          Markdown.ratio(after.resident() / before.resident()),
          Markdown.megabytes(before.heap()) + " → " + Markdown.megabytes(after.heap()),
          Markdown.ratio(after.heap() / before.heap()),
          Markdown.seconds(serial),
          Markdown.ratio(serial.seconds() / large.best().seconds()),
          Markdown.verdict(small.passes() && large.passes() && serial.passes(larger.rule())));
    }
  }
}
