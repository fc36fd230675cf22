package com.example.plugin;

import java.util.List;
import java.util.Map;
import org.onsager.core.expansion.Basis;
import org.onsager.core.expansion.Expansion;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.Spec;

/** A sine and a cosine of one period, as in {@code cycle(hour,24)}. */
public record Cycle(double period) implements Expansion {
  private static final Parameter<Double> PERIOD =
      Parameter.number("period", "the length of a cycle", Range.POSITIVE).withDefault(24.0);

  @Override
  public Basis basis(Map<String, List<Double>> learned) {
    double rate = 2 * Math.PI / period;
    return new Basis.Columns(2, false, x -> new double[] {Math.sin(rate * x), Math.cos(rate * x)});
  }

  @Override
  public Spec spec() {
    return Spec.of("cycle").with(PERIOD, period);
  }

  /** Registers {@code cycle}. */
  public static final class Factory extends Provider<Expansion> {
    public Factory() {
      super(Expansion.KIND, "cycle", "A sine and a cosine", PERIOD);
    }

    @Override
    public Expansion create(Parameters parameters, Context context) {
      return new Cycle(parameters.get(PERIOD));
    }
  }
}
