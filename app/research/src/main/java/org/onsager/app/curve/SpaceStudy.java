package org.onsager.app.curve;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.app.chart.Mark;
import org.onsager.app.simulation.Batches;
import org.onsager.app.simulation.Checkpoints;
import org.onsager.app.simulation.Estimate;
import org.onsager.app.simulation.SimulationPoint;
import org.onsager.app.sweep.Grid;
import org.onsager.app.sweep.Row;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.Numbers;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.Regime;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Runner;
import org.onsager.ensembles.space.FiniteSpace;
import org.onsager.theory.filter.FilterConstants;
import org.onsager.theory.filter.FilterTimes;

/** Trials on a finite space, with a point for each number of samples. */
public final class SpaceStudy {
  static final String METHOD = "finite-space model";

  /** A trial's work grows with the cube of its samples. */
  private static final int MAX_SAMPLES = 10_000;

  private final FiniteSpace space;
  private final Grid samples;
  private final int trials;
  private final long seed;
  private final Context context;

  public SpaceStudy(FiniteSpace space, Grid samples, int trials, long seed, Context context) {
    this.space = space;
    this.samples =
        new Grid(
            Checkpoints.whole(samples.values(), "samples", MAX_SAMPLES), samples.logarithmic());
    this.trials = trials;
    this.seed = seed;
    this.context = context;
    if ((double) trials * this.samples.size() > SimulationPoint.MAX_TRIALS) {
      throw InvalidInputException.of(
          "A series has at most %s trials in all. Use fewer points or trials.",
          SimulationPoint.MAX_TRIALS);
    }
    int most = samples(this.samples.size() - 1);
    Memory.require(
        space.bytes(most),
        "A trial with " + most + " samples of " + space.points() + " points",
        "Lower 'samples' or 'size'.");
  }

  FiniteSpace space() {
    return space;
  }

  int samples(int index) {
    return samples.values().get(index).intValue();
  }

  int size() {
    return samples.size();
  }

  Curve.Input input() {
    return Curve.Input.of("samples", samples);
  }

  /** The bound for a smooth target, with as much smoothness as the filter can use. */
  Regime regime(SpectralFilter filter) {
    return new Regime.Smooth(space.smoothness())
        .cappedBy(
            filter.qualification().orElseGet(() -> FilterConstants.of(filter).qualification()));
  }

  /** The one stage of a filter that amounts to this λ. */
  static Checkpoints stage(SpectralFilter filter, double lambda) {
    if (!(filter instanceof IterativeFilter iterative)) {
      return Checkpoints.of(filter, Optional.empty(), Optional.of(Grid.of(lambda)));
    }
    int iterations = FilterTimes.iterations(iterative, 1 / lambda).orElse(Integer.MAX_VALUE);
    if (!iterative.isFixed() || iterations > Checkpoints.MAX_ITERATIONS) {
      throw new InvalidInputException(
          "The filter '%s' does not reach lambda = %s in a fixed number of iterations, up to %d."
              .formatted(filter.spec(), Numbers.rounded(lambda, 3), Checkpoints.MAX_ITERATIONS));
    }
    return Checkpoints.of(filter, Optional.of(Grid.of(iterations)), Optional.empty());
  }

  /** Refuses so many stages if their rows or measurements cannot be held. */
  void requireRoomFor(int stages) {
    Grid.requireWithinLimit((double) size() * stages);
    Memory.require(
        16.0 * size() * trials * stages,
        "Keeping every trial's measurements",
        "Use fewer trials or iterations.");
  }

  /** The settings on which the covariance depends. */
  Map<String, String> fixed() {
    Map<String, String> fixed = new LinkedHashMap<>();
    fixed.put("problem", space.hard() ? "hard" : "smooth");
    fixed.put("decay", Numbers.exact(space.decay()));
    fixed.put("size", String.valueOf(space.points()));
    fixed.put("seed", String.valueOf(seed));
    return fixed;
  }

  List<String> names(String settings) {
    return IntStream.range(0, size())
        .mapToObj(i -> METHOD + " " + settings + " trials=" + trials + " samples=" + samples(i))
        .toList();
  }

  /** The outline of a curve with a point for each number of samples. */
  Curve.Outline outline(
      Map<String, String> fixed, List<String> drawable, List<String> others, String output) {
    List<String> columns =
        Stream.of(drawable, others, List.of("trials", "converged", "note"))
            .flatMap(List::stream)
            .toList();
    return new Curve.Outline(
        METHOD, Mark.POINTS, fixed, columns, drawable, List.of(input()), output, List.of());
  }

  RowBuilder row(int index) {
    return new RowBuilder().number("samples", samples(index)).number("trials", trials);
  }

  /**
   * Runs each point's trials, and makes its rows of their results. A trial's seed depends on its
   * number alone, so all series and sizes share targets and compare in pairs.
   *
   * @param trial from a point's index and a seed
   */
  Consumer<Curve.Work> solver(
      BiFunction<Integer, Long, Runner.Task<double[][]>> trial,
      BiFunction<Integer, List<double[][]>, List<Row>> rows) {
    return work -> {
      List<Long> seeds = new SplittableRandom(seed).longs(trials).boxed().toList();
      List<Integer> indices = work.indices();
      Batches.run(
          indices.stream()
              .map(index -> seeds.stream().map(each -> trial.apply(index, each)).toList())
              .toList(),
          context,
          (k, results) ->
              work.finished().accept(indices.get(k), rows.apply(indices.get(k), results)),
          work.progress());
    };
  }

  /** The mean over trials of one entry of their results. */
  static Estimate mean(List<double[][]> results, int quantity, int stage) {
    return Estimate.of(results.stream().mapToDouble(result -> result[quantity][stage]).toArray());
  }
}
