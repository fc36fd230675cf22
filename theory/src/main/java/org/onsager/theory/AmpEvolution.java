package org.onsager.theory;

import java.util.List;
import org.onsager.core.InvalidInputException;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Overlaps;
import org.onsager.core.teacher.Setting;
import org.onsager.core.teacher.Spectrum;
import org.onsager.theory.block.Blocks;
import org.onsager.theory.block.Message;
import org.onsager.theory.block.Reply;
import org.onsager.theory.block.Response;

/**
 * Follows AMP from x = 0 and V = 1. Each step applies the proximal map, with step (1 + V)/α, to the
 * signal plus noise of variance (Δ + mse)/α, and then sets V ← (1 + V)·mean slope/α. A teacher that
 * is not linear acts as its best linear fit, with the rest as noise.
 */
public final class AmpEvolution implements StateEvolution {
  private static final String NAME = "amp";

  @Override
  public List<Observables> trajectory(
      Setting setting, double alpha, double lambda, int iterations) {
    VampEvolution.requireQuadratic(setting.loss(), NAME);
    Blocks blocks = Blocks.ofInvariant(setting, alpha, lambda, "State evolution");
    requireMarchenkoPastur(setting.ensemble(), blocks.spectrum());
    Reply labels = blocks.output().respond(new Message(1, 0, 1)).reply();
    double scale = labels.gain() / labels.shrinkage();
    double labelNoise = Math.pow(labels.noise() / labels.shrinkage(), 2) / blocks.spectrum().gain();
    Trajectory trajectory = new Trajectory(blocks, iterations);
    Overlaps overlaps = new Overlaps(blocks.rho(), 0, 0, blocks.rho(), 0);
    double variance = 1;
    do {
      double misfit =
          overlaps.orthogonalPart()
              + blocks.rho() * Math.pow(overlaps.m() / blocks.rho() - scale, 2);
      double step = (1 + variance) / (blocks.meanEigenvalue() * labels.precision());
      Response signal =
          blocks
              .signal()
              .respond(new Message(step, scale, Math.sqrt((labelNoise + misfit) / alpha + 1e-60)));
      overlaps = signal.overlaps();
      variance = (1 + variance) * signal.meanSlope() / alpha;
    } while (trajectory.add(overlaps));
    return trajectory.steps();
  }

  /** Independent entries give the moments α + α² and α + 3α² + α³, in units of their variance. */
  static boolean isMarchenkoPastur(Spectrum spectrum) {
    double alpha = spectrum.alpha();
    double gain = spectrum.gain();
    double second = spectrum.expect(e -> Math.pow(e / gain, 2)) / (alpha * (1 + alpha));
    double third =
        spectrum.expect(e -> Math.pow(e / gain, 3)) / (alpha * (1 + alpha * (3 + alpha)));
    return Math.abs(second - 1) + Math.abs(third - 1) <= 1e-8;
  }

  private static void requireMarchenkoPastur(Ensemble ensemble, Spectrum spectrum) {
    if (!isMarchenkoPastur(spectrum)) {
      throw InvalidInputException.of(
          "State evolution describes AMP only on matrices with independent entries, and the"
              + " ensemble '%s' has another spectrum. Use vamp.",
          ensemble.spec());
    }
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code amp}. */
  public static final class Factory extends SimpleProvider<StateEvolution> {
    /** Called by the service loader. */
    public Factory() {
      super(
          StateEvolution.KIND,
          NAME,
          "State evolution of AMP, for a quadratic loss and independent entries",
          AmpEvolution::new);
    }
  }
}
