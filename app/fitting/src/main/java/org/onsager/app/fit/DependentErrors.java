package org.onsager.app.fit;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.onsager.algorithms.fit.StandardErrors;
import org.onsager.algorithms.inference.ClusteredErrors;
import org.onsager.algorithms.inference.Dependence;
import org.onsager.algorithms.inference.Wald;
import org.onsager.app.io.Options;
import org.onsager.app.result.Inference;
import org.onsager.core.Message;
import org.onsager.core.Names;

/** Replaces the standard errors of independent rows with those that allow for groups or time. */
record DependentErrors(Significance fit, Dependence dependence) {
  /** With fewer clusters, Student's quantile alone widens an interval by a sixth or more. */
  private static final int FEW = 10;

  Choice.Penalized of(Choice.Penalized choice, Consumer<Message> notices) {
    List<String> names = fit.layout().names();
    List<Inference> plain = choice.inferences();
    // A coefficient that was held at a value, as the first class's are, has the error 0 or none.
    BiPredicate<Integer, Integer> estimated =
        (output, column) ->
            (column < names.size()
                    ? plain.get(output).coefficients().getOrDefault(names.get(column), 0.0)
                    : plain.get(output).intercept().orElse(0))
                > 0;
    ClusteredErrors errors =
        new ClusteredErrors(
            fit.loss(),
            fit.data().samples(),
            fit.request().intercept(),
            choice.fit().models(),
            estimated,
            dependence,
            fit.algebra());
    List<Inference> inferences = new ArrayList<>();
    for (Inference own : plain) {
      int output = inferences.size();
      Wald[] found = new Wald[names.size() + 1];
      fit.algebra()
          .forEach(
              found.length,
              j -> found[j] = estimated.test(output, j) ? errors.of(output, j) : new Wald(0, 0, 1));
      inferences.add(inference(own, names, found));
    }
    notice(
            names.stream()
                .filter(
                    name ->
                        inferences.stream()
                            .anyMatch(own -> own.coefficients().getOrDefault(name, 0.0).isNaN()))
                .toList())
        .ifPresent(notices);
    return new Choice.Penalized(
        choice.penalty(),
        choice.solver(),
        choice.unpenalized(),
        choice.fit(),
        choice.paths(),
        choice.tuning(),
        List.copyOf(inferences));
  }

  /** From what was found for each column, and then for the intercept. */
  private Inference inference(Inference plain, List<String> names, Wald[] found) {
    Map<String, Double> errors = new LinkedHashMap<>();
    Map<String, Double> freedoms = new LinkedHashMap<>();
    for (int j = 0; j < names.size(); j++) {
      if (plain.coefficients().containsKey(names.get(j))) {
        errors.put(names.get(j), found[j].standardError());
        freedoms.put(names.get(j), found[j].freedom());
      }
    }
    return new Inference(
        dependence.timed() ? StandardErrors.Method.SERIAL : StandardErrors.Method.CLUSTERED,
        plain.intercept().isPresent()
            ? OptionalDouble.of(found[names.size()].standardError())
            : OptionalDouble.empty(),
        errors,
        plain.dispersion(),
        freedoms);
  }

  /** Says which terms have no error, or else that the errors rest on few clusters. */
  Optional<Message> notice(List<String> unknown) {
    String clusters = dependence.size() + (dependence.timed() ? " stretches of time" : " groups");
    if (!unknown.isEmpty()) {
      return Optional.of(
          Message.format(
                  "There is no standard error or interval for %s: the inputs fit each of the %s"
                      + " exactly, and leave none to measure the noise by.",
                  Names.list(unknown), clusters)
              .mend("Leave out inputs that are fixed within them, with %s.", Options.IGNORE));
    }
    return Optional.of(
            Message.format("The standard errors rest on only %s, so intervals are wide.", clusters)
                .mend(
                    "If the rows are independent of each other, %s.",
                    fit.groups().orElseThrow().isDeclared()
                        ? Message.format(
                            "leave out %s",
                            dependence.timed() ? Options.TIME_COLUMN : Options.FOLD_COLUMN)
                        : Message.format("add %s", Options.spec(Options.TUNE, "alo"))))
        .filter(message -> dependence.size() < FEW);
  }
}
