package org.onsager.app.model;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;

/**
 * What prediction needs of a fit.
 *
 * @param predictors one, or one for each of the labels
 * @param labels those of a multiclass model, in order; else empty
 */
public record FittedModel(
    Schema schema, Loss loss, List<Predictor> predictors, List<String> labels) {
  public static FittedModel of(Schema schema, Loss loss, Predictor predictor) {
    return new FittedModel(schema, loss, List.of(predictor), List.of());
  }

  /** The only one. */
  public Predictor predictor() {
    if (!labels.isEmpty()) {
      throw new IllegalStateException("Each class has a predictor of its own; see classes().");
    }
    return predictors.get(0);
  }

  /** The model of one of the labels against the rest. */
  public FittedModel part(int label) {
    return of(
        new Schema(
            schema.layout(),
            schema.target(),
            Optional.of(Classes.againstTheRest(labels.get(label)))),
        loss,
        predictors.get(label));
  }

  public boolean hasProbabilities() {
    return loss.labels() == LabelDomain.BINARY && loss.inverseLink().isPresent();
  }

  /** By column, in order and zeros included. A kernel model has none. */
  public Map<String, Double> coefficients() {
    Map<String, Double> named = new LinkedHashMap<>();
    if (predictor() instanceof LinearModel linear) {
      schema.layout().names().forEach(name -> named.put(name, linear.coefficients()[named.size()]));
    }
    return Collections.unmodifiableMap(named);
  }
}
