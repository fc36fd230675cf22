package org.onsager.app.fit;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.model.Feature;
import org.onsager.app.model.FittedModel;
import org.onsager.app.model.Layout;
import org.onsager.app.result.Contrasts;
import org.onsager.app.result.Term;
import org.onsager.core.Message;
import org.onsager.core.validation.Risk;

/**
 * The one value that a fit ends in. The result in Java, the summary, the report and the model file
 * are views of it.
 *
 * @param terms the coefficients that are not zero, from the largest standardised size down
 */
public record FitOutcome(
    FitRequest request,
    Data data,
    Choice choice,
    FittedModel model,
    List<Term> terms,
    Optional<Risk> testError,
    List<Message> notices) {
  /**
   * The rows behind it.
   *
   * @param sha256 of the training file
   * @param training empty if the rows are distributed
   */
  public record Data(
      long rows, Optional<String> sha256, Optional<Samples> training, Optional<Samples> test) {}

  /** For a multiclass fit, each label's fit against the rest; else empty. */
  public Map<String, FitOutcome> classes() {
    return choice instanceof Choice.PerClass each ? each.parts() : Map.of();
  }

  /** The mean loss plus any penalty, on the standardised scale; for several classes their sum. */
  public double objective() {
    if (choice instanceof Choice.Penalized penalized) {
      return penalized.fit().solution().optimum().objective();
    }
    return choice instanceof Choice.Filtered filtered
        ? filtered.fit().objective()
        : classes().values().stream().mapToDouble(FitOutcome::objective).sum();
  }

  /**
   * The terms of a single model, with each two-level category as one if there is an intercept to
   * take the rest.
   */
  public Contrasts contrasts() {
    double intercept = model.predictor().intercept();
    Map<String, Term> named = new LinkedHashMap<>();
    terms.forEach(term -> named.put(term.name(), term));
    if (request.intercept() && model.schema().layout() instanceof Layout.Named layout) {
      for (Feature feature : layout.features()) {
        if (feature instanceof Feature.Category category
            && category.levels().size() == 2
            && category.firstEncoded() == 0) {
          Term none = new Term("", 0, 0);
          Term first = Objects.requireNonNullElse(named.remove(category.names().get(0)), none);
          Term second = Objects.requireNonNullElse(named.remove(category.names().get(1)), none);
          String name = category.names().get(1) + " vs " + category.levels().get(0);
          intercept += first.coefficient();
          named.put(
              name,
              new Term(
                  name,
                  second.coefficient() - first.coefficient(),
                  second.standardized() - first.standardized()));
        }
      }
    }
    return new Contrasts(
        intercept,
        named.values().stream()
            .filter(term -> term.coefficient() != 0)
            .sorted(Comparator.comparingDouble(term -> -Math.abs(term.standardized())))
            .toList());
  }

  /** The training file's name, without its folder. */
  public Optional<String> fileName() {
    return request.source().path().map(path -> String.valueOf(path.getFileName()));
  }
}
