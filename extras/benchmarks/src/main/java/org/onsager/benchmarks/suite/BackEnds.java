package org.onsager.benchmarks.suite;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.solver.Auto;
import org.onsager.benchmarks.data.Workload;
import org.onsager.core.Numbers;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.losses.Squared;
import org.onsager.regularizers.Lasso;
import picocli.CommandLine.Command;

/**
 * Times one lasso fit on the accelerated and the portable back end, and prints a Markdown table.
 */
@Command(name = "back-ends", description = "Times one lasso fit on each back end.")
public final class BackEnds implements Runnable {
  private static final int WARM_UPS = 3;
  private static final int RUNS = 5;

  @Override
  public void run() {
    Samples samples = Workload.TALL.training(0);
    LinearAlgebra accelerated = LinearAlgebra.best(Runtime.getRuntime().availableProcessors());
    System.out.println(accelerated.description());
    Markdown.header("λ | Non-zeros | Accelerated, s | Portable, s | Ratio");
    for (double lambda : new double[] {0.0003, 0.003, 0.03}) {
      Timing fast = time(samples, lambda, accelerated);
      Timing plain = time(samples, lambda, LinearAlgebra.portable());
      if (Math.abs(fast.objective() / plain.objective() - 1) > 1e-10) {
        throw new IllegalStateException("The back ends disagree: " + fast + " and " + plain);
      }
      Markdown.row(
          Numbers.exact(lambda),
          Integer.toString(fast.nonzeros()),
          Markdown.number(fast.seconds()),
          Markdown.number(plain.seconds()),
          Markdown.ratio(plain.seconds() / fast.seconds()));
    }
  }

  private record Timing(double seconds, double objective, int nonzeros) {}

  /** The median run, standardisation included. */
  private static Timing time(Samples samples, double lambda, LinearAlgebra algebra) {
    Estimator estimator = new Estimator(new Squared(), new Lasso(), new Auto(algebra), algebra);
    List<Timing> timings = new ArrayList<>();
    for (int run = 0; run < WARM_UPS + RUNS; run++) {
      long start = System.nanoTime();
      Fit fit = estimator.fit(samples, lambda);
      timings.add(
          new Timing(
              (System.nanoTime() - start) / 1e9,
              fit.solution().optimum().objective(),
              fit.model().nonzeros()));
    }
    return timings.stream()
        .skip(WARM_UPS)
        .sorted(Comparator.comparingDouble(Timing::seconds))
        .toList()
        .get(RUNS / 2);
  }
}
