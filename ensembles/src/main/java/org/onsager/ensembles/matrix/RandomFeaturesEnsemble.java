package org.onsager.ensembles.matrix;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.ColumnVariances;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.FeatureMap;
import org.onsager.core.teacher.Spectrum;

/**
 * Rows a = (σ(Fc) − κ₀)/√N, for an input c of D = N/γ entries and a standard normal F. As the sizes
 * grow they act as normal rows of the same covariance. Along an eigenvector of FFᵀ/D with the
 * eigenvalue e, those have the variance ω = κ₁²e + κ⋆², and the best coefficient has τ = γκ₁²e/ω².
 */
final class RandomFeaturesEnsemble implements Ensemble, FeatureMap {
  private static final String NAME = "random-features";
  private static final Parameter<Double> RATIO =
      Parameter.number("ratio", "the features per input, N/D", Range.closed(1e-3, 1e3))
          .withDefault(1.0);
  private static final Parameter<Activation> ACTIVATION =
      Parameter.choice("activation", "the function of each feature", List.of(Activation.values()))
          .withDefault(Activation.RELU);
  private static final Parameter<Double> SAMPLES =
      Parameter.number(
          "samples", "the samples per input, M/D, in place of alpha", Range.closed(1e-3, 1e3));

  private final double ratio;
  private final Activation activation;
  private final Optional<Double> samples;
  private final ColumnVariances variances;

  private RandomFeaturesEnsemble(double ratio, Activation activation, Optional<Double> samples) {
    this.ratio = ratio;
    this.activation = activation;
    this.samples = samples;
    this.variances = equivalent(ratio, activation);
  }

  /** FFᵀ/D is γ times the Gram matrix of the {@code gaussian} ensemble at α = 1/γ. */
  private static ColumnVariances equivalent(double ratio, Activation activation) {
    double slope = ratio * activation.linearVariance();
    double floor = activation.nonlinearVariance();
    MarchenkoPastur law = new MarchenkoPastur(1 / ratio);
    Spectrum gram = law.spectrum();
    double zeros = gram.nullShare();
    DoubleUnaryOperator singular = law.singularQuantile();
    return ColumnVariances.ofRule(
            share ->
                share <= zeros
                    ? floor
                    : floor
                        + slope
                            * Math.pow(singular.applyAsDouble((share - zeros) / (1 - zeros)), 2),
            withFirst(floor, Arrays.stream(gram.eigenvalues()).map(e -> floor + slope * e), zeros),
            withFirst(zeros, Arrays.stream(gram.weights()), zeros))
        .explaining(variance -> ratio * Math.max(0, variance - floor) / (variance * variance));
  }

  private static double[] withFirst(double first, DoubleStream rest, double share) {
    return DoubleStream.concat(DoubleStream.of(first), rest).skip(share > 0 ? 0 : 1).toArray();
  }

  @Override
  public int inputs(int columns) {
    return (int) Math.max(1, Math.min(Integer.MAX_VALUE, Math.round(columns / ratio)));
  }

  @Override
  public Function<double[][], Matrix> draw(
      int columns, RandomGenerator random, LinearAlgebra algebra) {
    double[][] weights = new double[columns][];
    Arrays.setAll(weights, j -> Vectors.gaussian(inputs(columns), random));
    double mean = activation.mean();
    double root = Math.sqrt(columns);
    return inputs -> {
      double[][] features = algebra.product(inputs, weights);
      for (double[] column : features) {
        Arrays.setAll(column, i -> (activation.at(column[i]) - mean) / root);
      }
      return DenseMatrix.wrapColumns(inputs[0].length, features);
    };
  }

  @Override
  public Optional<FeatureMap> featureMap() {
    return Optional.of(this);
  }

  @Override
  public Optional<ColumnVariances> columnVariances() {
    return Optional.of(variances);
  }

  @Override
  public OptionalDouble fixedAlpha() {
    return samples.stream().mapToDouble(perInput -> perInput / ratio).findFirst();
  }

  @Override
  public Spectrum spectrum(double alpha) {
    if (Math.abs(fixedAlpha().orElse(alpha) / alpha - 1) > 1e-9) {
      throw InvalidInputException.of(
          "The ensemble '%s' fixes alpha at samples/ratio = %s. Leave out 'alpha' or 'samples'.",
          spec(), Numbers.exact(fixedAlpha().orElseThrow()));
    }
    return new MarchenkoPastur(alpha).spectrum();
  }

  @Override
  public Matrix drawMatrix(int rows, int columns, RandomGenerator random, LinearAlgebra algebra) {
    return CorrelatedEnsemble.draw(variances, rows, columns, random);
  }

  @Override
  public boolean isRotationallyInvariant() {
    return true;
  }

  @Override
  public Spec spec() {
    Spec spec = Spec.of(NAME).with(RATIO, ratio).with(ACTIVATION, activation);
    return samples.map(perInput -> spec.with(SAMPLES, perInput)).orElse(spec);
  }

  @Override
  public String toString() {
    return spec().toString();
  }

  /** Registers {@code random-features}. */
  public static final class Factory extends Provider<Ensemble> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Ensemble.KIND,
          NAME,
          "A random hidden layer on normal inputs, which the teacher sees directly",
          RATIO,
          ACTIVATION,
          SAMPLES);
    }

    @Override
    public Ensemble create(Parameters parameters, Context context) {
      return new RandomFeaturesEnsemble(
          parameters.get(RATIO), parameters.get(ACTIVATION), parameters.find(SAMPLES));
    }
  }
}
