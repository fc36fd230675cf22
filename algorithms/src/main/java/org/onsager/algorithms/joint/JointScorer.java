package org.onsager.algorithms.joint;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.onsager.algorithms.risk.Pool;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;
import org.onsager.scorer.model.ClassVote;

/** Measures the links of a joint loss against responses, as {@code Scorer} does for one link. */
public record JointScorer(JointLoss loss, Metric metric) {
  public JointScorer {
    requireSuited(loss, metric);
  }

  /** Refuses a metric that the loss cannot be measured in. */
  public static void requireSuited(JointLoss loss, Metric metric) {
    List<Metric> suited = suited(loss);
    if (!suited.contains(metric)) {
      throw InvalidInputException.of(
          "The metric '%s' does not suit the loss '%s' here. These do: %s.",
          metric, loss.spec(), Names.list(suited.stream().map(Metric::toString).toList()));
    }
  }

  /** The metrics that a loss can be measured in. A deviance needs a least value of 0. */
  public static List<Metric> suited(JointLoss loss) {
    List<Metric> all =
        switch (loss.response()) {
          case CLASSES, ORDERED ->
              List.of(
                  Metric.LOSS,
                  Metric.MSE,
                  Metric.MAE,
                  Metric.MISCLASSIFICATION,
                  Metric.DEVIANCE,
                  Metric.BRIER);
          case QUANTITIES -> List.of(Metric.LOSS, Metric.MSE, Metric.MAE, Metric.DEVIANCE);
          case SURVIVAL -> List.of(Metric.LOSS, Metric.CONCORDANCE);
        };
    boolean deviance =
        loss.response().isClasses() ? loss.isLikelihood() : loss.curvature().isConstant();
    return all.stream().filter(metric -> deviance || metric != Metric.DEVIANCE).toList();
  }

  /** Scores any number of predictions of these rows. */
  public Function<double[][], Risk> on(Responses rows, Optional<int[]> groups) {
    Pool pool = new Pool(metric, rows.weights(), rows.counts(), groups);
    double[] floors = floors(rows);
    return terms(rows).andThen(terms -> pool.mean(terms, floors));
  }

  /** The size of its risk set is most of an event's loss, under every model. */
  public double[] floors(Responses rows) {
    double[] none = new double[rows.rows()];
    return metric == Metric.LOSS && loss.response() == Responses.Kind.SURVIVAL
        ? loss.on(rows).at(new double[][] {none}).errors()
        : none;
  }

  /** A term for each row, whose mean is the metric. Errors of several outputs are summed. */
  public Function<double[][], double[]> terms(Responses rows) {
    if (metric == Metric.CONCORDANCE) {
      Concordance concordance = new Concordance(rows);
      return links -> concordance.terms(links[0]);
    }
    Optional<SharedSlopes> free =
        loss instanceof SharedSlopes shared && shared.thresholds().isEmpty()
            ? Optional.of(shared)
            : Optional.empty();
    if (metric == Metric.LOSS || metric == Metric.DEVIANCE) {
      JointLoss.Term term = loss.on(rows);
      // Thresholds that are fitted to the scored rows flatter a likelihood by Akaike's term.
      double optimism =
          free.isPresent() && loss.isLikelihood()
              ? (rows.columns().length - 1) / Vectors.sum(rows.counts())
              : 0;
      return links -> {
        double[] errors = term.at(links).errors();
        return Vectors.of(
            errors.length, i -> (metric == Metric.LOSS ? 1 : 2) * (errors[i] + optimism));
      };
    }
    double[][] truths = (free.isPresent() ? SharedSlopes.present(rows) : rows).columns();
    return links -> {
      JointLoss fixed =
          free.<JointLoss>map(shared -> shared.with(shared.best(rows, links[0]))).orElse(loss);
      return Vectors.of(rows.rows(), i -> error(fixed, links, truths, i));
    };
  }

  private double error(JointLoss fixed, double[][] links, double[][] truths, int row) {
    double[] own = Vectors.of(links.length, k -> links[k][row]);
    if (metric == Metric.MISCLASSIFICATION) {
      return 1
          - truths[ClassVote.winner(own.length == truths.length ? own : fixed.predict(own))][row];
    }
    double[] predicted = fixed.predict(own);
    double sum = 0;
    for (int k = 0; k < predicted.length; k++) {
      double gap = Math.abs(predicted[k] - truths[k][row]);
      sum += metric == Metric.MAE ? gap : gap * gap;
    }
    return sum;
  }
}
