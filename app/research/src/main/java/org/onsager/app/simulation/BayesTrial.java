package org.onsager.app.simulation;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.algorithms.passing.BayesPassing;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Runner;
import org.onsager.core.solver.Problem;
import org.onsager.core.teacher.Clusters;
import org.onsager.core.teacher.Setting;

/** Draws one problem, and estimates its signal with the true prior and teacher. */
record BayesTrial(Plan plan, long seed) implements Runner.Task<Outcome> {
  private static final int MAX_ITERATIONS = 2000;

  @Override
  public double bytes() {
    return plan.footprint().most(plan.tracedIterations());
  }

  @Override
  public Outcome run(Context context) {
    LinearAlgebra algebra = context.algebra();
    Setting setting = plan.specs().build(context);
    SplittableRandom random = new SplittableRandom(seed);
    Instance instance = Instance.draw(plan, setting, random, algebra);
    Optional<Clusters> clusters = setting.teacher().clusters();
    if (clusters.isPresent()) {
      return Outcome.of(ofClusters(instance, clusters.get(), algebra));
    }
    // Columns of zeros say nothing, so their coefficients keep the prior's mean.
    int[] seen = Vectors.support(instance.variances());
    double priorMean =
        setting.prior().components().stream()
            .mapToDouble(part -> part.weight() * part.mean())
            .sum();
    Function<BayesPassing.Belief, Measurement> measure =
        belief -> {
          double[] means = Vectors.filled(plan.columns(), priorMean);
          IntStream.range(0, seen.length).forEach(k -> means[seen[k]] = belief.mean()[k]);
          return instance.ofPosterior(
              new BayesPassing.Belief(means, belief.uncertainty() * seen.length / plan.columns()));
        };
    if (seen.length == 0) {
      return Outcome.failed("At this size every column is zero. Raise the size.");
    }
    BayesPassing passing =
        new BayesPassing(
            seen.length == plan.columns()
                ? instance.problem()
                : instance.problem().selectColumns(seen, algebra),
            setting.teacher(),
            setting.prior(),
            Vectors.select(instance.variances(), seen),
            plan.gain(),
            random.nextLong(),
            algebra);
    if (plan.tracedIterations() > 0) {
      List<Measurement> steps =
          Stream.generate(passing::step)
              .limit(plan.tracedIterations())
              .takeWhile(
                  belief -> Double.isFinite(Vectors.norm(belief.mean())) && instance.mayGoOn())
              .map(measure)
              .toList();
      return new Outcome(
          steps,
          steps.size() < plan.tracedIterations()
              ? "The iteration overflowed, or filled the heap."
              : "");
    }
    int limit = plan.footprint().growth() > 0 ? Footprint.GROWING_ITERATION_LIMIT : MAX_ITERATIONS;
    return passing
        .solve(limit, instance::mayGoOn)
        .map(measure)
        .map(Outcome::of)
        .orElseGet(
            () ->
                Outcome.failed(
                    "Bayes-optimal message passing did not settle within "
                        + limit
                        + " iterations. It is steadier at a larger size."));
  }

  /** Σ yᵢaᵢⱼ is M·gain·ωⱼ/2N times the signal, plus noise of the variance M·gain·ωⱼ/N. */
  private Measurement ofClusters(Instance instance, Clusters clusters, LinearAlgebra algebra) {
    Problem problem = instance.problem();
    double precision = plan.gain() * plan.rows() / (4 * plan.columns());
    double[] variances =
        Arrays.stream(instance.variances()).map(each -> Math.max(each, 1e-40)).toArray();
    double[] sums = problem.design().transposeTimes(problem.labels(), algebra);
    double[] points = Vectors.of(plan.columns(), j -> sums[j] / (2 * precision * variances[j]));
    double[] means = BayesPassing.denoise(instance.setting().prior(), points, precision, variances);
    return instance.ofIterate(
        Vectors.of(problem.columns(), j -> j < means.length ? means[j] : clusters.logOdds()));
  }
}
