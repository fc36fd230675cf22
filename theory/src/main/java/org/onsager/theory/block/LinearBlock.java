package org.onsager.theory.block;

import org.onsager.core.teacher.Spectrum;

/**
 * Joins the two replies through z = A x and μ = −Aᵀu, one singular value √e at a time:
 *
 * <pre>
 *   Sₓ·x + Cₓ·√e·u = gainₓ·x₀ + noiseₓ·η
 *   S_z·√e·x − C_z·u = gain_z·√e·x₀ + noise_z·η′
 * </pre>
 *
 * where S is a shrinkage and C a susceptibility. Each side's next point is its estimate plus its
 * step times its slope, with the step that cancels that side's own noise on average.
 */
final class LinearBlock {
  private final Spectrum spectrum;
  private final double rho;
  private final double meanEigenvalue;

  LinearBlock(Spectrum spectrum, double rho) {
    this.spectrum = spectrum;
    this.rho = rho;
    this.meanEigenvalue = spectrum.gain() * spectrum.alpha();
  }

  State respond(Reply signal, Reply output) {
    double[] eigenvalues = spectrum.eigenvalues();
    double[] inverses = new double[eigenvalues.length];
    double inverseMean = 0;
    double weightedMean = 0;
    for (int k = 0; k < inverses.length; k++) {
      inverses[k] =
          1
              / (signal.shrinkage() * output.susceptibility()
                  + output.shrinkage() * signal.susceptibility() * eigenvalues[k]);
      inverseMean += spectrum.weights()[k] * inverses[k];
      weightedMean += spectrum.weights()[k] * inverses[k] * eigenvalues[k];
    }
    double signalStep =
        (output.susceptibility() * inverseMean + spectrum.nullShare() / signal.shrinkage())
            / (output.shrinkage() * weightedMean);
    double outputStep =
        signal.susceptibility()
            * weightedMean
            / (signal.shrinkage() * inverseMean + spareRows() / output.susceptibility());
    return new State(
        toSignal(signal, output, inverses, signalStep),
        toOutput(signal, output, inverses, outputStep));
  }

  /** The rows beyond the rank, per column. */
  private double spareRows() {
    return Math.max(0, spectrum.alpha() - 1);
  }

  private Message toSignal(Reply signal, Reply output, double[] inverses, double step) {
    double[] eigenvalues = spectrum.eigenvalues();
    double[] weights = spectrum.weights();
    double cross = signal.susceptibility() + step * signal.shrinkage();
    // The signal side's own terms average to zero by the choice of step.
    double scale = 0;
    for (int k = 0; k < inverses.length; k++) {
      scale += weights[k] * cross * output.gain() * eigenvalues[k] * inverses[k];
    }
    double unseen = 1 / signal.shrinkage();
    double variance =
        spectrum.nullShare()
            * (rho * square(unseen * signal.gain() - scale) + square(unseen * signal.noise()));
    for (int k = 0; k < inverses.length; k++) {
      double own =
          (output.susceptibility() - step * output.shrinkage() * eigenvalues[k]) * inverses[k];
      double other = cross * inverses[k];
      variance +=
          weights[k]
              * (rho * square(own * signal.gain() + other * eigenvalues[k] * output.gain() - scale)
                  + square(own * signal.noise())
                  + eigenvalues[k] * square(other * output.noise()));
    }
    return new Message(step, scale, Math.sqrt(variance));
  }

  private Message toOutput(Reply signal, Reply output, double[] inverses, double step) {
    double[] eigenvalues = spectrum.eigenvalues();
    double[] weights = spectrum.weights();
    double cross = output.susceptibility() + step * output.shrinkage();
    double[] own = new double[inverses.length];
    double[] onTruth = new double[inverses.length];
    double scale = 0;
    for (int k = 0; k < inverses.length; k++) {
      own[k] = (signal.susceptibility() * eigenvalues[k] - step * signal.shrinkage()) * inverses[k];
      onTruth[k] = cross * inverses[k] * signal.gain() + own[k] * output.gain();
      scale += weights[k] * eigenvalues[k] * onTruth[k] / meanEigenvalue;
    }
    double variance = spareRows() * square(step * output.noise() / output.susceptibility());
    for (int k = 0; k < inverses.length; k++) {
      variance +=
          weights[k]
              * (eigenvalues[k]
                      * (rho * square(onTruth[k] - scale)
                          + square(cross * inverses[k] * signal.noise()))
                  + square(own[k] * output.noise()));
    }
    return new Message(step, scale, Math.sqrt(variance / spectrum.alpha()));
  }

  private static double square(double value) {
    return value * value;
  }
}
