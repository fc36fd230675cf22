package org.onsager.scorer.model;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A model as its file holds it, but for the provenance. Every way to predict is a view of this.
 *
 * @param loss its specification
 * @param plugins the kind and name of each part that is a plugin's
 * @param predictors one, or one for each of the labels
 * @param labels the classes or the targets, in order, if there are several
 * @param baseline that of a survival model
 * @param threshold the probability from which the positive class is predicted, if one was set
 * @param training empty if the file is of version 1, or the rows were elsewhere
 */
public record StoredModel(
    String loss,
    Family family,
    List<String> plugins,
    Schema schema,
    List<LinkFunction> predictors,
    List<String> labels,
    Optional<Baseline> baseline,
    OptionalDouble threshold,
    Optional<Training> training) {

  /** A classifier's labels, of two the negative one first; else none. */
  public List<String> classes() {
    return schema
        .classes()
        .map(pair -> List.of(pair.negative(), pair.positive()))
        .or(() -> family.thresholds().map(Thresholds::classes))
        .orElse(family.labels() == Family.Labels.QUANTITIES ? List.of() : labels);
  }

  /** What its intervals come from; none if it has no intervals. */
  public Training.Residuals residuals() {
    return training.map(Training::residuals).orElse(Training.Residuals.NONE).get();
  }

  /** The labels that each have a mean: the targets, or the classes unless they are one pair. */
  public List<String> meanLabels() {
    return family.thresholds().map(Thresholds::classes).orElse(labels);
  }
}
