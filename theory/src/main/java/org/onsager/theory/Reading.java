package org.onsager.theory;

import java.util.Optional;
import java.util.OptionalDouble;
import org.onsager.core.expectation.Degeneracy;
import org.onsager.core.expectation.TestError;
import org.onsager.core.teacher.Clusters;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Overlaps;
import org.onsager.core.teacher.Setting;
import org.onsager.theory.block.Blocks;
import org.onsager.theory.block.Columns;
import org.onsager.theory.block.Message;
import org.onsager.theory.block.Reply;
import org.onsager.theory.block.Response;
import org.onsager.theory.block.State;
import org.onsager.theory.fixed.Existence;

/**
 * Reads the forecast off a fixed point, or off one of the two corners that the equations only near.
 */
record Reading(Blocks blocks) {
  /** A relative mse below this is the noise that the equations always keep. */
  private static final double UNRESOLVED = Math.pow(300 * Blocks.MIN_NOISE, 2);

  private static final double NO_STEP = 1e-30;

  /** The share of the loss's gradient at x = 0 that lies beyond the penalty's kink. */
  double shareBeyondKink() {
    if (blocks.setting().penalty().derivatives().isPresent()) {
      return 1;
    }
    // Only the slopes count here, so rows that rest on a kink must not add to the precision.
    Reply slopes = blocks.output().atZero().reply();
    double step = blocks.output().vanishingStep();
    Message gradient =
        blocks
            .next(new Reply(1, 0, 0, 0), new Reply(0, step, slopes.gain(), slopes.noise()))
            .signal();
    return blocks.signal().respond(gradient).overlaps().support();
  }

  /** Whether, at x = 0, the intercept puts a whole class on a kink of the loss. */
  boolean hasClassOnKink() {
    return blocks.clusters().isPresent() && blocks.output().atZero().pinnedShare() > 0;
  }

  Forecast zero() {
    Overlaps overlaps = new Overlaps(blocks.rho(), 0, 0, blocks.rho(), 0);
    return forecast(
            new Overlaps(power(), 0, 0, power(), 0),
            overlaps,
            blocks.output().atZero(),
            blocks.setting().penalty().value(0),
            Optional.empty(),
            OptionalDouble.empty())
        .withRemark("The estimate is zero.");
  }

  Forecast exact() {
    double rho = blocks.rho();
    Message truth = new Message(NO_STEP, 1, NO_STEP);
    double support = 1 - Degeneracy.shareOfZeros(blocks.setting().prior().components());
    return forecast(
            new Overlaps(power(), power(), power(), 0, support),
            new Overlaps(rho, rho, rho, 0, support),
            blocks.output().respond(truth),
            blocks.signal().respond(truth).meanValue(),
            Optional.empty(),
            OptionalDouble.empty())
        .withRemark("The signal is recovered exactly.");
  }

  Forecast at(State state) {
    Response signal = blocks.signal().respond(state.signal());
    Response output = blocks.output().respond(state.output());
    Overlaps weighted = signal.weightedOverlaps();
    double gain = blocks.spectrum().gain();
    if (weighted.q() * gain < UNRESOLVED * Math.min(1, blocks.outputVariance())
        && (output.pinnedShare() > 1e-3 || hasClassOnKink())) {
      // Labels that sit on the loss's kink at 0 hold the estimate there.
      return zero();
    }
    if (weighted.mse() < UNRESOLVED * blocks.rho() && isExact(signal, output)) {
      return exact();
    }
    Setting setting = blocks.setting();
    return Existence.obstacleAt(blocks, state, signal, output)
        .map(reason -> Forecast.none(blocks.spectrum().alpha(), blocks.lambda(), reason))
        .orElseGet(
            () ->
                forecast(
                    signal.overlaps(),
                    weighted,
                    output,
                    signal.meanValue(),
                    Optional.of(Fields.of(state, signal, output)),
                    Blocks.isInvariant(setting.ensemble(), setting.teacher())
                        ? OptionalDouble.of(blocks.rate(signal, output))
                        : OptionalDouble.empty()));
  }

  /**
   * A vanishing error is exactly zero if some labels are noiseless, and no penalty bends the fit.
   */
  private boolean isExact(Response signal, Response output) {
    Setting setting = blocks.setting();
    double clean = Degeneracy.noiselessShare(setting.teacher());
    boolean unbent =
        blocks.lambda() == 0
            || blocks.isUnpenalized()
            || Degeneracy.isSlack(setting.penalty(), signal.meanValue(), Math.sqrt(blocks.rho()));
    return Columns.unseenShare(setting.ensemble()) == 0
        && !Degeneracy.isFlatAtBest(setting.loss())
        && ((clean > 0 && output.pinnedShare() > 1e-3) || (clean == 1 && unbent));
  }

  private Forecast forecast(
      Overlaps overlaps,
      Overlaps weighted,
      Response output,
      double meanPenalty,
      Optional<Fields> fields,
      OptionalDouble rate) {
    double alpha = blocks.spectrum().alpha();
    double trainLoss = output.meanValue();
    Optional<Clusters.Boundary> boundary =
        blocks
            .clusters()
            .map(
                clusters ->
                    TestError.boundary(
                        weighted,
                        output.intercept(),
                        blocks.classBoundary(),
                        blocks.spectrum().gain()));
    Observables observables =
        new Observables(
            reported(overlaps),
            boundary
                .map(line -> TestError.of(blocks.clusters().orElseThrow(), line))
                .orElseGet(() -> blocks.testError(weighted)),
            OptionalDouble.of(trainLoss),
            OptionalDouble.of(alpha * trainLoss + blocks.lambda() * meanPenalty));
    OptionalDouble bound =
        fields
            .flatMap(
                messages ->
                    Certificate.of(blocks.setting(), blocks.lambda(), messages, blocks.spectrum()))
            .stream()
            .mapToDouble(Certificate::rate)
            .findFirst();
    return new Forecast(
        alpha, blocks.lambda(), Optional.of(observables), "", bound, rate, fields, boundary);
  }

  /** ‖x₀‖²/N, which differs from the weighted ρ if the signal is aligned with the columns. */
  private double power() {
    return blocks.rho() * Columns.signalPower(blocks.setting().ensemble());
  }

  private Overlaps reported(Overlaps found) {
    return blocks.setting().ensemble().featureMap().isPresent()
        ? Overlaps.apart(power(), found.q(), found.support())
        : new Overlaps(power(), found.m(), found.q(), found.mse(), found.support());
  }
}
