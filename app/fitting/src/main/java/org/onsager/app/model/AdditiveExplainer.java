package org.onsager.app.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.onsager.algorithms.fit.AdditiveModel;
import org.onsager.app.result.Explanation;
import org.onsager.app.result.TermSize;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.AdditiveTerm;
import org.onsager.scorer.model.TermValues;

/** A term's share is its value less its mean over the training rows. */
final class AdditiveExplainer implements Explainer {
  private final List<AdditiveModel> outputs;
  private final List<String> names;
  private final int width;

  // Each model needs arrays of its own sizes. The value does not lead back to its key.
  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<List<TermValues>> values;

  AdditiveExplainer(FittedModel model) {
    List<AdditiveModel> all = model.predictors().stream().map(AdditiveModel.class::cast).toList();
    this.outputs = all;
    this.names = TermSizes.of(model).stream().map(TermSize::name).toList();
    this.width = model.schema().layout().names().size();
    this.values =
        ThreadLocal.withInitial(
            () -> all.stream().map(output -> new TermValues(output.terms())).toList());
  }

  @Override
  public List<String> inputs() {
    return names;
  }

  @Override
  public List<Explanation> explain(IntToDoubleFunction row, double offset) {
    double[] cells = Vectors.of(width, row);
    List<Explanation> explanations = new ArrayList<>();
    for (AdditiveModel output : outputs) {
      TermValues own = values.get().get(explanations.size());
      own.read(cells);
      Map<String, Double> shares = new LinkedHashMap<>();
      names.forEach(name -> shares.put(name, 0.0));
      double base = output.intercept();
      for (int k = 0; k < output.terms().size(); k++) {
        AdditiveTerm term = output.terms().get(k);
        base += term.mean();
        shares.merge(term.name(), own.of(k) - term.mean(), Double::sum);
      }
      explanations.add(new Explanation(base, offset, Collections.unmodifiableMap(shares)));
    }
    return Collections.unmodifiableList(explanations);
  }
}
