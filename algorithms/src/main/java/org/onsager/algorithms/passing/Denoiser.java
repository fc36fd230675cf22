package org.onsager.algorithms.passing;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Problem;

/** The proximal map of the loss or the penalty on a range of entries, with one step for all. */
interface Denoiser {
  /** Every array holds that range alone. */
  void apply(double[] points, double step, double[] estimates, double[] slopes);

  /** Gives the map for entries {@code from} to {@code to − 1}. */
  interface Ranges {
    Denoiser of(int from, int to);
  }

  static Ranges ofPenalty(Penalty penalty, double lambda, double[] units) {
    return (from, to) -> {
      Penalty part = penalty.select(IntStream.range(from, to).toArray());
      return (points, step, estimates, slopes) -> {
        double[] steps = new double[points.length];
        for (int j = 0; j < steps.length; j++) {
          steps[j] = lambda * step / units[from + j];
        }
        part.prox(points, steps, estimates, slopes);
      };
    };
  }

  static Ranges ofLoss(Problem problem, LinearAlgebra algebra) {
    return (from, to) ->
        (points, step, estimates, slopes) -> {
          double[] offsets = Arrays.copyOfRange(problem.offsets(), from, to);
          problem
              .loss()
              .prox(
                  Vectors.plus(points, 1, offsets),
                  Vectors.filled(points.length, step),
                  Arrays.copyOfRange(problem.labels(), from, to),
                  estimates,
                  slopes);
          algebra.addScaled(-1, offsets, estimates);
        };
  }
}
