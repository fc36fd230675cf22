package org.onsager.algorithms.expansion;

import java.util.List;
import java.util.Map;
import org.onsager.core.expansion.Basis;
import org.onsager.core.expansion.Expansion;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/** ln(x + shift), for x above −shift. */
public final class Logarithm implements Expansion {
  private static final String NAME = "log";
  private static final Parameter<Double> SHIFT =
      Parameter.number("shift", "what is added first", Range.NON_NEGATIVE).withDefault(0.0);

  private final double shift;

  /** Takes what is added first: 0 for the plain logarithm, or 1 for counts that may be zero. */
  public Logarithm(double shift) {
    this.shift = SHIFT.check(shift);
  }

  @Override
  public Basis basis(Map<String, List<Double>> learned) {
    return Basis.Columns.of(x -> StrictMath.log(x + shift));
  }

  @Override
  public Range domain() {
    // Not −shift, which would be −0.
    return Range.above(0 - shift);
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(SHIFT, shift);
  }

  /** Registers {@code log}. */
  public static final class Factory extends SimpleProvider<Expansion> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Expansion.KIND,
          NAME,
          "The natural logarithm",
          (parameters, context) -> new Logarithm(parameters.get(SHIFT)),
          SHIFT);
    }
  }
}
