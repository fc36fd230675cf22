package org.onsager.ensembles.matrix;

import java.util.function.DoubleUnaryOperator;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.InvariantEnsemble;

/** Singular values c·κᵖ for p uniform on [0, 1], with c such that E_ν[e] = α. */
public final class GeometricEnsemble extends InvariantEnsemble {
  private static final String NAME = "geometric";
  private static final Parameter<Double> CONDITION =
      Parameter.number(
          "condition", "the largest singular value over the least", Range.closed(1, 1e12));

  private final double condition;

  /** Takes κ, the largest singular value over the least, from 1 to 1e12. */
  public GeometricEnsemble(double condition) {
    this.condition = CONDITION.check(condition);
  }

  @Override
  protected DoubleUnaryOperator singularQuantile(double alpha) {
    double span = Math.log(condition);
    double meanSquare = span == 0 ? 1 : Math.expm1(2 * span) / (2 * span);
    double least = Math.sqrt(Math.max(alpha, 1) / meanSquare);
    return share -> least * Math.exp(share * span);
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(CONDITION, condition);
  }

  /** Registers {@code geometric}. */
  public static final class Factory extends SimpleProvider<Ensemble> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Ensemble.KIND,
          NAME,
          "Log-uniform singular values, for ill conditioning",
          (parameters, context) -> new GeometricEnsemble(parameters.get(CONDITION)),
          CONDITION);
    }
  }
}
