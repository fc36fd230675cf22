package org.onsager.losses;

import java.util.Arrays;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Spec;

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
  public double[] predict(double[] links) {
    double top = Arrays.stream(links).max().orElseThrow();
    double[] odds = Vectors.of(links.length, k -> Math.exp(links[k] - top));
    return Vectors.scaled(1 / Vectors.sum(odds), odds);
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
      for (int i = 0; i < rows; i++) {
        int top = 0;
        for (int k = 1; k < classes; k++) {
          top = links[k][i] > links[top][i] ? k : top;
        }
        double others = 0;
        for (int k = 0; k < classes; k++) {
          shares[k][i] = k == top ? 1 : Math.exp(links[k][i] - links[top][i]);
          others += k == top ? 0 : shares[k][i];
        }
        errors[i] = Sigmoid.log1p(others);
        for (int k = 0; k < classes; k++) {
          shares[k][i] /= 1 + others;
          rests[k][i] = k == top ? others / (1 + others) : 1 - shares[k][i];
          errors[i] += indicators[k][i] * (links[top][i] - links[k][i]);
          slopes[k][i] = indicators[k][i] > 0 ? -rests[k][i] : shares[k][i];
        }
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
      return Vectors.product(
          shares[output], output == other ? rests[output] : Vectors.scaled(-1, shares[other]));
    }
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code multinomial}. */
  public static final class Factory extends Provider<JointLoss> {
    /** Called by the service loader. */
    public Factory() {
      super(JointLoss.KIND, NAME, "Several classes in one model, with probabilities");
    }

    @Override
    public JointLoss create(Parameters parameters, Context context) {
      return new Multinomial();
    }
  }
}
