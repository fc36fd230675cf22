package org.onsager.app;

import java.util.List;
import java.util.Optional;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.app.model.FittedModel;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.scorer.model.Classes;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Offset;
import org.onsager.scorer.model.Schema;

/**
 * A linear model that was fitted outside the pipeline, as on a cluster, with what its model file
 * must say.
 *
 * @param columns the names of the numeric input columns
 * @param means their weighted means in the training rows
 * @param offset the name of the column of offsets
 * @param classes for a classification loss, the labels coded −1 and +1; else empty
 */
public record ExternalFit(
    Loss loss,
    LinearModel predictor,
    List<String> columns,
    double[] means,
    String target,
    Optional<String> offset,
    List<String> classes,
    Provenance provenance) {
  /** Copies what it is given, so that the caller may go on changing it. */
  public ExternalFit {
    columns = List.copyOf(columns);
    classes = List.copyOf(classes);
    if (predictor.coefficients().length != columns.size() || means.length != columns.size()) {
      throw new InvalidInputException(
          "There are " + columns.size() + " columns, which need as many coefficients and means.");
    }
    if (classes.size() != (loss.labels() == LabelDomain.BINARY ? 2 : 0)) {
      throw new InvalidInputException(
          "A classification loss needs two classes, and any other none.");
    }
  }

  FittedModel model() {
    return FittedModel.of(
        new Schema(
            Layout.numeric(columns, means, offset.map(column -> new Offset(column, false))),
            target,
            classes.isEmpty()
                ? Optional.empty()
                : Optional.of(new Classes(classes.get(0), classes.get(1)))),
        loss,
        new LinearModel(predictor.coefficients().clone(), predictor.intercept()));
  }
}
