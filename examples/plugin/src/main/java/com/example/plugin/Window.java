package com.example.plugin;

import java.util.List;
import java.util.random.RandomGenerator;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Teacher;

/** y = +1 with the probability e^(−z₀²/2), and otherwise −1. */
public final class Window implements Teacher {
  public Window() {}

  @Override
  public LabelDomain labels() {
    return LabelDomain.BINARY;
  }

  @Override
  public double draw(double truth, RandomGenerator random) {
    return random.nextDouble() < Math.exp(-truth * truth / 2) ? 1 : -1;
  }

  @Override
  public List<Outcome> outcomes(double variance) {
    return List.of(new Label(1), new Label(-1));
  }

  private record Label(double label) implements Outcome {
    @Override
    public Evidence given(double mean, double variance) {
      // A normal law times the window is another normal law.
      double inside = Math.exp(-mean * mean / (2 * (1 + variance))) / Math.sqrt(1 + variance);
      double shift = -mean * variance / (1 + variance);
      double rest = variance / (1 + variance);
      if (label > 0) {
        return new Evidence(inside, mean + shift, rest);
      }
      // The other label has what is left of each moment about the mean.
      double outside = Math.max(1 - inside, 1e-300);
      double first = -inside * shift / outside;
      double second = (variance - inside * (rest + shift * shift)) / outside;
      return new Evidence(outside, mean + first, Math.max(0, second - first * first));
    }
  }

  @Override
  public Spec spec() {
    return Spec.of("window");
  }

  /** Registers {@code window}. */
  public static final class Factory extends Provider<Teacher> {
    public Factory() {
      super(Teacher.KIND, "window", "The class +1 near zero");
    }

    @Override
    public Teacher create(Parameters parameters, Context context) {
      return new Window();
    }
  }
}
