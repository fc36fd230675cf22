package org.onsager.theory;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.onsager.core.NoAnswerException;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Overlaps;
import org.onsager.core.teacher.Setting;
import org.onsager.theory.block.Blocks;
import org.onsager.theory.block.Message;
import org.onsager.theory.block.Reply;
import org.onsager.theory.block.Response;
import org.onsager.theory.block.State;
import org.onsager.theory.fixed.Existence;
import org.onsager.theory.fixed.FixedPoint;

/** The exact error of the minimiser as the sizes grow. Immutable and thread-safe. */
public final class ReplicaEquations {
  /**
   * With a smaller share of non-zeros than this, the estimate is zero at any size that can exist.
   */
  private static final double MIN_SUPPORT = 1e-12;

  /** Errors within this factor of the noise that the equations always keep are that noise. */
  private static final double NOISE_MARGIN = 300;

  private static final double NO_STEP = 1e-30;

  private final Setting setting;

  /** The equations of one teacher and student, to be solved at any α and λ. */
  public ReplicaEquations(Setting setting) {
    this.setting = setting;
  }

  /** The teacher and student that the equations describe. */
  public Setting setting() {
    return setting;
  }

  /** The forecast at one point. Where there is no answer, it says why. */
  public Forecast solve(double alpha, double lambda) {
    return new Sweep().solve(alpha, lambda);
  }

  /**
   * The messages at the fixed point.
   *
   * @throws NoAnswerException if there is none
   */
  public Fields fields(double alpha, double lambda) {
    Blocks blocks = Blocks.of(setting, alpha, lambda);
    Existence.obstacle(blocks)
        .ifPresent(
            reason -> {
              throw new NoAnswerException(reason);
            });
    State state =
        FixedPoint.find(blocks, Optional.empty())
            .orElseThrow(() -> new NoAnswerException(failure(lambda)));
    return fields(
        state, blocks.signal().respond(state.signal()), blocks.output().respond(state.output()));
  }

  private static Fields fields(State state, Response signal, Response output) {
    return new Fields(
        Fields.Field.of(state.signal()),
        Fields.Field.of(signal.reply()),
        Fields.Field.of(state.output()),
        Fields.Field.of(output.reply()));
  }

  private static String failure(double lambda) {
    return "The replica equations did not converge."
        + (lambda == 0
            ? " At lambda = 0 there may be no unique optimum; try a small positive lambda."
            : "");
  }

  /** Solves neighbouring points, each starting from the last. It belongs to one thread. */
  final class Sweep {
    private Optional<State> last = Optional.empty();

    Forecast solve(double alpha, double lambda) {
      Blocks blocks = Blocks.of(setting, alpha, lambda);
      Optional<String> obstacle = Existence.obstacle(blocks);
      if (obstacle.isPresent()) {
        return Forecast.none(alpha, lambda, obstacle.get());
      }
      if (staysAtZero(blocks)) {
        return zero(blocks);
      }
      last = FixedPoint.find(blocks, last);
      return last.map(state -> forecast(blocks, state))
          .orElseGet(() -> Forecast.none(alpha, lambda, failure(lambda)));
    }
  }

  private static Response outputAtZero(Blocks blocks) {
    return blocks.output().respond(new Message(NO_STEP, 0, NO_STEP * NO_STEP));
  }

  /**
   * Whether the loss's gradient at x = 0 lies within the penalty's kink, for all but a negligible
   * share.
   */
  private static boolean staysAtZero(Blocks blocks) {
    if (blocks.setting().penalty().derivatives().isPresent()) {
      return false;
    }
    // Only the slopes count here, so rows that rest on a kink must not add to the precision.
    Reply slopes = outputAtZero(blocks).reply();
    Message gradient =
        blocks
            .next(new Reply(1, 0, 0, 0), new Reply(0, NO_STEP, slopes.gain(), slopes.noise()))
            .signal();
    return blocks.signal().respond(gradient).overlaps().support() < MIN_SUPPORT;
  }

  private Forecast zero(Blocks blocks) {
    Overlaps overlaps = new Overlaps(blocks.rho(), 0, 0, blocks.rho(), 0);
    return forecast(
            blocks,
            overlaps,
            outputAtZero(blocks).meanValue(),
            setting.penalty().value(0),
            OptionalDouble.empty())
        .withRemark("The estimate is zero.");
  }

  private Forecast forecast(Blocks blocks, State state) {
    Response signal = blocks.signal().respond(state.signal());
    Response output = blocks.output().respond(state.output());
    Overlaps overlaps = signal.overlaps();
    double rho = blocks.rho();
    double noise = Math.pow(NOISE_MARGIN * Blocks.MIN_NOISE, 2);
    if (overlaps.q() * blocks.outputVariance() < noise * rho * Math.min(1, blocks.outputVariance())
        && output.pinnedShare() > 1e-3) {
      // Labels that sit on the loss's kink at 0 hold the estimate there.
      return zero(blocks);
    }
    OptionalDouble rate =
        Certificate.of(setting, blocks.lambda(), fields(state, signal, output), blocks.spectrum())
            .stream()
            .mapToDouble(Certificate::rate)
            .findFirst();
    if (overlaps.mse() < noise * rho && isExact(blocks, output)) {
      double support =
          1
              - setting.prior().components().stream()
                  .filter(part -> part.mean() == 0 && part.variance() == 0)
                  .mapToDouble(Component::weight)
                  .sum();
      Message truth = new Message(NO_STEP, 1, NO_STEP);
      return forecast(
              blocks,
              new Overlaps(rho, rho, rho, 0, support),
              blocks.output().respond(truth).meanValue(),
              blocks.signal().respond(truth).meanValue(),
              OptionalDouble.empty())
          .withRemark("The signal is recovered exactly.");
    }
    return Existence.obstacleAt(blocks, state, output)
        .map(reason -> Forecast.none(blocks.spectrum().alpha(), blocks.lambda(), reason))
        .orElseGet(() -> forecast(blocks, overlaps, output.meanValue(), signal.meanValue(), rate));
  }

  /**
   * A vanishing error is exactly zero if some labels are noiseless, and no penalty bends the fit.
   */
  private boolean isExact(Blocks blocks, Response output) {
    double clean =
        setting.teacher().additiveNoise().orElse(List.of()).stream()
            .filter(part -> part.variance() == 0)
            .mapToDouble(Component::weight)
            .sum();
    return (clean > 0 && output.pinnedShare() > 1e-3)
        || (clean == 1 && (blocks.lambda() == 0 || blocks.isUnpenalized()));
  }

  private static Forecast forecast(
      Blocks blocks, Overlaps overlaps, double trainLoss, double meanPenalty, OptionalDouble rate) {
    double alpha = blocks.spectrum().alpha();
    double objective = alpha * trainLoss + blocks.lambda() * meanPenalty;
    Observables observables =
        new Observables(
            overlaps,
            blocks.testError(overlaps),
            OptionalDouble.of(trainLoss),
            OptionalDouble.of(objective));
    return new Forecast(alpha, blocks.lambda(), Optional.of(observables), "", rate);
  }
}
