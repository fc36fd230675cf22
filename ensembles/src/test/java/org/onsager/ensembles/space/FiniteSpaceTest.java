package org.onsager.ensembles.space;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.Haar;

class FiniteSpaceTest {
  private static final LinearAlgebra ALGEBRA = LinearAlgebra.portable();
  private static final int POINTS = 30;
  private static final int[] SAMPLED = {3, 17, 3, 8, 29, 0, 11, 12};

  /** The model with all its eigenvectors, and the kernel between all its points. */
  private record Whole(double[] eigenvalues, double[] target, double[][] basis, double[][] kernel) {
    static Whole draw(double[] eigenvalues, double[] amplitudes, SplittableRandom random) {
      double[][] columns = Haar.columns(POINTS, POINTS, random, ALGEBRA);
      double[][] basis = matrix((x, i) -> Math.sqrt(POINTS) * columns[i][x]);
      return new Whole(
          eigenvalues,
          Vectors.product(amplitudes, Vectors.gaussian(POINTS, random)),
          basis,
          matrix((x, y) -> ALGEBRA.dot(Vectors.product(basis[x], eigenvalues), basis[y])));
    }

    double truth(int x) {
      return ALGEBRA.dot(basis[x], target);
    }

    double risk(int[] sampled, double[] coefficients) {
      return Vectors.mean(
          Vectors.of(
              POINTS,
              x ->
                  Math.pow(
                      ALGEBRA.dot(Vectors.select(kernel[x], sampled), coefficients) / sampled.length
                          - truth(x),
                      2)));
    }

    SpaceSample sample() {
      double[][] rows = Arrays.stream(SAMPLED).mapToObj(x -> basis[x]).toArray(double[][]::new);
      return new SpaceSample(
          eigenvalues,
          target,
          rows,
          Arrays.stream(SAMPLED).mapToDouble(this::truth).toArray(),
          ALGEBRA);
    }
  }

  private static double[][] matrix(BiFunction<Integer, Integer, Double> entry) {
    return IntStream.range(0, POINTS)
        .mapToObj(i -> Vectors.of(POINTS, j -> entry.apply(i, j)))
        .toArray(double[][]::new);
  }

  private static Whole whole() {
    double[] eigenvalues = Vectors.of(POINTS, i -> 1.0 / (i + 1));
    return Whole.draw(eigenvalues, eigenvalues, new SplittableRandom(1));
  }

  @Test
  void sampledRowsGiveTheKernelAndTheRiskOfTheWholeSpace() {
    Whole whole = whole();
    SpaceSample sample = whole.sample();
    for (int j = 0; j < SAMPLED.length; j++) {
      assertThat(Vectors.scaled(SAMPLED.length, sample.kernel()[j]))
          .containsExactly(Vectors.select(whole.kernel()[SAMPLED[j]], SAMPLED), within(1e-12));
    }
    double[] coefficients = Vectors.gaussian(SAMPLED.length, new SplittableRandom(2));
    double risk = whole.risk(SAMPLED, coefficients);
    assertThat(sample.excessRisk().applyAsDouble(coefficients)).isCloseTo(risk, within(1e-12));

    // The repeated sample lets coefficients grow without changing the function.
    coefficients[0] += 1e9;
    coefficients[2] -= 1e9;
    assertThat(sample.excessRisk().applyAsDouble(coefficients)).isCloseTo(risk, within(1e-6));
  }

  @Test
  void normsEqualThoseOfTheFullMatrices() {
    Whole whole = whole();
    double[] d = whole.eigenvalues();
    double lambda = 0.02;
    double[][] covariance =
        matrix(
            (i, k) ->
                Math.sqrt(d[i] * d[k])
                    * Arrays.stream(SAMPLED)
                        .mapToDouble(x -> whole.basis()[x][i] * whole.basis()[x][k])
                        .average()
                        .orElseThrow());
    assertThat(whole.sample().covarianceDeviation())
        .isCloseTo(
            Vectors.largest(
                ALGEBRA.eigenvalues(matrix((i, k) -> covariance[i][k] - (i.equals(k) ? d[i] : 0)))),
            within(1e-7));

    Cholesky shifted =
        Cholesky.of(matrix((i, k) -> covariance[i][k] + (i.equals(k) ? lambda : 0)), ALGEBRA)
            .orElseThrow();
    double[][] ratio =
        Arrays.stream(matrix((i, k) -> i.equals(k) ? d[i] + lambda : 0))
            .map(shifted::solve)
            .toArray(double[][]::new);
    assertThat(whole.sample().covarianceRatio(lambda))
        .isCloseTo(
            Math.sqrt(Vectors.largest(ALGEBRA.eigenvalues(ALGEBRA.cross(ratio, ratio)))),
            within(1e-6));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void drawsHaveTheMeanRiskOfDrawsOfTheWholeSpace(boolean hard) {
    int trials = 1500;
    int samples = 12;
    double[] eigenvalues =
        Vectors.of(POINTS, i -> hard ? Math.exp(-0.5 * (i + 1)) : 1 / Math.sqrt(i + 1));
    double[] amplitudes =
        Vectors.of(POINTS, i -> hard ? 1 / (1 + 0.5 * (i + 1)) : Math.pow(eigenvalues[i], 1.5));
    FiniteSpace space = new FiniteSpace(POINTS, 0.5, hard ? 0 : 1, hard, 0.7);
    assertThat(space.eigenvalues()).containsExactly(eigenvalues, within(1e-15));
    SplittableRandom random = new SplittableRandom(3);
    double[] differences =
        Vectors.of(
            trials,
            trial -> {
              Whole whole = Whole.draw(eigenvalues, amplitudes, random);
              int[] sampled = random.ints(samples, 0, POINTS).toArray();
              double[] labels =
                  Vectors.of(samples, j -> whole.truth(sampled[j]) + 0.7 * random.nextGaussian());
              SpaceSample sample = space.draw(samples, random, ALGEBRA);
              return whole.risk(sampled, labels)
                  - sample.excessRisk().applyAsDouble(sample.labels());
            });
    assertThat(Vectors.mean(differences))
        .isCloseTo(0, within(4 * Vectors.norm(differences) / trials));
  }

  /** With g = 1 the residual is 1 − σ, so the two deviations are one. */
  @Test
  void theResidualOfOneStepDeviatesAsTheCovarianceDoes() {
    SpaceSample sample =
        new FiniteSpace(60, 1, 0, false, 0)
            .draw(15, new SplittableRandom(1), LinearAlgebra.portable());
    assertThat(sample.residualDeviation(values -> Vectors.filled(values.length, 1)))
        .isCloseTo(sample.covarianceDeviation(), within(1e-7));
  }

  /** With g = 1/σ the residual projects off the samples for Σ̂, and vanishes for Σ. */
  @Test
  void theResidualOfAnExactFitDeviatesByOne() {
    SpaceSample sample =
        new FiniteSpace(60, 1, 0, false, 0)
            .draw(15, new SplittableRandom(1), LinearAlgebra.portable());
    assertThat(
            sample.residualDeviation(
                values -> Vectors.of(values.length, k -> 1 / (values[k] + 1e-7))))
        .isCloseTo(1, within(1e-4));
  }

  /** Tikhonov's iterates have the residual (1 + τd)^(−order), and the order as qualification. */
  @ParameterizedTest
  @CsvSource({"2, 0, 1", "2, 0.5, 2", "3, 0.25, 4", "2, 3, 1"})
  void bestStopHasTheExponentsOfTheSummedBiasAndVariance(
      double decay, double smoothness, int order) {
    FiniteSpace space = new FiniteSpace(10_000, decay, smoothness, false, 1);
    double[] eigenvalues = space.eigenvalues();
    double[] signal =
        Vectors.of(eigenvalues.length, i -> Math.pow(eigenvalues[i], 2 * smoothness + 1));
    // Each time is the best for the n at which the slopes of bias and variance cancel.
    double[] times = {1e3, 1e4};
    double[] samples = new double[2];
    double[] risks = new double[2];
    for (int k = 0; k < 2; k++) {
      double[] bias = new double[2];
      double[] variance = new double[2];
      for (int side = 0; side < 2; side++) {
        for (int i = 0; i < signal.length; i++) {
          double residual = Math.pow(1 + times[k] * (1 + 1e-4 * side) * eigenvalues[i], -order);
          bias[side] += signal[i] * residual * residual;
          variance[side] += (1 - residual) * (1 - residual);
        }
      }
      samples[k] = (variance[1] - variance[0]) / (bias[0] - bias[1]);
      risks[k] = bias[0] + variance[0] / samples[k];
    }
    double span = Math.log(samples[1] / samples[0]);
    FiniteSpace.Exponents exponents = space.bestStop(order).orElseThrow();
    assertThat(exponents.time()).isCloseTo(Math.log(times[1] / times[0]) / span, within(0.01));
    assertThat(exponents.risk()).isCloseTo(Math.log(risks[1] / risks[0]) / span, within(0.01));
  }

  @Test
  void aTailThatOutweighsTheHeadHasNoPowerLaw() {
    assertThat(new FiniteSpace(100, 1, 0, false, 1).bestStop(1)).isEmpty();
    assertThat(new FiniteSpace(100, 0.5, 2, false, 1).bestStop(1)).isEmpty();
    assertThat(new FiniteSpace(100, 2, 0, true, 1).bestStop(1)).isEmpty();
  }
}
