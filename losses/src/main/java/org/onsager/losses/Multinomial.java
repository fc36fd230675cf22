package org.onsager.losses;

import java.util.Optional;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.Expression;

/** g(z, y) = log Σₖ exp zₖ − z_y, with a link zₖ for each class. */
public final class Multinomial implements JointLoss {
  private static final String NAME = "multinomial";

  /** The loss that {@code multinomial} names. */
  public Multinomial() {}

  @Override
  public Responses.Kind response() {
    return Responses.Kind.CLASSES;
  }

  @Override
  public boolean isLikelihood() {
    return true;
  }

  @Override
  public Optional<Expression> inverseLink() {
    return Optional.of(Expression.EXP);
  }

  @Override
  public Term on(Responses rows) {
    return links -> new Softmax(links, rows.columns());
  }

  private static final class Softmax implements Point {
    private final double[] errors;
    private final double[][] shares;

    /** 1 − p, summed from the other classes for the likeliest, whose p may round to 1. */
    private final double[][] rests;

    private final double[][] slopes;

    Softmax(double[][] links, double[][] indicators) {
      int classes = links.length;
      int rows = links[0].length;
      errors = new double[rows];
      shares = new double[classes][rows];
      rests = new double[classes][rows];
      slopes = new double[classes][rows];
      double[] top = links[0].clone();
      for (int k = 1; k < classes; k++) {
        for (int i = 0; i < rows; i++) {
          top[i] = Math.max(top[i], links[k][i]);
        }
      }
      // The likeliest class's term is 1, and is kept apart so that the others keep their digits.
      double[] others = new double[rows];
      double[] ties = Vectors.filled(rows, -1);
      for (int k = 0; k < classes; k++) {
        exponentiate(links[k], top, shares[k], others, ties);
      }
      for (int i = 0; i < rows; i++) {
        others[i] += ties[i];
        errors[i] = Sigmoid.log1p(others[i]);
      }
      for (int k = 0; k < classes; k++) {
        finish(k, links[k], indicators[k], top, others);
      }
    }

    private static void exponentiate(
        double[] links, double[] top, double[] terms, double[] others, double[] ties) {
      for (int i = 0; i < terms.length; i++) {
        terms[i] = Math.exp(links[i] - top[i]);
        double whole = Math.floor(terms[i]);
        ties[i] += whole;
        others[i] += terms[i] - whole;
      }
    }

    /** Which class is likeliest cannot be foreseen, so factors of 0 and 1 stand in for branches. */
    private void finish(int k, double[] links, double[] indicators, double[] top, double[] others) {
      double[] share = shares[k];
      double[] rest = rests[k];
      double[] slope = slopes[k];
      for (int i = 0; i < share.length; i++) {
        double scale = 1 / (1 + others[i]);
        rest[i] = (others[i] + (1 - share[i])) * scale;
        share[i] *= scale;
        errors[i] += indicators[i] * (top[i] - links[i]);
        slope[i] = (1 - indicators[i]) * share[i] - indicators[i] * rest[i];
      }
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
    public double[] curvatures(int output, int other) {
      double[] products =
          Vectors.product(shares[output], output == other ? rests[output] : shares[other]);
      for (int i = 0; output != other && i < products.length; i++) {
        products[i] = -products[i];
      }
      return products;
    }
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code multinomial}. */
  public static final class Factory extends SimpleProvider<JointLoss> {
    /** Called by the service loader. */
    public Factory() {
      super(
          JointLoss.KIND,
          NAME,
          "Several classes in one model, with probabilities",
          Multinomial::new);
    }
  }
}
