package org.onsager.scorer;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.onsager.app.score.IntervalEnds;

/**
 * What is asked of a model, and what stands in for a value that it does not know.
 *
 * @param times those at which to give the chance of survival
 */
record Question(
    StoredModel model,
    Optional<IntervalEnds> interval,
    double[] times,
    boolean missingAsMean,
    boolean unseenAsMean) {

  /** The columns of {@code onsager predict}, in its order. */
  List<String> outputs() {
    boolean targets = model.kind == StoredModel.Kind.TARGETS;
    List<String> names =
        new ArrayList<>(targets ? byLabel("prediction") : List.of("prediction", "link"));
    if (model.classifies() && model.family.probabilities()) {
      names.add("probability");
      names.addAll(model.kind == StoredModel.Kind.TWO_CLASSES ? List.of() : byLabel("probability"));
    }
    if (interval.isPresent()) {
      Stream.of("low", "high").forEach(end -> names.addAll(targets ? byLabel(end) : List.of(end)));
    }
    for (double time : times) {
      names.add("survival=" + BigDecimal.valueOf(time).stripTrailingZeros().toPlainString());
    }
    return List.copyOf(names);
  }

  private List<String> byLabel(String key) {
    return model.labels.stream().map(label -> key + "=" + label).toList();
  }

  Optional<Field> strata() {
    return model.strata.filter(unused -> times.length > 0);
  }

  Optional<Field> weights() {
    return model.weights.filter(unused -> interval.isPresent());
  }

  /** The inputs, and then any offset, stratum and weight. Only the weight may be left out. */
  List<Field> fields() {
    return Stream.concat(
            model.schema.fields.stream(),
            Stream.of(model.schema.offset, strata(), weights()).flatMap(Optional::stream))
        .toList();
  }
}
