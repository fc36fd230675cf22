package com.example.plugin;

import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.onsager.core.filter.FiniteSum;
import org.onsager.core.filter.RowVectors;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.filter.StochasticFilter;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Spec;

/** Stochastic gradient descent that returns the mean of its passes, which has less noise. */
public final class AveragedSgd implements StochasticFilter {
  public AveragedSgd() {}

  @Override
  public Supplier<double[]> passes(
      FiniteSum sum, double step, double[] origin, RandomGenerator random) {
    RowVectors.Cursor cursor = sum.at(origin);
    return new Supplier<>() {
      private double[] total = new double[origin.length];
      private int passes;

      @Override
      public double[] get() {
        for (int k = 0; k < sum.size(); k++) {
          int row = sum.draw(random);
          cursor.add(row, -step * sum.slope(cursor, row));
        }
        total = Vectors.plus(total, 1, cursor.point());
        return Vectors.scaled(1.0 / ++passes, total);
      }
    };
  }

  /** The mean of t passes has gone as far as (t + 1)/2 of them. */
  @Override
  public double lambda(int iterations) {
    return 2.0 / (iterations + 1);
  }

  @Override
  public boolean takesAnySmoothLoss() {
    return true;
  }

  @Override
  public Spec spec() {
    return Spec.of("averaged-sgd");
  }

  /** Registers {@code averaged-sgd}. */
  public static final class Factory extends Provider<SpectralFilter> {
    public Factory() {
      super(SpectralFilter.KIND, "averaged-sgd", "The mean of the passes of stochastic descent");
    }

    @Override
    public SpectralFilter create(Parameters parameters, Context context) {
      return new AveragedSgd();
    }
  }
}
