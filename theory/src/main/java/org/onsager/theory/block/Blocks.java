package org.onsager.theory.block;

import java.util.Optional;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.expectation.TestError;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Range;
import org.onsager.core.solver.Problem;
import org.onsager.core.teacher.Clusters;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Overlaps;
import org.onsager.core.teacher.Setting;
import org.onsager.core.teacher.Spectrum;
import org.onsager.core.teacher.Teacher;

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
  private final Optional<Clusters> clusters;
  private final SignalBlock signal;
  private final OutputBlock output;
  private final LinearBlock linear;

  public Blocks(Setting setting, Spectrum spectrum, double lambda) {
    this.setting = setting;
    this.spectrum = spectrum;
    this.lambda = Problem.requireLambda(lambda);
    this.rho = setting.prior().secondMoment();
    this.gain = spectrum.gain();
    this.clusters = setting.teacher().clusters();
    this.signal = new SignalBlock(setting, lambda);
    this.output =
        clusters.isPresent()
            ? new ClusterBlock(setting.loss(), setting.teacher(), clusters.get())
            : new TeacherBlock(setting.loss(), setting.teacher(), rho * gain);
    this.linear = new LinearBlock(spectrum, rho);
  }

  public static Blocks of(Setting setting, double alpha, double lambda) {
    return new Blocks(setting, spectrum(setting.ensemble(), alpha), lambda);
  }

  static Spectrum spectrum(Ensemble ensemble, double alpha) {
    if (!Range.POSITIVE.contains(alpha)) {
      throw InvalidInputException.of("Alpha must be positive, not %s.", Numbers.exact(alpha));
    }
    return ensemble.spectrum(alpha);
  }

  /** The blocks for something that holds only if the matrix itself is rotationally invariant. */
  public static Blocks ofInvariant(Setting setting, double alpha, double lambda, String what) {
    requireInvariant(setting.ensemble(), setting.teacher(), what);
    return of(setting, alpha, lambda);
  }

  /** Refuses columns of unequal variance, and clusters. */
  public static void requireInvariant(Ensemble ensemble, Teacher teacher, String what) {
    if (!isInvariant(ensemble, teacher)) {
      throw new InvalidInputException(
          "%s needs a rotationally invariant matrix, which the %s '%s' does not give. The optimum of a loss and a penalty can be predicted."
              .formatted(
                  what,
                  teacher.clusters().isPresent() ? "teacher" : "ensemble",
                  teacher.clusters().isPresent() ? teacher.spec() : ensemble.spec()));
    }
  }

  /** Whether message passing on the matrix as it is drawn follows these blocks. */
  public static boolean isInvariant(Ensemble ensemble, Teacher teacher) {
    return ensemble.columnVariances().isEmpty() && teacher.clusters().isEmpty();
  }

  public Optional<Clusters> clusters() {
    return clusters;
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

  /** The mean square of the output's truth: ρ_z = E z₀², or for clusters that of the label. */
  public double outputVariance() {
    return clusters.isPresent() ? 1 : rho * gain;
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
    State next =
        clusters.isPresent()
            ? aroundCentres(fromSignal.normalized(meanEigenvalue()), fromOutput.normalized(1))
            : through(fromSignal, fromOutput);
    double outputSize = Math.sqrt(outputVariance());
    return new State(
        withNoise(next.signal(), Math.abs(next.signal().scale()) * Math.sqrt(rho) + 1e-100),
        withNoise(
            next.output(),
            Math.hypot(next.output().scale() * outputSize, Math.min(1, outputSize))));
  }

  private State through(Reply fromSignal, Reply fromOutput) {
    return linear.respond(fromSignal.normalized(meanEigenvalue()), fromOutput.normalized(1));
  }

  /**
   * The matrix knows nothing of the signal or the labels, so it carries noise alone. The centres
   * ±gain·x₀/2N join the two sides directly: they give the rows the scale gain·m/2, and the
   * coefficients the field −α·gain·E[y·g′]·x₀/2. The replies are linear in both, so the two are
   * solved for together; taken in turn they would oscillate.
   */
  private State aroundCentres(Reply signalReply, Reply outputReply) {
    State steps = linear.respond(signalReply, outputReply);
    double signalStep = steps.signal().step();
    double outputStep = steps.output().step();
    double toRows =
        gain
            * rho
            / 2
            * signalStep
            / (signalReply.susceptibility() + signalReply.shrinkage() * signalStep);
    double toField =
        meanEigenvalue()
            / 2
            / (outputReply.susceptibility() + outputReply.shrinkage() * outputStep);
    double pull =
        (outputReply.gain() - outputReply.shrinkage() * toRows * signalReply.gain())
            / (1 + outputReply.shrinkage() * toRows * signalReply.susceptibility() * toField);
    double aligned = signalReply.gain() + signalReply.susceptibility() * toField * pull;
    State noise =
        linear.respond(
            signalReply.ofNoise(Math.hypot(aligned * Math.sqrt(rho), signalReply.noise())),
            outputReply.ofNoise(Math.hypot(pull, outputReply.noise())));
    return new State(
        new Message(signalStep, signalStep * toField * pull, noise.signal().deviation()),
        new Message(outputStep, toRows * aligned, noise.output().deviation()));
  }

  /**
   * The factor by which a step at these precisions shrinks a small disturbance. Its variances on
   * the two sides are mapped by a 2 × 2 matrix, whose spectral radius is the square of that factor.
   */
  public double rate(Response fromSignal, Response fromOutput) {
    Reply signalReply = fromSignal.perturbed();
    Reply outputReply = fromOutput.perturbed();
    State first = through(signalReply, outputReply.ofNoise(0));
    State second = through(signalReply.ofNoise(0), outputReply);
    double a = Math.pow(first.signal().deviation(), 2);
    double d = Math.pow(second.output().deviation(), 2);
    double across = first.output().deviation() * second.signal().deviation();
    return Math.sqrt((a + d) / 2 + Math.hypot((a - d) / 2, across));
  }

  private static Message withNoise(Message message, double size) {
    // A smooth maximum, which leaves any larger deviation almost exactly as it is.
    double variance = Math.hypot(Math.pow(message.deviation(), 2), Math.pow(MIN_NOISE * size, 2));
    return new Message(message.step(), message.scale(), Math.sqrt(variance));
  }

  public double testError(Overlaps overlaps) {
    return TestError.of(setting.teacher(), Optional.of(setting.loss()), overlaps, gain);
  }

  /** Whether the signal's reply is the same for every message, as a quadratic's is. */
  public boolean hasConstantSignal() {
    Regularizer penalty = setting.penalty();
    return setting.ensemble().columnVariances().isEmpty()
        && (isUnpenalized()
            || (penalty.curvature().isConstant() && penalty.derivatives().isPresent()));
  }

  /** The same for the output. */
  public boolean hasConstantOutput() {
    Loss loss = setting.loss();
    return clusters.filter(Clusters::intercept).isEmpty()
        && loss.curvature().isConstant()
        && loss.derivatives().isPresent();
  }

  /** Whether the penalty term is zero everywhere. */
  public boolean isUnpenalized() {
    return setting.penalty().vanishesAt(lambda);
  }

  /** The prediction above which the student names the class +1. */
  public double classBoundary() {
    return setting.loss().classBoundary();
  }
}
