package org.onsager.scorer;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.onsager.scorer.model.Conventions;
import org.onsager.scorer.model.Family;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Question;
import org.onsager.scorer.model.StoredModel;

/**
 * A question as the scorer's columns, and what stands in for a value that the model does not know.
 *
 * @param weights the column that the fit's weights came from
 */
record Request(
    Question question, Optional<String> weights, boolean missingAsMean, boolean unseenAsMean) {

  StoredModel model() {
    return question.model();
  }

  boolean isIndexed() {
    return model().schema().layout() instanceof Layout.Indexed;
  }

  /** The columns of a LIBSVM file are numbers with no mean. */
  Layout.Named layout() {
    Layout layout = model().schema().layout();
    return layout instanceof Layout.Named named
        ? named
        : new Layout.Named(
            layout.names().stream()
                .<Feature>map(name -> new Feature.Numeric(name, Double.NaN))
                .toList(),
            Optional.empty(),
            false,
            Conventions.USUAL);
  }

  /** The columns of {@code onsager predict}, in its order. */
  List<String> outputs() {
    boolean targets = model().family().labels() == Family.Labels.QUANTITIES;
    List<String> names =
        new ArrayList<>(targets ? byLabel("prediction") : List.of("prediction", "link"));
    if (model().family().hasProbabilities()) {
      names.add("probability");
      names.addAll(byLabel("probability"));
    }
    if (question.interval().isPresent()) {
      Stream.of("low", "high").forEach(end -> names.addAll(targets ? byLabel(end) : List.of(end)));
    }
    for (double time : question.times()) {
      names.add("survival=" + BigDecimal.valueOf(time).stripTrailingZeros().toPlainString());
    }
    return List.copyOf(names);
  }

  private List<String> byLabel(String key) {
    return model().meanLabels().stream().map(label -> key + "=" + label).toList();
  }

  boolean readsWeights() {
    return weights.isPresent() && question.readsWeights();
  }

  /** The inputs, and then any offset, stratum and weight. Only the weight may be left out. */
  Field[] fields() {
    Layout.Named layout = layout();
    List<Feature> all = new ArrayList<>(layout.features());
    layout.offset().ifPresent(offset -> all.add(new Feature.Numeric(offset.column(), Double.NaN)));
    question.strata().ifPresent(all::add);
    if (readsWeights()) {
      all.add(new Feature.Numeric(weights.orElseThrow(), Double.NaN));
    }
    return all.stream().map(each -> new Field(each, layout.conventions())).toArray(Field[]::new);
  }
}
