package org.onsager.app.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.onsager.algorithms.fit.KernelModel;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.app.fit.FitOutcome;
import org.onsager.app.io.Markup;
import org.onsager.app.io.Options;
import org.onsager.app.model.FittedModel;
import org.onsager.app.result.AdditiveRisk;
import org.onsager.app.result.TermTest;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.linear.LinearAlgebra;

/**
 * A model as plain text. The head says how good it is and of what data, the body what it does with
 * its inputs, and the tail how it was solved. The wording is for people, and may change.
 *
 * @param fit empty for a model alone, which has less to say and says the rest alike
 */
public record Summary(
    ModelDescription model, Optional<FitOutcome> fit, Message.Style style, LinearAlgebra algebra) {
  /** The three parts, set off by blank lines. */
  public String text() {
    return verdict() + lines(head()) + body() + "\n" + lines(tail());
  }

  /** Labelled lines, which are the form of every summary. */
  public static String lines(Map<String, String> lines) {
    StringBuilder text = new StringBuilder();
    lines.forEach(
        (label, line) -> text.append("%-10s %s".formatted(label, Markup.printable(line)) + "\n"));
    return text.toString();
  }

  private String verdict() {
    return fit.filter(own -> own.data().test().isPresent())
        .flatMap(own -> Scores.of(own, algebra))
        .map(Quality::of)
        .or(model.overview()::quality)
        .map(
            quality ->
                Markup.printable(quality.verdict(model.model()))
                    + "\n"
                    + Markup.printable(quality.figures(model.model()))
                    + (quality.kind() == Scores.Kind.TRAINING
                        ? "\n" + flattery(model.settings().containsKey("Filter")).text(style)
                        : "")
                    + fit.flatMap(Summary::pointer).map(hint -> "\n" + hint.text(style)).orElse("")
                    + "\n\n")
        .orElse("");
  }

  /** Says so if an additive model is clearly better. */
  static Optional<Message> pointer(FitOutcome fit) {
    return fit.findings()
        .additive()
        .get()
        .filter(AdditiveRisk::clearlyLower)
        .flatMap(
            additive ->
                fit.choice()
                    .estimate(
                        (method, risk) -> {
                          double now = Wording.inUnits(risk.metric(), risk.value());
                          double then = Wording.inUnits(risk.metric(), additive.value());
                          return Message.format(
                              "Curves and pairs would do better: with %s, the %s should go from %s"
                                  + " to about %s or beyond.",
                              Options.ADDITIVE,
                              Wording.metric(risk.metric(), fit.model()),
                              Wording.apart(now, then),
                              Wording.apart(then, now));
                        }));
  }

  /** What follows figures from the training rows. */
  static Message flattery(boolean filtered) {
    return Message.format(
        "It has seen these rows, which may flatter it. For a figure on new ones, add %s%s.",
        filtered ? "" : Message.of(Options.spec(Options.TUNE, "auto"), " or "), Options.TEST);
  }

  /** The data, how their columns were read, and the error on new rows, in a new map. */
  public Map<String, String> head() {
    Map<String, String> lines = model.data();
    lines.putAll(
        new ColumnTable(model.model().schema().layout(), model.overview().columns).lines());
    lines.putAll(errors());
    return lines;
  }

  Map<String, String> errors() {
    Map<String, String> lines = model.errors();
    fit.ifPresent(own -> lines.putAll(new FitDescription(own, style).errors()));
    fit.map(own -> own.findings().hazards().get(TermTest.ALL))
        .ifPresent(
            test ->
                lines.put(
                    "Hazards",
                    Wording.format(
                        "the test that they are proportional gives chi-square %s on %s, and p = %s",
                        Wording.number(test.statistic()),
                        Wording.count(test.degreesOfFreedom(), "degree") + " of freedom",
                        Numbers.rounded(test.p(), 2))));
    return lines;
  }

  /** Each block begins with a blank line. */
  private String body() {
    TermListing terms = new TermListing(model, fit, style);
    if (model.model().isAdditive()) {
      return terms.ranked();
    }
    if (model.classes().isEmpty()) {
      return terms.text(1);
    }
    StringBuilder text = new StringBuilder();
    List<String> labels = model.model().labels();
    for (int k = 0; k < Math.min(labels.size(), TermListing.MAX_OUTPUTS); k++) {
      Summary part = ofClass(k);
      Map<String, String> lines = new LinkedHashMap<>();
      lines.put("Class", labels.get(k) + " against the rest");
      lines.putAll(part.errors());
      lines.putAll(part.model.settings());
      text.append("\n" + lines(lines));
      text.append(new TermListing(part.model, part.fit, style).text(labels.size()));
    }
    return text + terms.otherOutputs();
  }

  /** That of one class against the rest. */
  Summary ofClass(int index) {
    return new Summary(
        model.classes().get(index), fit.map(all -> all.parts().get(index)), style, algebra);
  }

  /** The size of the model, its regularisation and the solver's work, in a new map. */
  public Map<String, String> tail() {
    FittedModel fitted = model.model();
    Map<String, String> lines = new LinkedHashMap<>();
    if (fitted.isOneVersusRest()) {
      lines.put(
          "Classes",
          "each was fitted against the rest; "
              + (fitted.hasProbabilities()
                  ? "their probabilities are normalised to sum to 1"
                  : "the largest link wins"));
    }
    if (fitted.predictors().get(0) instanceof LinearModel first) {
      long nonzeros =
          fitted.predictors().stream().mapToLong(each -> ((LinearModel) each).nonzeros()).sum();
      long all = (long) fitted.predictors().size() * first.coefficients().length;
      lines.put("Non-zero", Wording.count(nonzeros) + " of " + Wording.count(all, "coefficient"));
    } else if (fitted.predictors().get(0) instanceof KernelModel sum && fitted.labels().isEmpty()) {
      lines.put("Intercept", Numbers.rounded(sum.intercept(), 7));
    }
    lines.putAll(model.settings());
    fit.ifPresent(own -> lines.putAll(new FitDescription(own, style).work()));
    return lines;
  }
}
