package org.onsager.app.fit;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Design;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.StandardErrors;
import org.onsager.app.data.ClassWeights;
import org.onsager.app.io.Options;
import org.onsager.app.result.Inference;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Errors;
import org.onsager.scorer.model.Layout;

/**
 * The standard errors of a fit on which no penalty acts.
 *
 * @param unpenalized whether that is known before the fit
 */
record ClassicalErrors(FitRequest request, boolean unpenalized) {
  /** Refuses a kind of error that was asked for and cannot be had. */
  void require(Criterion criterion, Layout layout) {
    request.find(Options.ERRORS).ifPresent(kind -> requireErrors(kind, criterion, layout));
  }

  /** One for each output, or none. */
  List<Inference> of(
      Design design, Regularizer penalty, Fit fit, List<String> names, Consumer<Message> notices) {
    if (!unpenalized && fit.lambda() > 0 && !request.columns().freesAny()) {
      return List.of();
    }
    if (design.isIllConditioned(penalty, fit.lambda())) {
      notices.accept(
          Message.of(
              "Warning: the unpenalised columns are ill-conditioned (collinear, or nearly so)."
                  + " Their coefficients may not be unique and may have no correct digits. Leave"
                  + " out redundant columns or add a penalty, such as ridge, for better"
                  + " conditioning."));
    }
    return design.standardErrors(penalty, fit, errorKind()).stream()
        .map(errors -> inference(errors, fit, names, design.rows()))
        .toList();
  }

  /** Class weights make the likelihood that of no sample. */
  private Optional<Errors> errorKind() {
    return request
        .find(Options.ERRORS)
        .or(
            () ->
                Optional.of(Errors.SANDWICH)
                    .filter(kind -> request.classWeights() != ClassWeights.NONE));
  }

  private void requireErrors(Errors kind, Criterion criterion, Layout layout) {
    if (!unpenalized && Vectors.largest(request.columns().factors(layout)) > 0) {
      throw InvalidInputException.of(
          "A penalised fit has no standard errors. Leave out %s, or give %s.",
          Options.ERRORS, Options.spec(Options.PENALTY, "none"));
    }
    if (!criterion.has(kind)) {
      throw InvalidInputException.of(
          "The loss '%s' has no %s standard errors, since it %s. Leave out %s.",
          criterion.spec(),
          kind,
          criterion.isSmooth() ? "is no likelihood" : "has a kink",
          Options.ERRORS);
    }
  }

  private Inference inference(StandardErrors errors, Fit fit, List<String> names, long rows) {
    Map<String, Double> named = new LinkedHashMap<>();
    names.forEach(name -> named.put(name, errors.coefficients()[named.size()]));
    fit.constantColumns().forEach(j -> named.remove(names.get(j)));
    OptionalDouble intercept =
        request.intercept() && request.criterion().stream().allMatch(Criterion::hasIntercept)
            ? OptionalDouble.of(errors.intercept())
            : OptionalDouble.empty();
    Inference normal =
        new Inference(errors.method(), intercept, named, errors.dispersion(), Map.of());
    if (normal.statistic().equals("z")) {
      return normal;
    }
    double freedom = (double) (rows - named.size() - intercept.stream().count());
    Map<String, Double> freedoms = new LinkedHashMap<>(named);
    freedoms.replaceAll((name, error) -> freedom);
    return new Inference(errors.method(), intercept, named, errors.dispersion(), freedoms);
  }
}
