package org.onsager.app.report;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.fit.ConstantModel;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.fit.Choice;
import org.onsager.app.fit.FitOutcome;
import org.onsager.app.io.Build;
import org.onsager.app.io.Options;
import org.onsager.app.model.FittedModel;
import org.onsager.app.result.Contrasts;
import org.onsager.app.result.Inference;
import org.onsager.app.result.Output;
import org.onsager.app.result.PenaltyPath;
import org.onsager.core.Message;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.LinearAlgebra;

/** Draws the page of a fit. */
public record FitPage(Message.Style style, LinearAlgebra algebra) {
  private static final int MAX_OUTPUTS = 20;
  private static final String EFFECTS = "Inputs by effect";

  public String html(FitOutcome fit, ModelDescription description) {
    Summary summary = new Summary(description, Optional.of(fit), style, algebra);
    FittedModel model = fit.model();
    String source = fit.fileName().map(file -> " in " + file).orElse("");
    HtmlReport page = new HtmlReport("Fit of " + model.schema().target() + source);
    Optional<Scores> scores = Scores.of(fit, algebra);
    List<InputEffects> effects = effects(fit);
    page.answers(new Answers(fit, scores, effects).texts(style));
    fit.notices().forEach(notice -> page.notice(notice.text(style)));
    page.heading("The fit").facts(summary.head());
    new ColumnTable(model.schema().layout(), fit.data().columns())
        .addTo(page, style, model.isAdditive());
    if (effects.size() == 1) {
      effects.get(0).addTo(page.heading(EFFECTS), Ratio.unit(model));
    }
    if (model.isAdditive()) {
      new AdditiveSections(model, style).addTo(page);
    }
    boolean single = model.labels().isEmpty();
    if (single) {
      addTerms(page, fit);
    }
    if (model.thresholds().isPresent()) {
      page.heading("Thresholds")
          .paragraph(
              "The odds of the classes above each boundary are the exponential of the link less its"
                  + " threshold.")
          .table(
              List.of("between", "threshold"),
              model.namedThresholds().entrySet().stream()
                  .map(each -> Arrays.<@Nullable Object>asList(each.getKey(), each.getValue()))
                  .toList());
    }
    TestTables.addTo(page, fit.findings());
    scores.ifPresent(each -> new Performance(each, page).add(remark(fit, each)));
    ForecastChart.addTo(page, fit);
    if (single) {
      addTuning(page, fit);
    } else if (!fit.outputs().isEmpty()) {
      addOutputs(page, fit, effects);
    } else if (!fit.classes().isEmpty()) {
      addClasses(
          page,
          fit,
          summary,
          scores.filter(each -> each.kind() != Scores.Kind.TRAINING).isPresent());
    }
    // The columns of an additive model hold codes, whose correlations mean nothing.
    fit.data()
        .training()
        .filter(rows -> !model.isAdditive() && !model.fits(Responses.Kind.SURVIVAL))
        .ifPresent(rows -> SpectrumSection.of(rows, algebra).addTo(page));
    page.heading("How it was solved").facts(summary.tail());
    String hash = fit.data().sha256().map(sum -> " SHA-256 of the data: " + sum).orElse("");
    page.paragraph("Made by Onsager %s.%s", Build.version(), hash);
    return page.html();
  }

  /** One ranking for the model, or one for each of several targets, whose units may differ. */
  private List<InputEffects> effects(FitOutcome fit) {
    FittedModel model = fit.model();
    if (!(model.predictors().get(0) instanceof LinearModel)) {
      return List.of();
    }
    List<Integer> outputs = IntStream.range(0, model.predictors().size()).boxed().toList();
    return model.fits(Responses.Kind.QUANTITIES)
        ? outputs.stream()
            .limit(MAX_OUTPUTS)
            .map(k -> InputEffects.of(fit, List.of(k), algebra))
            .toList()
        : List.of(InputEffects.of(fit, outputs, algebra));
  }

  private String remark(FitOutcome fit, Scores scores) {
    return switch (scores.kind()) {
      case HELD_OUT ->
          "Each row is scored as by a fit that had not seen it"
              + (fit.choice().searched() || !fit.classes().isEmpty()
                  ? ", though these scores also served the tuning."
                  : ".");
      case TRAINING ->
          Message.format(
                  "The model has seen these rows, which flatters it here and in the figures that"
                      + " follow. With %s, they show the test rows.",
                  Options.TEST)
              .text(style);
      default -> "";
    };
  }

  /**
   * @param scored whether the classes have been scored together on rows that they did not see
   */
  private void addClasses(HtmlReport page, FitOutcome fit, Summary summary, boolean scored) {
    for (int k = 0; k < Math.min(MAX_OUTPUTS, fit.parts().size()); k++) {
      FitOutcome part = fit.parts().get(k);
      HtmlReport section =
          page.section("Class " + fit.model().labels().get(k) + " against the rest");
      section.facts(summary.ofClass(k).errors()).facts(summary.ofClass(k).tail());
      ForecastChart.addTo(section, part);
      addTerms(section, part);
      if (!scored && part.findings().heldOut().isPresent()) {
        Scores.of(part, algebra).ifPresent(own -> new Performance(own, section).addClassCurves());
      }
      addTuning(section, part);
    }
    addRest(page, fit.classes().size());
  }

  /** The outputs of a joint fit share one curve of risk. */
  private void addOutputs(HtmlReport page, FitOutcome fit, List<InputEffects> effects) {
    FittedModel model = fit.model();
    PenaltyPath shared = ((Choice.Penalized) fit.choice()).path();
    if (shared.points().size() > 1) {
      RiskChart.addTo(page, shared);
    }
    List<Output> outputs = List.copyOf(fit.outputs().values());
    for (int k = 0; k < Math.min(MAX_OUTPUTS, outputs.size()); k++) {
      Output output = outputs.get(k);
      HtmlReport section =
          page.section((model.hasProbabilities() ? "Class " : "Target ") + model.labels().get(k));
      if (effects.size() > 1) {
        effects.get(k).addTo(section.heading(EFFECTS), Ratio.unit(model));
      }
      if (k == 0 && model.hasProbabilities() && outputs.get(1).inference().isPresent()) {
        page.paragraph(
            "This is the reference: its coefficients are 0, and the others' are against it.");
        continue;
      }
      addTerms(section, fit, k, output.contrasts(), output.inference());
      if (shared.points().size() > 1) {
        PathChart.addTo(section, output.path(), model.schema().layout().names());
      }
    }
    addRest(page, outputs.size());
  }

  private static void addRest(HtmlReport page, int outputs) {
    if (outputs > MAX_OUTPUTS) {
      page.paragraph(
          "These are the first %s of %s; the model file has them all.", MAX_OUTPUTS, outputs);
    }
  }

  /** What a single model says of its inputs. */
  private void addTerms(HtmlReport page, FitOutcome fit) {
    if (fit.model().predictor() instanceof LinearModel) {
      Optional<Inference> inference =
          fit.choice() instanceof Choice.Penalized choice ? choice.inference() : Optional.empty();
      addTerms(page, fit, 0, fit.contrasts(), inference);
    }
    if (fit.model().fits(Responses.Kind.SURVIVAL)) {
      SurvivalChart.addTo(page, fit, algebra);
    }
  }

  private static void addTerms(
      HtmlReport page,
      FitOutcome fit,
      int output,
      Contrasts contrasts,
      Optional<Inference> inference) {
    new CoefficientTable(fit, page).add(output, contrasts, inference);
    LinearModel linear = (LinearModel) fit.model().predictors().get(output);
    TermCurves.addTo(page, fit.model().schema().layout(), linear.coefficients());
  }

  /** How a single model was regularised. */
  private void addTuning(HtmlReport page, FitOutcome fit) {
    if (fit.choice() instanceof Choice.Penalized choice && choice.path().points().size() > 1) {
      PathChart.addTo(page, choice.path(), fit.model().schema().layout().names());
      RiskChart.addTo(page, choice.path());
    } else if (fit.choice() instanceof Choice.Filtered choice) {
      if (choice.fit().curve().size() > 1) {
        RiskChart.addTo(page, choice);
      }
      fit.data().training().ifPresent(rows -> addPicard(page, fit, choice, rows));
    }
  }

  private void addPicard(HtmlReport page, FitOutcome fit, Choice.Filtered choice, Samples rows) {
    Loss loss = fit.model().loss();
    OptionalDouble constant =
        fit.hasIntercept()
            ? OptionalDouble.of(ConstantModel.of(fit.model().criterion(), rows)[0])
            : OptionalDouble.empty();
    boolean standardize = fit.request().standardize();
    PicardChart.addTo(
        page.heading("What the filter kept"),
        Picard.of(rows, loss, choice.filter(), choice.fit(), constant, standardize, algebra),
        loss.curvature().isConstant(),
        !(fit.model().predictor() instanceof LinearModel));
  }
}
