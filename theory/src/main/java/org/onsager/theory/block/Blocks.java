package org.onsager.theory.block;

import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.expectation.TestError;
import org.onsager.core.plugin.Range;
import org.onsager.core.solver.Problem;
import org.onsager.core.teacher.Overlaps;
import org.onsager.core.teacher.Setting;
import org.onsager.core.teacher.Spectrum;

/** The blocks of one setting at one α and λ. */
public final class Blocks {
  /**
   * Every point has at least this relative noise, so that exact recovery is an ordinary fixed
   * point.
   */
  public static final double MIN_NOISE = 1e-7;

  private final Setting setting;
  private final Spectrum spectrum;
  private final double lambda;
  private final double rho;
  private final double gain;
  private final SignalBlock signal;
  private final OutputBlock output;
  private final LinearBlock linear;

  public Blocks(Setting setting, Spectrum spectrum, double lambda) {
    this.setting = setting;
    this.spectrum = spectrum;
    this.lambda = Problem.requireLambda(lambda);
    this.rho = setting.prior().secondMoment();
    this.gain = spectrum.gain();
    this.signal = new SignalBlock(setting.penalty(), setting.prior(), lambda);
    this.output = new OutputBlock(setting.loss(), setting.teacher(), rho * gain);
    this.linear = new LinearBlock(spectrum, rho);
  }

  public static Blocks of(Setting setting, double alpha, double lambda) {
    if (!Range.POSITIVE.contains(alpha)) {
      throw new InvalidInputException("Alpha must be positive, not " + Numbers.exact(alpha) + ".");
    }
    return new Blocks(setting, setting.ensemble().spectrum(alpha), lambda);
  }

  public Setting setting() {
    return setting;
  }

  public Spectrum spectrum() {
    return spectrum;
  }

  public double lambda() {
    return lambda;
  }

  /** ρ = E x₀². */
  public double rho() {
    return rho;
  }

  /** ρ_z = E z₀². */
  public double outputVariance() {
    return rho * gain;
  }

  /** E_ν[e]. */
  public double meanEigenvalue() {
    return gain * spectrum.alpha();
  }

  public SignalBlock signal() {
    return signal;
  }

  public OutputBlock output() {
    return output;
  }

  /** The next messages, from the two replies. */
  public State next(Reply fromSignal, Reply fromOutput) {
    State next = linear.respond(fromSignal.normalized(meanEigenvalue()), fromOutput.normalized(1));
    double outputSize = Math.sqrt(outputVariance());
    return new State(
        withNoise(next.signal(), Math.abs(next.signal().scale()) * Math.sqrt(rho) + 1e-100),
        withNoise(
            next.output(),
            Math.hypot(next.output().scale() * outputSize, Math.min(1, outputSize))));
  }

  private static Message withNoise(Message message, double size) {
    // A smooth maximum, which leaves any larger deviation almost exactly as it is.
    double variance = Math.hypot(Math.pow(message.deviation(), 2), Math.pow(MIN_NOISE * size, 2));
    return new Message(message.step(), message.scale(), Math.sqrt(variance));
  }

  public double testError(Overlaps overlaps) {
    return TestError.of(setting.teacher(), setting.loss().inverseLink(), overlaps, gain);
  }

  /** Whether the penalty term is zero everywhere. */
  public boolean isUnpenalized() {
    return setting.penalty().vanishesAt(lambda);
  }
}
