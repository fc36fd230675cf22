package org.onsager.algorithms.filter;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.onsager.core.filter.FiniteSum;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.RowVectors;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.filter.StochasticFilter;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/**
 * Stochastic gradient descent: draw a batch of b rows with replacement, and set w ← w − (η/b)·Σ
 * g′(φᵢᵀw, yᵢ)·φᵢ.
 */
public final class StochasticGradient implements StochasticFilter {
  private static final String NAME = "sgd";
  private static final Parameter<Double> STEP =
      Parameter.number(
          "step",
          "multiplies a batch's mean gradient; by default it suits the data",
          Range.POSITIVE);
  private static final Parameter<Integer> BATCH =
      Parameter.integer("batch", "the rows in one step", Range.atLeast(1)).withDefault(1);

  private final Optional<Double> step;
  private final int batch;

  /** Takes the rows in a batch, and leaves the step to suit the data. */
  public StochasticGradient(int batch) {
    this(Optional.empty(), batch);
  }

  /** Takes the step η &gt; 0, and the rows in a batch. */
  public StochasticGradient(double step, int batch) {
    this(Optional.of(step), batch);
  }

  private StochasticGradient(Optional<Double> step, int batch) {
    this.step = step.map(STEP::check);
    this.batch = BATCH.check(batch);
  }

  @Override
  public Supplier<double[]> passes(
      FiniteSum sum, double step, double[] origin, RandomGenerator random) {
    RowVectors.Cursor cursor = sum.at(origin);
    int[] rows = new int[Math.min(batch, sum.size())];
    double[] slopes = new double[rows.length];
    return () -> {
      for (int left = sum.size(); left > 0; left -= rows.length) {
        int count = Math.min(left, rows.length);
        for (int k = 0; k < count; k++) {
          rows[k] = sum.draw(random);
          slopes[k] = sum.slope(cursor, rows[k]);
        }
        // A short last batch is not scaled up, so every row of a pass counts the same.
        for (int k = 0; k < count; k++) {
          cursor.add(rows[k], -step / batch * slopes[k]);
        }
      }
      return cursor.point();
    };
  }

  @Override
  public int batch() {
    return batch;
  }

  @Override
  public OptionalDouble ownStep() {
    return step.map(OptionalDouble::of).orElse(OptionalDouble.empty());
  }

  @Override
  public Optional<IterativeFilter> mean() {
    return Optional.of(new Landweber());
  }

  @Override
  public boolean isPlain() {
    return true;
  }

  @Override
  public double lambda(int iterations) {
    return 1.0 / iterations;
  }

  @Override
  public OptionalDouble qualification() {
    return OptionalDouble.of(Double.POSITIVE_INFINITY);
  }

  @Override
  public boolean takesAnySmoothLoss() {
    return true;
  }

  @Override
  public Spec spec() {
    return step.map(value -> Spec.of(NAME).with(STEP, value))
        .orElse(Spec.of(NAME))
        .with(BATCH, batch);
  }

  @Override
  public String toString() {
    return spec().toString();
  }

  /** Registers {@code sgd}. */
  public static final class Factory extends SimpleProvider<SpectralFilter> {
    /** Called by the service loader. */
    public Factory() {
      super(
          SpectralFilter.KIND,
          NAME,
          "Stochastic gradient descent; an iteration is one pass over the rows",
          (parameters, context) ->
              new StochasticGradient(parameters.find(STEP), parameters.get(BATCH)),
          STEP,
          BATCH);
    }
  }
}
