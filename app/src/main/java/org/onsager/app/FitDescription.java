package org.onsager.app;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.onsager.app.result.PathPoint;
import org.onsager.app.result.PenaltyPath;
import org.onsager.app.result.Select;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.core.validation.Risk;

/** A fit in words, as labelled lines in a new map. The wording is for people, and may change. */
final class FitDescription {
  private static final String STANDARDISED = ", on standardised columns";

  private FitDescription() {}

  /** The target, the rows and the loss. */
  static Map<String, String> data(Model model) {
    Map<String, String> lines = new LinkedHashMap<>();
    lines.put(
        "Target",
        model.target()
            + model.positiveClass().map(label -> " (positive class: " + label + ")").orElse(""));
    Provenance.Data data = model.provenance().data();
    lines.put(
        "Rows", data.rows() + data.weights().map(column -> ", weighted by " + column).orElse(""));
    lines.put("Loss", model.loss().spec().toString());
    return lines;
  }

  /** How the classes of a multiclass fit are joined. */
  static Map<String, String> classes(FitResult result) {
    Map<String, String> lines = new LinkedHashMap<>();
    lines.put(
        "Classes",
        result.classes().size()
            + ", each fitted against the rest; "
            + (result.model().hasProbabilities()
                ? "their probabilities are normalised to sum to 1"
                : "the largest link wins"));
    result.testError().ifPresent(error -> lines.put("Test error", text(error)));
    return lines;
  }

  /** The settings, risk and convergence of one model; for a multiclass fit, ask for each class. */
  static Map<String, String> fit(FitResult result) {
    Model model = result.model();
    Map<String, String> lines = new LinkedHashMap<>();
    if (model.provenance().settings() instanceof Provenance.Penalized settings) {
      describe(settings, result, lines);
    } else if (model.provenance().settings() instanceof Provenance.Filtered settings) {
      describe(settings, result, lines);
    }
    lines.put("Objective", Numbers.rounded(result.objective(), 10));
    result
        .risk()
        .ifPresent(
            estimate -> {
              lines.put("Risk", text(estimate.risk()) + ", by " + estimate.method() + folds(model));
              if (!estimate.reason().isEmpty()) {
                lines.put("", estimate.reason());
              }
            });
    result.testError().ifPresent(error -> lines.put("Test error", text(error)));
    result
        .stoppingPoint()
        .flatMap(CurvePoint::excess)
        .ifPresent(excess -> lines.put("Excess", text(excess)));
    if (model.kernel().isPresent()) {
      lines.put("Intercept", Numbers.rounded(model.intercept(), 7));
    } else {
      lines.put(
          "Non-zero", model.nonzeros() + " of " + model.coefficients().size() + " coefficients");
    }
    result.inference().ifPresent(inference -> lines.put("Errors", inference.description()));
    return lines;
  }

  private static String folds(Model model) {
    return model.provenance().settings() instanceof Provenance.Penalized settings
        ? settings
            .tuning()
            .filter(tuning -> tuning.folds().isPresent())
            .map(
                tuning ->
                    " on "
                        + tuning.folds().getAsInt()
                        + " folds"
                        + tuning.foldColumn().map(column -> " from " + column).orElse(""))
            .orElse("")
        : "";
  }

  private static String choice(Provenance.Tuning tuning, PenaltyPath path) {
    String among = tuning.lambdas() + " values";
    return tuning.select() == Select.MINIMUM
        ? "the least risk of "
            + among
            + "; --select 1se gives "
            + text(path.points().get(path.withinOneStandardError()))
        : "the largest of "
            + among
            + " within a standard error of the least risk, which is at "
            + text(path.points().get(path.best()));
  }

  private static String text(PathPoint point) {
    return "lambda "
        + Numbers.rounded(point.lambda(), 4)
        + " ("
        + point.optimum().orElseThrow().nonzeros()
        + " non-zero)";
  }

  private static void describe(
      Provenance.Penalized settings, FitResult result, Map<String, String> lines) {
    FitResult.Convergence convergence = result.convergence();
    Optional<Provenance.Tuning> search = settings.tuning().filter(tuning -> tuning.lambdas() > 1);
    lines.put(
        "Penalty",
        settings.penalty()
            + settings
                .tuning()
                .map(tuning -> tuning.penalties().size())
                .filter(count -> count > 1)
                .map(count -> " (the best of " + count + ")")
                .orElse("")
            + ", lambda "
            + (search.isPresent()
                ? Numbers.rounded(settings.lambda(), 7)
                : Numbers.exact(settings.lambda()))
            + (settings.standardize() ? STANDARDISED : "")
            + (settings.unpenalized().isEmpty()
                ? ""
                : "; unpenalised: " + Names.list(settings.unpenalized()))
            + (settings.intercept() ? "" : "; no intercept"));
    search.ifPresent(tuning -> lines.put("Chosen as", choice(tuning, result.path().orElseThrow())));
    lines.put(
        "Solver",
        convergence.solver()
            + ", converged in "
            + iterations(convergence.iterations())
            + " to optimality "
            + Numbers.rounded(convergence.optimality().orElseThrow(), 2));
  }

  private static void describe(
      Provenance.Filtered settings, FitResult result, Map<String, String> lines) {
    lines.put(
        "Filter",
        settings.filter()
            + (settings.step().isPresent()
                ? ", step " + Numbers.rounded(settings.step().getAsDouble(), 4)
                : "")
            + (settings.standardize() ? STANDARDISED : ""));
    result
        .model()
        .kernel()
        .ifPresent(
            kernel ->
                lines.put(
                    "Kernel",
                    kernel.spec()
                        + ", on "
                        + result.model().centerCoefficients().size()
                        + " centres"));
    String lambda =
        Double.isFinite(settings.lambda())
            ? "lambda " + Numbers.rounded(settings.lambda(), 4)
            : "the constant model";
    lines.put(
        "Stopped",
        (settings.iterations().isPresent()
                ? "after " + iterations(settings.iterations().getAsInt()) + " (" + lambda + ")"
                : "at " + lambda)
            + settings.stop().map(rule -> ", chosen by " + rule).orElse("")
            + (result.convergence().converged() ? "" : ", which had not settled"));
  }

  private static String iterations(int count) {
    return count + (count == 1 ? " iteration" : " iterations");
  }

  private static String text(Risk risk) {
    return risk.metric()
        + " "
        + Numbers.rounded(risk.value(), 5)
        + (risk.standardError().isPresent()
            ? " (standard error " + Numbers.rounded(risk.standardError().getAsDouble(), 2) + ")"
            : "");
  }
}
