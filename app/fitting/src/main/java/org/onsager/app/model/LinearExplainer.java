package org.onsager.app.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.KernelModel;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.io.Options;
import org.onsager.app.result.Explanation;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Training;

/**
 * Splits a linear link: with m the training means, z = (b + Σⱼ xⱼmⱼ) + offset + Σⱼ xⱼ(aⱼ − mⱼ), and
 * an input's share is its columns' part of the last sum.
 */
final class LinearExplainer implements Explainer {

  private static final int MAX_UNUSED = 1000;

  private final List<LinearModel> outputs;
  private final double[] means;

  /** The columns of each input that is shown, without those that no output uses. */
  private final Map<String, int[]> inputs = new LinkedHashMap<>();

  /** Refuses a kernel, and a model that has lost its means. */
  LinearExplainer(FittedModel model) {
    if (model.predictors().stream().anyMatch(KernelModel.class::isInstance)) {
      throw new InvalidInputException(
          Message.format(
                  "%s needs a link that is a sum over the inputs, and that of a %s is not.",
                  EXPLAIN, Options.KERNEL)
              .mend("Leave it out, or fit curves and pairs with %s.", Options.ADDITIVE));
    }
    Layout layout = model.schema().layout();
    outputs = model.predictors().stream().map(LinearModel.class::cast).toList();
    List<String> names = layout.names();
    Map<String, Double> known =
        model.training().flatMap(Training::means).or(() -> meansOf(layout)).orElse(Map.of());
    Map<String, Integer> used = new HashMap<>();
    for (int column : usedColumns(model)) {
      used.put(names.get(column), column);
    }
    if (!known.keySet().containsAll(used.keySet())) {
      throw new InvalidInputException(
          Message.format(
                  "%s needs the training rows' means, which this model does not hold.", EXPLAIN)
              .mend("Fit it again with this version of Onsager."));
    }
    means = Vectors.of(names.size(), j -> known.getOrDefault(names.get(j), 0.0));
    for (Map.Entry<String, List<String>> input : layout.groups().entrySet()) {
      Stream<String> columns = input.getValue().stream().filter(used::containsKey);
      inputs.put(input.getKey(), columns.mapToInt(name -> used.getOrDefault(name, 0)).toArray());
    }
    if (inputs.size() > MAX_UNUSED) {
      inputs.values().removeIf(columns -> columns.length == 0);
    }
  }

  /**
   * The means that a model must keep, by column: none if its layout has them, or if it is not
   * linear.
   */
  static Optional<Map<String, Double>> meansToKeep(
      FittedModel model, Samples rows, LinearAlgebra algebra) {
    Layout layout = model.schema().layout();
    if (!(model.predictors().get(0) instanceof LinearModel) || meansOf(layout).isPresent()) {
      return Optional.empty();
    }
    double[] all =
        rows.features()
            .transposeTimes(
                Vectors.scaled(1 / Vectors.sum(rows.weights()), rows.weights()), algebra);
    List<String> names = layout.names();
    Map<String, Double> means = new LinkedHashMap<>();
    for (int column : usedColumns(model)) {
      means.put(names.get(column), all[column]);
    }
    return Optional.of(means);
  }

  private static int[] usedColumns(FittedModel model) {
    return model.predictors().stream()
        .flatMapToInt(each -> Arrays.stream(Vectors.support(((LinearModel) each).coefficients())))
        .sorted()
        .distinct()
        .toArray();
  }

  /** A layout knows the means of numbers and of levels, but not those of terms or of gaps. */
  private static Optional<Map<String, Double>> meansOf(Layout layout) {
    if (!(layout instanceof Layout.Named named) || !named.terms().isEmpty()) {
      return Optional.empty();
    }
    Map<String, Double> means = new HashMap<>();
    for (Feature feature : named.features()) {
      if (feature instanceof Feature.Category category) {
        List<String> indicators = category.indicators();
        for (int k = 0; k < indicators.size(); k++) {
          means.put(indicators.get(k), category.shares().get(k));
        }
      } else if (feature.marksMissing()) {
        return Optional.empty();
      } else {
        means.put(feature.name(), ((Feature.Numeric) feature).mean());
      }
    }
    return Optional.of(means);
  }

  @Override
  public List<String> inputs() {
    return List.copyOf(inputs.keySet());
  }

  @Override
  public List<Explanation> explain(IntToDoubleFunction row, double offset) {
    List<Explanation> explanations = new ArrayList<>();
    for (LinearModel output : outputs) {
      double[] coefficients = output.coefficients();
      double base = output.intercept();
      Map<String, Double> shares = new LinkedHashMap<>();
      for (Map.Entry<String, int[]> input : inputs.entrySet()) {
        double share = 0;
        for (int j : input.getValue()) {
          base += coefficients[j] * means[j];
          share += coefficients[j] * (row.applyAsDouble(j) - means[j]);
        }
        shares.put(input.getKey(), share);
      }
      explanations.add(new Explanation(base, offset, Collections.unmodifiableMap(shares)));
    }
    return Collections.unmodifiableList(explanations);
  }
}
