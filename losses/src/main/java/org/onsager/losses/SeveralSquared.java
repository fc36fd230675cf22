package org.onsager.losses;

import java.util.Arrays;
import java.util.Optional;
import org.onsager.core.function.Curvature;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.Expression;

/** g(z, y) = Σₖ (zₖ − yₖ)²/2, for several targets on their own scales. */
public final class SeveralSquared implements JointLoss {
  private static final String NAME = "squared";

  /** The loss that {@code squared} names when there are several targets. */
  public SeveralSquared() {}

  @Override
  public Responses.Kind response() {
    return Responses.Kind.QUANTITIES;
  }

  @Override
  public Curvature curvature() {
    return new Curvature(1, 1);
  }

  @Override
  public Metric metric() {
    return Metric.MSE;
  }

  @Override
  public Optional<Expression> inverseLink() {
    return Optional.of(Expression.X);
  }

  @Override
  public Term on(Responses rows) {
    return links ->
        new Residuals(
            Vectors.table(links.length, k -> Vectors.plus(links[k], -1, rows.columns()[k])));
  }

  private record Residuals(double[][] slopes) implements Point {
    @Override
    public double[] errors() {
      double[] errors = new double[slopes[0].length];
      for (double[] residuals : slopes) {
        Arrays.setAll(errors, i -> errors[i] + residuals[i] * residuals[i] / 2);
      }
      return errors;
    }

    @Override
    public double[] curvatures(int output, int other) {
      return Vectors.filled(slopes[0].length, output == other ? 1 : 0);
    }
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code squared}. */
  public static final class Factory extends SimpleProvider<JointLoss> {
    /** Called by the service loader. */
    public Factory() {
      super(JointLoss.KIND, NAME, "Least squares for several targets at once", SeveralSquared::new);
    }
  }
}
