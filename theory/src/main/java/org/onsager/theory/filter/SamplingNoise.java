package org.onsager.theory.filter;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.onsager.core.NoAnswerException;
import org.onsager.core.Numbers;
import org.onsager.core.linear.Vectors;
import org.onsager.core.teacher.Spectrum;

/**
 * What sampling adds to the errors of gradient flow, under stochastic gradient descent with the
 * step η for each row. With k(t) = e^(−2ηet), the mean squared residual after t passes solves
 *
 * <pre>
 *   r(t) = f(t) + (η²/α) ∫₀ᵗ E_ν[e²·k(t − s)] r(s) ds,
 * </pre>
 *
 * where f is that of the flow, and the mse gains η² ∫₀ᵗ E_ν[e·k(t − s)] r(s) ds. In the Laplace
 * transform both integrals are products. It is inverted on Talbot's contour, so a late time costs
 * no more than an early one.
 */
final class SamplingNoise {
  /** More points on the contour would lose to rounding what they gain. These give 11 digits. */
  private static final int POINTS = 20;

  private final double step;
  private final double alpha;
  private final double signal;
  private final double noise;
  private final double[] eigenvalues;
  private final double[] weights;

  /** The part of α·f that never decays: the noise that no coefficients can fit. */
  private final double floor;

  /** The rate at which the rest of r decays in the end. */
  private final double slowest;

  /**
   * The two integrals.
   *
   * @param misfit α times that of r
   */
  record Excess(double mse, double misfit) {
    static final Excess NONE = new Excess(0, 0);
  }

  /** For a signal and a noise of these variances. */
  SamplingNoise(Spectrum spectrum, double step, double signal, double noise) {
    if (!(step * spectrum.gain() < 2)) {
      throw NoAnswerException.of(
          "Stochastic gradient descent diverges: the noise of its steps grows without bound unless"
              + " step/batch is below %s, and it is %s.",
          Numbers.rounded(2 / spectrum.gain(), 4), Numbers.rounded(step, 4));
    }
    int[] seen = Vectors.support(spectrum.eigenvalues());
    this.step = step;
    this.alpha = spectrum.alpha();
    this.signal = signal;
    this.noise = noise;
    this.eigenvalues = Vectors.select(spectrum.eigenvalues(), seen);
    this.weights = Vectors.select(spectrum.weights(), seen);
    double unseen = Vectors.sum(spectrum.weights()) - Vectors.sum(weights);
    this.floor = noise * (Math.max(0, alpha - 1) + unseen);
    this.slowest = slowestRate();
  }

  /** The c at which the transform of the kernel reaches 1 at −c, by bisection from below. */
  private double slowestRate() {
    double low = 0;
    double high = 2 * step * Arrays.stream(eigenvalues).min().orElseThrow();
    for (int halving = 0; halving < 50; halving++) {
      double rate = (low + high) / 2;
      if (step * step / alpha * moment(2, new Complex(-rate, 0)).real() < 1) {
        low = rate;
      } else {
        high = rate;
      }
    }
    return low;
  }

  /** The transform of E_ν[eⁿ·k(t)] over e &gt; 0, which is E_ν[eⁿ/(p + 2ηe)]. */
  private Complex moment(int power, Complex p) {
    double real = 0;
    double imaginary = 0;
    for (int k = 0; k < weights.length; k++) {
      double e = eigenvalues[k];
      double shifted = p.real() + 2 * step * e;
      double factor =
          weights[k]
              * (power == 0 ? 1 : power == 1 ? e : e * e)
              / (shifted * shifted + p.imaginary() * p.imaginary());
      real += factor * shifted;
      imaginary -= factor * p.imaginary();
    }
    return new Complex(real, imaginary);
  }

  /** The decaying part is inverted about its own rate, so that it keeps its digits when tiny. */
  Excess after(double passes) {
    Excess decaying =
        invert(passes, slowest, p -> moment(1, p).times(signal).plus(moment(0, p).times(noise)));
    Excess lasting = invert(passes, 0, p -> new Complex(floor, 0).over(p));
    return new Excess(decaying.mse() + lasting.mse(), decaying.misfit() + lasting.misfit());
  }

  /** Abate and Valkó's fixed Talbot rule, for a part of the transform of α·f. */
  private Excess invert(double time, double rate, UnaryOperator<Complex> flow) {
    double radius = 2 * POINTS / (5 * time);
    double mse = 0;
    double misfit = 0;
    for (int k = 0; k < POINTS; k++) {
      double angle = Math.PI * k / POINTS;
      double real = k == 0 ? 1 : angle / Math.tan(angle);
      Complex p = new Complex(radius * real - rate, radius * angle);
      Complex weight =
          new Complex(Math.cos(time * p.imaginary()), Math.sin(time * p.imaginary()))
              .times(Math.exp(time * p.real()) * radius / POINTS)
              .times(
                  k == 0 ? new Complex(0.5, 0) : new Complex(1, angle + (real - 1) * real / angle));
      Complex kernel = moment(2, p).times(step * step);
      Complex residual =
          flow.apply(p).over(new Complex(alpha - kernel.real(), -kernel.imaginary())).times(weight);
      mse += step * step * residual.times(moment(1, p)).real();
      misfit += residual.times(kernel).real();
    }
    return new Excess(mse, misfit);
  }

  private record Complex(double real, double imaginary) {
    Complex plus(Complex z) {
      return new Complex(real + z.real, imaginary + z.imaginary);
    }

    Complex times(double factor) {
      return new Complex(factor * real, factor * imaginary);
    }

    Complex times(Complex z) {
      return new Complex(
          real * z.real - imaginary * z.imaginary, real * z.imaginary + imaginary * z.real);
    }

    Complex over(Complex z) {
      return times(new Complex(z.real, -z.imaginary))
          .times(1 / (z.real * z.real + z.imaginary * z.imaginary));
    }
  }
}
