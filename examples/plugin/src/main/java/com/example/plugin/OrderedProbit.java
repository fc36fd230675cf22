package com.example.plugin;

import java.util.Optional;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.Expression;

/** A class between the links a and b has the probability Φ(a) − Φ(b). */
public final class OrderedProbit implements JointLoss {
  private static final Expression PHI = Expression.parse("normal(x)");

  public OrderedProbit() {}

  @Override
  public Responses.Kind response() {
    return Responses.Kind.ORDERED;
  }

  @Override
  public Optional<Expression> inverseLink() {
    return Optional.of(PHI);
  }

  @Override
  public boolean isLikelihood() {
    return true;
  }

  @Override
  public Term on(Responses rows) {
    return links -> {
      double[] errors = new double[rows.rows()];
      double[][] slopes = new double[links.length][rows.rows()];
      for (int k = 0; k <= links.length; k++) {
        for (int i : Vectors.support(rows.columns()[k])) {
          double a = k > 0 ? links[k - 1][i] : Double.POSITIVE_INFINITY;
          double b = k < links.length ? links[k][i] : Double.NEGATIVE_INFINITY;
          double p = b > 0 ? between(-b, -a) : between(a, b); // the small tail keeps its digits
          errors[i] = -Math.log(Math.max(0, p));
          if (k > 0) {
            slopes[k - 1][i] = -density(a) / p;
          }
          if (k < links.length) {
            slopes[k][i] = density(b) / p;
          }
        }
      }
      return new At(links, errors, slopes);
    };
  }

  private static double between(double a, double b) {
    return PHI.applyAsDouble(a) - PHI.applyAsDouble(b);
  }

  private static double density(double z) {
    return Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI);
  }

  private record At(double[][] links, double[] errors, double[][] slopes) implements Point {
    @Override
    public double[] curvatures(int k, int l) {
      return Vectors.of(
          errors.length, i -> slopes[k][i] * (slopes[l][i] - (k == l ? links[k][i] : 0)));
    }
  }

  @Override
  public Spec spec() {
    return Spec.of("ordered-probit");
  }

  /** Registers {@code ordered-probit}. */
  public static final class Factory extends Provider<JointLoss> {
    public Factory() {
      super(JointLoss.KIND, "ordered-probit", "Ordered classes, cut from a normal variable");
    }

    @Override
    public JointLoss create(Parameters parameters, Context context) {
      return new OrderedProbit();
    }
  }
}
