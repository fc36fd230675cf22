package org.onsager.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.onsager.app.result.Select;
import org.onsager.app.sweep.Grid;
import org.onsager.core.plugin.Spec;

/**
 * Each recipe of docs/guides/from-glmnet-and-scikit-learn.md, against the real programs' results.
 */
class ConversionsTest extends TableFixture {

  private static final Path DATA = ReferenceRow.FOLDER.resolve("conversions/data.csv");
  private static final List<ReferenceRow> ROWS = reference("data.csv");
  private static final Map<String, String> LOSSES =
      Map.of("gaussian", "squared", "binomial", "logistic", "poisson", "poisson");

  private static List<ReferenceRow> reference(String name) {
    return ReferenceRow.read("conversions/" + name);
  }

  static List<ReferenceRow> glmnet() {
    return reference("glmnet.csv");
  }

  static List<ReferenceRow> cvGlmnet() {
    return reference("cv-glmnet.csv");
  }

  static List<ReferenceRow> scikitLearn() {
    return reference("scikit-learn.csv");
  }

  /** Fits the target to x1 to x4, with the options that the other program had. */
  private static Fitting fit(ReferenceRow call, String target, boolean folds) {
    Fitting fitting =
        ONSAGER
            .fit(DATA)
            .target(target)
            .intercept(!call.lacks("intercept"))
            .standardize(!call.lacks("standardize"));
    List<String> ignored =
        new ArrayList<>(List.of("gaussian", "binomial", "poisson", "w", "o", "fold"));
    ignored.remove(target);
    if (call.has("weights")) {
      fitting.weights("w");
      ignored.remove("w");
    }
    if (call.has("offset")) {
      fitting.offset("o");
      ignored.remove("o");
    }
    if (folds) {
      fitting.foldColumn("fold");
      ignored.remove("fold");
    }
    return fitting.ignore(ignored.toArray(String[]::new));
  }

  private static double weightedSum(ReferenceRow call, ToDoubleFunction<ReferenceRow> term) {
    return ROWS.stream()
        .mapToDouble(row -> (call.has("weights") ? row.number("w") : 1) * term.applyAsDouble(row))
        .sum();
  }

  /** The manual's s. */
  private static double scale(ReferenceRow call) {
    ToDoubleFunction<ReferenceRow> r =
        row -> row.number("gaussian") - (call.has("offset") ? row.number("o") : 0);
    double total = weightedSum(call, row -> 1);
    double m = call.has("intercept") ? weightedSum(call, r) / total : 0;
    return Math.sqrt(weightedSum(call, row -> Math.pow(r.applyAsDouble(row) - m, 2)) / total);
  }

  @ParameterizedTest
  @MethodSource
  void glmnet(ReferenceRow call) {
    String family = call.text("family");
    double a = call.number("alpha");
    double k = family.equals("gaussian") ? a + (1 - a) / scale(call) : 1;
    String penalty = a == 1 ? "lasso" : a == 0 ? "ridge" : "elastic-net:l1-ratio=" + a / k;
    double lambda = k * call.number("lambda") * (call.has("factor") ? 4.0 / 3 : 1);
    Fitting fitting =
        fit(call, family, false)
            .loss(Spec.of(LOSSES.get(family)))
            .penalty(Spec.parse(penalty))
            .lambda(lambda);
    FitResult run = (call.has("factor") ? fitting.unpenalized("x1") : fitting).run();
    assertThat(run.model().intercept()).as("%s", call).isCloseTo(call.number("x0"), within(1e-6));
    for (String column : List.of("x1", "x2", "x3", "x4")) {
      assertThat(coefficient(run, column))
          .as("%s", call)
          .isCloseTo(call.number(column), within(1e-6));
    }
  }

  @ParameterizedTest
  @MethodSource
  void cvGlmnet(ReferenceRow call) {
    String family = call.text("family");
    Fitting fitting =
        fit(call, family, true)
            .loss(Spec.of(LOSSES.get(family)))
            .tune(Spec.of("cv"))
            .lambda(Grid.parse("1e-3..1/31log"));
    assertThat(fitting.select(Select.MINIMUM).run().lambda())
        .as("%s", call)
        .isCloseTo(call.number("min"), within(1e-9));
    assertThat(fitting.select(Select.ONE_STANDARD_ERROR).run().lambda())
        .as("%s", call)
        .isCloseTo(call.number("1se"), within(1e-9));
  }

  /** The estimators' parameters are in scikit_learn.py. */
  @ParameterizedTest
  @MethodSource
  void scikitLearn(ReferenceRow call) {
    double total = weightedSum(call, row -> 1);
    Fitting fitting = fit(call, call.text("target"), false);
    FitResult result =
        switch (call.text("model")) {
          case "Lasso" -> run(fitting, "squared", "lasso", 0.3);
          case "ElasticNet" -> run(fitting, "squared", "elastic-net:l1-ratio=0.4", 0.3);
          case "Ridge" -> run(fitting, "squared", "ridge", 20 / total);
          case "LogisticRegression" ->
              run(fitting, "logistic", "elastic-net:l1-ratio=0.4", 1 / (total * 0.2));
          case "SVC" -> run(fitting, "hinge", "ridge", 1 / (total * 0.2));
          case "PoissonRegressor" -> run(fitting, "poisson", "ridge", 0.3);
          case "TweedieRegressor" -> run(fitting, "tweedie:power=1.3", "ridge", 0.3);
          case "GammaRegressor" -> run(fitting, "gamma", "ridge", 0.3);
          case "SVR" -> run(fitting, "epsilon-insensitive:epsilon=0.8", "ridge", 1 / (total * 0.2));
          case "QuantileRegressor" -> run(fitting, "quantile:level=0.73", "lasso", 0.03);
          case "KernelRidge" ->
              fitting
                  .filter(Spec.of("tikhonov"))
                  .kernel(Spec.parse("gaussian:width=" + 1 / Math.sqrt(2 * 0.02)))
                  .lambda(2 / total)
                  .run();
          default -> throw new AssertionError(call);
        };
    List<Prediction> predicted = predict(result, DATA);
    for (int i = 0; i < 5; i++) {
      assertThat(predicted.get(i).link())
          .as("%s", call)
          .isCloseTo(call.number("row" + (i + 1)), within(1e-5));
    }
  }

  private static FitResult run(Fitting fitting, String loss, String penalty, double lambda) {
    return fitting.loss(Spec.parse(loss)).penalty(Spec.parse(penalty)).lambda(lambda).run();
  }
}
