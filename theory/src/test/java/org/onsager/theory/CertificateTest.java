package org.onsager.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.teacher.Setting;
import org.onsager.core.teacher.Spectrum;

class CertificateTest {
  private static final Setting SETTING =
      Settings.of(
          "logistic elastic-net:l1-ratio=0.02 squared-uniform sign gauss-bernoulli:density=0.3");
  private static final LinearAlgebra ALGEBRA = LinearAlgebra.portable();

  @ParameterizedTest
  @CsvSource({"0.1, 1.87", "1, 1.21", "5, 0.75", "20, 0.34"})
  void aStrongerRidgeCertifiesConvergence(double lambda, double rate) {
    Forecast forecast = new ReplicaEquations(SETTING).solve(0.8, lambda);
    assertThat(forecast.rateBound().orElseThrow()).isCloseTo(rate, within(0.005));
    assertThat(forecast.certifiedRate().isPresent()).isEqualTo(rate < 1);
  }

  /** The undamped iteration with frozen precisions, written out on a drawn matrix. */
  @ParameterizedTest
  @ValueSource(doubles = {5, 20})
  void theFrozenIterationContractsAsPromised(double lambda) {
    SplittableRandom random = new SplittableRandom(4);
    Matrix matrix = SETTING.ensemble().drawMatrix(80, 100, random, ALGEBRA);
    double[] truth = matrix.times(SETTING.prior().draw(100, random), ALGEBRA);
    double[] labels = Vectors.of(80, i -> SETTING.teacher().draw(truth[i], random));
    Fields fields = new ReplicaEquations(SETTING).fields(0.8, lambda);
    Spectrum drawn =
        Spectrum.ofAtoms(0.8, ALGEBRA.eigenvalues(matrix.rowGram(Vectors.filled(100, 1), ALGEBRA)));
    Certificate certificate = Certificate.of(SETTING, lambda, fields, drawn).orElseThrow();
    assertThat(certificate.rate()).isLessThan(1);

    double q1 = fields.toSignal().precision();
    double p1 = fields.toOutput().precision();
    double q = q1 + fields.fromSignal().precision();
    double p = p1 + fields.fromOutput().precision();
    double[][] system = matrix.gram(Vectors.filled(80, p - p1), ALGEBRA);
    IntStream.range(0, 100).forEach(j -> system[j][j] += q - q1);
    Cholesky factor = Cholesky.of(system, ALGEBRA).orElseThrow();
    double[] h2 = Vectors.scaled(10, Vectors.gaussian(100, random));
    double[] k2 = Vectors.gaussian(80, random);
    List<Double> moves = new ArrayList<>();
    do {
      double[] x2 = factor.solve(Vectors.plus(h2, 1, matrix.transposeTimes(k2, ALGEBRA)));
      double[] h1 = Vectors.plus(Vectors.scaled(q, x2), -1, h2);
      double[] k1 = Vectors.plus(Vectors.scaled(p, matrix.times(x2, ALGEBRA)), -1, k2);
      double[] nextH =
          Vectors.of(100, j -> q * SETTING.penalty().prox(h1[j] / q1, lambda / q1) - h1[j]);
      double[] nextK =
          Vectors.of(80, i -> p * SETTING.loss().prox(k1[i] / p1, 1 / p1, labels[i]) - k1[i]);
      moves.add(
          certificate.signalWeight() * Vectors.norm(Vectors.plus(nextH, -1, h2))
              + certificate.outputWeight() * Vectors.norm(Vectors.plus(nextK, -1, k2)));
      h2 = nextH;
      k2 = nextK;
    } while (moves.get(moves.size() - 1) > 1e-11 && moves.size() < 200);
    assertThat(moves).hasSizeBetween(4, 199);
    for (int step = 1; step < moves.size(); step++) {
      assertThat(moves.get(step)).isLessThanOrEqualTo(certificate.rate() * moves.get(step - 1));
    }
  }
}
