package org.onsager.theory;

import java.util.List;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Setting;
import org.onsager.theory.block.Blocks;
import org.onsager.theory.block.Message;
import org.onsager.theory.block.Response;
import org.onsager.theory.block.State;

/** Follows the plain GVAMP iteration from precisions 1 and fields drawn from N(0, 1 + λ²). */
public final class GvampEvolution implements StateEvolution {
  private static final String NAME = "gvamp";

  @Override
  public List<Observables> trajectory(
      Setting setting, double alpha, double lambda, int iterations) {
    Blocks blocks = Blocks.ofInvariant(setting, alpha, lambda, "State evolution");
    Message first = new Message(1, 0, Math.hypot(1, lambda));
    State state = new State(first, first);
    Trajectory trajectory = new Trajectory(blocks, iterations);
    for (Response signal = blocks.signal().respond(first);
        trajectory.add(signal.overlaps());
        signal = blocks.signal().respond(state.signal())) {
      state = blocks.next(signal.reply(), blocks.output().respond(state.output()).reply());
    }
    return trajectory.steps();
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code gvamp}. */
  public static final class Factory extends SimpleProvider<StateEvolution> {
    /** Called by the service loader. */
    public Factory() {
      super(
          StateEvolution.KIND,
          NAME,
          "State evolution of GVAMP, for any loss and spectrum",
          GvampEvolution::new);
    }
  }
}
