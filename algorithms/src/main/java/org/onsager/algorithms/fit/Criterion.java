package org.onsager.algorithms.fit;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.onsager.algorithms.joint.JointScorer;
import org.onsager.algorithms.joint.SharedSlopes;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.core.function.Curvature;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.Errors;
import org.onsager.core.validation.Risk;

/**
 * What a fit minimises, whatever the kind of its loss. Whoever fits, scores or describes a model
 * asks here, and needs no branch on that kind. Links are by output and then by row.
 */
public sealed interface Criterion {
  /** The criterion of a {@link Loss} or a {@link JointLoss}. */
  static Criterion of(Plugin loss) {
    return loss instanceof Loss scalar ? new Scalar(scalar) : new Joint((JointLoss) loss);
  }

  /** The loss, of either kind. */
  Plugin loss();

  /** The loss's specification. */
  default Spec spec() {
    return loss().spec();
  }

  /** The loss, if it takes one link and one label. */
  default Optional<Loss> scalar() {
    return Optional.empty();
  }

  /** The loss, if it is a joint one. */
  default Optional<JointLoss> joint() {
    return Optional.empty();
  }

  /** Whether the loss is a joint one for this kind of response. */
  default boolean fits(Responses.Kind kind) {
    return joint().filter(loss -> loss.response() == kind).isPresent();
  }

  /** Whether the loss is a scalar one for such labels. */
  default boolean takes(LabelDomain labels) {
    return scalar().filter(loss -> loss.labels() == labels).isPresent();
  }

  /** Whether it is fitted to two classes or more. */
  default boolean classifies() {
    return takes(LabelDomain.BINARY)
        || joint().filter(loss -> loss.response().isClasses()).isPresent();
  }

  /**
   * False where a baseline hazard or thresholds take its place, and follow any shift of the links.
   */
  default boolean hasIntercept() {
    return joint().map(loss -> loss.response().hasIntercept()).orElse(true);
  }

  /** Whether it gives each class a probability. */
  default boolean hasProbabilities() {
    return classifies() && scalar().map(loss -> loss.inverseLink().isPresent()).orElse(true);
  }

  /** Whether the loss has a continuous slope, as a joint one always does. */
  default boolean isSmooth() {
    return scalar().map(loss -> loss.derivatives().isPresent()).orElse(true);
  }

  /** Whether the loss is a scalar one of least squares. */
  default boolean isLeastSquares() {
    return scalar().filter(Loss::isLeastSquares).isPresent();
  }

  /** The error measure that users of the loss expect. */
  Metric metric();

  /** Bounds on the loss's curvature. */
  Curvature curvature();

  /** Whether the loss is a likelihood that fixes the size of the noise. */
  boolean hasUnitDispersion();

  /** Whether an unpenalised fit has standard errors of this kind. */
  boolean has(Errors kind);

  /** Whether it can be measured in this metric. */
  boolean suits(Metric metric);

  /** Refuses a metric that it cannot be measured in. */
  void require(Metric metric);

  /** The number of links of each of these rows. */
  int outputs(Samples rows);

  /** Each row's class, or event, if folds are to spread them evenly. */
  Optional<double[]> classes(Samples rows);

  /** The sum of the loss over rows that all have a weight, under these shares of it. */
  double total(double[][] links, Samples rows, double[] shares);

  /** The slope of the loss in each link; 0 in a row without weight. */
  double[][] slopes(double[][] links, Samples rows);

  /**
   * Scores any number of predictions of these rows.
   *
   * @param groups numbered from 0; each is then one observation behind the standard error
   */
  Function<double[][], Risk> scorer(Metric metric, Samples rows, Optional<int[]> groups);

  /**
   * Of rows that all have a weight, a term for each whose mean is the metric, and whose spread is
   * its standard error's.
   */
  double[] terms(Metric metric, Samples rows, double[][] links);

  /** The part of those terms that is the same under every model, and is no part of that spread. */
  double[] floors(Metric metric, Samples rows);

  /** A loss of one link and one label, of which each output has its own. */
  sealed interface Separable extends Criterion {
    @Override
    Loss loss();

    /** The labels of one output. */
    double[] labels(Samples rows, int output);

    @Override
    default Optional<Loss> scalar() {
      return Optional.of(loss());
    }

    @Override
    default Metric metric() {
      return loss().metric();
    }

    @Override
    default Curvature curvature() {
      return loss().curvature();
    }

    @Override
    default boolean hasUnitDispersion() {
      return loss().hasUnitDispersion();
    }

    @Override
    default boolean has(Errors kind) {
      return kind.suits(loss());
    }

    @Override
    default boolean suits(Metric metric) {
      return Scorer.suits(loss(), metric);
    }

    @Override
    default void require(Metric metric) {
      Scorer.requireSuited(loss(), metric);
    }

    @Override
    default Optional<double[]> classes(Samples rows) {
      return Optional.of(rows.labels()).filter(labels -> classifies());
    }

    @Override
    default double total(double[][] links, Samples rows, double[] shares) {
      return Vectors.sum(
          Vectors.of(links.length, k -> loss().total(links[k], labels(rows, k), shares)));
    }

    @Override
    default double[][] slopes(double[][] links, Samples rows) {
      return Vectors.table(
          links.length,
          k -> {
            double[] labels = labels(rows, k);
            return Vectors.of(
                rows.rows(),
                i -> rows.weights()[i] > 0 ? loss().subgradient(links[k][i], labels[i]) : 0);
          });
    }

    @Override
    default double[] terms(Metric metric, Samples rows, double[][] links) {
      return IntStream.range(0, links.length)
          .mapToObj(
              k ->
                  new Scorer(loss(), metric).terms(labels(rows, k), rows.weights()).apply(links[k]))
          .reduce((sum, next) -> Vectors.plus(sum, 1, next))
          .orElseThrow();
    }

    @Override
    default double[] floors(Metric metric, Samples rows) {
      return new Scorer(loss(), metric).floors(rows.labels(), rows.weights());
    }

    /** Several outputs have the sum of their errors, and no standard error. */
    @Override
    default Function<double[][], Risk> scorer(Metric metric, Samples rows, Optional<int[]> groups) {
      List<Function<double[], Risk>> parts =
          IntStream.range(0, outputs(rows))
              .mapToObj(
                  k ->
                      new Scorer(loss(), metric)
                          .on(labels(rows, k), rows.weights(), rows.counts(), groups))
              .toList();
      return links ->
          parts.size() == 1
              ? parts.get(0).apply(links[0])
              : new Risk(
                  metric,
                  Vectors.sum(Vectors.of(links.length, k -> parts.get(k).apply(links[k]).value())),
                  OptionalDouble.empty());
    }
  }

  /** One loss of one link and one label. */
  record Scalar(@Override Loss loss) implements Separable {
    @Override
    public int outputs(Samples rows) {
      return 1;
    }

    @Override
    public double[] labels(Samples rows, int output) {
      return rows.labels();
    }
  }

  /** Each of so many classes against the rest. A row's label is the position of its class. */
  record AgainstRest(@Override Loss loss, int count) implements Separable {
    @Override
    public boolean classifies() {
      return true;
    }

    @Override
    public int outputs(Samples rows) {
      return count;
    }

    @Override
    public double[] labels(Samples rows, int output) {
      return Vectors.of(rows.rows(), i -> rows.labels()[i] == output ? 1 : -1);
    }
  }

  /** A loss of several links to a row, or of coupled rows. Its samples have responses. */
  record Joint(@Override JointLoss loss) implements Criterion {
    /** Links that share their slopes become one. */
    public Joint {
      loss = SharedSlopes.of(loss);
    }

    /** The loss as its plugin gave it. */
    public JointLoss plugin() {
      return SharedSlopes.plugin(loss);
    }

    /** For ordered classes, the best thresholds beside these links of the rows with weight. */
    public Optional<double[]> thresholds(Samples rows, Supplier<double[]> links) {
      return loss instanceof SharedSlopes shared
          ? Optional.of(shared.best(rows.asResponses(), links.get()))
          : Optional.empty();
    }

    /** That of ordered classes, with their thresholds held. */
    public Joint withThresholds(double[] fixed) {
      return new Joint(((SharedSlopes) loss).with(fixed));
    }

    @Override
    public Optional<JointLoss> joint() {
      return Optional.of(loss);
    }

    @Override
    public Metric metric() {
      return loss.metric();
    }

    @Override
    public Curvature curvature() {
      return loss.curvature();
    }

    @Override
    public boolean hasUnitDispersion() {
      return loss.isLikelihood();
    }

    @Override
    public boolean has(Errors kind) {
      return kind.suits(loss);
    }

    @Override
    public boolean suits(Metric metric) {
      return JointScorer.suited(loss).contains(metric);
    }

    @Override
    public void require(Metric metric) {
      JointScorer.requireSuited(loss, metric);
    }

    @Override
    public double[] terms(Metric metric, Samples rows, double[][] links) {
      return new JointScorer(loss, metric).terms(rows.asResponses()).apply(links);
    }

    @Override
    public double[] floors(Metric metric, Samples rows) {
      return new JointScorer(loss, metric).floors(rows.asResponses());
    }

    @Override
    public int outputs(Samples rows) {
      return loss.response().outputs(rows.responses().length);
    }

    @Override
    public Optional<double[]> classes(Samples rows) {
      double[][] responses = rows.responses();
      return switch (loss.response()) {
        case CLASSES, ORDERED ->
            Optional.of(
                Vectors.of(
                    rows.rows(),
                    i ->
                        IntStream.range(0, responses.length)
                            .filter(k -> responses[k][i] > 0)
                            .findFirst()
                            .orElse(0)));
        case SURVIVAL ->
            Optional.of(responses[Responses.EVENT])
                .filter(
                    events ->
                        Math.min(Vectors.sum(events), rows.rows() - Vectors.sum(events)) >= 2);
        case QUANTITIES -> Optional.empty();
      };
    }

    @Override
    public double total(double[][] links, Samples rows, double[] shares) {
      return Vectors.sum(Vectors.product(shares, loss.on(rows.asResponses()).at(links).errors()));
    }

    @Override
    public double[][] slopes(double[][] links, Samples rows) {
      int[] used = Vectors.support(rows.weights());
      return Vectors.each(
          loss.on(rows.asResponses()).at(Vectors.selectEach(links, used)).slopes(),
          output -> Vectors.spread(output, used, rows.rows()));
    }

    @Override
    public Function<double[][], Risk> scorer(Metric metric, Samples rows, Optional<int[]> groups) {
      int[] used = Vectors.support(rows.weights());
      return new JointScorer(loss, metric)
          .on(rows.asResponses(), groups.map(of -> Vectors.select(of, used)))
          .compose(links -> Vectors.selectEach(links, used));
    }
  }
}
