package org.onsager.losses;

import java.util.Arrays;
import java.util.Optional;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.Expression;

/**
 * Proportional odds. Each boundary's link is the log odds of the classes above it, so a class
 * between the links a and b has the probability σ(a) − σ(b), and the loss
 *
 * <pre>log(1 + e⁻ᵃ) + log(1 + eᵇ) − log(1 − eᵇ⁻ᵃ)</pre>
 *
 * The first class has a = ∞, and the last b = −∞.
 */
public final class Ordinal implements JointLoss {
  private static final String NAME = "ordinal";

  /** The loss that {@code ordinal} names. */
  public Ordinal() {}

  @Override
  public Responses.Kind response() {
    return Responses.Kind.ORDERED;
  }

  @Override
  public boolean isLikelihood() {
    return true;
  }

  @Override
  public Optional<Expression> inverseLink() {
    return Optional.of(Expression.LOGISTIC);
  }

  @Override
  public Term on(Responses rows) {
    int[][] members = Arrays.stream(rows.columns()).map(Vectors::support).toArray(int[][]::new);
    return links -> new Odds(members, links);
  }

  private static final class Odds implements Point {
    private final double[] errors;
    private final double[][] slopes;
    private final double[][] diagonal;

    /** Between each link and the next. */
    private final double[][] beside;

    Odds(int[][] members, double[][] links) {
      int rows = links[0].length;
      errors = new double[rows];
      slopes = new double[links.length][rows];
      diagonal = new double[links.length][rows];
      beside = new double[links.length - 1][rows];
      for (int k = 0; k < links.length; k++) {
        for (int i : members[k]) {
          addSide(k, i, 1, links[k][i]);
        }
        for (int i : members[k + 1]) {
          addSide(k, i, -1, links[k][i]);
        }
      }
      for (int k = 1; k < links.length; k++) {
        for (int i : members[k]) {
          addGap(k, i, links[k - 1][i] - links[k][i]);
        }
      }
    }

    /** The term log(1 + exp(side·link)). */
    private void addSide(int k, int i, int side, double link) {
      double tail = Math.exp(-Math.abs(link));
      double likelier = 1 / (1 + tail);
      errors[i] += Math.max(0, side * link) + Sigmoid.log1p(tail);
      slopes[k][i] = side * (side * link > 0 ? likelier : tail * likelier);
      diagonal[k][i] = tail * likelier * likelier;
    }

    /** The term −log(1 − exp(−gap)), which is infinite where the links cross. */
    private void addGap(int k, int i, double gap) {
      double pull = 1 / Math.expm1(gap);
      errors[i] += gap > 0 ? Sigmoid.log1p(pull) : Double.POSITIVE_INFINITY;
      slopes[k - 1][i] -= pull;
      slopes[k][i] += pull;
      beside[k - 1][i] = -pull * (1 + pull);
      diagonal[k - 1][i] -= beside[k - 1][i];
      diagonal[k][i] -= beside[k - 1][i];
    }

    @Override
    public double[] errors() {
      return errors;
    }

    @Override
    public double[][] slopes() {
      return slopes;
    }

    @Override
    public int bandwidth() {
      return 1;
    }

    @Override
    public double[] curvatures(int output, int other) {
      return output == other
          ? diagonal[output]
          : Math.abs(output - other) == 1
              ? beside[Math.min(output, other)]
              : new double[errors.length];
    }
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code ordinal}. */
  public static final class Factory extends SimpleProvider<JointLoss> {
    /** Called by the service loader. */
    public Factory() {
      super(
          JointLoss.KIND, NAME, "Proportional odds, for classes that have an order", Ordinal::new);
    }
  }
}
