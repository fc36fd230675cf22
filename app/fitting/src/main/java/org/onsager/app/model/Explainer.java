package org.onsager.app.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.result.Explanation;
import org.onsager.core.Message;
import org.onsager.core.linear.LinearAlgebra;

/** Splits a row's link into the average row's, and a share for each input or term. */
public sealed interface Explainer permits AdditiveExplainer, LinearExplainer {
  Message.Setting EXPLAIN = new Message.Setting("explain", "", "withExplanations()");

  /** Refuses a kernel, and a model that has lost its means. */
  static Explainer of(FittedModel model) {
    return model.isAdditive() ? new AdditiveExplainer(model) : new LinearExplainer(model);
  }

  /** The means that a model must keep for this, by column, if any. */
  static Optional<Map<String, Double>> meansToKeep(
      FittedModel model, Samples rows, LinearAlgebra algebra) {
    return LinearExplainer.meansToKeep(model, rows, algebra);
  }

  /** The names of the shares, in order. */
  List<String> inputs();

  /** By output, for the row that has these values in the model's columns. */
  List<Explanation> explain(IntToDoubleFunction row, double offset);
}
