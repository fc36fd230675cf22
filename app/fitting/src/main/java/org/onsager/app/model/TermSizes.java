package org.onsager.app.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.onsager.algorithms.fit.AdditiveModel;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.app.result.TermSize;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.AdditiveTerm;
import org.onsager.scorer.model.TermAxis;

/** Ranks the terms of an additive model. */
public final class TermSizes {
  private TermSizes() {}

  /** By falling importance; none for any other model. */
  public static List<TermSize> of(FittedModel model) {
    Map<List<String>, List<AdditiveTerm>> byAxes = new LinkedHashMap<>();
    for (Predictor output : model.predictors()) {
      for (AdditiveTerm term :
          output instanceof AdditiveModel additive ? additive.terms() : List.<AdditiveTerm>of()) {
        byAxes
            .computeIfAbsent(
                term.axes().stream().map(TermAxis::name).toList(), key -> new ArrayList<>())
            .add(term);
      }
    }
    return byAxes.values().stream()
        .map(TermSizes::of)
        .sorted(Comparator.comparingDouble(size -> -size.importance()))
        .toList();
  }

  private static TermSize of(List<AdditiveTerm> byOutput) {
    return new TermSize(
        byOutput.get(0).name(),
        byOutput.get(0).axes().stream().map(TermAxis::input).toList(),
        Vectors.norm(byOutput.stream().mapToDouble(AdditiveTerm::importance).toArray())
            / Math.sqrt(byOutput.size()),
        byOutput.stream().mapToDouble(AdditiveTerm::freedom).sum());
  }
}
