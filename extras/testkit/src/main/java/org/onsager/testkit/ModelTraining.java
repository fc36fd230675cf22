package org.onsager.testkit;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.MomentumFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.filter.Training;
import org.onsager.core.function.Metric;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;

/**
 * Gradient descent on eigenvalues σᵢ = 1/i², with every error at its expectation. A residual rᵢ
 * leaves the training error Σ rᵢ²(σᵢ + Δ/n), and the test error Δ + Σ (rᵢ²σᵢ + (1 − rᵢ)²Δ/n).
 *
 * @param noise Δ
 */
record ModelTraining(int rows, int lastStage, double noise, boolean isLeastSquares)
    implements Training {
  static final class Descent extends MomentumFilter {
    @Override
    protected Step step(int iteration) {
      return new Step(1, 0, 0);
    }

    @Override
    public double lambda(int iterations) {
      return 1.0 / iterations;
    }

    @Override
    public Spec spec() {
      return Spec.of("gradient-descent");
    }
  }

  @Override
  public SpectralFilter filter() {
    return new Descent();
  }

  @Override
  public double lambda(int stage) {
    return 1.0 / stage;
  }

  @Override
  public Supplier<Errors> onAllRows() {
    return stages(stage -> new Errors(risk(trainingError(stage)), Optional.empty()));
  }

  @Override
  public Supplier<Errors> validate(Resampling resampling) {
    return stages(
        stage -> new Errors(risk(trainingError(stage)), Optional.of(risk(testError(stage)))));
  }

  @Override
  public Supplier<Double> degreesOfFreedom() {
    return stages(stage -> sum(stage, (eigenvalue, residual) -> 1 - residual));
  }

  double testError(int stage) {
    return noise
        + sum(
            stage,
            (eigenvalue, residual) ->
                residual * residual * eigenvalue + (1 - residual) * (1 - residual) * noise / rows);
  }

  private double trainingError(int stage) {
    return sum(stage, (eigenvalue, residual) -> residual * residual * (eigenvalue + noise / rows));
  }

  private double sum(int stage, DoubleBinaryOperator term) {
    return IntStream.rangeClosed(1, rows)
        .mapToDouble(i -> 1.0 / i / i)
        .map(
            eigenvalue ->
                term.applyAsDouble(
                    eigenvalue, Math.pow(1 - IterativeFilter.STEP_SHARE * eigenvalue, stage)))
        .sum();
  }

  private Risk risk(double value) {
    return new Risk(
        isLeastSquares ? Metric.MSE : Metric.LOSS, value, OptionalDouble.of(value / rows));
  }

  private <T> Supplier<T> stages(IntFunction<T> at) {
    int[] next = {0};
    return () -> {
      Expect.that(next[0] <= lastStage, "it asks for stage {}, beyond the last", next[0]);
      return at.apply(next[0]++);
    };
  }
}
