package org.onsager.algorithms.inference;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * Unpenalised logistic estimates are too large unless there are many rows to a column. With
 * leverages ℓ and fitted probabilities P, this takes out the first-order bias:
 *
 * <pre>
 * x̃ = x − H⁻¹Aᵀ(ℓ·(P − ½))      standard error = that of x, by {@link Noise}, × sd(Ax̃)/sd(Ax)
 * </pre>
 */
public final class CorrectedLogistic {
  /** The bias matters up to so many observations to a column. */
  private static final double MANY_ROWS = 20;

  /** Or below so many of the rarer class. */
  private static final double MANY_EVENTS = 5;

  private CorrectedLogistic() {}

  /**
   * Whether the loss is a Bernoulli likelihood with the logit link, and the columns are many for
   * these rows.
   */
  public static boolean isNeeded(Loss loss, Samples rows, int columns) {
    boolean logit =
        loss.inverseLink()
            .filter(
                link ->
                    DoubleStream.of(-2, 1)
                        .allMatch(z -> Math.abs(link.applyAsDouble(z) - sigmoid(z)) < 1e-9))
            .isPresent();
    if (!logit || !loss.hasUnitDispersion()) {
      return false;
    }
    double trials = Observations.of(new Criterion.Scalar(loss), rows).trials();
    double share =
        Vectors.sum(Vectors.of(rows.rows(), i -> rows.weights()[i] * Math.max(0, rows.labels()[i])))
            / Vectors.sum(rows.weights());
    return trials <= MANY_ROWS * columns
        || trials * Math.min(share, 1 - share) < MANY_EVENTS * columns;
  }

  private static double sigmoid(double link) {
    return 1 / (1 + Math.exp(-link));
  }

  /** The estimates of these columns, on the original scale; none for one that others span. */
  public static Map<Integer, Wald> estimate(
      Loss logistic,
      Samples rows,
      boolean intercept,
      LinearModel fit,
      int[] columns,
      Optional<Dependence> dependence,
      LinearAlgebra algebra) {
    MeanLoss loss = new MeanLoss(new Criterion.Scalar(logistic), rows, intercept, algebra);
    double[] fitted = loss.coefficients(List.of(fit));
    LocalModel model = new LocalModel(loss, fitted, fitted);
    int[] all = IntStream.range(0, loss.size()).toArray();
    Span span = model.span(all);
    double[] leverages = model.leverages(all, 0);
    double[] links = loss.links(fitted)[0];
    double[] pull = Vectors.of(links.length, i -> leverages[i] * (sigmoid(links[i]) - 0.5));
    double[] corrected =
        Vectors.plus(
            fitted,
            -1 / loss.observations.trials(),
            span.solveAll(loss.matrix.transposeTimes(pull, algebra)));
    double before = spread(loss, fitted);
    double shrinkage = before > 0 ? Math.min(1, spread(loss, corrected) / before) : 1;
    Noise noise = new Noise(model, all, dependence);
    Map<Integer, Wald> estimates = new ConcurrentHashMap<>();
    algebra.forEach(
        columns.length,
        k -> {
          int j = columns[k];
          double[] direction = span.solveAll(Vectors.unit(all.length, j));
          if (direction[j] > 0) {
            Spread spread =
                noise
                    .spreads(
                        List.of(new Noise.Direction(direction, 0, direction[j])), algebra.serial())
                    .get(0);
            double error = shrinkage * Math.sqrt(spread.variance());
            estimates.put(
                j,
                new Wald(corrected[j] / loss.scales[j], error / loss.scales[j], spread.freedom()));
          }
        });
    return estimates;
  }

  /** sd(Ax). */
  private static double spread(MeanLoss loss, double[] coefficients) {
    double[] links = loss.matrix.times(coefficients, loss.algebra);
    double mean = loss.algebra.dot(links, loss.weights);
    return Vectors.norm(Vectors.of(links.length, i -> links[i] - mean), loss.weights);
  }
}
