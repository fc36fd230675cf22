package org.onsager.algorithms.joint;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.onsager.algorithms.risk.Pool;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;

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
          case CLASSES ->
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
        loss.response() == Responses.Kind.CLASSES
            ? loss.isLikelihood()
            : loss.curvature().isConstant();
    return all.stream().filter(metric -> deviance || metric != Metric.DEVIANCE).toList();
  }

  /** Scores any number of predictions of these rows. Errors of several outputs are summed. */
  public Function<double[][], Risk> on(Responses rows, Optional<int[]> groups) {
    Pool pool = new Pool(metric, rows.weights(), rows.counts(), groups);
    double[] none = new double[rows.rows()];
    if (metric == Metric.CONCORDANCE) {
      Concordance concordance = new Concordance(rows);
      return links -> pool.mean(concordance.terms(links[0]), none);
    }
    if (metric == Metric.DEVIANCE) {
      JointLoss.Term term = loss.on(rows);
      return links -> pool.mean(Vectors.scaled(2, term.at(links).errors()), none);
    }
    if (metric == Metric.LOSS) {
      JointLoss.Term term = loss.on(rows);
      // The size of its risk set is most of an event's loss, under every model.
      double[] floors =
          loss.response() == Responses.Kind.SURVIVAL
              ? term.at(new double[][] {none}).errors()
              : none;
      return links -> pool.mean(term.at(links).errors(), floors);
    }
    return links -> pool.mean(Vectors.of(none.length, i -> error(links, rows.columns(), i)), none);
  }

  private double error(double[][] links, double[][] truths, int row) {
    double[] own = Vectors.of(links.length, k -> links[k][row]);
    if (metric == Metric.MISCLASSIFICATION) {
      int likeliest =
          IntStream.range(0, own.length).reduce((a, b) -> own[b] > own[a] ? b : a).orElseThrow();
      return 1 - truths[likeliest][row];
    }
    double[] predicted = loss.predict(own);
    double sum = 0;
    for (int k = 0; k < predicted.length; k++) {
      double gap = Math.abs(predicted[k] - truths[k][row]);
      sum += metric == Metric.MAE ? gap : gap * gap;
    }
    return sum;
  }
}
