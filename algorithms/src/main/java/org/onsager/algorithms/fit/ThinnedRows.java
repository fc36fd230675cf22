package org.onsager.algorithms.fit;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.onsager.algorithms.path.Shortcuts;
import org.onsager.algorithms.path.SingleRows;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Problem;
import org.onsager.core.validation.Influence;
import org.onsager.core.validation.Risk;

/**
 * Leave-one-out where rows far outnumber columns. The risk is the training error of all rows plus a
 * small correction, and only the correction comes from a sample. A row's chance to be in it grows
 * with its leverage and its residual, so that one which matters by itself is certain to be.
 */
final class ThinnedRows extends RowTraits {
  private static final int MAX_COLUMNS = 2000;

  /** Relative to the diagonal. It lets the levels of a category sum to the intercept. */
  private static final double RIDGE = 1e-7;

  private final Problem problem;
  private final Metric metric;
  private final PathInfluences whole;
  private final PathInfluences sample;

  /** The training error of all rows less that of the sample, at the last fit asked for. */
  private double shift;

  private ThinnedRows(
      Estimator estimator,
      RowSet all,
      Regularizer penalty,
      Metric metric,
      PathInfluences whole,
      PathInfluences sample) {
    super(estimator, all, penalty);
    this.problem = all.problem(penalty);
    this.metric = metric;
    this.whole = whole;
    this.sample = sample;
  }

  /** Empty unless the rows are many, and the metric is a smooth mean over them. */
  static Optional<SingleRows> of(
      Estimator estimator,
      RowSet all,
      PathInfluences whole,
      Regularizer penalty,
      Metric metric,
      Shortcuts shortcuts) {
    int columns = all.standardization().size();
    double size = shortcuts.sample(columns);
    if (all.rows().rows() < 3 * size
        || columns > MAX_COLUMNS
        || metric == Metric.AUC
        || metric == Metric.MISCLASSIFICATION
        || whole.obstacle().isPresent()) {
      return Optional.empty();
    }
    Problem problem = all.problem(penalty);
    // The curvature of any other penalty is read off the gradient, which a sample would blur.
    if (problem.penalty().blocks().isEmpty()
        ? penalty.pieces().isEmpty()
        : !problem.penalty().blockRegularizer().hasKinksOnlyAtZero()) {
      return Optional.empty();
    }
    LinearAlgebra algebra = estimator.algebra();
    double[] importance = importance(problem, algebra);
    double[] copies = new double[importance.length];
    SplittableRandom random = new SplittableRandom(0);
    for (int i = 0; i < copies.length; i++) {
      double stride = Math.max(1, Math.floor(1 / (size * importance[i])));
      copies[i] = random.nextDouble() * stride < 1 ? stride * all.rows().counts()[i] : 0;
    }
    int[] drawn = Vectors.support(copies);
    Samples rows = all.rows().selectRows(drawn).withCopies(Vectors.select(copies, drawn));
    return Optional.of(
        new ThinnedRows(
            estimator,
            all,
            penalty,
            metric,
            whole,
            new PathInfluences(
                new RowSet(estimator, rows, all.standardization()), penalty, metric, estimator)));
  }

  /** Shares that sum to 1: the mean of a row's shares of the weight, leverage and squared slope. */
  private static double[] importance(Problem problem, LinearAlgebra algebra) {
    Matrix matrix = problem.design().toMatrix(algebra);
    double[] weights = problem.weights();
    double[][] gram = matrix.gram(weights, algebra);
    for (int j = 0; j < gram.length; j++) {
      gram[j][j] *= 1 + RIDGE;
    }
    double[] leverages =
        Vectors.product(
            weights, Cholesky.ofSemidefinite(gram, algebra).orElseThrow().inverseForms(matrix));
    double[] slopes = problem.derivativesAt(problem.predictions(problem.start(), algebra)).slopes();
    double[] squares = Vectors.product(weights, Vectors.product(slopes, slopes));
    double[] importance = Vectors.scaled(1.0 / 3, weights);
    for (double[] part : List.of(leverages, squares)) {
      algebra.addScaled(1 / (3 * Vectors.sum(part) + Double.MIN_NORMAL), part, importance);
    }
    return importance;
  }

  @Override
  public double[] counts() {
    return sample.counts();
  }

  @Override
  public boolean isSample() {
    return true;
  }

  @Override
  public double[][] leftOut(Solved fit, Optional<Influence> known) {
    return whole.leftOut(fit, Optional.empty());
  }

  @Override
  public Influence at(List<Solved> fits) {
    shift = trainingError(fits.get(0)) - sample.trainingError(fits.get(0));
    return sample.at(fits);
  }

  /** Where the metric is the loss, the objective holds it, and no row is read. */
  private double trainingError(Solved fit) {
    Loss loss = problem.loss();
    Candidate optimum = fit.solution().optimum();
    double mean =
        optimum.objective() - fit.lambda() * problem.penalty().value(optimum.coefficients());
    if (metric == Metric.MSE && loss.isLeastSquares()) {
      return 2 * mean / loss.curvature().lower();
    }
    return metric == Metric.LOSS ? mean : whole.trainingError(fit);
  }

  @Override
  public Risk score(double[] links) {
    return shifted(sample.score(links));
  }

  @Override
  public Risk score(Influence influence, double[] leftOut) {
    return shifted(sample.score(influence, leftOut));
  }

  private Risk shifted(Risk risk) {
    return new Risk(metric, risk.value() + shift, risk.standardError());
  }
}
